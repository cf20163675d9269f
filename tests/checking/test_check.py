"""Each of the checks can fail."""

import pytest

from brewgrade import model
from brewgrade.build.scaffold import add_assignment
from brewgrade.checking import small_inputs
from brewgrade.checking.course import check_course
from brewgrade.checking.handouts import leaks
from brewgrade.checking.mutants import mutants
from brewgrade.formats.native import find_course
from brewgrade.grading import test_files
from tests.kit import COURSE, DESCENT, brewgrade, copy_course, edit

CORE = {
    "02-gradient-descent": ["loss_fn", "sse_gradient"],
    "03-splits": ["gini", "best_split"],
    "06-bagging": ["bagging_fit"],
    "08-boosting": ["adaboost_step"],
}


def test_a_careless_course_is_told_all_that_is_wrong(tmp_path):
    course = find_course(copy_course(tmp_path))
    add_assignment(course, "extra")
    test, answers = (
        course.test_path("extra", "bill_extra"),
        course.folder("extra") / "answers/bill_extra.py",
    )
    edit(
        test,
        "inputs = Inputs",
        '@test_case(name="idle", points=3)\ndef idle(): pass\n'
        '@test_case(name="rash", hidden=True)\ndef rash(bill_extra):\n'
        "    0 + call(bill_extra, np.ones(2), np.ones(2)).data\ninputs = Inputs",
    )
    edit(answers, "return np.sum(prices)\n", "return prices @ counts\n")
    edit(answers, "return prices @ counts\n\n\ndef right_loop", "return 1\n\n\ndef right_loop")
    edit(answers, "def right_repeats", "def unused")
    edit(course.reference / "exercises_extra.py", "prices * counts))", "prices * counts)) + 0 * 7")
    edit(
        course.folder("extra") / "lesson.py",
        "Two coffees",
        "return float(np.sum(prices * counts)) + 0 * 7",
    )
    brewgrade("build", "extra", cwd=tmp_path)
    edit(course.folder("02-gradient-descent") / "lesson.py", "# # 2.", "# # Two.")
    said = brewgrade("check", "--mutants", cwd=tmp_path, fails=True)
    for problem in [
        "02-gradient-descent.ipynb is out of date",
        "extra.ipynb holds the answer to `bill_extra`",
        "has 2 right answers",
        "memorising the public cases earns",
        '"rash" raises TypeError',
        'the template: passes bill_extra, "idle"',
        '"The counts are ignored": loses no marks',
        '"right_dot": bill_extra',
        "+ 0 * 8`: survives",
    ]:
        assert problem in said


SWEPT = """
from brewgrade.checks import Caller, Inputs
name, points = "double", 10
inputs = Inputs(Caller(name), lambda x, how=None: 2 * x)

@inputs.ordinary("small")
def small(rng):
    yield from rng.integers(1, 9, 2).tolist()

@inputs.edge("with a function")
def odd(rng):
    yield 1, lambda: 0

@inputs.secret("large")
def large(rng):
    yield int(rng.integers(100, 10**6))
"""


def swept(*mistakes, source=SWEPT):
    test = model.Test(source, "double", "double.py")
    known = tuple(model.KnownAnswer("wrong", source, "A hint.") for source in mistakes)
    solution = "def double(x, how=None): return 2 * x"
    question = model.Question("double", 10, test=test, solution=solution, mistakes=known)
    return model.Assignment("one", "One", (question,)), question


def test_a_right_answer_must_pass_on_other_draws_and_seeds():
    assignment, question = swept()
    cases = test_files.tests_of(assignment, question).cases
    scored = [each.args[0] for case in cases for each in case.sweep.inputs()]
    for condition, case in [("x > 9", "small (further)"), ("x < 9", "large")]:
        source = f"def double(x, how=None): return 2 * x * (x in {scored} or {condition})"
        lucky = [model.KnownAnswer("lucky", source)]
        (problem,) = small_inputs.rejected_right_answers(assignment, question, lucky)
        assert f'fails on another draw of "{case}"' in problem


def test_inputs_that_cannot_be_shown_are_pointed_out():
    assignment, question = swept("def double(x, how=None): return 2 * min(x, 50)")
    (unpasteable,) = small_inputs.shortcomings(assignment, question)
    assert "double(1, <lambda>)" in unpasteable
    (unseen,) = small_inputs.out_of_proportion(assignment, question)
    assert "the secret sweep shows and the ordinary one does not" in unseen


def test_points_that_are_out_of_proportion_are_pointed_out():
    cheap = SWEPT.replace('"small"', '"small", points=1')
    mistakes = [
        f"def double(x, how=None): return 2 * x + ({c})"
        for c in ("x < 9 and not how", "how is not None")
    ]
    (lenient,) = small_inputs.out_of_proportion(*swept(mistakes[0], source=cheap))
    assert "earns 9 of 10, though it is wrong on ordinary input" in lenient
    (harsh,) = small_inputs.out_of_proportion(*swept(mistakes[1], source=cheap))
    assert "earns 3 of 10, though it slips only at an edge" in harsh


@pytest.mark.slow
def test_what_is_missing_fails_only_a_strict_course(tmp_path):
    course = copy_course(tmp_path)
    edit(course / "solutions/course.toml", "strict = true", "strict = false")
    edit(course / "solutions" / DESCENT / "answers/gradient_descent.py", "def right_", "def other_")
    (finding,) = check_course(find_course(course), [DESCENT], False, 1)
    assert finding.problems == []
    assert finding.advice == ["gradient_descent has 0 right answers, and should have 3."]


def test_a_leaked_case_is_found_though_another_question_has_one_of_its_name(tmp_path):
    course = find_course(copy_course(tmp_path))
    cases = {}
    for question in ("loss_fn", "sse_gradient"):
        cases[question] = f'@test_case(name="twin", hidden=True)\ndef twin({question}):\n    pass\n'
        with course.test_path(DESCENT, question).open("a") as file:
            file.write(cases[question])
    (course.package / "leak.txt").write_text(cases["loss_fn"])
    assert list(leaks(course, DESCENT)) == [
        'coffeeshop/leak.txt holds the hidden case "twin" of `loss_fn`.'
    ]


def test_mutants_change_operators_constants_comparisons_and_bounds():
    source = "def f(x):\n    return [-i * 2 for i in range(len(x) - 1) if i < max(x)]"
    lines = " ".join(line for line, _ in mutants(source))
    for change in ("+i * 2", "-i / 2", "-i * 3", "len(x) - 2", "i <= max", "min(x)"):
        assert change in lines


def test_the_course_is_whole():
    assignments = [COURSE.assignment(name) for name in COURSE.names()]
    assert len(assignments) == 10
    assert sum(len(assignment.questions) for assignment in assignments) >= 48
    assert all(1 <= len(assignment.written) <= 2 for assignment in assignments)
    for name, questions in CORE.items():
        assert all(len(COURSE.answers(name, question).mistakes) >= 5 for question in questions)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_tests_hold_for_other_private_seeds(tmp_path, seed):
    edit(
        copy_course(tmp_path, *COURSE.names()) / "solutions/course.toml",
        "seed = 0",
        f"seed = {seed}",
    )
    assert brewgrade("check", cwd=tmp_path).count(": ok") == 10
