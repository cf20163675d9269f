"""A cell tagged `exercise`: its question, its model answer, and the lines that try that out."""

import ast
from collections.abc import Set

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names, used_names
from brewgrade.formats.native import stubs
from brewgrade.formats.native.excerpts import changed_names, needed_for, reads_hidden_files
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.formats.native.options import split_options

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class ExerciseCell(LessonCell):
    """Its source is without its options. `used_later` has the names that later cells read."""

    def __init__(self, cell: LessonCell, used_later: Set[str]) -> None:
        self.options, source = split_options(cell)
        super().__init__(cell.kind, source, cell.role, cell.place)
        self.name = name = self._name()  # Empty if it defines none.
        last = next((n for n in reversed(self.statements) if name in bound_names(n)), None)
        self.defines = _kind(last)  # "function", "class" or "value".
        # These follow the answer, and go into neither notebook.
        self.trials = [] if self.options.rubric else self._trials(used_later)
        answer = _without(source, self.statements, self.trials)
        self.solution = stubs.without_markers(answer)
        wanted = {*used_later, *stubs.header_names(self.statements)}
        try:
            self.stub = stubs.stub(answer, {name, *wanted})
            # For when the name turns out to be no more than a part of a figure.
            self.stub_of_plot = stubs.stub(answer, wanted)
        except ValueError as problem:
            raise self.error(str(problem)) from None

    @property
    def solved(self) -> list[ast.stmt]:
        return [node for node in self.statements if node not in self.trials]

    def _name(self) -> str:
        given, statements = self.options.name, self.statements
        if any(given in stubs.assigned(node) for node in statements):
            return given
        found = _question(statements)
        if not given or not found or self.options.rubric or _draws(statements):
            return found
        if not any(given in changed_names(node) for node in statements):
            raise self.error(f"This cell is named `{given}`, but defines no such name.")
        return given

    def _trials(self, used_later: Set[str]) -> list[ast.stmt]:
        """The statements below the answer that only try it out. No other cell needs them."""
        name, statements, is_value = self.name, self.statements, self.defines == "value"
        changing = [at for at, node in enumerate(statements) if name in changed_names(node)]
        after = statements[changing[-1] + 1 :] if changing else []
        if is_value and not (reads_hidden_files(after) or any(scored(n, name) for n in after)):
            return []
        # A helper may be defined below the function that calls it.
        helpers = [] if is_value else needed_for([name], statements)
        kept = [] if reads_hidden_files(after) else needed_for(used_later - {name}, after)
        return [node for node in after if node not in kept and node not in helpers]


def _kind(definition: ast.stmt | None) -> str:
    is_lambda = isinstance(getattr(definition, "value", None), ast.Lambda)
    if is_lambda or isinstance(definition, ast.FunctionDef):
        return "function"
    return "class" if isinstance(definition, ast.ClassDef) else "value"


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


def _without(source: str, statements: list[ast.stmt], trials: list[ast.stmt]) -> str:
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
