"""An autograder zip, read as data: its settings, tests, support files and requirements."""

import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from brewgrade.errors import UserError
from brewgrade.limits import MEGABYTE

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


@dataclass(frozen=True)
class Archive:
    name: str
    tests: dict[str, str]  # Sources by file stem, which is what `grader.check` is given.
    files: dict[str, bytes]
    requirements: tuple[str, ...]  # From pip's and conda's lists, as pip spells them.
    assignment_name: str | None = None
    seed: int | None = None
    seed_variable: str | None = None
    points_possible: float | None = None
    score_threshold: float | None = None


def read_archive(path: Path) -> Archive:
    try:
        entries = _entries(path)
    except EOFError:
        raise UserError(f"Cannot grade with {path}: it is cut off.") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise UserError(f"Cannot grade with {path}: {error}") from None
    archive = archive_of(entries, path)
    if not archive.tests:
        raise UserError(
            f"Cannot grade with {path}: it has no tests/*.py. "
            "Is it the zip that `otter generate` wrote?"
        )
    return archive


def archive_of(entries: dict[str, bytes], path: Path) -> Archive:
    try:
        settings = _settings(json.loads(entries.get(_CONFIG, b"{}")), entries)
        tests = {
            found[1]: entries[name].decode("utf-8-sig")
            for name in sorted(entries)
            if (found := _TEST.fullmatch(name))
        }
        requirements = _requirements(entries)
    except (ValueError, yaml.YAMLError) as error:
        raise UserError(f"Cannot grade with {path}: {error}") from None
    files = {n.removeprefix("files/"): data for n, data in entries.items() if n[:6] == "files/"}
    name = settings["assignment_name"] or _OTTERS_SUFFIX.sub("", path.stem) or "autograder"
    return Archive(name, tests, files, requirements, **settings)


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


def _settings(config: Any, entries: dict[str, bytes]) -> dict[str, Any]:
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
    return {key: config.get(key) for key in _SETTINGS}


def _requirements(entries: dict[str, bytes]) -> tuple[str, ...]:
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
