"""A small made-up assignment, and quick ways to fill a gradebook with results for it."""

import csv
from dataclasses import replace
from uuid import uuid4

import pytest
from click.testing import CliRunner

from brewgrade.cli import main
from brewgrade.gradebook import Gradebook, Mark
from brewgrade.model import (
    Assignment,
    CaseResult,
    Cell,
    Question,
    QuestionResult,
    Result,
    RubricItem,
    Status,
    Student,
    Submission,
    Work,
    WrittenQuestion,
)
from brewgrade.scoring.grades import ClassGrades

WHY = WrittenQuestion(
    "why",
    prompt="Why does a pure node have impurity $G = 0$?",
    model_answer=r"One class has $p = 1$, so $1 - \sum_k p_k^2 = 0$.",
    rubric=(RubricItem("Says that one share is 1", 1.5), RubricItem("Uses the formula", 0.5)),
)
SPLITS = Assignment("splits", "Splits", (Question("gini", 4), Question("best_split", 4)), (WHY,))


def question(name, passed=4, symptom="", **fields):
    """Four cases of a point each, of which the first `passed` pass."""
    cases = tuple(
        CaseResult(f"case {n}", n >= 2, 1, n < passed, symptom=symptom * (n >= passed))
        for n in range(4)
    )
    return QuestionResult(name, passed, cases, **fields)


def put(book, student, gini=4, best_split=4, why="Because.", status=Status.GRADED, **fields):
    """A score is a number or a whole QuestionResult. `why=None` is an answer that was not found."""
    questions = tuple(
        score if isinstance(score, QuestionResult) else question(name, score)
        for name, score in (("gini", gini), ("best_split", best_split))
    )
    result = Result(status, fields.pop("reason", ""), questions)
    code = fields.pop("basis", {"submission": "first"})["submission"]
    fields.setdefault("work", Work((Cell("code", code),)))
    submission = Submission(
        fields.pop("assignment", "splits"),
        Student(student) if isinstance(student, str) else student,
        written={} if why is None else {"why": why},
        **fields,
    )
    asked = book.assignments().get(submission.assignment, SPLITS).questions
    book.put_submission(submission)
    book.put_result(submission.assignment, submission.student.key, result, asked)


def grades(book, assignment="splits"):
    return ClassGrades(book, book.assignment(assignment)).grades


def mark(book, student, *ticks, comment=""):
    answer = grades(book)[student].answers["why"]
    rubric = [item.text for item in book.assignment("splits").written[0].rubric]
    ticked = dict(zip(rubric, ticks, strict=True))
    new = Mark(student, "why", answer.fingerprint, answer.text, ticked, True, comment)
    add_mark(book, "splits", new)


def add_mark(book, assignment, new):
    """As a visit of its own, which has seen the answer's last mark."""
    seen = book.marks(assignment, new.question, new.student)
    visit = replace(new, visit=uuid4().hex)
    assert book.save_marks(assignment, [visit], seen[-1].version if seen else "")


def read_table(path):
    """A CSV file's rows, by their first cell."""
    with path.open(newline="", encoding="utf-8") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def run(*arguments):
    """The real command line, in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results"


@pytest.fixture
def book(out):
    with Gradebook.open(out, create=True) as book:
        book.put_assignment(SPLITS)
        yield book
