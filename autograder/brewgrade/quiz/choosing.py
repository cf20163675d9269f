"""Picks versions, and their wrong choices, so that guessing by looks does no better than chance."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise

import numpy as np

from brewgrade.quiz.questions import Version

FAIR_SAMPLE = 24  # Fairness is judged on at least this many versions, where there are as many.
MOST_ADVANTAGE = 0.08  # How far a way of guessing may stray from chance, as a share of versions.
MOST_LINE_UPS = 20  # Sets of wrong choices that are considered for one version.


def choose(drawn: Sequence[Version], count: int, rng: np.random.Generator) -> list[Version]:
    """`count` of them, with four choices each if that can be fair, or three, or else with none."""
    sample = min(max(count, FAIR_SAMPLE), len(drawn))
    telling = _most_telling(drawn, sample)
    for choices in (4, 3):
        if fair := _with_fair_choices(telling, sample, choices, rng):
            return _with_places_dealt([fair[at] for at in rng.permutation(sample)[:count]], rng)
    varied = _most_varied(telling)[:sample]
    return [varied[at] for at in rng.permutation(sample)[:count]]


def _most_telling(drawn: Sequence[Version], least: int) -> list[Version]:
    """Inputs on which unusually many mistakes get the right answer are the easy ones."""
    caught = [len({m.title for same in v.wrong.values() for m in same}) for v in drawn]
    usual = min(statistics.median_low(caught), sorted(caught)[-least])
    return [version for version, number in zip(drawn, caught, strict=True) if number >= usual]


def _most_varied(versions: Sequence[Version]) -> list[Version]:
    """Those with a new answer first, so that a neighbour's answer is of little use."""
    uses: Counter[Decimal] = Counter()

    def repeats(version: Version) -> int:
        uses[version.right] += 1
        return uses[version.right]

    return sorted(versions, key=repeats)


def _with_fair_choices(
    versions: Sequence[Version], count: int, choices: int, rng: np.random.Generator
) -> list[Version]:
    """Takes, each time, the line-up that brings all ways of guessing nearest to chance."""
    options = [(at, each) for at, v in enumerate(versions) for each in _line_ups(v, choices, rng)]
    if len({at for at, _ in options}) < count:
        return []
    owners = np.array([at for at, _ in options])
    line_ups = [line_up for _, line_up in options]
    answers = np.array([float(line_up[0]) for line_up in line_ups])
    advantages = _guessing_scores(line_ups) - 1 / choices
    costs = (advantages**2).sum(axis=1)
    total, chosen = np.zeros(advantages.shape[1]), []
    for _ in range(count):
        best = int(np.argmin(costs + 2 * advantages @ total))
        total += advantages[best]
        chosen.append(replace(versions[int(owners[best])], choices=line_ups[best]))
        costs[owners == owners[best]] = np.inf
        costs[answers == answers[best]] += 1
    commonest = max(Counter(version.right for version in chosen).values())
    is_fair = np.abs(total).max() <= MOST_ADVANTAGE * count and commonest <= count / choices
    return chosen if is_fair else []


def _line_ups(
    version: Version, choices: int, rng: np.random.Generator
) -> list[tuple[Decimal, ...]]:
    """Each starts with the right answer."""
    sets = [
        wrong
        for wrong in combinations(sorted(version.wrong), choices - 1)
        # Two that are as close as rounding could be ruled out together.
        if all(high - low > version.slack for low, high in pairwise(wrong))
    ]
    return [(version.right, *sets[at]) for at in rng.permutation(len(sets))[:MOST_LINE_UPS]]


def _guessing_scores(line_ups: Sequence[Sequence[Decimal]]) -> np.ndarray:
    """For each line-up and each way of guessing, the chance of hitting the first choice."""
    values = np.array(line_ups, dtype=float)
    texts = np.array([[str(value) for value in line_up] for line_up in line_ups])
    length = np.strings.str_len(texts)
    zeros = length - np.strings.str_len(np.strings.rstrip(texts, "0."))
    size, sign = np.abs(values), np.sign(values)
    off_centre = np.abs(values - values.mean(axis=1, keepdims=True)).round(9)
    # How many choices share a look finds the odd one out.
    alike = [(x[:, :, None] == x[:, None, :]).sum(axis=2) for x in (length, zeros, sign)]
    looks = [length, zeros, sign, size, off_centre, _relatives(values), *alike]
    picks = [look == end(look, axis=1, keepdims=True) for look in looks for end in (np.min, np.max)]
    ranks = values.argsort(axis=1).argsort(axis=1)
    picks += [ranks == rank for rank in range(values.shape[1])]
    picks.append((ranks > 0) & (ranks < values.shape[1] - 1))
    return np.column_stack([pick[:, 0] / pick.sum(axis=1) for pick in picks])


def _relatives(values: np.ndarray) -> np.ndarray:
    """How many other choices are plainly made from each: its negative, half, double or 1 − it."""
    one, other = values[:, :, None], values[:, None, :]
    made = np.array([-one, one / 2, one * 2, 1 - one])
    return (np.isclose(made, other, rtol=0.01).any(axis=0) & (one != other)).sum(axis=2)


def _with_places_dealt(versions: Sequence[Version], rng: np.random.Generator) -> list[Version]:
    """Each place holds the right answer equally often."""
    places = rng.permutation(
        np.resize(rng.permutation(len(versions[0].choices)), len(versions))
    ).tolist()
    dealt = []
    for version, place in zip(versions, places, strict=True):
        right, *wrong = version.choices
        wrong = [wrong[at] for at in rng.permutation(len(wrong))]
        dealt.append(replace(version, choices=(*wrong[:place], right, *wrong[place:])))
    return dealt
