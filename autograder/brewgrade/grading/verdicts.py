"""Runs one case and decides whose failure it is, and what the student may be told of it."""

from collections.abc import Callable
from functools import partial

from brewgrade.grading.otter_files import Case
from brewgrade.records import CaseResult
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

_LONGEST_MESSAGE = 3000


def judge(case: Case, run: Callable[[], None], secret: bool) -> CaseResult:
    """Only a failed comparison or a fault of the student's code fails a case.

    Any other exception is the grader's own, and passes through. `secret` says that the child may
    have seen hidden inputs, so that no text from it can go to the student.
    """
    outcome = partial(CaseResult, case.name, case.hidden, case.points)
    try:
        run()
    except Stopped as stop:
        sentence, timed_out = f"Your code {stop}.", isinstance(stop, OutOfTime)
        symptom = "out of time" if timed_out else "stopped"
        return outcome(False, sentence, sentence, symptom, timed_out=timed_out)
    except (AssertionError, Raised) as failure:
        text = (str(failure) or "The answer is not right.")[:_LONGEST_MESSAGE]
        raised = getattr(failure, "raised", isinstance(failure, Raised))
        symptom = getattr(failure, "symptom", "")
        return outcome(False, "" if secret else text, text, symptom, raised=raised)
    return outcome(True)
