"""A question's test file, loaded by Otter in the trusted process."""

import ast
import linecache
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from brewgrade.checks.sweeps import Drawn, Sweep
from brewgrade.errors import UserError
from brewgrade.model import Assignment, CaseResult, Question, Test

_ELSEWHERE = "It is right on these inputs, but wrong on other ordinary ones."


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    hidden: bool
    points: float
    run: Callable[[Mapping[str, Any]], None]  # Raises unless the case passes.
    sweep: Sweep | None = None

    @property
    def kind(self) -> str:
        return self.sweep.kind if self.sweep else ""

    @property
    def is_secret(self) -> bool:
        """Students may be shown the small inputs of a sweep, though handouts leave them out."""
        return self.sweep.is_secret if self.sweep else self.hidden

    def on(self, inputs: Sequence[Drawn], label: str) -> "Case":
        """This sweep's case, with other inputs."""
        assert self.sweep
        return replace(self, name=f"{self.name} ({label})", run=partial(_run, self.sweep, inputs))


def _run(sweep: Sweep, inputs: Sequence[Drawn], answers: Mapping[str, Any]) -> None:
    sweep.run(answers[sweep.caller.name], inputs)


@dataclass(frozen=True)
class TestFile:
    cases: tuple[Case, ...]
    all_or_nothing: bool

    def score(self, results: Sequence[CaseResult]) -> float:
        return score(self.counted(results), self.all_or_nothing)

    def counted(self, results: Sequence[CaseResult]) -> tuple[CaseResult, ...]:
        """The results as Otter has them: its ordinary case runs the secret sweeps as well."""
        wrong = {each.name for each in results if not each.passed and not each.timed_out}
        lost = {
            case.name
            for case in self.cases
            if case.sweep and any(other.name in wrong for other in case.sweep.fails_with)
        }
        return tuple(
            replace(each, passed=False, message=_ELSEWHERE, private_message=_ELSEWHERE)
            if each.passed and each.name in lost
            else each
            for each in results
        )


def score(results: Sequence[CaseResult], all_or_nothing: bool) -> float:
    if all_or_nothing and not all(result.passed for result in results):
        return 0.0
    return round(float(sum(result.points for result in results if result.passed)), 9)


def tests_of(assignment: Assignment, question: Question) -> TestFile:
    assert question.test
    return _load(question.test, assignment.execution.import_from)


def make_importable(folders: Iterable[Path]) -> None:
    sys.path[:0] = [folder for folder in map(str, folders) if folder not in sys.path]


@cache
def _load(test: Test, import_from: tuple[Path, ...]) -> TestFile:
    from otter.test_files import ExceptionTestFile

    make_importable(import_from)
    # An example quotes the test's helpers, also on a machine that lacks the file.
    linecache.cache[test.path] = (0, None, test.source.splitlines(keepends=True), test.path)
    try:
        tree = ast.parse(test.source, test.path)
        # To send a function of no module to the sandbox, cloudpickle first searches every module.
        futures = [n for n in tree.body if getattr(n, "module", "") == "__future__"]
        named = ast.parse("__name__ = 'brewgrade.<test>'").body[0]
        tree.body.insert(tree.body.index(futures[-1]) + 1 if futures else 0, named)
        file = ExceptionTestFile._from_compiled_code(compile(tree, test.path, "exec"), test.path)
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        line = next((step.lineno for step in steps if step.filename == test.path), 1)
        raise UserError(f"{test.path}:{line}: {type(error).__name__}: {error}") from None
    return TestFile(tuple(map(_case, file.test_cases)), file.all_or_nothing)


def _case(case: Any) -> Case:
    sweep = getattr(case.body.test_func, "sweep", None)
    run = partial(_run, sweep, ()) if sweep else case.body.call_func
    return Case(case.name, case.hidden, float(case.points), run, sweep)
