"""Ranks pairs by what they share that the class does not."""

import heapq
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_

from brewgrade.similarity.passages import Passage, PassageKind

LOOKUPS = 2000  # For each submission, in search of partners. It keeps the cost linear.
PARTNERS = 8  # The likeliest for each submission, which are then compared in full.
FEWEST = 4  # In a smaller class, what two share is no longer rare.
WEAKEST_LEAD = 6.0  # About one answer of ten lines that is theirs alone.
TIMES_CHANCE = 2.0


@dataclass(frozen=True)
class Match:
    """One passage of a submission, as far as another submission has it too."""

    passage: int
    strength: float
    share: float  # Of what is unusual in the passage.
    features: frozenset[int]  # The unusual ones that both have.
    holders: int  # How many submissions have all of those, these two included.


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    strength: float


class Comparison:
    """Submissions are numbered in the order in which they come. There must be at least FEWEST."""

    def __init__(self, submissions: Iterable[Iterable[Passage]], given: set[int]) -> None:
        self._features: list[set[int]] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        everyone: list[list[tuple[PassageKind, tuple[int, ...]]]] = []
        for number, passages in enumerate(submissions):
            seen: set[int] = set()  # A cell that is pasted twice counts once.
            everyone.append([])
            for passage in passages:
                own = tuple(passage.features.keys() - given - seen)
                everyone[-1].append((passage.kind, own))
                seen.update(own)
            self._features.append(seen)
            for feature in seen:
                self._holders[feature].append(number)
        self.size = len(everyone)
        self._weights = {each: self._rarity(len(who)) for each, who in self._holders.items()}
        self._holder_bits = {
            feature: sum(1 << number for number in holders)
            for feature, holders in self._holders.items()
            if len(holders) > 1
        }
        self._unusual = [
            [(kind, self._uncommon(own), self._sum(own)) for kind, own in each] for each in everyone
        ]

    def _rarity(self, holders: int) -> float:
        """1 for what only two have, and 0 for what most of the class has."""
        if 2 * holders > self.size:
            return 0
        return (math.log(self.size / max(holders, 2)) / math.log(self.size / 2)) ** 2

    def _uncommon(self, features: Iterable[int]) -> frozenset[int]:
        return frozenset(feature for feature in features if self._weights[feature])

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
        return math.fsum(match.strength for match in self.matches(number, other))

    def matches(self, number: int, other: int) -> Iterator[Match]:
        for index, (kind, own, total) in enumerate(self._unusual[number]):
            if shared := own & self._features[other]:
                weight = self._sum(shared)
                holders = reduce(and_, map(self._holder_bits.__getitem__, shared)).bit_count()
                # To share a whole passage means more than to share bits of a long one.
                strength = (weight / total) ** 2 * _evidence(kind, weight, self._rarity(holders))
                yield Match(index, strength, weight / total, shared, holders)


def _evidence(kind: PassageKind, weight: float, rarity_together: float) -> float:
    """How much a shared passage suggests copying. Common pieces can be rare together."""
    if kind == "behaviour":
        return weight
    # One choice in code brings many shapes with it, while each further word is a choice.
    return (math.sqrt(weight) if kind == "code" else weight / 3) + 2 * rarity_together


def _chance(strongest_first: Iterable[Pair]) -> float:
    """The median of everyone's second-best match, which holds even if all copy in twos."""
    strengths = defaultdict(list)
    for pair in strongest_first:
        strengths[pair.first].append(pair.strength)
        strengths[pair.second].append(pair.strength)
    return statistics.median([each[1] for each in strengths.values() if each[1:]] or [0])
