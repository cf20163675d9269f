"""Reads an assignment's `quiz.py`, and makes a bank of versions for each of its questions."""

import io
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from pathlib import Path

from brewgrade.checks.caller import stream
from brewgrade.errors import UserError, unknown
from brewgrade.formats.native import Course
from brewgrade.formats.native.source import SourceFile
from brewgrade.grading.test_files import make_importable
from brewgrade.model import Assignment
from brewgrade.quiz.choosing import FAIR_SAMPLE, choose
from brewgrade.quiz.drawing import Drawer
from brewgrade.quiz.questions import Ask, Bank

EXAMPLE = 'QUESTIONS = [Ask("mean", "What is the mean of {values}?")]'


def make_banks(
    course: Course, assignment: Assignment, count: int, candidates: int | None = None
) -> list[Bank]:
    """Each has `count` versions, chosen from so many `candidates`, or by default from plenty."""
    path = course.quiz_path(assignment.name)
    questions = {question.name: question for question in assignment.questions}
    uses: Counter[str] = Counter()
    banks = []
    for number, ask in enumerate(_read(path, assignment), 1):
        uses[ask.exercise] += 1
        name = ask.exercise + (f"-{uses[ask.exercise]}" if uses[ask.exercise] > 1 else "")
        rng = stream(f"{course.seed} quiz {assignment.name} {name}")
        with _authors_code(path, f"Question {number} (`{ask.exercise}`): "):
            if ask.exercise not in questions:
                raise UserError(unknown("exercise", ask.exercise, questions))
            versions = Drawer(ask, assignment, questions[ask.exercise]).versions(rng)
            drawn = list(islice(versions, candidates or 100 + 2 * max(count, FAIR_SAMPLE)))
            if len(drawn) < count:
                raise UserError(_too_few(len(drawn), count))
        banks.append(Bank(name, tuple(choose(drawn, count, rng))))
    return banks


def _too_few(found: int, wanted: int) -> str:
    if not found:
        return (
            "No input would do. One must pass `keep`, have at most three decimals, and give a "
            "finite answer that does not lie halfway between two roundings."
        )
    return (
        f"It has too few distinct versions: {found}, where {wanted} are needed. "
        f"Widen its `inputs` or its `keep`, or use `--versions {found}`."
    )


def _read(path: Path, assignment: Assignment) -> list[Ask]:
    if not path.exists():
        raise UserError(
            f"{assignment.name} has no quiz yet. Write {path}, along these lines:\n\n"
            f"from brewgrade.quiz import Ask\n\n{EXAMPLE}"
        )
    make_importable(assignment.execution.import_from)
    source, scope = SourceFile(path).text, dict[str, object](__name__="quiz")
    with _authors_code(path):
        exec(compile(source, path, "exec"), scope)
    asks = scope.get("QUESTIONS")
    if not (asks and isinstance(asks, list) and all(isinstance(ask, Ask) for ask in asks)):
        raise UserError(f"{path} needs a list such as `{EXAMPLE}`.")
    return asks


@contextmanager
def _authors_code(path: Path, subject: str = "") -> Iterator[None]:
    """Keeps it quiet, and turns what it raises into a message that says where."""
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            yield
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        lines = [f":{step.lineno}" for step in steps if step.filename == str(path)]
        kind = "" if isinstance(error, UserError) else f"{type(error).__name__}: "
        raise UserError(f"{path}{''.join(lines[-1:])}: {subject}{kind}{error}") from None
