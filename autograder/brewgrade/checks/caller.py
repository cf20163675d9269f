"""Calls the student's function for a test, in this process or in the grader's sandbox."""

import copy
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from brewgrade.checks.failures import WrongAnswer
from brewgrade.checks.observing import Call, Probe, observe
from brewgrade.checks.pasteable import pasteable
from brewgrade.checks.replies import read_report
from brewgrade.checks.values import TOLERANCE, Value

_private_seed = 0


def use_seed(seed: int) -> None:
    """Set the course's private seed, which redraws the secret inputs of every `Caller`."""
    global _private_seed
    _private_seed = seed


def private_seed() -> int:
    return _private_seed


def stream(label: str) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(hashlib.sha256(label.encode()).digest()[:8]))


@dataclass
class Caller:
    """Makes the calls of one question. `forbidden` holds dotted names, such as `sklearn.tree`."""

    name: str
    forbidden: Sequence[str] = ()
    _expected: dict[bytes, Any] = field(default_factory=dict)

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Value:
        """Call the student's function on fresh copies of the arguments."""
        return self.probe(None, function, *args, **kwargs)

    def probe(
        self, probe: Probe | None, function: Any, /, *args: Any, shown: str = "", **kwargs: Any
    ) -> Value:
        """Run `probe(function, *args)` beside the function, where live objects can be examined."""
        return self._value(function, Call(args, kwargs, probe), shown)

    def look(self, look: Probe, function: Any, /, *args: Any, **kwargs: Any) -> Value:
        """Call the function, and have `look(result, *args)` turn live objects into plain data."""
        return self._value(function, Call(args, kwargs, look=look), "")

    def inspect(self, probe: Probe, answer: Any, /, *args: Any, shown: str = "") -> Value:
        """As `probe`, for an answer that is no function: a value, a class or a fitted model."""
        return self._value(answer, Call(args, {}, probe, watch=False), shown)

    def _value(self, answer: Any, call: Call, shown: str) -> Value:
        def text() -> str:
            return shown or pasteable(self.name, call.args, call.kwargs, call.probe)

        return read_report(self.reports(answer, [call])[0], self.name, text)

    def reports(self, function: Any, calls: list[Call]) -> list[Any]:
        """Make all of these calls in one request."""
        forbidden = ("reference", *self.forbidden)
        if hasattr(function, "run_beside"):
            reports = function.run_beside(observe, calls, forbidden)
        else:
            reports = observe(function, copy.deepcopy(calls), forbidden)
        if not isinstance(reports, list) or len(reports) != len(calls):
            raise WrongAnswer(f"{self.name} interfered with the check.")
        return reports

    def agrees(
        self,
        function: Any,
        model_answer: Callable,
        /,
        *args: Any,
        parts: Sequence[str] = (),
        tolerance: float = TOLERANCE,
        ordered: bool = False,
        **kwargs: Any,
    ) -> None:
        """Compare the student's function with the reference's on the same arguments."""
        value = self(function, *args, **kwargs)
        expected = self.expected(model_answer, *args, **kwargs)
        value.equals(expected, *parts, tolerance=tolerance, ordered=ordered)

    def expected(self, compute: Callable, /, *args: Any, **kwargs: Any) -> Any:
        """`compute(*args)`, worked out once for a whole class. Do not alter the result."""
        from cloudpickle import dumps  # Only hidden cases get here, so students need not have it.

        key = dumps((compute, args, kwargs))
        if key not in self._expected:
            self._expected[key] = compute(*copy.deepcopy(args), **copy.deepcopy(kwargs))
        return self._expected[key]

    def rng(self, label: object = "") -> np.random.Generator:
        """A stream for hidden inputs, which the course's private seed redraws."""
        return stream(f"{_private_seed} {self.name} {label}")
