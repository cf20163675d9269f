"""A cell tagged `exercise`: its question, its model answer, and the lines that try that out."""

import ast
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Literal

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names, used_names
from brewgrade.formats.native import stubs
from brewgrade.formats.native.excerpts import (
    as_source,
    changed_names,
    needed_for,
    reads_hidden_files,
)
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.formats.native.options import QuestionOptions, split_options

AnswerKind = Literal["function", "class", "value"]
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class ExerciseCell:
    cell: LessonCell  # Without its options.
    options: QuestionOptions
    name: str  # Empty if it defines none.
    kind: AnswerKind
    trials: tuple[ast.stmt, ...]  # They follow the answer, and go into neither notebook.
    stub: str
    solution: str
    stub_of_plot: str = ""  # For when the name turns out to be no more than a part of a figure.

    @property
    def trials_source(self) -> str:
        return "" if reads_hidden_files(self.trials) else as_source(self.trials)

    @property
    def answer(self) -> list[ast.stmt]:
        return [node for node in self.cell.statements if node not in self.trials]


def read_exercise(cell: LessonCell, used_later: Set[str]) -> ExerciseCell:
    options, source = split_options(cell)
    cell = replace(cell, source=source)
    defined = [name for node in cell.statements for name in stubs.assigned(node)]
    name = options.name if options.name in defined else _question(cell.statements)
    if options.name and options.name != name and name and not options.rubric:
        name = name if _draws(cell.statements) else _changed(cell, options.name)
    last = next((n for n in reversed(cell.statements) if name in bound_names(n)), None)
    kind = _kind(last)
    trials = () if options.rubric else _trials(cell.statements, name, kind, used_later)
    answer = _without(source, cell.statements, trials)
    wanted = {*used_later, *stubs.header_names(cell.statements)}
    try:
        stub, of_plot = stubs.stub(answer, {name, *wanted}), stubs.stub(answer, wanted)
    except ValueError as problem:
        raise cell.error(str(problem)) from None
    solution = stubs.without_markers(answer)
    of_plot = "" if of_plot == stubs.BLANK else of_plot
    return ExerciseCell(cell, options, name, kind, trials, stub, solution, of_plot)


def _kind(definition: ast.stmt | None) -> AnswerKind:
    is_lambda = isinstance(getattr(definition, "value", None), ast.Lambda)
    if is_lambda or isinstance(definition, ast.FunctionDef):
        return "function"
    return "class" if isinstance(definition, ast.ClassDef) else "value"


def _changed(cell: LessonCell, name: str) -> str:
    if not any(name in changed_names(node) for node in cell.statements):
        raise cell.error(f"This cell is named `{name}`, but defines no such name.")
    return name


def _draws(statements: list[ast.stmt]) -> bool:
    parts = [node for statement in statements for node in ast.walk(statement)]
    words = {getattr(node, "attr", getattr(node, "id", "")) for node in parts}
    return bool(words & {"plt", "sns", "plot", "hist", "boxplot"})


def _question(statements: list[ast.stmt]) -> str:
    """The last name that the cell defines, unless that only serves to try out an earlier one."""
    # A name that is set inside a loop or a branch is seldom the point of the cell.
    simple = [n for n in statements if isinstance(n, (ast.Assign, ast.AnnAssign, *_DEFINITIONS))]
    defining = [n for n in simple if stubs.assigned(n)] or statements
    names = [(name, node) for node in defining for name in stubs.assigned(node)]
    if not names:  # Such as `sales["total"] = ...`.
        changing = [node for node in simple if changed_names(node)]
        return min(changed_names(changing[-1])) if changing else ""
    (name, definition), final = names[-1], statements[-1]
    if isinstance(definition, _DEFINITIONS) or definition is final:
        return name
    sources = {n for node in needed_for([name], statements) for n in used_names(node)}
    is_shown = name in used_names(final)
    for earlier, node in reversed(names[:-1]):
        is_tried = earlier in used_names(final) and not (earlier in sources and is_shown)
        if isinstance(node, ast.ClassDef) and _assigns_call(definition, earlier):
            is_tried = is_tried or not scored(final, name)
        if is_tried and (isinstance(node, _DEFINITIONS) or scored(final, earlier)):
            return earlier
    return name


def _assigns_call(statement: ast.stmt, name: str) -> bool:
    match getattr(statement, "value", None):
        case ast.Call(ast.Name(called)):
            return called == name
    return False


def scored(statement: ast.stmt, name: str) -> list[ast.expr]:
    """The rows and the labels, if the statement calls `name.score(rows, labels)`."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), "score"), [rows, labels]) if owner == name:
                return [rows, labels]
    return []


def _trials(
    statements: list[ast.stmt], name: str, kind: str, used_later: Set[str]
) -> tuple[ast.stmt, ...]:
    """The statements below the answer that only try it out. No other cell needs them."""
    changing = [at for at, node in enumerate(statements) if name in changed_names(node)]
    after = statements[changing[-1] + 1 :] if changing else []
    if kind == "value" and not (reads_hidden_files(after) or any(scored(n, name) for n in after)):
        return ()
    # A helper may be defined below the function that calls it.
    helpers = [node for node in needed_for([name], statements) if kind != "value"]
    kept = [] if reads_hidden_files(after) else needed_for(used_later - {name}, after)
    return tuple(node for node in after if node not in kept and node not in helpers)


def _without(source: str, statements: list[ast.stmt], trials: tuple[ast.stmt, ...]) -> str:
    """The source without these statements, and without the comments that go with them."""
    lines = source.split("\n")
    dropped: set[int] = set()
    for number, node in enumerate(statements):
        if node in trials:
            start = lines_of(statements[number - 1]).stop
            stop = lines_of(node).stop if node is not statements[-1] else len(lines)
            dropped.update(range(start, stop))
    is_marker = [line.lstrip().startswith("#") and stubs.has_markers(line) for line in lines]
    kept = (line for at, line in enumerate(lines) if at not in dropped or is_marker[at])
    return "\n".join(kept)
