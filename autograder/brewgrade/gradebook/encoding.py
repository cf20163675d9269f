"""Records to JSON and back. A field added later needs only a default for old rows to load."""

import json
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

from brewgrade.digests import digest

Record = TypeVar("Record")

_CONFIG = ConfigDict(
    arbitrary_types_allowed=True,
    ser_json_bytes="base64",
    val_json_bytes="base64",
    ser_json_inf_nan="constants",
)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind | None, config=_CONFIG)  # A bare dataclass takes no config.


def encode(record: object, without: set[str] | dict[str, set[str]] | None = None) -> str:
    """Always ASCII. A file's name may hold bytes that are no text, so `json` does the writing."""
    kind: Any = type(record)
    fields = _adapter(kind).dump_python(record, mode="json", exclude=without)
    return json.dumps(fields, separators=(",", ":"))


def decode(kind: type[Record], text: str) -> Record:
    adapter = _adapter(cast(Any, kind))
    try:
        return adapter.validate_json(text)
    except ValidationError:  # Pydantic's parser is the quicker, but refuses such a file's name.
        return adapter.validate_python(json.loads(text))


def blob_key(text: str) -> str:
    return digest(text.encode(), 32)
