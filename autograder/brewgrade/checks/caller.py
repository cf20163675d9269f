"""Calls the student's function for a test, in this process or in the grader's sandbox."""

import copy
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from brewgrade.checks.beside import Probe, observe
from brewgrade.checks.plain import show
from brewgrade.checks.values import TOLERANCE, Value, WrongAnswer

# Any slip of the pen raises one of these, so they are no evidence of a particular mistake.
_SLIPS = ("AttributeError", "NameError", "TypeError", "UnboundLocalError")
_private_seed = 0


def use_seed(seed: int) -> None:
    """Set the course's private seed, which redraws the secret inputs of every `Caller`."""
    global _private_seed
    _private_seed = seed


class NotWritten(WrongAnswer):
    """There is nothing to test yet."""


class Raised(WrongAnswer):
    """The student's code raised an exception."""

    raised = True


@dataclass
class Caller:
    """Makes the calls of one question. `forbidden` holds dotted names, such as `sklearn.tree`."""

    name: str
    forbidden: Sequence[str] = ()
    _expected: dict[bytes, Any] = field(default_factory=dict)

    def __call__(self, function: Any, *args: Any) -> Value:
        """Call the student's function on fresh copies of the arguments."""
        return self.probe(None, function, *args)

    def probe(self, probe: Probe | None, function: Any, *args: Any, shown: str = "") -> Value:
        """Run `probe(function, *args)` beside the function, where live objects can be examined."""
        if not callable(function):
            problem = f"There is no function called {self.name}."
            raise NotWritten(f"{problem} Did its cell run, and without an error?")

        def call() -> str:
            return shown or f"{self.name}({', '.join(map(show, args))})"

        forbidden = ("reference", *self.forbidden)
        if hasattr(function, "run_beside"):
            report = function.run_beside(observe, probe, args, forbidden)
        else:
            report = observe(function, probe, copy.deepcopy(args), forbidden)
        return _read(report, call)

    def agrees(
        self,
        function: Any,
        model_answer: Callable,
        *args: Any,
        parts: Sequence[str] = (),
        tolerance: float = TOLERANCE,
    ) -> None:
        """Compare the student's function with the reference's on the same arguments."""
        value = self(function, *args)
        value.equals(self.expected(model_answer, *args), *parts, tolerance=tolerance)

    def expected(self, compute: Callable, *args: Any) -> Any:
        """`compute(*args)`, worked out once for a whole class. Do not alter the result."""
        from cloudpickle import dumps  # Only hidden cases get here, so students need not have it.

        key = dumps((compute, args))
        if key not in self._expected:
            self._expected[key] = compute(*copy.deepcopy(args))
        return self._expected[key]

    def rng(self, label: object = "") -> np.random.Generator:
        """A stream for hidden inputs, which the course's private seed redraws."""
        digest = hashlib.sha256(f"{_private_seed} {self.name} {label}".encode()).digest()
        return np.random.default_rng(int.from_bytes(digest[:8]))


def _read(report: Any, call: Callable[[], str]) -> Value:
    """Turn what `observe` reports into a value or a failure. A student could have forged it."""
    match report:
        case {"forbidden": str(routine)}:
            problem = f"This exercise is to be written from scratch, but it calls {routine}."
            raise WrongAnswer(f"{call()}\n{problem}", "forbidden")
        case {"raised": "NotImplementedError", "inside": str(inside)}:
            raise NotWritten(f"{inside or 'The function'} is not written yet.")
        case {"raised": str(kind), "text": str(text), "line": str(line)}:
            where = f"\nin your line:  {line}" if line else ""
            signs = () if kind in _SLIPS else ("raised", kind)
            raise Raised(f"{call()}\nraised {text}{where}", *signs)
        case {"unusable": None}:
            Value(None, call).fail("is None. Does every path end in a `return`?")
        case {"unusable": result, "error": str(error)}:
            detail = f"actual:   {show(result)}\nUsing it raised {error}"
            Value(result, call).fail("is not what the docstring describes.", detail)
        case {"altered": str(argument)}:
            problem = f"changed its argument {argument}. Leave it as it was, and work on a copy."
            raise WrongAnswer(f"{call()}\n{problem}", "altered")
        case {"value": value}:
            return Value(value, call)
    raise WrongAnswer(f"{call()}\ninterfered with the check.")
