"""How a case fails, in three wordings that give away less and less."""

import builtins
import zlib
from typing import Any

import numpy as np

from brewgrade.checks.plain import show

# A summary is one of these, or names a built-in exception. So it is safe for any input.
WRONG_VALUE = "gives a wrong value"
CLOSE = "is close, but not to six digits"
WRONG_SHAPE = "gives a result of the wrong shape"
WRONG_TYPE = "gives a result of the wrong type"
NOTHING = "returns None"
NOT_FINITE = "gives NaN or infinity"
BROKEN_RULE = "gives a result that the docstring rules out"
ALTERED = "changes one of its arguments"
FORBIDDEN = "is not written from scratch"
ASKS_FOR_INPUT = "calls input(), and nobody types while it is graded"
NOT_WRITTEN = "is not written, or needs a function that is not"
LEFTOVER_RAISE = "reaches a `raise NotImplementedError` that is left over"

# Failures of these kinds have causes of their own, wherever they happen.
_LETTERS = {CLOSE: "c", WRONG_SHAPE: "s", ALTERED: "a", FORBIDDEN: "f", ASKS_FOR_INPUT: "i"}


def raised_summary(kind: str) -> str:
    """An exception of the student's own could be named after a secret."""
    known = getattr(builtins, kind, None)
    is_builtin = isinstance(known, type) and issubclass(known, BaseException)
    return f"raised {kind if is_builtin else 'an error'}"


class WrongAnswer(AssertionError):
    """A failed case. Answers that fail it in the same way have the same `symptom`."""

    raised = False  # The student's code raised an exception.

    def __init__(
        self, problem: str, *signs: Any, call: str = "", summary: str = BROKEN_RULE, rule: str = ""
    ) -> None:
        super().__init__(f"{call}\n{problem}" if call else problem)
        self.call = call  # Python that can be pasted into the notebook.
        self.problem = problem  # It may quote anything that the student's code said.
        self.summary = summary
        self.rule = rule  # The property that failed, in the test's own words alone.
        self.safe_problem = ""  # From a sweep: the problem, with nothing that the code said.
        digest = zlib.crc32(repr(_blurred(signs)).encode()) >> 12
        self.symptom = _LETTERS.get(summary, "v") + (f"{digest:05x}" if signs else "")


class NotWritten(WrongAnswer):
    """There is nothing to test yet."""

    def __init__(self, problem: str, summary: str = NOT_WRITTEN) -> None:
        super().__init__(problem, summary=summary)
        self.symptom = ""


class AnswerRaised(WrongAnswer):
    raised = True


def _blurred(value: Any) -> Any:
    """Round numbers so that two ways to compute one wrong value look alike."""
    if isinstance(value, dict):
        return sorted((show(key), repr(_blurred(item))) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [_blurred(item) for item in value]
    if isinstance(value, int) and value.bit_length() > 128:
        return "huge"
    if isinstance(value, int | float | np.ndarray | np.number):
        # The odd offset keeps round numbers such as 0 away from the steps of the rounding.
        return np.floor(np.arcsinh(np.asarray(value, dtype=float)) * 1e4 + 0.3183).tolist()
    return value
