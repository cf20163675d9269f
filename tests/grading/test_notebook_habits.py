"""What honest notebooks do, none of which may cost a mark."""

import random

import pytest

from brewgrade.model import Cell, Work
from tests.kit import COURSE, DESCENT, FULL, scores, starting_with, work

LOSS = COURSE.exercise("loss_fn")
WRONG_LOSS = "def loss_fn(X, y, b):\n    return -1.0"


@pytest.mark.parametrize(
    "lines",
    [
        "!pip install seaborn",
        "%pip install -q seaborn",
        "files = !ls",
        "%matplotlib inline",
        "%load_ext autoreload\n%autoreload 2",
        "%config InlineBackend.figure_format = 'retina'",
        "%%time",
        "# how long?\n%%capture",
        "%time x = 1",
        "np.sum?",
        "import os\nos.chdir('/')",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import a_library_that_is_missing",
        "open = 7",
        "import builtins\nbuiltins.open = 7",
        "name = input('Who are you? ')",
        "exit()",
        "import sys\nsys.exit(1)",
        "breakpoint()",
        "display(np.ones(3))",
        "print('☕' * 10**6)",
        "await something()",
        "print(grader.check('loss_fn'))\ngrader.check_all()\ngrader.export()",
    ],
)
def test_lines_above_a_good_definition_change_nothing(grade, lines):
    result = grade(work(loss_fn=f"{lines}\n{LOSS.solution}"), statement_seconds=10)
    assert scores(result) == FULL


def test_libraries_work_when_confined_even_if_asked_for_every_core(grade):
    code = """
        import statistics
        import pandas as pd
        import matplotlib.pyplot as plt
        from sklearn.ensemble import RandomForestRegressor
        from sklearn.model_selection import cross_val_score
        from sklearn.cluster import KMeans
        rows = np.arange(40.0).reshape(20, 2)
        cross_val_score(RandomForestRegressor(3, n_jobs=-1), rows, rows[:, 0], cv=2, n_jobs=-1)
        KMeans(2).fit(rows)
        pd.DataFrame(rows).to_csv("rows.csv")
        pd.read_csv("rows.csv").plot()
        plt.savefig("rows.png")
        plt.show()
    """
    result = grade(work(after=code), statement_seconds=10)
    assert (result.all_notes, scores(result)) == ((), FULL)


def test_future_annotations_reach_later_statements(grade):
    typed = LOSS.solution.replace("(X,", "(X: NotImported,", 1)
    assert scores(grade(work(loss_fn=f"from __future__ import annotations\n{typed}"))) == FULL


@pytest.mark.parametrize("seed", range(3))
def test_cells_may_be_shuffled_and_copied(grade, seed):
    cells = list(work().cells) * 2
    random.Random(seed).shuffle(cells)
    assert scores(grade(Work(tuple(cells)))) == FULL


def test_every_cell_but_the_answers_may_be_deleted(grade):
    answers = COURSE.cells(COURSE.solution_path(DESCENT), "exercise")
    assert scores(grade(Work(answers))) == FULL


def test_an_answer_may_be_typed_into_a_check_cell(grade):
    check = 'grader.check("loss_fn")'
    cells = work(loss_fn=LOSS.stub).cells
    assert Cell("code", check) in cells
    moved = [Cell("code", f"{LOSS.solution}\n{check}") if c.source == check else c for c in cells]
    assert scores(grade(Work(tuple(moved)))) == FULL


def test_the_better_of_the_checked_definition_and_the_last_counts(grade):
    assert scores(grade(work(loss_fn=WRONG_LOSS, after=LOSS.solution))) == FULL
    assert scores(grade(work(after=LOSS.stub))) == FULL
    assert scores(grade(work(after=WRONG_LOSS))) == FULL


@pytest.mark.parametrize(
    ("reuse", "name"),
    [
        ("loss_fn = loss_fn(np.eye(2), np.ones(2), np.ones(2))", "loss_fn"),
        ("sum = 3", "sum"),
        ("np = 'no problem'", "np"),
        ("del loss_fn", "loss_fn"),
    ],
)
def test_a_name_reused_further_down_costs_nothing_and_is_mentioned(grade, reuse, name):
    answer = "def loss_fn(X, y, b):\n    return sum(np.square(y - X @ b))"
    result = grade(work(loss_fn=answer, after=reuse))
    assert scores(result) == FULL
    assert f"`{name}`" in " ".join(result.all_notes)


