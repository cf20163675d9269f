"""Every student's grade on one assignment. All outputs show these numbers and compute no others."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook import Adjustment, Gradebook, Summary
from brewgrade.model import Assignment, Hold, Status
from brewgrade.people import Directory
from brewgrade.scoring.held_scores import MARKED_LATE, NO_TIME, HeldGroup, group_holds
from brewgrade.scoring.points import ZERO, add, rounded
from brewgrade.scoring.policy import Policy
from brewgrade.scoring.student_grade import FINAL, Grade
from brewgrade.scoring.written import QuestionMarks

Value = TypeVar("Value")


class ClassGrades:
    def __init__(self, book: Gradebook, assignment: Assignment) -> None:
        self.assignment = assignment
        self.points = {
            question.name: rounded(question.points)
            for questions in (assignment.questions, assignment.written)
            for question in questions
        }
        self._book, self._summaries = book, book.summaries(assignment.name)
        self.policy = Policy.of(book)
        self.terms = self.policy.terms(assignment.name)
        self.extra_credit = self.points.keys() & self.terms.extra_credit
        self.possible = self._worth(each.name for each in assignment.questions)
        if assignment.scaled_to is not None:
            self.possible = rounded(assignment.scaled_to)
        self.final_possible = self.possible + self._worth(each.name for each in assignment.written)
        self.warnings = [
            f"Policy for {assignment.name}, extra_credit: {unknown('question', name, self.points)}"
            for name in self.terms.extra_credit
            if name not in self.points
        ]
        handed_in = sum(each.status != Status.MISSING for each in self._summaries.values())
        name = assignment.name
        if name not in self.policy.assignments and book.is_unconfirmed(name, handed_in):
            self.terms.weight = 0
            self.warnings.append(
                f"{name} is left out of the course's total, since only {handed_in} handed it in. "
                f"To count it, grade with --assignment {name}, or name it in the policy."
            )
        self.excused = self._by_key("excused", dict.fromkeys(self.terms.excused))
        self._extensions = self._by_key("extensions", self.terms.extensions)
        self._given_days = self._by_key("days_late", self.terms.days_late)
        self.marks = {
            question.name: QuestionMarks(book, assignment.name, question)
            for question in assignment.written
        }
        self._adjustments: dict[str, dict[str, Adjustment]] = defaultdict(dict)
        self._accepted: set[tuple[str, str, str, float | None]] = set()
        for each in book.adjustments(assignment.name):
            if each.accepts:
                self._accepted.add((each.student, each.question, each.accepts, each.was))
            else:
                self._adjustments[each.student][each.question] = each
        self.grades = {key: self._grade(key, summary) for key, summary in self._summaries.items()}

    @cached_property
    def held(self) -> list[HeldGroup]:
        return group_holds(self._book, self.assignment.name, self.grades.values())

    @cached_property
    def directory(self) -> Directory:
        # Of the whole course, since an excused student may have no row in this assignment.
        here = (summary.submission.student for summary in self._summaries.values())
        return Directory([*self._book.students(), *here], self._book.aliases())

    def _worth(self, questions: Iterable[str]) -> Decimal:
        return sum((self.points[q] for q in questions if q not in self.extra_credit), ZERO)

    def _by_key(self, setting: str, by_label: Mapping[str, Value]) -> dict[str, Value]:
        """A setting of the policy, under the keys of the students whom it names."""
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
        return None if submission.late and key not in self._extensions else 0

    @cached_property
    def _is_nbgrader_tree(self) -> bool:
        """Whether the work came in nbgrader's folders, each of which should hold its time."""
        folder = f"/{self.assignment.name}/"
        return self.assignment.origin.format == "nbgrader" and any(
            folder in each.submission.source for each in self._summaries.values()
        )

    def _lateness_hold(self, key: str, summary: Summary) -> Hold | None:
        """A penalty is never skipped because nobody knows how late the work was."""
        submission = summary.submission
        has_penalty = self.terms.percent_per_day and self.terms.max_percent
        if not has_penalty or not summary.work or key in self._given_days:
            return None
        platform = submission.student.platform
        has_times = self._is_nbgrader_tree if platform == "plain" else platform != "canvas"
        if self.terms.due and has_times and not submission.submitted_at:
            return NO_TIME
        return MARKED_LATE if self._days_late(key, summary) is None else None

    def _holds(self, key: str, summary: Summary, settled: Iterable[str]) -> dict[str, Hold]:
        """The holds that nobody has accepted or overridden, by question or FINAL."""
        holds = dict(summary.holds)
        if unknown_lateness := self._lateness_hold(key, summary):
            holds[FINAL] = unknown_lateness
        names = {FINAL, *self.points}.difference(settled)
        return {
            name: hold
            for name, hold in holds.items()
            if name in names
            and (key, name, hold.cause, summary.scores.get(name)) not in self._accepted
        }

    def _total(
        self, scores: Mapping[str, Decimal | None], exact: Mapping[str, float | None]
    ) -> Decimal | None:
        """Of the autograded questions. A share uses `exact` scores, as rounding could tip it."""
        assignment, questions = self.assignment, self.assignment.questions
        total = add(scores[question.name] for question in questions)
        if total is None or (assignment.scaled_to is None and assignment.pass_share is None):
            return total
        earned = sum(exact.get(q.name) or float(scores[q.name] or 0) for q in questions)
        share = earned / (sum(q.points for q in questions if q.name not in self.extra_credit) or 1)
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
            if answer := self.marks[question.name].answer(key, summary):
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
        is_settled = excused or FINAL in overrides
        holds = {} if is_settled else self._holds(key, summary, [*overrides, *stale])
        withheld = excused or bool(holds)
        return Grade(
            summary,
            scores,
            unadjusted,
            adjustments,
            answers,
            total=self._total(scores, exact),
            possible=self.possible,
            days_late=days_late,
            penalty_percent=percent,
            penalty=None if withheld else penalty,
            final=None if withheld else final,
            final_autograded=None if withheld else final_autograded,
            excused=excused,
            out_of_date=[name for name in stale if name not in overrides],
            holds=holds,
        )


def _after_penalty(earned: Decimal | None, possible: Decimal, percent: float) -> Decimal | None:
    if earned is None or not percent:
        return earned
    return max(ZERO, earned - rounded(float(possible) * percent / 100))
