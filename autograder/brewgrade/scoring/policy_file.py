"""Read and check a policy file."""

import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from zoneinfo import available_timezones

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook import Gradebook
from brewgrade.scoring.policy import FROM_FILE, Policy
from brewgrade.sheets import decode


def remember_policy(book: Gradebook, path: Path, course: Collection[str] = ()) -> None:
    """Check the file, and make it the policy of every later command.

    `course` names all the course's assignments. Without it, a name that the gradebook lacks is
    taken for an assignment still to come, unless it is nearly the name of one that is there.
    """
    policy = _read(path)
    if policy.timezone not in (zones := available_timezones()):
        raise UserError(f"{path}: timezone: {unknown('time zone', policy.timezone, zones)}")
    is_dated = any(terms.due or terms.extensions for terms in policy.assignments.values())
    if is_dated and "timezone" not in policy.model_fields_set:
        raise UserError(f'{path}: Due dates need a first line such as timezone = "Europe/London"')
    known = sorted({*course, *book.assignment_names()})
    unnamed = [name for name in known if name not in policy.assignments]
    for name in policy.assignments:
        if name not in known and (course or _nearly_one_of(name, unnamed)):
            raise UserError(f"{path}: {unknown('assignment', name, known)}")
    policy.assignments = {name: policy.terms(name) for name in policy.assignments}
    book.put_policy(policy.model_dump_json())


def _nearly_one_of(name: str, names: list[str]) -> bool:
    return bool(get_close_matches(name, names, cutoff=0.8))


def _read(path: Path) -> Policy:
    try:
        text = decode(path.read_bytes(), path)[0].lstrip("\ufeff").replace("\xa0", " ")
        return Policy.model_validate(tomllib.loads("\n".join(text.splitlines())), context=FROM_FILE)
    except OSError as error:
        raise UserError(f"Cannot read the policy {path}: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        raise UserError("\n".join(_describe(path, each) for each in error.errors())) from error


def _describe(path: Path, problem: ErrorDetails) -> str:
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] in ("model_type", "dict_type"):
        message = f"Input should be a table, not {problem['input']!r}"
    else:
        message = f"{problem['msg']}, not {problem['input']!r}"
    return ": ".join(filter(None, (str(path), place, message)))
