"""Every known mistake's example runs as it stands, and goes wrong as it says."""

import ast
import warnings

import numpy as np
import pytest

from brewgrade.checking.expected_results import runs_here
from brewgrade.checks.plain import plain, show
from brewgrade.formats.native import read_assignment
from brewgrade.grading import test_files
from brewgrade.grading.explanations import Attempt, best_example, names_in_notebook
from brewgrade.grading.known_answers import define
from brewgrade.grading.verdicts import verdict_on
from tests.kit import COURSE


def pasted(call, scope):
    *above, last = ast.parse(call).body
    exec(compile(ast.Module(above, []), "<example>", "exec"), scope)
    return eval(ast.unparse(last), scope)


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE.names())
def test_each_mistake_has_an_example_that_can_be_pasted(name):
    warnings.simplefilter("ignore")
    assignment = read_assignment(COURSE, name)
    for question in filter(runs_here, assignment.questions):
        cases = [c for c in test_files.tests_of(assignment, question).cases if not c.is_secret]
        for mistake in question.mistakes:
            answer = {question.name: define(assignment, question, mistake.source)}
            attempts = [Attempt(case, verdict_on(case, answer), False) for case in cases]
            example = best_example(attempts, names_in_notebook(assignment))
            assert example, mistake.title
            try:
                result = pasted(example.call, {"np": np, **answer})
            except Exception as error:
                assert f"aised {type(error).__name__}" in example.problem, mistake.title
            else:
                assert not example.problem.startswith("Raised"), mistake.title
                if isinstance(result, float) and "actual:" in example.problem:
                    assert f"actual:   {show(plain(result))}" in example.problem, mistake.title
