"""Turns what `observe` reports into a value or a failure. A student could have forged it."""

from collections.abc import Callable
from typing import Any

from brewgrade.checks import failures
from brewgrade.checks.failures import AnswerRaised, NotWritten, WrongAnswer
from brewgrade.checks.plain import show
from brewgrade.checks.values import Value

# Any slip of the pen raises one of these, so they are no evidence of a particular mistake.
_SLIPS = ("AttributeError", "NameError", "TypeError", "UnboundLocalError")


def read_report(report: Any, name: str, call: Callable[[], str]) -> Value:
    match report:
        case {"undefined": True}:
            problem = f"The notebook has not defined {name}."
            raise NotWritten(f"{problem} Did its cell run, and without an error?")
        case {"forbidden": str(routine)}:
            problem = f"This exercise is to be written from scratch, but it calls {routine}."
            raise WrongAnswer(problem, "forbidden", call=call(), summary=failures.FORBIDDEN)
        case {"raised": "NotImplementedError"}:
            raise unwritten(report)
        case {"raised": "AskedForInput", "line": str(line)}:
            problem = (
                f"waits for someone to type, in your line:  {line}\n"
                "Nobody types while it is graded. Remove input(), and use the arguments."
            )
            raise AnswerRaised(problem, "input", call=call(), summary=failures.ASKS_FOR_INPUT)
        case {"raised": str(kind), "text": str(text), "line": str(line)}:
            problem = f"raised {text}" + (f"\nin your line:  {line}" if line else "")
            signs = () if kind in _SLIPS else ("raised", kind)
            raise AnswerRaised(problem, *signs, call=call(), summary=failures.raised_summary(kind))
        case {"unusable": None}:
            problem = "is None. Does every path end in a `return`?"
            Value(None, call).fail(problem, summary=failures.NOTHING)
        case {"unusable": result, "error": str(error)}:
            detail = f"actual:   {show(result)}\nUsing it raised {error}"
            problem = "is not what the docstring describes."
            Value(result, call).fail(problem, detail, summary=failures.WRONG_TYPE)
        case {"altered": str(argument)}:
            problem = f"changed its argument {argument}. Leave it as it was, and work on a copy."
            raise WrongAnswer(problem, "altered", call=call(), summary=failures.ALTERED)
        case {"value": value}:
            return Value(value, call)
    raise WrongAnswer("interfered with the check.", call=call())


def unwritten(report: dict[str, Any]) -> NotWritten:
    """What to say of a `NotImplementedError`."""
    match report:
        case {"inside": str(inside), "leftover": int(number), "line": str(line)} if number < 10**6:
            problem = f"{inside} still reaches line {number} of its cell:  {line}"
            advice = "Delete that line, and see that your own code ends in a `return`."
            return NotWritten(f"{problem}\n{advice}", failures.LEFTOVER_RAISE)
        case {"inside": str(inside)} if inside:
            return NotWritten(f"{inside} is not written yet.")
    return NotWritten("The function is not written yet.")
