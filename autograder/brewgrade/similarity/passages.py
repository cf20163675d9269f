"""A submission as passages, each with the features by which it is compared."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from brewgrade.intake.code import STRING_OR_COMMENT, parse
from brewgrade.model import Assignment, Cell, Result, Submission, Work
from brewgrade.similarity.shapes import ShapeReader

PassageKind = Literal["code", "comments", "writing", "behaviour"]
PHRASE = 4  # Words.
LONGEST = 200_000  # Characters of one student's code, and of one written answer. The rest is left.
MAGIC = re.compile(r"^([ \t]*)(?:%(?![ =])|!(?!=)).*", re.M)
PICTURE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")  # Chinese and Japanese have no spaces.


@dataclass(frozen=True)
class Passage:
    kind: PassageKind
    title: str
    text: str
    features: dict[int, range]  # Each with its lines in `text`, counted from 1.
    first_line: int = 1
    last_line: int | None = None


class PassageReader:
    def __init__(self, assignment: Assignment) -> None:
        given = [*assignment.template, *assignment.execution.solution]
        given += [Cell("code", question.solution) for question in assignment.questions]
        for question in assignment.written:
            for text in (question.prompt, question.model_answer):
                given += [Cell("markdown", text), Cell("code", text)]
        self._given_cells = {cell.source for cell in given}
        self._names = frozenset(question.name for question in assignment.questions)
        # What the course itself says or answers is nobody's own.
        self.given: set[int] = set()
        for cell in given:
            self.given.update(_phrases([(1, cell.source)]))
            for passage in _code(cell.source, "", self._names) if cell.kind == "code" else ():
                self.given.update(passage.features)

    def read(self, submission: Submission, work: Work, result: Result) -> Iterator[Passage]:
        room = LONGEST
        for title, source in self._sources(work):
            if len(source) <= room and source not in self._given_cells:
                room -= len(source)
                yield from _code(source, title, self._names)
        for title, answer in (*submission.written.items(), ("other text", submission.unclaimed)):
            text = PICTURE.sub("picture", answer)[:LONGEST]
            yield Passage("writing", title, text, _phrases([(1, text)]))
        for question in result.questions:
            failed = [case for case in question.cases if not case.passed]
            # All answers that are unwritten, or never return, go wrong alike.
            gave_none = failed and all(case.raised or case.timed_out for case in failed)
            if question.fingerprint and not gave_none:
                feature = hash((question.name, question.fingerprint))
                yield Passage("behaviour", question.name, question.code, {feature: range(0)})

    def _sources(self, work: Work) -> Iterator[tuple[str, str]]:
        for number, cell in enumerate(work.cells, 1):
            if cell.kind == "code":
                yield cell.question or f"cell {number}", cell.source
        for path, content in work.files.items():
            if path.endswith(".py"):
                yield path, content.decode(errors="replace")


@lru_cache(maxsize=512)  # With no template to go by, its cells come up in every notebook.
def _code(source: str, title: str, names: Collection[str]) -> list[Passage]:
    """A passage for each answer in a cell, and one for the comments."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    tree = parse(source) or parse(MAGIC.sub(r"\1pass", source))
    if tree is None:  # Code that does not parse can still be the same, word for word.
        return [Passage("comments", title, source, _phrases([(1, source)]))]
    passages = []
    for name, statements in _answers(tree.body, names).items():
        reader = ShapeReader(names)
        for statement in statements:
            with suppress(RecursionError):
                reader.read(statement)
        extent = statements[0].lineno, statements[-1].end_lineno
        passages.append(Passage("code", name or title, source, reader.lines, *extent))
    title = passages[0].title if len(passages) == 1 else title
    return [*passages, Passage("comments", title, source, _phrases(_comments(source)))]


def _answers(statements: list[ast.stmt], names: Collection[str]) -> dict[str, list[ast.stmt]]:
    """Divide a cell among the questions that it defines, or else among its definitions.

    Helpers and loose statements go with the next one, so that one answer counts once.
    """
    defined = [getattr(statement, "name", "") for statement in statements]
    if any(name in names for name in defined):
        defined = [name if name in names else "" for name in defined]
    answers = defaultdict(list)
    current = next(filter(None, reversed(defined)), "")
    for name, statement in zip(reversed(defined), reversed(statements), strict=True):
        current = name or current
        answers[current].append(statement)
    return {name: backwards[::-1] for name, backwards in reversed(answers.items())}


def _comments(source: str) -> Iterator[tuple[int, str]]:
    """Comments and docstrings, each with the line on which it starts."""
    line, done = 1, 0
    for found in STRING_OR_COMMENT.finditer(source):
        if found[0].startswith(("#", '"""', "'''")):
            line += source.count("\n", done, found.start())
            done = found.start()
            yield line, found[0]


def _phrases(texts: Iterable[tuple[int, str]]) -> dict[int, range]:
    phrases = {}
    for start, text in texts:
        lines = enumerate(text.casefold().split("\n"), start)
        words = [(word, number) for number, line in lines for word in WORD.findall(line)]
        for end in range(PHRASE, len(words) + 1):
            phrase, numbers = zip(*words[end - PHRASE : end], strict=True)
            phrases[hash(phrase)] = range(numbers[0], numbers[-1] + 1)
    return phrases
