"""An autograder zip, read as data: its settings, tests, support files and requirements."""

import json
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from brewgrade.errors import UserError
from brewgrade.formats.otter.declared_points import name_and_points
from brewgrade.limits import MEGABYTE
from brewgrade.model import Assignment, Execution, Question, Test

_MOST_MEGABYTES = 2048
_CONFIG = "otter_config.json"
_TEST = re.compile(r"tests/(?!\.|__init__\.)([^/]+)\.py")
_OTTERS_SUFFIX = re.compile(r"-?(autograder)?_\d{4}_\d\d_\d\dT[\d_]+$|-autograder$")
_REQUIREMENT = re.compile(r"\s*(?:[\w-]+::)?(\w[\w.-]*)(?![\w.+:-])(?:\[.*\])?( *[<>=!~][^;#]*)?")
_SETTINGS: dict[str, Any] = {
    "assignment_name": str,
    "seed": int,
    "seed_variable": str,
    "points_possible": int | float,
    "score_threshold": int | float,
}


def read_archive(path: Path) -> Assignment:
    try:
        assignment = assignment_of(_entries(path), path)
        if not assignment.questions:
            raise ValueError("it has no tests/*.py. Is it the zip that `otter generate` wrote?")
    except EOFError:
        raise UserError(f"Cannot grade with {path}: it is cut off.") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, yaml.YAMLError) as error:
        raise UserError(f"Cannot grade with {path}: {error}") from None
    return assignment


def assignment_of(entries: dict[str, bytes], path: Path) -> Assignment:
    """A zip's entries say nothing of the template or the solution."""
    config = json.loads(entries.get(_CONFIG, b"{}"))
    _refuse_unsupported(config, entries)
    files = {n.removeprefix("files/"): data for n, data in entries.items() if n[:6] == "files/"}
    files = {name: data for name, data in files.items() if not name.startswith("tests/")}
    questions = []
    for found in filter(None, map(_TEST.fullmatch, sorted(entries))):
        test = Test(entries[found[0]].decode("utf-8-sig"), found[1])
        questions.append(Question(*name_and_points(test.name, test.source), "tests", test=test))
        # A notebook may list the tests to check each in turn. Their text stays out of its reach.
        files[found[0]] = b""
    execution = Execution(
        tests_run="beside",
        files=files,
        requirements=_requirements(entries),
        error_ends_cell=True,
        seed=config.get("seed"),
        seed_variable=config.get("seed_variable"),
        required_name=config.get("assignment_name") or "",
    )
    name = execution.required_name or _OTTERS_SUFFIX.sub("", path.stem) or "autograder"
    return Assignment(
        name,
        name,
        tuple(sorted(questions, key=_in_natural_order)),
        has_template=False,
        scaled_to=config.get("points_possible"),
        pass_share=config.get("score_threshold"),
        execution=execution,
    )


def _in_natural_order(question: Question) -> list[tuple[str, int]]:
    """Sorts q2 before q10."""
    return [(text, int(digits or 0)) for text, digits in re.findall(r"(\D*)(\d*)", question.name)]


def _entries(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not re.search(r"/$|__MACOSX", m.filename)]
        if sum(member.file_size for member in members) > _MOST_MEGABYTES * MEGABYTE:
            raise ValueError(f"it unpacks to more than {_MOST_MEGABYTES} MB.")
        entries = {member.filename: archive.read(member) for member in members}
    for name in entries:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise ValueError(f"the path {name} leaves its folder.")
    # A zip that was unpacked, edited and zipped again often has its folder around it.
    tops = {name.partition("/")[0] for name in entries}
    if len(tops) == 1 and tops != {"tests"}:
        return {name.partition("/")[2]: data for name, data in entries.items()}
    return entries


def _refuse_unsupported(config: Any, entries: dict[str, bytes]) -> None:
    if not isinstance(config, dict):
        raise ValueError(f"{_CONFIG} is not a JSON object.")
    if config.get("lang") == "r" or any(re.fullmatch(r"tests/.*\.[Rr]", n) for n in entries):
        raise ValueError("R assignments are not supported.")
    if plugins := config.get("plugins"):
        # Only their names, because a plugin's settings may hold a key.
        listed = plugins if isinstance(plugins, list) else [plugins]
        names = (str(next(iter(each), "") if isinstance(each, dict) else each) for each in listed)
        raise ValueError(f"plugins are not supported ({', '.join(names)}).")
    if config.get("grade_from_log"):
        raise ValueError("grading from logs (grade_from_log) is not supported.")
    for key, kind in _SETTINGS.items():
        if not isinstance(config.get(key), kind | None):
            raise ValueError(f"{key} cannot be {config[key]!r}.")


def _requirements(entries: dict[str, bytes]) -> tuple[str, ...]:
    """From pip's and conda's lists, as pip spells them."""
    lines = entries.get("requirements.txt", b"").decode("utf-8-sig").splitlines()  # Before Otter 5.
    match yaml.safe_load(entries.get("environment.yml", b"")):
        case {"dependencies": list(dependencies)}:
            for each in dependencies:
                lines += (each.get("pip") or []) if isinstance(each, dict) else [each]
    found = (_REQUIREMENT.match(str(line)) for line in lines)
    return tuple(sorted({_as_pip(*each.groups("")) for each in found if each}))


def _as_pip(name: str, versions: str) -> str:
    """conda writes `=1.26` for `==1.26.*`."""
    versions = re.sub(r"^=([\d.]*\d)[^,]*", r"==\1.*", versions.replace(" ", ""))
    return name.lower().replace("_", "-") + versions
