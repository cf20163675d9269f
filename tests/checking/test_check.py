"""Each of the checks can fail."""

import pytest

from brewgrade.build.scaffold import add_assignment
from brewgrade.checking.handouts import leaks
from brewgrade.checking.mutants import mutants
from brewgrade.formats.native import find_course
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
    edit(test, "points=2", "points=6")
    edit(test, "call.agrees(bill_extra, model_answer, np.array([]), np.array([]))", "pass")
    edit(
        test,
        "    rng = call.rng()\n",
        "    rng = call.rng()\n    0 + call(bill_extra, rng.random(1), rng.random(1)).data\n",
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
        '"a long order" raises TypeError',
        'the template: passes bill_extra, "an empty order"',
        '"The counts are ignored": loses no marks',
        '"right_dot": bill_extra',
        "+ 0 * 8`: survives",
    ]:
        assert problem in said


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
    assert len(assignments) == 9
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
    assert brewgrade("check", cwd=tmp_path).count(": ok") == 9
