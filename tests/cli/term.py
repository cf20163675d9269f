"""Many runs into one results folder, with all but the running of notebooks real."""

from contextlib import nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from brewgrade.grading import pool
from brewgrade.model import QuestionResult, Result, Status
from tests.gradebook.synthetic import read_table, run
from tests.intake.handins import COURSE, SPLITS, write, zipped

ROSTER = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\nPoints Possible,,,,,100\n"
    '"Example, Ada",101,S1,aex,A,\n"Sample, Bob",102,S2,bsa,A,\n"Trial, Cy",103,S3,ctr,A,\n'
    '"Student, Test",999,,a1b2,A,\n'
)


class Reader:
    """Runs nothing: an answer that returns a constant earns half, and the rest all."""

    def __init__(self):
        self.course, self.jobs = COURSE, []
        self.edits = {}  # By question, the share of its usual score that an edited test gives.
        self.stop_after = None

    def load(self, origin, confined, names=None):
        def with_basis(question):
            return replace(question, basis=repr((question, self.edits.get(question.name))))

        return [
            replace(each, origin=origin, questions=tuple(map(with_basis, each.questions)))
            for each in self.course
        ]

    def grade_all(self, jobs):
        for position, job in enumerate(jobs):
            if position == self.stop_after:
                raise KeyboardInterrupt
            self.jobs.append(job)
            share = 0.5 if any("return 0." in cell.source for cell in job.work.cells) else 1
            [asked] = (each.questions for each in self.course if each.name == job.assignment)
            scores = tuple(
                QuestionResult(each.name, share * each.points * self.edits.get(each.name, 1))
                for each in asked
                if each.name in job.only or not job.only
            )
            yield position, Result(Status.GRADED, questions=scores)


@pytest.fixture
def grader(tmp_path, monkeypatch):
    grader = Reader()
    monkeypatch.chdir(write(tmp_path, {"roster.csv": ROSTER}))
    for module in ("grade", "regrade"):
        monkeypatch.setattr(import_module(f"brewgrade.workflow.{module}"), "load", grader.load)
    monkeypatch.setattr(pool, "run_locally", lambda *_: nullcontext(grader.grade_all))
    return grader


def grade(name, files=None, *options, roster=True, fails=False):
    if files:
        write(*((Path(), {name: zipped(files)}) if ".zip" in name else (Path(name), files)))
    result = run("grade", name, "--unconfined", *["--roster", "roster.csv"] * roster, *options)
    assert bool(result.exit_code) == fails, result.output
    return result.output


def rows(assignment=SPLITS):
    return read_table(Path("results", assignment.name, "grades.csv"))


def totals(assignment=SPLITS):
    return {key: row["total"] or row["status"] for key, row in rows(assignment).items()}


def problems():
    return list(read_table(Path("results/problems.csv")))


def everyone():
    return list(read_table(Path("results/course.csv")))
