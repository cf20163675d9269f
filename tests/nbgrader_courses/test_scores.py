"""nbgrader's rules for scores, and what becomes of notebooks that break nbgrader itself."""

import pytest

from brewgrade.errors import UserError
from brewgrade.grading import Grader, Job, load
from brewgrade.intake import read_class
from brewgrade.model import Origin, Status
from brewgrade.sandbox.launcher import start_sandbox
from tests.nbgrader_courses import tearoom
from tests.nbgrader_courses.tearoom import FULL, POTS, PRICES, SECRET, answered, cell, graded, save

QUICK = ("case_seconds=0.3", "statement_seconds=1")


def grader_of(course, notebooks=tearoom.NOTEBOOKS):
    return Grader(load(Origin("nbgrader", str(tearoom.write_source(course, notebooks)), QUICK)))


@pytest.fixture(scope="module")
def tea(tmp_path_factory):
    return grader_of(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def sandbox(tea):
    with start_sandbox(tea.spec) as started:
        yield started


@pytest.fixture
def grade(tea, sandbox, tmp_path):
    def run(grader=tea, **notebooks):
        folder = tmp_path / "submitted"
        for name, cells in notebooks.items():
            save(folder / "ada" / "tea" / f"{name}.ipynb", cells)
        (found,) = read_class(folder, list(grader.assignments.values())).submissions
        result = grader.grade(sandbox, Job("tea", found.work))
        assert (result.status, result.reason) == (Status.GRADED, "")
        return result

    return run


def scores(result):
    return {question.name: question.score for question in result.questions}


def shown(result):
    messages = (case.message for question in result.questions for case in question.cases)
    return "\n".join([*messages, *result.notes])


def test_the_source_must_earn_full_marks(tea, sandbox, tmp_path):
    tea.prepare(sandbox, ["tea"])
    broken = grader_of(tmp_path, {"pots": [*POTS, graded("extra", 1, "assert pots(0) == 1")]})
    with pytest.raises(UserError, match=r"(?s)full marks.*extra.*pots\(0\)"):
        broken.prepare(sandbox, ["tea"])


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        ({}, {}),
        ({"pots": "def pots(cups):\n    return cups // 4"}, {"pots_test": 0}),
        ({"size": "def size(cups):\n    return 'small'"}, {"sizes": 1}),
        ({"size": "def size(cups):\n    return ''"}, {"sizes": 0}),
        ({"cups": "1 / 0\ncups = 10"}, {"pots.basics": 0}),
        ({"mean": "def mean(values):\n    return (values[0] + values[-1]) / 2 + 0"}, {}),
        ({"mean": "def mean(values):\n    return values[0] + 1"}, {"auto": 0}),
        ({"pots": "def pots(cups):\n    while True: pass"}, {"pots_test": 0}),
        ({"cups": "import os\nos._exit(1)"}, {"pots.basics": 0}),
    ],
)
def test_each_test_cell_is_scored_in_its_place(grade, answers, lost):
    result = grade(pots=answered(POTS, **answers), prices=answered(PRICES, **answers))
    assert scores(result) == FULL | lost
    assert not any(question.hold for question in result.questions)


DAMAGE = {
    "tests deleted": lambda cells: [c for c in cells if "assert" not in c["source"]],
    "given deleted": lambda cells: [cells[0], *cells[2:]],
    "all copied": lambda cells: [c for each in cells for c in (each, each)],
    "retyped": lambda cells: [c | {"cell_type": "markdown"} for c in cells],
    "no metadata": lambda cells: [c | {"metadata": {}} for c in cells],
    "no metadata or tests": lambda cells: [
        c | {"metadata": {}} for c in cells if "assert" not in c["source"]
    ],
    "given edited": lambda cells: [
        cells[0],
        cells[1] | {"source": "cups_in_a_pot = 1"},
        *cells[2:],
    ],
    "test moved up": lambda cells: [cells[3], *cells[:3], *cells[4:]],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_notebook_scores_as_a_whole_one(grade, damage):
    cells = answered(POTS, pots="def pots(cups):\n    return cups // cups_in_a_pot")
    result = grade(**{"Untitled (2)": damage(cells), "prices": answered(PRICES)})
    assert scores(result) == FULL | {"pots_test": 0}
    assert "One of the hidden tests" in shown(result)


def test_a_notebook_that_was_not_handed_in_scores_nothing(grade):
    result = grade(pots=answered(POTS))
    assert scores(result) == FULL | {"prices.basics": 0, "auto": 0}
    assert result.notes == ("The notebook prices was not handed in.",)


def test_feedback_shows_the_public_statement_and_nothing_hidden(grade):
    keeps = "seen = []\ndef pots(cups):\n    seen.append(cups)\n    return 2"
    tells = "def size(cups):\n    raise ValueError(seen)"
    result = grade(pots=answered(POTS, pots=keeps, cups="raise ValueError(seen)", size=tells))
    assert "assert cups == 10\n\nNameError" in shown(result)
    assert "ValueError: [8]" in shown(result)
    assert SECRET not in shown(result) and "round up" not in shown(result)
    assert result.questions[0].code == keeps
    assert "round up" in result.questions[0].cases[0].private_message


@pytest.mark.parametrize(
    ("test", "score", "cause"),
    [
        ("x / 4", 0.5, None),
        ("x / 4;", 1, None),
        ("-x", 1, None),
        ("x > 5", 1, None),
        ("'0'", 1, None),
        ("%%time\nx / 8", 0.25, None),
        ("import sys\nprint('no', file=sys.stderr)", 0, None),
        ("import warnings\nwarnings.warn('old')", 0, "test-wrote-to-stderr"),
        ("x", 0, "test-gave-too-many-points"),
        ("import numpy as np\nnp.float64(x / 4)", 1, "test-gave-numpy-number"),
    ],
)
def test_what_a_test_cell_shows_decides_its_score(grade, tmp_path, test, score, cause):
    cells = [cell("x = 2", tearoom.STUB, name="x", solution=True), graded("t", 1, test)]
    (question,) = grade(grader_of(tmp_path, {"one": cells}), one=answered(cells)).questions
    assert (question.score, question.hold and question.hold.cause) == (score, cause)


def test_a_manual_answers_figure_is_kept_for_the_marker(grade, tmp_path):
    plot = "import matplotlib.pyplot as plt\nplt.bar([1, 2, 3], orders)"
    cells = [*POTS, cell(plot, tearoom.STUB, name="plot", solution=True, grade=True, points=1)]
    grader = Grader(load(Origin("nbgrader", str(tearoom.write_source(tmp_path, {"p": cells})))))
    with start_sandbox(grader.spec) as own:
        save(tmp_path / "class" / "ada.ipynb", answered(cells))
        (found,) = read_class(tmp_path / "class", list(grader.assignments.values())).submissions
        assert len(grader.grade(own, Job("tea", found.work)).figures["plot"]) == 1


def test_a_file_that_students_edit_is_not_overwritten(grade, sandbox, tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(
        "c.Autograde.exclude_overwriting = {'tea': ['prices.txt']}"
    )
    cells = [*PRICES[:3], graded("t", 1, "assert len(prices) == 3")]
    grader = grader_of(tmp_path, {"prices": cells})
    grader.prepare(sandbox, ["tea"])
    (tmp_path / "submitted" / "ada" / "tea").mkdir(parents=True)
    (tmp_path / "submitted" / "ada" / "tea" / "prices.txt").write_text("1\n")
    (question,) = grade(grader, prices=answered(cells)).questions
    assert question.cases[0].message.endswith("AssertionError")
