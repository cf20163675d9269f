"""Digests of all that a score is computed from. When one changes, the score is out of date."""

import os
import platform
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from brewgrade.digests import digest_of_all
from brewgrade.model import Assignment

_ENGINE = Path(__file__).parents[1]
_METADATA_FOLDERS = (".dist-info", ".egg-info")
_SCORING_CODE = ("alignment.py", "checks", "formats", "grading", "kernel", "limits.py", "sandbox")


def with_basis(assignment: Assignment, confined: bool) -> Assignment:
    """Give each question its basis: a digest that changes whenever its score could.

    The format's reader has covered the files that tests may read. This adds everything else.
    """
    how = assignment.execution
    shared = digest_of_all(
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
        questions.append(replace(each, basis=digest_of_all([shared, replace(each, test=test)])))
    basis = digest_of_all([shared, *sorted({each.basis for each in assignment.questions})])
    return replace(assignment, questions=tuple(questions), basis=basis)


@cache
def engine() -> str:
    """A digest of the parts of brewgrade that can affect a score."""
    places = [_ENGINE / name for name in _SCORING_CODE]
    files = [f for place in places for f in sorted(place.rglob("*.py")) or [place] if f.is_file()]
    return digest_of_all(file.read_bytes().replace(b"\r\n", b"\n") for file in files)


@cache
def libraries() -> tuple[str, ...]:
    """Python's version and each library's, read from the names of the .dist-info folders."""
    folders = {folder for folder in sys.path if os.path.isdir(folder)}
    names = (name for folder in folders for name in os.listdir(folder))
    found = sorted(n.rpartition(".")[0].lower() for n in names if n.endswith(_METADATA_FOLDERS))
    return (f"python-{platform.python_version()}", *found)
