"""What the checks of the searches hand in: scores that are looked up, and populations to breed."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

Params = dict[str, Any]
Grid = dict[str, list[Any]]


class Blank:
    """A model that learns nothing, and remembers how it was made and what it was fitted on."""

    def __init__(self, *unnamed: Any, **params: Any) -> None:
        self.params = params
        self.fits: list[tuple[np.ndarray, np.ndarray]] = []

    def fit(self, X: Any, y: Any) -> Self:
        self.fits.append((np.array(X), np.array(y)))
        return self

    def __repr__(self) -> str:
        return f"<Blank with {self.params}, fitted {len(self.fits)} times>"


@dataclass
class Scores:
    """An `evaluate` that looks each score up in a table of (params, score)."""

    table: list[tuple[Params, float]]
    asked: list[int] = field(default_factory=list, init=False)

    def __call__(self, params: Params) -> float:
        equal = [row for row, (known, _) in enumerate(self.table) if known == params]
        if not equal:
            raise ValueError(f"{params} is not a combination from the grid")
        self.asked.append(max(equal, key=lambda row: same_types(params, self.table[row][0])))
        return self.table[self.asked[-1]][1]


def same_types(params: Params, wanted: Params) -> bool:
    """To Python 1 equals 1.0, but to scikit-learn they are different settings."""
    return all(type(params[name]) is type(value) for name, value in wanted.items())


@dataclass
class InTurn:
    """An `evaluate` that gives 1.25, 0, −1.25, 2.5, …, which no sorting leaves in order."""

    asked: list[Params] = field(default_factory=list, init=False)

    def __call__(self, params: Params) -> float:
        self.asked.append(dict(params))
        return self.score(len(self.asked))

    @staticmethod
    def score(turn: int) -> float:
        return float(1.25 * (turn - 2) * (-1) ** turn)


def numbered_grid(names: int, values: int) -> Grid:
    """Settings s0, s1, …, where s3 has the values 3000, 3001, …"""
    return {f"s{k}": list(range(1000 * k, 1000 * k + values)) for k in range(names)}


def population(names: int, kinds: Any) -> list[Params]:
    """Members for a `numbered_grid`. One of kind 7 has value number 7 of every list."""
    members = [{f"s{k}": 1000 * k + int(kind) for k in range(names)} for kind in kinds]
    # The order of a dictionary's names means nothing.
    members[2::2] = [dict(reversed(member.items())) for member in members[2::2]]
    return members
