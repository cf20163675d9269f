"""What an exercise says about itself, in lines such as `# points: 5`."""

import re
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeFloat, ValidationError

from brewgrade.checks.models import METRICS
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.model import RubricItem

USUAL_POINTS = 10
_LINES = {
    "code": re.compile(r"#\|? *(?P<key>[A-Za-z]+) *(?::|=(?= *[\d.]+ *$)) *(?P<value>.+)"),
    "markdown": re.compile(r"(?:<!-- *)?(?P<key>name|points|rubric) *: *(?P<value>.+?)(?: *-->)?"),
}


def _tolerance(text: str) -> tuple[str, float]:
    size = float(text.removesuffix("%"))
    return ("relative", size / 100) if text.endswith("%") else ("absolute", size)


def _rubric(text: str) -> dict[str, str]:
    return dict(zip(("points", "text"), text.split(maxsplit=1), strict=True))


_Tolerance = Annotated[tuple[str, NonNegativeFloat], BeforeValidator(_tolerance)]
_Item = Annotated[RubricItem, BeforeValidator(_rubric)]
_LISTED = BeforeValidator(lambda text: [part.strip(" '\"") for part in text.strip("[]").split(",")])
_UNQUOTED = BeforeValidator(lambda text: text.strip("'\""))


class QuestionOptions(BaseModel, frozen=True, allow_inf_nan=False):
    """The examples are shown to an author whose line cannot be read."""

    name: str = Field("", pattern=r"^[^\W\d]\w*$", examples=["one_word"])
    points: float | None = Field(None, gt=0, examples=[5])
    seconds: float | None = Field(None, gt=0, examples=[30])
    tolerance: _Tolerance | None = Field(None, examples=[0.01, "1%"])
    ordered: bool = Field(False, examples=["yes"])
    choices: Annotated[tuple[str, ...], _LISTED] = ()
    target: Annotated[str, _UNQUOTED] = ""  # The column that a model predicts, of a hidden file.
    metric: str = Field("", pattern=f"(?i)^({'|'.join(METRICS)})$", examples=list(METRICS))
    # The scores that a model must reach, each for an equal share.
    needs: Annotated[tuple[float, ...], _LISTED] = Field((), examples=[0.8])
    rubric: tuple[_Item, ...] = Field((), examples=["2 The axes are labelled"])


_OPTIONS = QuestionOptions.model_fields


def split_options(cell: LessonCell) -> tuple[QuestionOptions, str]:
    """The cell's options, from those lines or from its metadata, and its source without them."""
    given = [(key, str(value)) for key, value in cell.metadata.items() if key in _OPTIONS]
    kept = []
    for line in cell.source.split("\n"):
        found = _LINES[cell.kind].fullmatch(line.rstrip())
        key = found["key"].lower() if found else ""
        if found and key in _OPTIONS:
            given.append((key, found["value"].strip()))
        elif found and (meant := get_close_matches(key, _OPTIONS, 1, 0.82)):
            raise cell.error(f"There is no option `{key}`. Did you mean `{meant[0]}`?")
        else:
            kept.append(line)
    values: dict[str, Any] = dict(given, rubric=[text for key, text in given if key == "rubric"])
    try:
        return QuestionOptions(**values), "\n".join(kept).strip("\n")
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        key = str(place[0])
        text = values[key][place[1]] if key == "rubric" else values[key]
        examples = " or ".join(f"`{key}: {each}`" for each in _OPTIONS[key].examples or ())
        raise cell.error(f"`{key}: {text}` should look like {examples}.") from None


def has_options(cell: LessonCell) -> bool:
    """Whether the cell has an option that no ordinary comment would be taken for."""
    lines = (_LINES["code"].fullmatch(line.rstrip()) for line in cell.source.split("\n"))
    return cell.kind == "code" and any(
        (line["key"] == "points" and line["value"].isdigit()) or line["key"] == "rubric"
        for line in lines
        if line
    )
