"""Answers that cap a count, fix one random draw or change one setting are ordinary errors."""

import ast

import pytest

from brewgrade.formats.native import read_assignment
from tests.kit import COURSE, DESCENT
from tests.unseen.subtle_errors import CAPS, EDITS
from tests.unseen.test_unseen import ASSIGNMENTS, MOST_IF_WRONG, grade

CAP = 100


def capped(source, name, arguments):
    module = ast.parse(source)
    (function,) = (node for node in module.body if getattr(node, "name", "") == name)
    for each in arguments.split():
        cap = f"{each} = min({each}, {CAP}) if isinstance({each}, int) else {each}[:{CAP}]"
        function.body[:0] = ast.parse(cap).body
    return ast.unparse(module)


def variants(question):
    for arguments in CAPS.get(question.name, ()):
        yield f"caps {arguments}", capped(question.solution, question.name, arguments)
    for old, replacements in EDITS.get(question.name, {}).items():
        before, found, after = question.solution.rpartition(old)  # The docstring comes first.
        assert found, old
        yield from ((new, before + new + after) for new in replacements)


def test_every_question_that_is_edited_exists():
    names = {each.name for name in ASSIGNMENTS for each in COURSE.assignment(name).questions}
    assert CAPS.keys() | EDITS.keys() <= names


@pytest.mark.slow
@pytest.mark.parametrize("assignment", [name for name in ASSIGNMENTS if name != DESCENT])
def test_subtle_errors_earn_six_or_less(assignment):
    answers = [
        {"question": question.name, "label": "ordinary", "reason": reason, "code": code}
        for question in read_assignment(COURSE, assignment).questions
        for reason, code in variants(question)
    ]
    graded = grade(assignment, answers)
    assert graded and not [each for each in graded if each.result.score > MOST_IF_WRONG]
