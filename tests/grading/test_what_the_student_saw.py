"""An answer counts as it stood at its last check or at the end, whichever is better."""

import random
from pathlib import Path

import pytest

from brewgrade.grading.session import Session
from brewgrade.intake.notebooks import read_notebook
from brewgrade.model import Cell, Status, Work
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import Crashed
from tests.kit import DESCENT, FULL, SPLITS, code_cells, scores, starting_with, work

# Right answers that lean on a helper, a constant, a table, a builtin and a library.
RIGHT = {
    "loss_fn": """
        settings = {"power": 2}
        def miss(X, y, b): return y - X @ b
        def loss_fn(X, y, b): return sum(np.power(miss(X, y, b), settings["power"]))
    """,
    "sse_gradient": "factor = -2\ndef sse_gradient(X, y, b): return factor * X.T @ miss(X, y, b)",
}
NAMES = [*FULL, "miss", "settings", "factor", "sum", "np", "range"]
LATER = [
    "{name} = 3",
    "{name} = lambda *args: 0",
    "del {name}",
    "import math as {name}",
    "from math import sqrt as {name}",
    "def {name}(*args):\n    raise NotImplementedError()",
    "class {name}: pass",
    "for {name} in [1, 2]: pass",
    "globals()['{name}'] = None",
    "settings['power'] = 3",
    "settings.clear()",
    "factor += 1",
    "np.power = np.add",
    "miss.__code__ = (lambda X, y, b: y).__code__",
]


def with_later_cells(attempt, rng):
    """Each goes below the last check, or between two questions if no later answer needs it."""
    later = [rng.choice(LATER).format(name=rng.choice(NAMES)) for _ in range(rng.randint(1, 4))]
    cells = list(attempt.cells)
    if rng.random() < 0.5:
        after_loss = cells.index(Cell("code", 'grader.check("sse_gradient")')) + 1
        cells.insert(after_loss, Cell("code", "def unrelated(): pass\nsettings['unused'] = 1"))
    return Work((*cells, *code_cells(later)))


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 100))]
)
def test_later_cells_cost_a_right_answer_nothing_and_gain_a_wrong_one_nothing(grade, seed):
    assert (
        scores(grade(with_later_cells(work(**RIGHT), random.Random(seed)), case_seconds=2)) == FULL
    )
    wrong = work(
        **RIGHT | {"numerical_gradient": "def numerical_gradient(f, b, h=1e-5): return -b"}
    )
    before = scores(grade(wrong, case_seconds=2))
    assert before["numerical_gradient"] < 5
    assert scores(grade(with_later_cells(wrong, random.Random(seed)), case_seconds=2)) == before


def test_a_constant_that_is_corrected_below_the_check_counts(grade):
    gradient = "factor = 2\ndef sse_gradient(X, y, b): return factor * X.T @ (y - X @ b)"
    assert scores(grade(work(sse_gradient=gradient, after="factor = -2"))) == FULL


def test_a_library_function_may_take_an_answers_name_afterwards(grade):
    result = grade(work(SPLITS, after="from scipy.stats import entropy"), SPLITS, case_seconds=2)
    assert set(scores(result).values()) == {10}
    assert "`entropy`" in result.all_notes[0]


def test_a_definition_with_no_check_counts_as_it_stood_in_its_cell(grade):
    cells = [cell for cell in work(after="loss_fn = 3").cells if "grader.check" not in cell.source]
    assert scores(grade(Work(tuple(cells)))) == FULL


def test_no_second_child_is_started_where_it_could_not_differ(grade, monkeypatch):
    children, spawn = [], Sandbox.spawn
    monkeypatch.setattr(Sandbox, "spawn", lambda self: children.append(1) or spawn(self))
    answer = "def numerical_gradient(f, b, h=1e-5): return -b"
    grade(work(after="sum = 3"), case_seconds=2)
    grade(work(numerical_gradient=answer), case_seconds=2)
    assert len(children) == 2


@pytest.mark.parametrize("stored_as", ["losses", "settings"])
def test_a_replay_is_not_charged_to_the_question(grade, stored_as):
    hangs_once = starting_with("gradient_descent", "while n_steps == 0: settings")
    slow = f"import time\nsettings = 0\n{stored_as} = time.sleep(0.6)"
    quick, slowed = (
        grade(
            work(gradient_descent=hangs_once, after=after), question_seconds=1, statement_seconds=9
        )
        for after in ("settings = 0", slow)
    )
    assert scores(slowed) == scores(quick)
    assert sum(not case.passed for case in slowed.questions[3].cases) == 1


def test_an_answer_that_hangs_at_first_and_is_slow_after_that_gets_its_time(grade):
    slow = "import time\nwhile list(y) == [2, 3, 3]: pass\ntime.sleep(0.15 * (list(y) == [3, 7]))"
    cases = grade(work(loss_fn=starting_with("loss_fn", slow)), case_seconds=1).questions[0].cases
    assert [case.name for case in cases if not case.passed] == [cases[0].name]


def test_crashes_while_a_notebook_loads_are_called_that(grade, monkeypatch):
    def crash(child):
        raise Crashed

    step = Session.step
    monkeypatch.setattr(
        Session, "step", lambda self, key, seconds, _: step(self, key, seconds, crash)
    )
    result = grade(work())
    assert (result.status, result.questions) == (Status.CRASHED, ())


def test_a_notebook_filled_in_from_the_first_handouts_grades_as_before(grade):
    saved = Path(__file__).with_name("first_handout.ipynb").read_bytes()
    result = grade(read_notebook(saved), DESCENT, statement_seconds=10, case_seconds=2)
    assert (scores(result), result.all_notes) == (FULL, ())
