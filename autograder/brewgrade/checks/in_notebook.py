"""What a student meets while working: the outcome of a check, and experiments that cannot run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from brewgrade.checks.failures import NotWritten
from brewgrade.checks.hints import PASSED, Symptoms, diagnose
from brewgrade.checks.observing import describe
from brewgrade.checks.replies import unwritten


class _Spelling(NamedTuple):
    title: str
    number: int


def review(
    env: dict[str, Any], cases: Sequence[Any], hints: Sequence[tuple[str, Symptoms]]
) -> None:
    """Run a question's public Otter cases, and fail with one message for them all."""
    from brewgrade.checks.outcome import Outcome, fail_with  # It imports Otter.

    outcomes: list[tuple[str, str]] = []
    symptoms = {}
    for case in cases:
        try:
            case.call_func(env)
            symptoms[case.name] = PASSED
            outcomes.append((case.name, ""))
        except NotWritten as failure:
            fail_with(Outcome(str(failure)))
        except AssertionError as failure:
            symptoms[case.name] = getattr(failure, "symptom", "")
            outcomes.append((case.name, str(failure) or "The answer is not right."))
        except KeyboardInterrupt as interrupt:
            headline = f'You interrupted the check, in the case "{case.name}".'
            fail_with(Outcome(f"{headline}{_where(interrupt)}\nIs there a loop that never ends?"))
    passed = sum(not problem for _, problem in outcomes)
    if passed == len(cases):
        return
    known = {_Spelling(hint, number): seen for number, (hint, seen) in enumerate(hints)}
    mistake = diagnose(symptoms, known)
    headline = f"Not yet: {passed} of {len(cases)} public cases pass."
    fail_with(Outcome(headline, tuple(outcomes), mistake.title if mistake else ""))


def _where(error: BaseException) -> str:
    report = describe(error)
    inside = "" if report["inside"].startswith("<") else f" of {report['inside']}"
    return f"\nIt was at this line{inside}:  {report['line']}" if report["line"] else ""


@contextmanager
def once_written() -> Iterator[None]:
    """Run an experiment. If it fails, say why in a few lines, so that Run All goes on."""
    try:
        yield
    except NotImplementedError as error:
        print(unwritten(describe(error)), "Run this cell again when it is done.")
    except (Exception, SystemExit) as error:
        print(f"This experiment stopped with {describe(error)['text']}{_where(error)}")
        print("It uses your answers above. Run it again when their checks pass.")
