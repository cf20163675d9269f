"""Chooses what a student is told of lost marks: an example, or else the kind of failure."""

import ast
import builtins
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from brewgrade.checks.names import bound_names, used_names
from brewgrade.digests import digest
from brewgrade.grading.test_files import Case
from brewgrade.grading.verdicts import Verdict
from brewgrade.model import Assignment, Example
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_FURTHER_DRAWS = 3
_ONLY_WHERE = {"large": "on large inputs", "secret": "on the larger inputs that are kept secret"}


@dataclass(frozen=True)
class Attempt:
    """One run of one case."""

    case: Case
    verdict: Verdict | Stopped
    knew_secrets: bool  # Then nothing that the child said may be shown.

    @property
    def example(self) -> Example | None:
        verdict = self.verdict
        if isinstance(verdict, Stopped) or self.case.is_secret or not verdict.call:
            return None
        problem = verdict.safe_problem if self.knew_secrets else verdict.problem
        return Example(verdict.call, problem[:1].upper() + problem[1:]) if problem else None


def names_in_notebook(assignment: Assignment) -> frozenset[str]:
    """What a pasted example can count on."""
    names = {question.name for question in assignment.questions} | set(vars(builtins))
    for cell in assignment.template:
        if cell.role == "setup":
            with suppress(SyntaxError):
                names |= bound_names(ast.parse(cell.source))
    return frozenset(names)


def best_example(failures: Sequence[Attempt], names: frozenset[str]) -> Example | None:
    """From the ordinary sweep, which costs most, or else the shortest."""
    found = [
        (each.case.kind != "ordinary", len(call), replace(example, call=call))
        for each in failures
        if (example := each.example) and (call := runnable(example.call, names))
    ]
    return min(found, key=lambda each: each[:2])[2] if found else None


@cache
def runnable(call: str, names: frozenset[str]) -> str:
    """The call as it can be pasted, or nothing if it cannot."""
    try:
        module = ast.parse(call)
    except (SyntaxError, ValueError):
        return ""
    binders = ast.Name | ast.FunctionDef | ast.ClassDef | ast.alias
    defined = set().union(*(bound_names(n) for n in ast.walk(module) if isinstance(n, binders)))
    missing = used_names(module) - defined - names
    return "" if missing - {"np"} else "import numpy as np\n" * bool(missing) + call


def summary(failures: Sequence[Attempt], cases: Sequence[Case]) -> str:
    """The kind of the costliest failure, in words that are safe whatever the child has met."""
    first = min(failures, key=lambda each: (each.case.is_secret, -each.case.points))
    verdict = first.verdict
    if isinstance(verdict, Stopped):
        what = "is too slow, or never ends" if isinstance(verdict, OutOfTime) else str(verdict)
    elif verdict.unwritten and not first.knew_secrets:
        return verdict.text
    else:
        what = verdict.summary
    if first.case.kind in _ONLY_WHERE and any(case.kind == "ordinary" for case in cases):
        what += f", but only {_ONLY_WHERE[first.case.kind]}"
    return f"Your code {what}."


def fingerprint(failures: Sequence[Attempt]) -> str:
    """Equal for answers that go wrong alike on the inputs that are not secret."""
    signs = sorted(
        (each.case.name, each.verdict.symptom)
        for each in failures
        if not each.case.is_secret and isinstance(each.verdict, Verdict) and each.verdict.symptom
    )
    return digest(signs) if signs else ""


@cache
def further_case(case: Case) -> Case | None:
    """A sweep's generator on other streams, without the inputs that have been tried."""
    if not (sweep := case.sweep) or case.is_secret:
        return None
    draws = [list(enumerate(sweep.inputs(draw))) for draw in range(1, _FURTHER_DRAWS + 1)]
    smallest_first = sorted((pair for draw in draws for pair in draw), key=lambda pair: pair[0])
    tried = {each.text for each in sweep.inputs()}
    new = {each.text: each for _, each in smallest_first if each.text not in tried}
    return case.on(list(new.values()), "further") if new else None


@cache
def single_cases(case: Case) -> list[tuple[str, Case]]:
    """Each input of a sweep as its call and a case of its own, to find the one that hangs."""
    if not (sweep := case.sweep) or case.is_secret:
        return []
    inputs = enumerate(sweep.inputs())
    return [(each.text, case.on([each], str(number))) for number, each in inputs]
