"""Where a written answer stands, given every mark that it has had."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from brewgrade.digests import digest
from brewgrade.gradebook import Gradebook, Mark, Summary
from brewgrade.model import Status, WrittenQuestion
from brewgrade.scoring.points import ZERO, rounded
from brewgrade.scoring.rubric import Rubric, counterparts, rubric_in_force


@dataclass(frozen=True)
class WrittenAnswer:
    text: str | None  # None when it could not be found in the notebook.
    fingerprint: str
    score: Decimal | None  # None while pending.
    rubric: Rubric
    ticks: tuple[bool, ...]  # One for each item of `rubric`.
    mark: Mark | None = None
    to_review: bool = False  # An item has been added or reworded since it was marked.
    earlier: Mark | None = None  # The mark of the version that this one replaced.

    @property
    def blank(self) -> bool:
        return self.text == ""

    @property
    def marked(self) -> bool:
        """Whether a person gave the score. A blank answer has its zero without one."""
        return self.score is not None and self.mark is not None and self.mark.decided

    @property
    def comment(self) -> str:
        return self.mark.comment if self.mark else ""

    @property
    def part_points(self) -> float:
        return self.mark.part_points if self.mark else 0


class QuestionMarks:
    """One written question's rubric, and its marks across the class."""

    def __init__(self, book: Gradebook, assignment: str, question: WrittenQuestion) -> None:
        self.question = question
        edit = book.last_rubric_edit(assignment, question.name)
        self.rubric = rubric_in_force(question.rubric, edit)
        self.by_student: dict[str, list[Mark]] = defaultdict(list)
        for mark in book.marks(assignment, question.name):
            self.by_student[mark.student].append(mark)

    def answer(self, key: str, summary: Summary) -> WrittenAnswer | None:
        """None for an ungraded submission with nothing to read."""
        question, rubric, marks = self.question, self.rubric, self.by_student.get(key, [])
        text = summary.submission.written.get(question.name)
        text = text and text.strip()
        if not text and summary.status != Status.GRADED:
            return None
        fingerprint = _fingerprint(question, text, summary)
        mark = next((each for each in reversed(marks) if each.fingerprint == fingerprint), None)
        earlier = next((each for each in reversed(marks) if each.fingerprint != fingerprint), None)
        unmarked = ZERO if text == "" else None
        no_ticks = (False,) * len(rubric)
        answer = WrittenAnswer(text, fingerprint, unmarked, rubric, no_ticks, earlier=earlier)
        if mark is None:
            return answer

        sources = counterparts(rubric, tuple(mark.ticks))
        ticks = tuple(source is not None and mark.ticks[source] for source in sources)
        # A ticked item has gone and another has come. Only a person can tell if they are the same.
        rewritten = None in sources and sum(ticks) < sum(mark.ticks.values())
        ticked = (item.points for item, tick in zip(rubric, ticks, strict=True) if tick)
        earned = mark.part_points + sum(ticked)
        settled = mark.decided and not rewritten
        return replace(
            answer,
            score=rounded(min(max(earned, 0), question.points)) if settled else unmarked,
            ticks=ticks,
            mark=mark,
            to_review=mark.decided and any(item.text not in mark.ticks for item in rubric),
        )


def _fingerprint(question: WrittenQuestion, text: str | None, summary: Summary) -> str:
    """Identifies one version of an answer. A mark counts only for the version that it saw."""
    submission = summary.submission
    # An answer that was not found is marked from the notebook, so any new notebook counts.
    # So it does for a figure, which code in any cell can change.
    notebook = (summary.version, str(submission.submitted_at), submission.attempt)
    version = notebook if text is None or question.kind == "figure" else text.split()
    return digest(version)