def test_a_constant_keeps_the_value_that_the_check_saw(grade):
    answer = "def loss_fn(X, y, b):\n    return np.sum((y - X @ b) ** power)\n\npower = 2"
    assert scores(grade(work(loss_fn=answer, after="power = 3"))) == FULL


def test_a_helper_module_is_imported_but_displaces_nothing(grade):
    files = {
        "mine.py": f"import numpy as np\n{LOSS.solution}".encode(),
        "numpy.py": b"raise SystemExit",
        "coffeeshop/__init__.py": b"raise SystemExit",
    }
    assert scores(grade(work(loss_fn="from mine import loss_fn", files=files))) == FULL


def test_a_syntax_error_loses_its_cell_and_is_the_error_that_is_shown(grade):
    result = grade(
        work(numerical_gradient="def numerical_gradient(f, b:", after="numerical_gradient")
    )
    assert scores(result) == FULL | {"numerical_gradient": 0}
    (note,) = result.all_notes
    assert "SyntaxError" in note
    assert "def numerical_gradient(f, b:" in note


def test_the_first_real_error_is_shown_and_not_its_echoes(grade):
    (note,) = grade(work(after=["rate = 1 / 0", "print(rate)", "rate.round()"])).all_notes
    assert "ZeroDivisionError" in note
    assert "rate = 1 / 0" in note


def test_random_numbers_are_seeded_for_each_case(grade):
    noisy = work(
        loss_fn=starting_with(
            "loss_fn", "import random\nb = b + np.random.rand() * random.random()"
        )
    )
    assert grade(noisy) == grade(noisy)


def test_heavy_libraries_are_ready_for_code_that_imports_them_and_for_no_other(grade):
    probe = "import sys\nassert ('scipy.stats' in sys.modules) == {}\n"
    heavy = work(loss_fn=starting_with("loss_fn", probe.format(True) + "from scipy import stats"))
    lean = work(loss_fn=starting_with("loss_fn", probe.format(False)))
    assert [scores(grade(each)) for each in (lean, heavy, lean)] == [FULL] * 3


def test_importing_a_class_of_functions_is_no_mishap(grade):
    result = grade(work(before="from types import FunctionType"))
    assert (scores(result), result.all_notes) == (FULL, ())


def test_a_definition_that_crashes_python_is_not_blamed_on_the_next(grade):
    bomb = """
        import os
        class Bomb:
            def __del__(self): os._exit(1)
        helper = Bomb()
        def helper(): pass
    """
    result = grade(work(before=bomb))
    assert scores(result) == FULL
    assert "`def helper(): pass` crashed" in result.all_notes[0]


def test_two_answers_may_each_have_a_helper_of_one_name(grade):
    loss = "def helper(X, y, b): return y - X @ b\ndef loss_fn(*a): return (helper(*a) ** 2).sum()"
    gradient = """
        def helper(X): return 2 * X.T
        def sse_gradient(X, y, b): return helper(X) @ (X @ b - y)
    """
    descent = """
        def gradient_descent(X, y, b, learning_rate, n_steps):
            losses = []
            for _ in range(n_steps):
                b = b - learning_rate * sse_gradient(X, y, b)
                losses.append(((y - X @ b) ** 2).sum())
            return b, losses
    """
    result = grade(work(loss_fn=loss, sse_gradient=gradient, gradient_descent=descent))
    assert scores(result) == FULL
    assert "`helper`" in result.all_notes[0]


def test_a_helper_that_is_repaired_further_down_counts(grade):
    loss = "def miss(X, y, b): return y\ndef loss_fn(*a): return (miss(*a) ** 2).sum()"
    repair = "def miss(X, y, b): return y - X @ b"
    gradient = f"{repair}\n{COURSE.exercise('sse_gradient').solution}"
    for attempt in (work(loss_fn=loss, after=repair), work(loss_fn=loss, sse_gradient=gradient)):
        assert scores(grade(attempt, carry_forward=False)) == FULL


def test_a_library_that_is_reached_indirectly_costs_no_time(grade):
    draw = starting_with("loss_fn", "plots.panels\nlibrary('pan' + 'das')")
    before = "from importlib import import_module as library"
    assert scores(grade(work(before=before, loss_fn=draw))) == FULL
