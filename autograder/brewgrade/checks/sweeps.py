"""Cases made of many inputs: a generator draws them, and one judge looks at every result."""

import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from brewgrade.checks import failures
from brewgrade.checks.caller import Caller, private_seed, stream
from brewgrade.checks.failures import NotWritten, WrongAnswer
from brewgrade.checks.hints import PASSED
from brewgrade.checks.observing import Call, Probe
from brewgrade.checks.pasteable import Built, pasteable
from brewgrade.checks.plain import plain, show
from brewgrade.checks.replies import read_report
from brewgrade.checks.shares import share_out
from brewgrade.checks.values import TOLERANCE, Value

Judge = Callable[..., None]  # judge(result, expected, *args)
Generate = Callable[[np.random.Generator], Iterable[Any]]
SweepKind = Literal["ordinary", "edge", "secret", "large"]


class Input:
    """The arguments of one call. A generator needs it only for keywords, or for `judged_by`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = args, kwargs
        self.method: Method | None = None

    def judged_by(
        self, judge: Judge, *, look: Probe | None = None, probe: Probe | None = None
    ) -> "Input":
        """Call and judge this input in a way of its own, which needs no model answer."""
        self.method = Method(None, judge, look, probe)
        return self


@dataclass(frozen=True)
class Method:
    """How inputs are called and judged."""

    model_answer: Callable | None
    judge: Judge | None = None
    look: Probe | None = None
    probe: Probe | None = None
    parts: Sequence[str] = ()
    tolerance: float = TOLERANCE


class Drawn:
    """One input, with what is worked out for it once for a whole class."""

    def __init__(self, name: str, given: Input, method: Method) -> None:
        self._name, self.method = name, given.method or method
        # A generator may go on to change an array that it has yielded, or yield it again.
        self._written = copy.deepcopy((given.args, given.kwargs))
        self.args, self.kwargs = _made(self._written)
        self.call = Call(self.args, self.kwargs, self.method.probe, self.method.look)

    @cached_property
    def text(self) -> str:
        return pasteable(self._name, *self._written, self.method.probe)

    @cached_property
    def expected(self) -> Any:
        answer = self.method.model_answer
        if answer is None:
            return None
        args, kwargs, probe, look, _ = copy.deepcopy(self.call)
        value = probe(answer, *args, **kwargs) if probe else answer(*args, **kwargs)
        return look(value, *args, **kwargs) if look else value

    def failure(self, report: Any) -> WrongAnswer | None:
        try:
            result = read_report(report, self._name, lambda: self.text)
            self._judge(result)
        except NotWritten:
            raise
        except WrongAnswer as wrong:
            return wrong
        except AssertionError as wrong:
            problem = str(wrong) or "the result is not right."
            return WrongAnswer(problem, problem, call=self.text)
        return None

    def explain(self, failure: WrongAnswer) -> None:
        """Add the right result, and a wording that holds nothing of the student's."""
        method = self.method
        failure.safe_problem = failure.rule or f"Your code {failure.summary}."
        if method.model_answer and not (method.look or method.probe):
            shown = show(plain(self.expected))
            right = f"{'one right result' if method.judge else 'expected'}: {shown}"
            failure.safe_problem += f"\n{right}"
            is_said = "expected:" in failure.problem or f"not {shown}." in failure.problem
            if not is_said and failure.summary != failures.ALTERED:
                failure.problem += f"\n{right}"

    def _judge(self, result: Value) -> None:
        if self.method.judge:
            self.method.judge(result, self.expected, *self.args, **self.kwargs)
        else:
            result.equals(self.expected, *self.method.parts, tolerance=self.method.tolerance)


def _made(value: Any) -> Any:
    """The arguments, with each `Built` replaced by what it makes."""
    if isinstance(value, Built):
        args, kwargs = copy.deepcopy(_made((value.args, value.kwargs)))
        return value.make(*args, **kwargs)
    if type(value) is dict:
        return {key: _made(item) for key, item in value.items()}
    return type(value)(map(_made, value)) if type(value) in (list, tuple) else value


