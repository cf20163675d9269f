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
    total: Decimal | None  # Of the autograded questions.
    possible: Decimal  # What `total` is out of.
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
    def pending(self) -> int:
        """How many written answers await a mark."""
        return sum(self.scores[name] is None for name in self.answers)

    @property
    def is_open(self) -> bool:
        """Whether the student still awaits a final score."""
        return self.final is None and not self.excused

    @property
    def is_code_held(self) -> bool:
        return any(name != FINAL for name in self.holds)

    @property
    def code_percent(self) -> Decimal | None:
        """The autograded score, before any late penalty. It does not wait for marking.

        Every figure about the class is made from these, so none counts a held or excused score.
        """
        if self.total is None or self.excused or self.is_code_held or not self.possible:
            return None
        return 100 * self.total / self.possible

    @property
    def causes(self) -> dict[str, Hold]:
        return {hold.cause: hold for hold in self.holds.values()}

    def held_for(self, cause: str) -> list[str]:
        """The questions, or FINAL, that are held for this cause."""
        return [name for name, hold in self.holds.items() if hold.cause == cause]

    @property
    def flags(self) -> list[str]:
        flags = []
        for cause, hold in self.causes.items():
            names = ", ".join(name or "final" for name in self.held_for(cause))
            flags.append(f"Held for {cause} ({names}): {hold.explanation}")
        return flags + self.to_check

    @property
    def to_check(self) -> list[str]:
        """What an instructor should check by hand, other than what is held."""
        flags = []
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
