"""Lost marks that may be our fault are held. An answer that is simply wrong never is."""

import sys

import pytest

from brewgrade.model import Cell, Status, Work
from tests.kit import COURSE, FULL, scores, starting_with, work

LOSS = COURSE.exercise("loss_fn")
WRONG = "def loss_fn(X, y, b):\n    return -1.0"


def holds(result):
    return {question.name: question.hold.cause for question in result.questions if question.hold}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (starting_with("loss_fn", "import espresso"), "missing-library:espresso"),
        (
            f"from espresso.shots import pull\n{starting_with('loss_fn', 'pull()')}",
            "missing-library:espresso",
        ),
        (f"import espresso\n@espresso.jit\n{LOSS.solution}", "missing-library:espresso"),
        (starting_with("loss_fn", "y = y.astype(np.complex_).real"), "other-version"),
        (starting_with("loss_fn", "np.alltrue(y)"), "other-version"),
        (f"scale = open('scale.txt')\n{starting_with('loss_fn', 'scale')}", "missing-file"),
    ],
)
def test_a_cause_that_may_be_ours_holds_that_question_alone(grade, answer, cause):
    result = grade(work(loss_fn=answer))
    assert holds(result) == {"loss_fn": cause}
    assert scores(result) == FULL | {"loss_fn": 0}


@pytest.mark.parametrize(
    "line", ["f'{ {'a': 1}['a'] }'", "f'{', '.join('ab')}'", "type Row = list"]
)
def test_syntax_of_a_newer_python_earns_its_marks_or_is_held(grade, line):
    result = grade(work(loss_fn=starting_with("loss_fn", line)))
    if sys.version_info >= (3, 12):
        assert scores(result) == FULL
    else:
        assert holds(result) == {"loss_fn": "newer-python"}


def test_a_question_that_was_renamed_after_the_handout_is_held(grade):
    cells = work().cells
    earlier = [Cell(cell.kind, cell.source.replace("loss_fn", "old_loss")) for cell in cells]
    assert holds(grade(Work(tuple(earlier))))["loss_fn"] == "other-handout"
    deleted = [cell for cell in earlier if "old_loss" not in cell.source]
    assert not holds(grade(Work(tuple(deleted))))


def test_an_answer_in_a_text_cell_is_held(grade):
    cells = work(loss_fn=LOSS.stub).cells
    typed = Cell(
        "markdown", "```python\ndef loss_fn(X, y, b):\n    return sum((y - X @ b)**2)\n```"
    )
    assert holds(grade(Work((*cells, typed)))) == {"loss_fn": "answer-in-text-cell"}
    assert not holds(grade(Work((*work(loss_fn=WRONG).cells, typed))))


@pytest.mark.parametrize(
    "answer",
    [
        LOSS.stub,
        f"import espresso\n{WRONG}",
        f"from google.colab import drive\n{starting_with('loss_fn', 'drive')}",
        f"open('notes.txt')\n{starting_with('loss_fn', 'y[99]')}",
        starting_with("loss_fn", "np.summ(y)"),
        "def loss_fn(X, y, b)\n    return 0",
        "def loss_fn(X, y, b):\n    print(f'{y}'\n    return 0",
    ],
)
def test_an_answer_that_is_simply_wrong_is_never_held(grade, answer):
    result = grade(work(loss_fn=answer))
    assert scores(result)["loss_fn"] == 0
    assert not holds(result)


def test_a_hold_tells_the_student_nothing_that_the_child_made_up(grade):
    hold = (
        grade(work(loss_fn=starting_with("loss_fn", "__import__(f'n{len(y)}')"))).questions[0].hold
    )
    assert hold.cause == "missing-library:n3"
    assert "n3" not in hold.explanation


def test_a_missing_library_takes_no_other_import_on_its_line(grade):
    answer = "import espresso, math\nloss_fn = lambda X, y, b: math.fsum((y - X @ b) ** 2)"
    result = grade(work(loss_fn=answer))
    assert (scores(result), holds(result)) == (FULL, {})


def test_the_libraries_that_students_reach_for_are_there(grade):
    uses = "import seaborn, scipy\nfrom tqdm.auto import tqdm\nlist(tqdm(range(2)))"
    result = grade(
        work(loss_fn=starting_with("loss_fn", uses)), case_seconds=2, statement_seconds=20
    )
    assert scores(result) == FULL


def test_a_full_disk_is_an_error_and_no_score(grade):
    full = "import errno, os\nraise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))"
    result = grade(work(loss_fn=starting_with("loss_fn", full)))
    assert (result.status, scores(result)["loss_fn"]) == (Status.ERROR, None)
    assert "disk is full" in result.reason


def test_a_forbidden_routine_is_noticed_in_the_students_own_package(grade):
    module = b"import numpy as np\ndef condition_number(X): return np.linalg.cond(X)"
    name, files = "01-linear-regression", {"mine/__init__.py": b"", "mine/tools.py": module}
    attempt = work(name, condition_number="from mine.tools import condition_number", files=files)
    assert scores(grade(attempt, name, case_seconds=2))["condition_number"] == 0


def test_a_forbidden_class_is_noticed_though_its_object_was_made_earlier(grade):
    answer = """
        from sklearn.preprocessing import StandardScaler
        shared = StandardScaler()
        def standardize(X):
            return shared.fit_transform(X), shared.mean_, shared.scale_
    """
    name = "01-linear-regression"
    question = grade(work(name, standardize=answer), name, case_seconds=2).questions[0]
    assert (question.name, question.score) == ("standardize", 0)
    assert "from scratch" in question.cases[0].message
