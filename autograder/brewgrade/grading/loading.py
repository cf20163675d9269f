"""Reads the assignments at an origin, whatever their format."""

import importlib
import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from brewgrade.errors import UserError
from brewgrade.grading.basis import with_basis
from brewgrade.grading.grader import Grader
from brewgrade.model import Assignment, Origin
from brewgrade.sandbox import confinement
from brewgrade.sandbox.launcher import start_sandbox


def load(
    origin: Origin, confined: bool = True, names: Collection[str] | None = None
) -> list[Assignment]:
    """The assignments, with each question's points and basis.

    Those that `names` leaves out may be outlines: quick to read, and enough to recognise work by.
    """
    reader = importlib.import_module(f"brewgrade.formats.{origin.format}")
    assignments = [_with_points(each, confined) for each in reader.read(origin, names)]
    for assignment in assignments:
        for name, count in Counter(question.name for question in assignment.questions).items():
            if count > 1:
                raise UserError(f"Cannot grade with {origin.path}: {count} tests are named {name}.")
    return [
        with_basis(each, confined) if names is None or each.name in names else each
        for each in assignments
    ]


def _with_points(assignment: Assignment, confined: bool) -> Assignment:
    """A test that computes its points has to be run to learn them, and is confined for that."""
    if not any(math.isnan(question.points) for question in assignment.questions):
        return assignment
    from brewgrade.grading.beside import load_tests

    if confined and (lacking := confinement.missing()):
        raise UserError(f"This machine cannot confine the tests: {lacking}. See --unconfined.")
    with start_sandbox(Grader([assignment], confined).spec) as sandbox:
        tests = load_tests(sandbox, assignment).values()
    questions = (
        replace(question, name=test.name, points=round(sum(c.points for c in test.cases), 9))
        for question, test in zip(assignment.questions, tests, strict=True)
    )
    return replace(assignment, questions=tuple(questions))
