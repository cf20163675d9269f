"""Where a written answer stands, given every mark that it has had."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache

from brewgrade.gradebook import Gradebook, Mark, Summary
from brewgrade.model import Status, WrittenQuestion
from brewgrade.scoring.points import ZERO, rounded


@dataclass(frozen=True)
class Answer:
    text: str | None  # None when it could not be found in the notebook.
    fingerprint: str
    score: Decimal | None  # None while pending.
    ticks: tuple[bool, ...]  # One for each item of today's rubric.
    comment: str = ""
    rubric_grew: bool = False  # It was marked, but not against every item of today's rubric.
    earlier: Mark | None = None  # The mark of the version that this one replaced.

    @property
    def blank(self) -> bool:
        return self.text == ""


def marks_by_student(book: Gradebook, assignment: str, question: str) -> dict[str, list[Mark]]:
    marks = defaultdict(list)
    for mark in book.marks(assignment, question):
        marks[mark.student].append(mark)
    return marks


def answer_of(question: WrittenQuestion, summary: Summary, marks: Sequence[Mark]) -> Answer | None:
    """None for an ungraded submission with nothing to read. `marks` come oldest first."""
    text = summary.submission.written.get(question.name)
    text = text and text.strip()
    if not text and summary.status != Status.GRADED:
        return None
    submission = summary.submission
    # An answer that was not found is marked from the notebook, so any new notebook counts.
    notebook = (summary.basis.get("submission"), str(submission.submitted_at), submission.attempt)
    version = notebook if text is None else text.split()
    fingerprint = hashlib.sha256(ascii(version).encode()).hexdigest()[:16]
    unticked = (False,) * len(question.rubric)
    mark = next((each for each in reversed(marks) if each.fingerprint == fingerprint), None)
    earlier = next((each for each in reversed(marks) if each.fingerprint != fingerprint), None)
    if text == "":
        return Answer(text, fingerprint, ZERO, unticked, earlier=earlier)
    if mark is None:
        return Answer(text, fingerprint, None, unticked, earlier=earlier)

    sources = _counterparts(tuple(item.text for item in question.rubric), tuple(mark.ticks))
    ticks = tuple(source is not None and mark.ticks[source] for source in sources)
    rubric_grew = mark.decided and None in sources
    earned = sum(item.points for item, tick in zip(question.rubric, ticks, strict=True) if tick)
    score = rounded(earned) if mark.decided and not rubric_grew else None
    return Answer(text, fingerprint, score, ticks, mark.comment, rubric_grew, earlier)


@lru_cache(maxsize=256)
def _counterparts(today: tuple[str, ...], then: tuple[str, ...]) -> tuple[str | None, ...]:
    """For each of today's rubric items, the item that it was before a light rewording, if any."""
    gone = [text for text in then if text not in today]
    found: list[str | None] = []
    for text in today:
        if text in then:
            found.append(text)
        elif close := get_close_matches(text, gone, n=1, cutoff=0.85):
            gone.remove(close[0])
            found.append(close[0])
        else:
            found.append(None)
    return tuple(found)
