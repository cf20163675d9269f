"""One student's grade on one assignment."""

from dataclasses import dataclass
from decimal import Decimal

from brewgrade.gradebook import Adjustment, Summary
from brewgrade.model import Hold, Status, Student
from brewgrade.scoring.points import show
from brewgrade.scoring.written import WrittenAnswer

FINAL = ""  # What an adjustment or a hold names in place of a question, to mean the final score.


@dataclass(frozen=True)
class Grade:
    """None stands for a score that is not known, which is never the same as zero."""

    summary: Summary
    scores: dict[str, Decimal | None]  # By question, code and written, with adjustments.
    unadjusted: dict[str, Decimal | None]  # By question, and FINAL.
    adjustments: dict[str, Adjustment]
    answers: dict[str, WrittenAnswer]
    pending: int  # Written answers that await a mark.
    total: Decimal | None  # Of the autograded questions.
    written: Decimal | None
    so_far: Decimal | None  # Of all but the pending answers, before any penalty.
    so_far_possible: Decimal
    days_late: int | None  # None when the platform says "late" and the days are not known.
    penalty_percent: float
    penalty: Decimal | None
    final: Decimal | None
    final_autograded: Decimal | None  # As if there were no written questions.
    excused: bool
    out_of_date: list[str]  # The questions that have no score until the work is graded again.
    holds: dict[str, Hold]  # Those that nobody has settled, by question or FINAL.

    @property
    def status(self) -> Status:
        return Status.OUT_OF_DATE if self.out_of_date else self.summary.status

    @property
    def reason(self) -> str:
        if self.status != Status.OUT_OF_DATE:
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
        flags = []
        for cause, hold in {hold.cause: hold for hold in self.holds.values()}.items():
            names = (name or "final" for name, each in self.holds.items() if each.cause == cause)
            flags.append(f"Held for {cause} ({', '.join(names)}): {hold.explanation}")
        if self.days_late is None and FINAL not in self.holds:
            flags.append("Marked late by the platform; nothing deducted.")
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
