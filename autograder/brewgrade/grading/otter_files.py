"""A course's test files, loaded by Otter. Outside `stock_otter`, only this uses its internals."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from brewgrade.model import CaseResult


@dataclass(frozen=True)
class Case:
    name: str
    hidden: bool
    points: float
    run: Callable[[Mapping[str, Any]], None]  # Raises unless the case passes.


@dataclass(frozen=True)
class Tests:
    cases: tuple[Case, ...]
    all_or_nothing: bool

    def score(self, results: Sequence[CaseResult]) -> float:
        if self.all_or_nothing and not all(result.passed for result in results):
            return 0.0
        return round(sum(result.points for result in results if result.passed), 9)


@cache
def load_tests(source: str, path: str, package: str) -> Tests:
    from otter.test_files import ExceptionTestFile

    # To send a function of no module to the sandbox, cloudpickle first searches every module.
    tree = ast.parse(source, path)
    futures = [at for at, n in enumerate(tree.body, 1) if getattr(n, "module", "") == "__future__"]
    tree.body.insert(max(futures, default=0), ast.parse(f"__name__ = '{package}.<test>'").body[0])
    file = ExceptionTestFile._from_compiled_code(compile(tree, path, "exec"), path)
    cases = (Case(c.name, c.hidden, float(c.points), c.body.call_func) for c in file.test_cases)
    return Tests(tuple(cases), file.all_or_nothing)