@dataclass(eq=False)
class Sweep:
    """One case: all that a generator yields."""

    caller: Caller
    name: str
    kind: SweepKind
    generate: Generate
    method: Method
    siblings: list["Sweep"]
    _drawn: dict[str, list[Drawn]] = field(default_factory=dict)

    @property
    def is_secret(self) -> bool:
        return self.kind in ("secret", "large")

    @property
    def fails_with(self) -> list["Sweep"]:
        """Secret inputs are ordinary too, so an error on them must cost as much."""
        return [each for each in self.siblings if (self.kind, each.kind) == ("ordinary", "secret")]

    def inputs(self, draw: int = 0) -> list[Drawn]:
        """Draw 0 is the one that is scored. Others serve to search further, and for quizzes."""
        seed = private_seed() if self.is_secret else "public"
        label = f"{seed} {self.caller.name} {self.generate.__name__} {draw}"
        if label not in self._drawn:
            self._drawn[label] = [
                Drawn(self.caller.name, as_input(given), self.method)
                for given in self.generate(stream(label))
            ]
            if not self._drawn[label]:
                raise ValueError(f"{self.generate.__name__} yields no input")
        return self._drawn[label]

    def run(self, function: Any, inputs: Sequence[Drawn] = ()) -> None:
        """Fail as the first input that goes wrong does, with a symptom that tells of them all."""
        inputs = inputs or self.inputs()
        reports = self.caller.reports(function, [each.call for each in inputs])
        found = [each.failure(report) for each, report in zip(inputs, reports, strict=True)]
        if wrong := [failure for failure in found if failure]:
            # A result that is plainly wrong says more than one that happens to be near.
            first = next((each for each in wrong if each.summary != failures.CLOSE), wrong[0])
            inputs[found.index(first)].explain(first)
            signs = (failure.symptom if failure else PASSED for failure in found)
            first.symptom = f"{self.kind}:{' '.join(signs)}"
            first.args = (f"{first.call}\n{first.problem}",)
            first.raised = any(failure.raised for failure in wrong)
            raise first


def as_input(given: Any) -> Input:
    """A generator may yield an `Input`, a tuple of arguments, or the only argument."""
    if isinstance(given, Input):
        return given
    return Input(*given) if type(given) is tuple else Input(given)


class Inputs:
    """A question's sweeps. Each method makes a hidden Otter case of the generator below it."""

    def __init__(
        self,
        caller: Caller,
        model_answer: Callable | None = None,
        *,
        judge: Judge | None = None,
        look: Probe | None = None,
        probe: Probe | None = None,
        parts: Sequence[str] = (),
        tolerance: float = TOLERANCE,
    ) -> None:
        if model_answer is None and judge is None:
            raise TypeError("Inputs needs a model answer, a judge, or both")
        self._caller = caller
        self._method = Method(model_answer, judge, look, probe, parts, tolerance)
        self.sweeps: list[Sweep] = []

    def ordinary(self, name: str, **options: Any) -> Callable[[Generate], Any]:
        """Small inputs with nothing special about them. To fail any costs 40% of the points."""
        if any(sweep.kind == "ordinary" for sweep in self.sweeps):
            raise ValueError("a question has one ordinary sweep, so yield these inputs from it too")
        return self._case("ordinary", name, **options)

    def edge(self, name: str, **options: Any) -> Callable[[Generate], Any]:
        """Small inputs that share one peculiarity, such as ties."""
        return self._case("edge", name, **options)

    def secret(self, name: str, **options: Any) -> Callable[[Generate], Any]:
        """Ordinary inputs on the private seed, which no student is shown. They share 20%.

        To fail any also fails the ordinary sweep.
        """
        return self._case("secret", name, **options)

    def large(self, name: str, **options: Any) -> Callable[[Generate], Any]:
        """A secret input that tests size or speed, and counts as an edge."""
        return self._case("large", name, **options)

    def _case(
        self, kind: SweepKind, name: str, points: float | None = None, **changes: Any
    ) -> Callable[[Generate], Any]:
        from otter.test_files import test_case  # The sandbox loads this module, and has no Otter.

        def decorate(generate: Generate) -> Any:
            method = replace(self._method, **changes)
            sweep = Sweep(self._caller, name, kind, generate, method, self.sweeps)
            self.sweeps.append(sweep)
            case = test_case(name=name, hidden=True, points=points)(_case_function(sweep))
            scope = generate.__globals__
            earlier = [each for each in scope.values() if isinstance(each, test_case)]
            if isinstance(total := scope.get("points"), int | float):
                share_out(total, [*earlier, case])
            return case

        return decorate


def _case_function(sweep: Sweep) -> Callable[..., None]:
    name = sweep.caller.name

    def run(**answers: Any) -> None:
        for each in (sweep, *sweep.fails_with):
            each.run(answers[name])

    # Otter hands a case the notebook's names that its parameters spell.
    parameter = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY)
    vars(run).update(__signature__=inspect.Signature([parameter]), sweep=sweep)
    return run
