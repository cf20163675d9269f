"""Every student's grade on one assignment. All outputs show these numbers and compute no others."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from brewgrade.errors import UserError
from brewgrade.gradebook import Adjustment, Directory, Gradebook, Summary
from brewgrade.model import Assignment, Status, Student
from brewgrade.scoring.points import ZERO, add, rounded, show
from brewgrade.scoring.policy import Policy
from brewgrade.scoring.written import Answer, QuestionMarks

FINAL = ""  # What an adjustment names in place of a question, to set the final score.
Value = TypeVar("Value")


@dataclass(frozen=True)
class Grade:
    """None stands for a score that is not known, which is never the same as zero."""

    summary: Summary
    scores: dict[str, Decimal | None]  # By question, code and written, with adjustments.
    unadjusted: dict[str, Decimal | None]  # By question, and FINAL.
    adjustments: dict[str, Adjustment]
    answers: dict[str, Answer]
    pending: int  # Written answers that await a mark.
    total: Decimal | None  # Of the autograded questions.
    written: Decimal | None
    days_late: int | None  # None when the platform says "late" and the days are not known.
    penalty_percent: float
    penalty: Decimal | None
    final: Decimal | None
    final_autograded: Decimal | None  # As if there were no written questions.
    excused: bool
    out_of_date: list[str]  # The questions that have no score until the work is graded again.

    @property
    def status(self) -> Status:
        return Status.OUT_OF_DATE if self.out_of_date else self.summary.status

    @property
    def reason(self) -> str:
        if not self.out_of_date:
            return self.summary.reason
        remedy = "Run `brewgrade regrade`" if self.summary.work else "Grade its download again"
        if self.summary.status == Status.OUT_OF_DATE:
            return f"{self.summary.reason} {remedy}."
        return f"Out of date: graded before a change to {', '.join(self.out_of_date)}. {remedy}."

    @property
    def student(self) -> Student:
        return self.summary.submission.student

    @property
    def flags(self) -> list[str]:
        """What an instructor should check by hand."""
        flags = ["Marked late by the platform; nothing deducted."] if self.days_late is None else []
        for name, answer in self.answers.items():
            if answer.blank and answer.earlier and name not in self.adjustments:
                flags.append(f"{name} was marked, and is blank in the resubmission.")
        for name, adjustment in self.adjustments.items():
            was, now = show(adjustment.was), show(self.unadjusted[name])
            if was != now:
                flags.append(
                    f"{name or 'The final score'} is adjusted to {show(adjustment.score)}, and "
                    f"has since gone from {was or 'no score'} to {now or 'no score'} beneath that."
                )
        return flags


class ClassGrades:
    def __init__(self, book: Gradebook, assignment: Assignment) -> None:
        self.assignment = assignment
        self.points = {
            question.name: rounded(question.points)
            for questions in (assignment.questions, assignment.written)
            for question in questions
        }
        self.possible = sum((self.points[each.name] for each in assignment.questions), ZERO)
        written = sum(self.points.values(), ZERO) - self.possible
        if assignment.scaled_to is not None:
            self.possible = rounded(assignment.scaled_to)
        self.final_possible = self.possible + written
        self.warnings: list[str] = []

        self._summaries = summaries = book.summaries(assignment.name)
        self._book = book
        self.policy = Policy.of(book)
        self.terms = self.policy.terms(assignment.name)
        self.excused = self._by_key("excused", dict.fromkeys(self.terms.excused))
        self._extensions = self._by_key("extensions", self.terms.extensions)
        self._given_days = self._by_key("days_late", self.terms.days_late)
        self._marks = {
            question.name: QuestionMarks(book, assignment.name, question)
            for question in assignment.written
        }
        self._adjustments: dict[str, dict[str, Adjustment]] = defaultdict(dict)
        for adjustment in book.adjustments(assignment.name):
            self._adjustments[adjustment.student][adjustment.question] = adjustment
        self.grades = {key: self._grade(key, summary) for key, summary in summaries.items()}

    @cached_property
    def directory(self) -> Directory:
        # Of the whole course, since an excused student may have no row in this assignment.
        here = (summary.submission.student for summary in self._summaries.values())
        return Directory([*self._book.students(), *here], self._book.aliases())

    def _by_key(self, setting: str, by_label: Mapping[str, Value]) -> dict[str, Value]:
        by_key = {}
        for label, value in by_label.items():
            try:
                by_key[self.directory.key_of(label)] = value
            except UserError as error:  # Not fatal: the student may have yet to hand in.
                self.warnings.append(f"Policy for {self.assignment.name}, {setting}: {error}")
        return by_key

    def _days_late(self, key: str, summary: Summary) -> int | None:
        submission = summary.submission
        due = self._extensions.get(key, self.terms.due)
        if key in self._given_days:
            return self._given_days[key]
        if due and submission.submitted_at:
            return self.policy.days_late(
                submission.submitted_at, datetime.fromisoformat(due), self.terms.grace_minutes
            )
        return None if submission.late else 0

    def _total(
        self, scores: Mapping[str, Decimal | None], exact: Mapping[str, float | None]
    ) -> Decimal | None:
        """Of the autograded questions. A share uses `exact` scores, as rounding could tip it."""
        assignment, questions = self.assignment, self.assignment.questions
        total = add(scores[question.name] for question in questions)
        if total is None or (assignment.scaled_to is None and assignment.pass_share is None):
            return total
        earned = sum(exact.get(q.name) or float(scores[q.name] or 0) for q in questions)
        share = earned / (sum(question.points for question in questions) or 1)
        if assignment.pass_share is not None:
            share = float(share >= assignment.pass_share - 1e-8)
        return rounded(share * float(self.possible))

    def _grade(self, key: str, summary: Summary) -> Grade:
        unadjusted: dict[str, Decimal | None] = dict.fromkeys(self.points)
        stale = summary.stale(self.assignment)
        for asked in self.assignment.questions if summary.status == Status.GRADED else ():
            if asked.name not in stale and (score := summary.scores.get(asked.name)) is not None:
                unadjusted[asked.name] = rounded(score)
        answers = {}
        for question in self.assignment.written:
            if answer := self._marks[question.name].answer(key, summary):
                answers[question.name] = answer
                unadjusted[question.name] = answer.score

        adjustments, overrides = {}, {}
        for name, adjustment in self._adjustments[key].items():
            if adjustment.score is not None and (name == FINAL or name in self.points):
                adjustments[name], overrides[name] = adjustment, rounded(adjustment.score)
        scores = {name: overrides.get(name, score) for name, score in unadjusted.items()}
        pending = [name for name in answers if scores[name] is None]

        counted = scores
        if summary.status in self.policy.zero_for and not stale:
            counted = {
                name: None if name in pending else score or ZERO for name, score in scores.items()
            }
        days_late = self._days_late(key, summary)
        percent = min((days_late or 0) * self.terms.percent_per_day, self.terms.max_percent)
        exact = {name: score for name, score in summary.scores.items() if name not in overrides}
        autograded = self._total(counted, exact)
        earned = add([autograded, *(counted[each.name] for each in self.assignment.written)])
        unadjusted[FINAL] = _after_penalty(earned, self.final_possible, percent)
        final = overrides.get(FINAL, unadjusted[FINAL])
        final_autograded = _after_penalty(autograded, self.possible, percent)
        penalty = None if earned is None or final is None else earned - final
        if FINAL in overrides:
            penalty = None
            share = self.possible / self.final_possible if self.final_possible else ZERO
            final_autograded = rounded(overrides[FINAL] * share)
        excused = key in self.excused
        return Grade(
            summary,
            scores,
            unadjusted,
            adjustments,
            answers,
            pending=len(pending),
            total=self._total(scores, exact),
            written=add(scores[question.name] for question in self.assignment.written),
            days_late=days_late,
            penalty_percent=percent,
            penalty=None if excused else penalty,
            final=None if excused else final,
            final_autograded=None if excused else final_autograded,
            excused=excused,
            out_of_date=[name for name in stale if name not in overrides],
        )


def _after_penalty(earned: Decimal | None, possible: Decimal, percent: float) -> Decimal | None:
    if earned is None or not percent:
        return earned
    return max(ZERO, earned - rounded(float(possible) * percent / 100))
