import csv
from dataclasses import replace

import pytest

from benchmarks.copying.synthetic import leads_in, make_class
from brewgrade.model import CaseResult, Cell, Execution, Question, QuestionResult, Student, Work
from tests.gradebook.synthetic import SPLITS, put, question, run

ORIGINAL = """
import numpy as np

def best_split(X, y):
    winner, record = None, -np.inf
    for k, column in enumerate(np.transpose(X)):
        ladder = np.argsort(column, kind="mergesort")
        seen = np.cumsum(np.eye(y.max() + 1)[y[ladder]], axis=0)
        rest = seen[-1] - seen
        merit = (seen**2).sum(1) / seen.sum(1) + (rest**2).sum(1) / np.maximum(rest.sum(1), 1)
        if merit.max() > record:
            record = merit.max()
            winner = k, column[ladder[merit.argmax()]]
    return winner
"""
DISGUISED = '''
%matplotlib inline
import numpy

def best_split(data, labels) -> tuple:
    """My own work."""
    out, top = None, -numpy.inf
    for f, values in enumerate(numpy.transpose(data)):
        idx = numpy.argsort(values, kind='mergesort')
        one_hot = numpy.eye(1 + labels.max())
        L = numpy.cumsum(one_hot[labels[idx]],
                         axis=0)
        R = L[-1] - L
        right = (R ** 2).sum(1) / numpy.maximum(R.sum(1), 1)
        q = right + (L ** 2).sum(1) / L.sum(1)
        if top < q.max():
            out = (f, values[idx[q.argmax()]])
            top = q.max()
    return out
'''
WORDS = (
    "Picture a jar in which every bean is the same colour: dip in twice, as often as you please, "
    "and you will never once be surprised by a mismatch, which is all that the number measures "
    "when you think about it over breakfast."
)


def hand_in(book, student, *cells, **fields):
    put(book, student, work=Work(tuple(Cell("code", source) for source in cells)), **fields)


@pytest.fixture
def leads(book, out):
    for number in range(8):
        hand_in(book, f"s{number}", f"def gini(y):\n    return {number} - sum(p * p for p in y)")

    def find():
        assert run("similar", "--out", out).exit_code == 0
        with (out / "splits/similar.csv").open(newline="", encoding="utf-8") as file:
            return {(row["student"], row["other"]): row["reasons"] for row in csv.DictReader(file)}

    return find


def test_a_disguised_copy_is_a_lead_that_changes_and_reaches_nothing(book, out, leads):
    hand_in(book, "ada", ORIGINAL)
    hand_in(book, Student("bo", "<i>Bo"), DISGUISED.replace("My own", "<script>"))
    run("report", "--out", out)
    untouched = [out / "splits/grades.csv", *(out / "splits/feedback").iterdir()]
    before = [path.read_bytes() for path in untouched]
    assert leads() == {("ada", "bo"): "Rare code in best_split (2 of 10 have it)"}
    assert [path.read_bytes() for path in untouched] == before
    page = (out / "splits/similar.html").read_text(encoding="utf-8")
    assert "<mark>        R = L[-1] - L</mark>" in page
    assert page.count("<script") == 1 and "<i>Bo" not in page
    for name in ("index.html", "splits/report.html"):
        assert "similar.html" in (out / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "given",
    [
        {"template": (Cell("code", ORIGINAL),)},
        {"questions": (Question("gini", 4), Question("best_split", 4, solution=ORIGINAL))},
        {"execution": Execution(solution=(Cell("code", ORIGINAL),))},
    ],
    ids=["template", "model answer", "solved notebook"],
)
def test_what_the_course_gives_counts_for_nothing(book, leads, given):
    book.put_assignment(replace(SPLITS, **given))
    for key in ("ada", "bo"):
        hand_in(book, key, DISGUISED)
    assert not leads()


def test_what_most_have_counts_for_nothing_even_with_no_template(book, leads):
    for number in range(9):
        hand_in(book, f"t{number}", ORIGINAL)
    assert not leads()


def test_a_group_is_one_author(book, leads):
    for key in ("ada", "bo", "cy"):
        hand_in(book, key, ORIGINAL, group="Team 1")
    assert not leads()
    hand_in(book, "di", DISGUISED)
    assert leads() == {("ada", "di"): "Rare code in best_split (2 of 10 have it)"}


def test_rare_wording_is_a_lead_unless_it_is_the_model_answer(book, leads):
    hand_in(book, "ada", "", why=WORDS)
    hand_in(book, "bo", "", why=f"**Well.** {WORDS.upper().replace(',', '')}")
    for key in ("cy", "di"):
        hand_in(book, key, f"# {WORDS[::-1]}\nx = 1")
    assert leads() == {
        ("ada", "bo"): "Rare wording in why (2 of 12 have it)",
        ("cy", "di"): "Rare wording in comments in cell 1 (2 of 12 have it)",
    }
    written = (replace(SPLITS.written[0], model_answer=WORDS),)
    book.put_assignment(replace(SPLITS, written=written))
    assert list(leads()) == [("cy", "di")]


def test_the_same_wrong_results_are_a_reason_and_an_unwritten_answer_is_not(book, leads):
    unwritten = QuestionResult("gini", 0, (CaseResult("a", False, 4, False, raised=True),))
    for key in ("ada", "bo"):
        wrong = question("best_split", 1, fingerprint="odd")
        hand_in(book, key, ORIGINAL, gini=replace(unwritten, fingerprint="x"), best_split=wrong)
    reasons = leads()["ada", "bo"]
    assert "wrong results in best_split (2 of 10" in reasons and "gini" not in reasons


def test_code_that_cannot_be_read_stops_nothing(book, leads):
    for key in ("ada", "bo"):
        hand_in(book, key, "x = " + "1 + " * 900 + "1", "(" * 500, "\0", f"{ORIGINAL}  oops:(")
    assert list(leads()) == [("ada", "bo")]


def test_too_few_submissions_get_a_message(book, out):
    hand_in(book, "ada", ORIGINAL)
    assert "takes 4 submissions, not 1" in run("similar", "--out", out).output


@pytest.mark.parametrize(
    ("name", "size", "copies", "found"),
    [
        ("03-splits", 40, 4, 4),
        # Its four answers are so short that a partly rewritten copy often shares nothing rare.
        pytest.param("02-gradient-descent", 200, 12, 10, marks=pytest.mark.slow),
        pytest.param("06-bagging", 200, 12, 11, marks=pytest.mark.slow),
        pytest.param("05-generalization", 200, 12, 11, marks=pytest.mark.slow),
    ],
)
def test_planted_copies_are_found_and_honest_work_is_left_alone(name, size, copies, found):
    synthetic = make_class(name, size, copies, seed=7)
    assert len(synthetic.planted.keys() & set(leads_in(synthetic)[:20])) >= found
    assert len(leads_in(make_class(name, size, 0, seed=8))) <= 5
