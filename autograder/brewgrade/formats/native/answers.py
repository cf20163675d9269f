"""A question's known answers: its named mistakes, and right answers in other styles."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from brewgrade.formats.native.source import AuthoringError, SourceFile, imports_reference
from brewgrade.model import KnownAnswer


@dataclass(frozen=True)
class KnownAnswers:
    mistakes: tuple[KnownAnswer, ...] = ()
    right: tuple[KnownAnswer, ...] = ()
    equivalent_mutants: tuple[str, ...] = ()


def read_answers(path: Path, question: str) -> KnownAnswers:
    """Read the functions named `mistake_*` and `right_*`, and the table `EQUIVALENT_MUTANTS`."""
    if not path.exists():
        return KnownAnswers()
    file = SourceFile(path)
    mistakes: list[KnownAnswer] = []
    right = []
    for function in file.functions:
        if function.name.startswith("right_"):
            right.append(KnownAnswer(function.name, _as_cell(file, function, question)))
        elif function.name.startswith("mistake_"):
            title, _, hint = (ast.get_docstring(function) or "").partition("\n\n")
            # A title alone marks another spelling of an earlier mistake.
            hint = hint or next((m.hint for m in mistakes if m.title == title.rstrip(".")), "")
            if not hint:
                problem = "A mistake's docstring is its title, an empty line, and its hint."
                raise AuthoringError(path, function.lineno, problem)
            cell = _as_cell(file, function, question)
            mistakes.append(KnownAnswer(title.rstrip("."), cell, " ".join(hint.split())))
    equivalent = tuple(file.literal("EQUIVALENT_MUTANTS", {}))
    return KnownAnswers(tuple(mistakes), tuple(right), equivalent)


def _as_cell(file: SourceFile, function: ast.FunctionDef, question: str) -> str:
    # What comes from the reference is an earlier exercise, which the notebook defines itself.
    parts = [
        file.definition(function, docstring=False) if node is function else file.segment(node)
        for node in file.needed_by([function.name])
        if not imports_reference(node)
    ]
    return re.sub(rf"\b{function.name}\b", question, "\n\n\n".join(parts))
