"""Deals the versions onto papers, and writes the page to print and its key."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import jinja2
import numpy as np

from brewgrade.checks.caller import stream
from brewgrade.model import Student
from brewgrade.quiz.questions import LETTERS, Bank, Version
from brewgrade.quiz.wording import as_choice, as_html
from brewgrade.reports.pages import NO_SCRIPTS
from brewgrade.sheets import as_text

KEY_HEADER = (
    *("paper", "student", "name", "number", "question", "version"),
    *("answer", "value", "lowest", "highest", "mistakes", "edition"),
)


@dataclass(frozen=True)
class Paper:
    number: int
    student: Student | None
    versions: tuple[int, ...]  # Its place in each bank.


def deal(
    banks: Sequence[Bank], students: Sequence[Student], rng: np.random.Generator
) -> list[Paper]:
    """A paper for each version or each student. Versions that must serve again are remixed."""
    count = len(banks[0].versions)
    hands = [(at,) * len(banks) for at in range(count)]
    while len(hands) < len(students):
        mixed = zip(*(rng.permutation(count).tolist() for _ in banks), strict=True)
        hands += list(mixed)[: len(students) - len(hands)]
    pairs = enumerate(zip_longest(students, hands), 1)
    return [Paper(number, student, hand) for number, (student, hand) in pairs]


def edition(banks: Sequence[Bank], papers: Sequence[Paper]) -> str:
    """Four letters that change with the papers, so that none is marked with another's key."""
    printed = [(version.text, version.choices) for bank in banks for version in bank.versions]
    return "".join(stream(ascii((printed, papers))).choice(list("BCDFGHJKLMNPQRSTVWXZ"), 4))


def papers_html(title: str, banks: Sequence[Bank], papers: Sequence[Paper]) -> str:
    source = Path(__file__).with_name("papers.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return template.render(
        title=title,
        banks=banks,
        papers=papers,
        edition=edition(banks, papers),
        letters=LETTERS,
        policy=NO_SCRIPTS,
        named=_named,
        as_html=as_html,
        as_choice=as_choice,
    )


def _named(student: Student) -> str:
    """With the id, which tells namesakes apart."""
    name, key = student.name, student.key
    return key if key.startswith(name) else f"{name} ({key})"


def key_csv(banks: Sequence[Bank], papers: Sequence[Paper]) -> str:
    text = io.StringIO()
    key = csv.writer(text)  # Not `as_csv`, which would round every number to hundredths.
    key.writerow(KEY_HEADER)
    code = edition(banks, papers)
    for paper in papers:
        student = paper.student or Student("")
        for number, (bank, at) in enumerate(zip(banks, paper.versions, strict=True), 1):
            whose = [paper.number, as_text(student.key), as_text(student.name)]
            key.writerow([*whose, number, bank.name, at + 1, *_marking(bank.versions[at]), code])
    return text.getvalue()


def _marking(version: Version) -> list[object]:
    right, letters = version.right, dict(zip(version.choices, LETTERS, strict=False))
    mistakes = "; ".join(
        f"{letters.get(value, f'If {value}')}: {' or '.join(mistake.title for mistake in same)}"
        for value in version.choices or sorted(version.wrong)
        if (same := version.wrong.get(value))
    )
    if letters:
        return [letters[right], right, None, None, mistakes]
    return [right, right, right - version.slack, right + version.slack, mistakes]
