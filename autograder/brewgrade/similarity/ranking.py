"""Ranks pairs by what they share that the class does not."""

import heapq
import math
import statistics
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from brewgrade.similarity.passages import Passage

LOOKUPS = 2000  # For each submission, in search of partners. It keeps the cost linear.
PARTNERS = 8  # The likeliest for each submission, which are then compared in full.
FEWEST = 4  # In a smaller class, what two share is no longer rare.
WEAKEST_LEAD = 5.0  # About one answer of ten lines that is theirs alone.
TIMES_CHANCE = 2.5


@dataclass(frozen=True)
class Match:
    """One passage of a submission, as far as another submission has it too."""

    passage: int
    strength: float
    share: float  # Of what is unusual in the passage.
    holders: int  # At least half of the shared weight is in no more submissions than this.
    rarest: frozenset[int]  # The shared features that are so rare.


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    strength: float


class Comparison:
    """Submissions are numbered in the order in which they come. There must be at least FEWEST."""

    def __init__(self, submissions: Iterable[Iterable[Passage]], given: set[int]) -> None:
        self._passages: list[list[tuple[int, ...]]] = []
        self._features: list[set[int]] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        for number, passages in enumerate(submissions):
            seen: set[int] = set()  # A cell that is pasted twice counts once.
            self._passages.append([])
            for passage in passages:
                own = tuple(passage.features.keys() - given - seen)
                self._passages[-1].append(own)
                seen.update(own)
            self._features.append(seen)
            for feature in seen:
                self._holders[feature].append(number)
        self.size = len(self._features)
        self._weights = {each: self._weight(len(who)) for each, who in self._holders.items()}
        self._totals = [list(map(self._sum, passages)) for passages in self._passages]

    def _weight(self, holders: int) -> float:
        """1 for a feature that only two have, and 0 for one that most of the class has."""
        if 2 * holders > self.size:
            return 0
        return (math.log(self.size / max(holders, 2)) / math.log(self.size / 2)) ** 2

    def _sum(self, features: Iterable[int]) -> float:
        return math.fsum(map(self._weights.__getitem__, features))

    def leads(self) -> list[Pair]:
        """The pairs that stand out from this class's own chance resemblances, strongest first."""
        candidates = {
            (min(number, other), max(number, other))
            for number in range(self.size)
            for other in self._partners(number)
        }
        pairs = [
            Pair(first, second, (self._strength(first, second) + self._strength(second, first)) / 2)
            for first, second in sorted(candidates)
        ]
        pairs.sort(key=lambda pair: -pair.strength)
        weakest = max(WEAKEST_LEAD, TIMES_CHANCE * _chance(pairs))
        return [pair for pair in pairs if pair.strength >= weakest]

    def _partners(self, number: int) -> list[int]:
        shared = (self._holders[feature] for feature in self._features[number])
        votes: dict[int, float] = defaultdict(float)
        lookups = 0
        for _, holders in sorted((len(each), each) for each in shared if len(each) > 1):
            for other in holders:
                votes[other] += 1 / len(holders)
            lookups += len(holders)
            if lookups > LOOKUPS:
                break
        votes.pop(number, None)
        return heapq.nlargest(PARTNERS, votes, key=votes.__getitem__)

    def _strength(self, number: int, other: int) -> float:
        shared_with = self._features[other].intersection
        passages = zip(self._passages[number], self._totals[number], strict=True)
        return sum(_evidence(self._sum(shared_with(own)), total) for own, total in passages)

    def matches(self, number: int, other: int) -> list[Match]:
        """Strongest first."""
        found = []
        for index, own in enumerate(self._passages[number]):
            shared = self._features[other].intersection(own)
            if weight := self._sum(shared):
                total = self._totals[number][index]
                holders = self._typical_holders(shared, weight)
                rarest = frozenset(each for each in shared if len(self._holders[each]) <= holders)
                strength = _evidence(weight, total)
                found.append(Match(index, strength, weight / total, holders, rarest))
        return sorted(found, key=lambda match: -match.strength)

    def _typical_holders(self, features: Iterable[int], weight: float) -> int:
        counts = sorted(len(self._holders[feature]) for feature in features)
        so_far = list(accumulate(map(self._weight, counts)))
        return counts[bisect_left(so_far, weight / 2)]


def _evidence(shared: float, total: float) -> float:
    """Two who share a whole passage have done more than two who share bits of a long one.

    One passage's features come together, so their weight counts only by its square root.
    """
    return (shared / total) ** 2 * math.sqrt(shared) if shared else 0


def _chance(strongest_first: Iterable[Pair]) -> float:
    """The median of everyone's second-best match, which holds even if all copy in twos."""
    strengths = defaultdict(list)
    for pair in strongest_first:
        strengths[pair.first].append(pair.strength)
        strengths[pair.second].append(pair.strength)
    return statistics.median([each[1] for each in strengths.values() if each[1:]] or [0])
