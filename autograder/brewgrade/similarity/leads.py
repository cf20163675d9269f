"""From an assignment's stored submissions to leads, each with its reasons."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brewgrade.gradebook import Gradebook, Summary
from brewgrade.model import Assignment, Status, Student
from brewgrade.similarity.passages import Passage, PassageReader
from brewgrade.similarity.ranking import FEWEST, Comparison, Match, Pair

MOST_REASONS = 8
WEAKEST_REASON = 0.5
MOST_LINES = 120
WHAT_IS_SHARED = {
    "code": "Rare code",
    "comments": "Rare wording in comments",
    "writing": "Rare wording",
    "behaviour": "The same wrong results",
}

# Each line, and whether it holds something rare that is shared.
MarkedLines = list[tuple[str, bool]]


@dataclass(frozen=True)
class Reason:
    title: str
    holders: int  # How many submissions have it, these two included.
    share: float | None  # Of what is unusual in the first one's passage.
    excerpts: tuple[MarkedLines, MarkedLines]


@dataclass(frozen=True)
class Lead:
    first: Sequence[Student]  # One student, or the members of a group.
    second: Sequence[Student]
    strength: float
    reasons: list[Reason]


class LeadFinder:
    def __init__(self, book: Gradebook, assignment: Assignment) -> None:
        self._book, self.assignment = book, assignment
        self._reader = PassageReader(assignment)
        authors, self.not_stored = defaultdict(list), 0
        for key, summary in book.summaries(assignment.name).items():
            if summary.work and summary.status != Status.UNTOUCHED:
                group = summary.submission.group
                authors[group, "" if group else key].append(summary)
            elif summary.status == Status.GRADED:
                self.not_stored += 1
        self._authors: list[list[Summary]] = list(authors.values())  # A group is one author.
        self.size = len(self._authors)

    def leads(self) -> Iterator[Lead]:
        """Strongest first."""
        if self.size >= FEWEST:
            comparison = Comparison(map(self._passages, range(self.size)), self._reader.given)
            for pair in comparison.leads():
                yield self._explain(pair, comparison.matches(pair.first, pair.second))

    def _passages(self, author: int) -> list[Passage]:
        """They are read again for a lead, so that the class's text need not stay in memory."""
        name, passages = self.assignment.name, list[Passage]()
        for summary in {each.work: each for each in self._authors[author]}.values():
            work = self._book.stored_work(summary.work)
            result = self._book.result(name, summary.submission.student.key)
            passages += self._reader.read(summary.submission, work, result)
        return passages

    def _explain(self, pair: Pair, found: Iterator[Match]) -> Lead:
        matches = sorted(found, key=lambda match: -match.strength)
        ours, theirs = self._passages(pair.first), self._passages(pair.second)
        few = max(FEWEST, self.size // 10)
        telling = [m for m in matches if m.strength >= WEAKEST_REASON and m.holders <= few]
        shown = telling[:MOST_REASONS] or matches[:1]
        first, second = (
            [summary.submission.student for summary in self._authors[author]]
            for author in (pair.first, pair.second)
        )
        reasons = [_reason(each, ours[each.passage], theirs) for each in shown]
        return Lead(first, second, pair.strength, reasons)


def _reason(match: Match, passage: Passage, theirs: list[Passage]) -> Reason:
    other = max(theirs, key=lambda each: len(match.features.intersection(each.features)))
    return Reason(
        f"{WHAT_IS_SHARED[passage.kind]} in {passage.title}",
        match.holders,
        None if passage.kind == "behaviour" else match.share,
        (_excerpt(passage, match), _excerpt(other, match)),
    )


def _excerpt(passage: Passage, match: Match) -> MarkedLines:
    marked = {line for feature in match.features for line in passage.features.get(feature, ())}
    start = max(passage.first_line, min(marked, default=1) - MOST_LINES // 2)
    lines = passage.text.split("\n")[start - 1 : passage.last_line][:MOST_LINES]
    return [(line[:2000], number in marked) for number, line in enumerate(lines, start)]
