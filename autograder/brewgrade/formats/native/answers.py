"""A question's known answers: its named mistakes, and right answers in other styles."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from brewgrade.formats.native.source import AuthoringError, SourceFile, imports_reference
from brewgrade.model import KnownAnswer

_ANSWER = re.compile(r"\b(mistake|right)_\w*")
_Definition = ast.FunctionDef | ast.ClassDef


class KnownAnswers:
    """What a file names `mistake_*` and `right_*`. Grading asks only for the mistakes.

    For a value or a model each is a function that makes it, from the names that it takes.
    """

    def __init__(self, path: Path, is_value: bool) -> None:
        self._file = SourceFile(path, None if path.exists() else "")
        self._question, self._is_value = path.stem, is_value

    @cached_property
    def mistakes(self) -> tuple[KnownAnswer, ...]:
        hints: dict[str, str] = {}
        mistakes = []
        for node, cell in self._cells("mistake_"):
            title, _, hint = (ast.get_docstring(node) or "").partition("\n\n")
            title, hint = title.rstrip("."), " ".join(hint.split())
            # A title alone marks another spelling of an earlier mistake.
            if not hints.setdefault(title, hint):
                problem = "A mistake's docstring is its title, an empty line, and its hint."
                raise AuthoringError(self._file.path, node.lineno, problem)
            mistakes.append(KnownAnswer(title, cell, hint or hints[title]))
        return tuple(mistakes)

    @cached_property
    def right(self) -> tuple[KnownAnswer, ...]:
        return tuple(KnownAnswer(node.name, cell) for node, cell in self._cells("right_"))

    @property
    def equivalent_mutants(self) -> tuple[str, ...]:
        return tuple(self._file.literal("EQUIVALENT_MUTANTS", {}))

    def _cells(self, prefix: str) -> Iterator[tuple[_Definition, str]]:
        for node in self._file.statements:
            if isinstance(node, _Definition) and node.name.startswith(prefix):
                yield node, self._as_cell(node)

    def _as_cell(self, answer: _Definition) -> str:
        file, name = self._file, self._question
        # What comes from the reference is an earlier exercise, which the notebook defines itself.
        parts = [
            file.definition(node, docstring=False)
            if node is answer and isinstance(node, ast.FunctionDef)
            else file.segment(node)
            for node in file.needed_by([answer.name])
            if not imports_reference(node)
        ]
        if self._is_value and isinstance(answer, ast.FunctionDef):
            name, arguments = f"make_{name}", ", ".join(each.arg for each in answer.args.args)
            parts.append(f"{self._question} = {name}({arguments})")
        # A pattern for each name would take longer to compile than all of this.
        return _ANSWER.sub(lambda m: name if m[0] == answer.name else m[0], "\n\n\n".join(parts))
