"""Synthetic classes in which everyone works alone, but for a few planted copies."""

import random
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from benchmarks.copying.disguises import DISGUISES, REWRITTEN_SHARE, disguise
from benchmarks.timing import COURSE
from brewgrade.formats.native.assignment import read_assignment
from brewgrade.gradebook import Gradebook
from brewgrade.model import (
    Assignment,
    Cell,
    QuestionResult,
    Result,
    Status,
    Student,
    Submission,
    Work,
)
from brewgrade.similarity.leads import LeadFinder

IMPORTS = "import math\nfrom collections import Counter\nimport numpy as np\nimport pandas as pd"
CHOICE = re.compile("«([^«»]*)»")
MISTAKE_SHARE, KNOWN_SHARE = 0.15, 0.1  # Of answers, from the course's own wrong and right ones.


@dataclass
class Attempt:
    code: dict[str, str] = field(default_factory=dict)
    mistakes: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)


@dataclass
class SyntheticClass:
    assignment: Assignment
    attempts: dict[str, Attempt]
    planted: dict[frozenset[str], str]  # Each pair, with its disguise.

    def store(self, out: Path) -> None:
        """Nothing is run: the name of a mistake stands for its behaviour on the small inputs."""
        name, questions = self.assignment.name, self.assignment.questions
        with Gradebook.open(out, create=True) as book, book.transaction():
            book.put_assignment(self.assignment)
            for key, attempt in self.attempts.items():
                own = (Cell("code", source) for source in (IMPORTS, *attempt.code.values()))
                work = Work((*self.assignment.template, *own))
                book.put_submission(
                    Submission(name, Student(key), work=work, written=attempt.written)
                )
                results = tuple(
                    QuestionResult(each, 0, code=code, fingerprint=attempt.mistakes.get(each, ""))
                    for each, code in attempt.code.items()
                )
                book.put_result(name, key, Result(Status.GRADED, questions=results), questions)


def make_class(name: str, size: int, copies: int, seed: int) -> SyntheticClass:
    """A copier takes only code, and writes their own written answers."""
    rng, assignment = random.Random(seed), read_assignment(COURSE, name)
    attempts = {f"sample-{number:04}": _attempt(assignment, rng) for number in range(size)}
    involved, planted = rng.sample(sorted(attempts), 2 * copies), {}
    for number, (source, copier) in enumerate(zip(involved[::2], involved[1::2], strict=True)):
        how = planted[frozenset((source, copier))] = DISGUISES[number % len(DISGUISES)]
        original, copy = attempts[source], attempts[copier]
        taken = list(original.code)
        if how == DISGUISES[-1]:
            taken = rng.sample(taken, round(len(taken) * (1 - REWRITTEN_SHARE)))
        for question in taken:
            copy.code[question] = disguise(original.code[question], how, original.code, rng)
            copy.mistakes[question] = original.mistakes.get(question, "")
    return SyntheticClass(assignment, attempts, planted)


def _attempt(assignment: Assignment, rng: random.Random) -> Attempt:
    attempt, styles = Attempt(), _styles(assignment.name)
    for name in (question.name for question in assignment.questions):
        mistakes, right = _known(assignment.name, name)
        if (luck := rng.random()) < MISTAKE_SHARE and mistakes:
            attempt.mistakes[name] = attempt.code[name] = _favouring_first(mistakes, rng)
        elif luck < MISTAKE_SHARE + KNOWN_SHARE or name not in styles:
            attempt.code[name] = rng.choice(right)
        else:
            attempt.code[name] = _choose(styles[name], rng)
    for name in (question.name for question in assignment.written):
        attempt.written[name] = _choose(styles.get(name, [""]), rng)
    return attempt


def _choose(approaches: list[str], rng: random.Random) -> str:
    text, found = _favouring_first(approaches, rng), 1
    while found:
        text, found = CHOICE.subn(lambda choice: _favouring_first(choice[1].split("¦"), rng), text)
    return text


def _favouring_first(options: list[str], rng: random.Random) -> str:
    return rng.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]


@cache
def _known(assignment: str, question: str) -> tuple[list[str], list[str]]:
    known = COURSE.answers(assignment, question)
    right = [COURSE.exercise(question).solution, *(answer.source for answer in known.right)]
    return [mistake.source for mistake in known.mistakes], right


@cache
def _styles(assignment: str) -> dict[str, list[str]]:
    text = Path(__file__).with_name(f"{assignment}.txt").read_text(encoding="utf-8")
    styles = defaultdict(list)
    for block in text.split("\n== ")[1:]:
        name, _, approach = block.partition("\n")
        styles[name].append(approach.strip())
    return styles


def leads_in(synthetic: SyntheticClass) -> list[frozenset[str]]:
    with tempfile.TemporaryDirectory() as folder:
        synthetic.store(Path(folder))
        with Gradebook.open(Path(folder)) as book:
            leads = LeadFinder(book, book.assignment(None)).leads()
            return [frozenset((lead.first[0].key, lead.second[0].key)) for lead in leads]
