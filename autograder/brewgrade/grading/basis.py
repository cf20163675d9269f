"""Digests of all that a score is computed from. When one changes, the score is out of date."""

import hashlib
import os
import platform
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from brewgrade.model import Assignment

_ENGINE = Path(__file__).parents[1]
_RECORDS = (".dist-info", ".egg-info")
_SETS_SCORES = ("alignment.py", "checks", "formats", "grading", "kernel", "limits.py", "sandbox")


def digest(parts: Iterable[object]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()[:16]


def with_basis(assignment: Assignment, confined: bool) -> Assignment:
    """A reader's own basis covers the files that tests may read. This adds everything else."""
    how = assignment.execution
    shared = digest(
        [
            *(part for file in sorted(how.files.items()) for part in file),
            [(c.source, c.role, c.skipped) for c in assignment.template if c.kind == "code"],
            [question.solution for question in assignment.questions],
            (how.sandbox.limits, how.requirements, how.seed, how.seed_variable, how.required_name),
            (assignment.origin.carry_forward, confined, engine(), libraries()),
        ]
    )
    questions = []
    for each in assignment.questions:
        test = each.test and replace(each.test, path="")  # A course may be moved.
        questions.append(replace(each, basis=digest([shared, replace(each, test=test)])))
    return replace(assignment, questions=tuple(questions))


@cache
def engine() -> str:
    places = [_ENGINE / name for name in _SETS_SCORES]
    files = [f for place in places for f in sorted(place.rglob("*.py")) or [place] if f.is_file()]
    return digest(file.read_bytes().replace(b"\r\n", b"\n") for file in files)


@cache
def libraries() -> tuple[str, ...]:
    """Python's version, and each installed library's, which the name of its record gives."""
    folders = {folder for folder in sys.path if os.path.isdir(folder)}
    records = (name for folder in folders for name in os.listdir(folder))
    found = sorted(name.rpartition(".")[0].lower() for name in records if name.endswith(_RECORDS))
    return (f"python-{platform.python_version()}", *found)
