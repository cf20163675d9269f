"""A notebook runs as Otter would run it, except that a hang costs only its own step."""

from dataclasses import replace

import pytest

from brewgrade.model import Cell, Status
from tests.kit import scores
from tests.otter_format.cafe import ANSWERS, FULL, SECRET, altered, work

HANG = "while True: pass"


def doctest_file(name, *codes):
    cases = [{"code": code, "hidden": False} for code in codes]
    return f"OK_FORMAT = True\ntest = { {'name': name, 'suites': [{'cases': cases}]} }"


@pytest.mark.parametrize("checks", [True, False])
def test_a_solution_earns_everything_with_or_without_its_checks(grade, either_zip, checks):
    result = grade(work(checks=checks), either_zip)
    assert (scores(result), result.notes) == (FULL, ())


def test_cases_share_points_unless_it_is_all_or_nothing(grade, either_zip):
    attempt = work(q1="double = lambda x: x * x", q3="tip = lambda bill: 5")
    assert scores(grade(attempt, either_zip)) == FULL | {"q1": 2, "q3": 0}


def test_a_check_sees_the_names_of_its_moment_and_the_last_one_counts(grade):
    assert scores(grade(work(after=["takings = 0", "grader.check_all()"]))) == FULL
    assert scores(grade(work(after=["takings = 0", "grader.check('q2')"]))) == FULL | {"q2": 0}
    assert scores(grade(work(after=["takings = 0"], checks=False))) == FULL | {"q2": 0}


def test_a_check_inside_a_statement_runs_there_and_gives_its_result(grade):
    search = "for takings in range(20):\n    if grader.check('q2').passed_all: break"
    assert scores(grade(work(q2=search))) == FULL


def test_a_failing_statement_ends_its_cell(grade):
    result = grade(work(q1=f"{ANSWERS['q1']}\n1 / 0", q2=f"1 / 0\n{ANSWERS['q2']}"))
    assert scores(result) == FULL | {"q2": 0}
    assert "ZeroDivisionError" in result.notes[0] and "rest of that cell" in result.notes[0]


def test_a_script_is_one_cell(grade):
    script = replace(work(q3=f"1 / 0\n{ANSWERS['q3']}"), is_script=True)
    assert scores(grade(script)) == FULL | {"q3": 0, "q10": 0}


def test_cell_metadata_ignores_a_cell_or_checks_after_it(grade):
    checked = Cell("code", ANSWERS["q2"], checks=("q2",))
    ignored = Cell("code", "double = None", skipped=True)
    assert scores(grade(work(q2=checked, after=["takings = 0", ignored], checks=False))) == FULL


def test_the_seed_is_set_before_every_cell(grade, ok_zip, tmp_path):
    assert scores(grade(work(before=["np.random.rand(5); random.random()"]))) == FULL
    assert scores(grade(work(), altered(ok_zip, tmp_path / "a.zip", seed=8)))["q10"] == 0
    by_name = altered(ok_zip, tmp_path / "b.zip", seed=180, seed_variable="lucky")
    assert scores(grade(work(before=["lucky = 1"], q10="draw = lucky"), by_name)) == FULL


def test_a_support_file_replaces_the_students_own(grade):
    assert scores(grade(work(files={"prices.csv": b"price\n1\n"}))) == FULL


@pytest.mark.parametrize("fault", [HANG, "import os; os._exit(1)"])
def test_a_hang_or_crash_in_a_case_costs_that_case(grade, either_zip, fault):
    answer = f"def double(x):\n    if x == 0:\n        {fault}\n    return 2 * x"
    assert scores(grade(work(q1=answer), either_zip)) == FULL | {"q1": 2}


@pytest.mark.parametrize("hang", [HANG, "while True: grader.check('q2')"])
def test_a_hang_in_a_cell_costs_that_statement(grade, hang):
    result = grade(work(q2=f"{ANSWERS['q2']}\n{hang}"))
    assert scores(result) == FULL
    assert "left out" in result.notes[0]


