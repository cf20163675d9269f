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


def read_answers(path: Path, question: str, is_value: bool = False) -> KnownAnswers:
    """Read what is named `mistake_*` and `right_*`, and the table `EQUIVALENT_MUTANTS`.

    For a value or a model each is a function that makes it, from the names that it takes.
    """
    if not path.exists():
        return KnownAnswers()
    file = SourceFile(path)
    mistakes: list[KnownAnswer] = []
    right = []
    for node in file.statements:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        if node.name.startswith("right_"):
            right.append(KnownAnswer(node.name, _as_cell(file, node, question, is_value)))
        elif node.name.startswith("mistake_"):
            title, _, hint = (ast.get_docstring(node) or "").partition("\n\n")
            # A title alone marks another spelling of an earlier mistake.
            hint = hint or next((m.hint for m in mistakes if m.title == title.rstrip(".")), "")
            if not hint:
                problem = "A mistake's docstring is its title, an empty line, and its hint."
                raise AuthoringError(path, node.lineno, problem)
            cell = _as_cell(file, node, question, is_value)
            mistakes.append(KnownAnswer(title.rstrip("."), cell, " ".join(hint.split())))
    equivalent = tuple(file.literal("EQUIVALENT_MUTANTS", {}))
    return KnownAnswers(tuple(mistakes), tuple(right), equivalent)


def _as_cell(
    file: SourceFile, answer: ast.FunctionDef | ast.ClassDef, question: str, is_value: bool
) -> str:
    # What comes from the reference is an earlier exercise, which the notebook defines itself.
    parts = [
        file.definition(node, docstring=False)
        if node is answer and isinstance(node, ast.FunctionDef)
        else file.segment(node)
        for node in file.needed_by([answer.name])
        if not imports_reference(node)
    ]
    name = question
    if is_value and isinstance(answer, ast.FunctionDef):
        name = f"make_{question}"
        parts.append(f"{question} = {name}({', '.join(each.arg for each in answer.args.args)})")
    return re.sub(rf"\b{answer.name}\b", name, "\n\n\n".join(parts))
