"""Runs one case and decides whose failure it is, and what the student may be told of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from brewgrade.checks.failures import WRONG_VALUE, NotWritten, WrongAnswer, raised_summary
from brewgrade.grading.test_files import Case
from brewgrade.kernel.notebook import seed_random_numbers
from brewgrade.model import CaseResult
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_LONGEST_MESSAGE = 3000


@dataclass(frozen=True)
class Verdict:
    passed: bool
    text: str = ""
    symptom: str = ""
    raised: bool = False
    summary: str = WRONG_VALUE  # The rest is as in `WrongAnswer`.
    call: str = ""
    problem: str = ""
    safe_problem: str = ""
    unwritten: bool = False


def verdict_on(case: Case, answers: Mapping[str, Any]) -> Verdict:
    """Only a failed comparison or a fault of the student's code fails a case.

    Any other exception is the grader's own, and passes through.
    """
    seed_random_numbers()
    try:
        case.run(answers)
    except WrongAnswer as wrong:
        problem = wrong.problem[:_LONGEST_MESSAGE]
        text = f"{wrong.call[-_LONGEST_MESSAGE:]}\n{problem}" if wrong.call else problem
        wordings = wrong.summary, wrong.call, problem, wrong.safe_problem
        unwritten = isinstance(wrong, NotWritten)
        return Verdict(False, text, wrong.symptom, wrong.raised, *wordings, unwritten)
    except (AssertionError, Raised) as failure:
        text = (str(failure) or "The answer is not right.")[:_LONGEST_MESSAGE]
        # A course that was set up with its own copy of the test library raises its own class.
        raised = getattr(failure, "raised", isinstance(failure, Raised))
        summary = raised_summary(text.partition(":")[0]) if raised else WRONG_VALUE
        return Verdict(False, text, getattr(failure, "symptom", ""), raised, summary)
    return Verdict(True)


def result_of(case: Case, verdict: Verdict | Stopped, secret: bool) -> CaseResult:
    """`secret` says that the child may have seen hidden inputs, so its text is not for students."""
    result = partial(CaseResult, case.name, case.hidden, case.points)
    if isinstance(verdict, Stopped):
        sentence, timed_out = f"Your code {verdict}.", isinstance(verdict, OutOfTime)
        symptom = "out of time" if timed_out else "stopped"
        return result(False, sentence, sentence, symptom, timed_out=timed_out)
    shown = "" if secret else verdict.text
    return result(verdict.passed, shown, verdict.text, verdict.symptom, raised=verdict.raised)