@pytest.mark.parametrize(
    "habit",
    [
        "%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n!pip install otter-grader",
        "%config InlineBackend.figure_format = 'retina'\ndisplay(pd.DataFrame([1]))",
        "grader.export(pdf=False, run_tests=True); grader.to_pdf()",
        "%run helper.py\nassert helped",
        "import nbformat; assert nbformat.read('cafe.ipynb', 4).cells[0].source[:6] == 'import'",
        "import os; assert sorted(os.listdir('tests')) == ['q1.py', 'q10.py', 'q2.py', 'q3.py']",
        "import inspect\ndef f(): return 7\nassert 'return 7' in inspect.getsource(f)",
        "import multiprocessing as m\nwith m.Pool(4) as pool: assert pool.map(abs, [-1]) == [1]",
        "from concurrent.futures import ProcessPoolExecutor as P\nP(4).submit(abs, 1).result()",
        "import sqlite3\nwith sqlite3.connect('shop.db') as db: db.execute('create table t (a)')",
        "import matplotlib.pyplot as plt\nplt.plot([1]); plt.show(); assert not plt.gca().lines",
        "import shutil; shutil.copytree('tests', 'copy')",
        "listing = !ls",
        "open = 7",
        "import asyncio\nassert await asyncio.sleep(0.01, 3) == 3",
    ],
)
def test_what_notebooks_do_in_jupyter_works(grade, habit):
    result = grade(work(before=[habit], files={"helper.py": b"helped = True"}))
    assert (scores(result), result.notes) == (FULL, ())


def test_captured_output_can_be_tested(grade):
    attempt = work(before=["%%capture printed\nprint(12)"], q2="takings = int(printed.stdout)")
    assert scores(grade(attempt)) == FULL


def test_a_cells_last_value_is_kept(grade):
    assert scores(grade(work(q2="takings = _", q1=f"{ANSWERS['q1']}\n12", checks=False))) == FULL


def test_each_cell_starts_a_new_figure(grade):
    cells = ["import matplotlib.pyplot as plt\nplt.plot([1])", "assert not plt.gca().lines"]
    assert grade(work(before=cells)).notes == ()


def test_a_test_file_from_before_the_format_marker_is_a_doctest(grade, ok_zip, tmp_path):
    old = doctest_file("q2", ">>> takings\n12").partition("\n")[2]
    assert scores(grade(work(), altered(ok_zip, tmp_path / "a.zip", {"tests/q2.py": old}))) == FULL


def test_spaces_at_the_end_of_expected_output_count(grade, ok_zip, tmp_path):
    entries = {"tests/q2.py": doctest_file("q2", ">>> print(takings, '')\n12 \n")}
    assert scores(grade(work(), altered(ok_zip, tmp_path / "a.zip", entries))) == FULL


def test_a_notebook_of_another_assignment_is_refused(grade):
    result = grade(replace(work(), claims_to_be="bakery"))
    assert result.status == Status.REFUSED and "bakery" in result.reason
    assert scores(grade(replace(work(), claims_to_be="cafe"))) == FULL


def _shown(result):
    cases = (case for question in result.questions for case in question.cases)
    return "\n".join([result.reason, *result.notes, *(c.name + c.message for c in cases)])


def test_public_failures_teach_even_after_a_hidden_case_ran(grade, either_zip):
    result = grade(work(q2="takings = 31", q3="tip = lambda bill: bill / 0"), either_zip)
    assert "31" in _shown(result) and "12" in _shown(result)
    assert "ZeroDivisionError" in _shown(result)
    assert SECRET not in _shown(result)
    assert SECRET in next(q for q in result.questions if q.name == "q3").cases[1].private_message


def test_what_a_notebook_kept_from_a_hidden_case_is_not_shown(grade, either_zip):
    keeps = "seen = []\ndef double(x):\n    seen.append(x)\n    return 2 * x"
    result = grade(work(q1=keeps, q2="takings = seen", after=["raise KeyError(seen)"]), either_zip)
    assert "KeyError: [2, 0]" in result.notes[0]
    assert SECRET not in _shown(result)
    assert SECRET in next(q for q in result.questions if q.name == "q2").cases[0].private_message


def test_a_public_case_cannot_quote_the_hidden_ones_in_its_file(grade, exception_zip):
    quotes = """
        import sys
        def double(x):
            raise ValueError([k for k in sys._getframe(1).f_globals if k[:5] == 'test_'],
                             sys._getframe(3).f_locals['self'].source)
    """
    result = grade(work(q1=quotes), exception_zip)
    assert "test_1" in _shown(result)
    assert SECRET not in _shown(result) and "test_2" not in _shown(result)
