"""Finds the places where a lesson tries out one of its answers."""

import ast
import doctest
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from brewgrade.checks.names import bound_names, used_names
from brewgrade.formats.native.excerpts import as_source, needed_for, reads_hidden_files
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.lesson import LessonCell, solved_statements

_IMPORT = ast.Import | ast.ImportFrom


@dataclass(frozen=True)
class LessonExample:
    cell: LessonCell
    statements: list[ast.stmt]  # What is run on the answer.
    needs: list[ast.stmt]  # What those need from the rest of the lesson.
    earlier: list[ast.stmt]  # All that comes before, which puts `needs` in order.
    is_visible: bool  # Students can read it in their notebook.
    is_secret: bool  # Feedback must not show it.

    @property
    def script(self) -> str:
        return as_source(self.statements)

    @property
    def is_drawn(self) -> bool:
        """Whether it uses an `rng` that it does not make. The test then supplies one."""
        uses_rng = any("rng" in used_names(node) for node in self.statements)
        return uses_rng and not any("rng" in bound_names(node) for node in self.statements)

    @property
    def standalone(self) -> str:
        """The script with its imports, if it needs nothing else and may be shown."""
        if self.is_secret or self.is_drawn or not all(isinstance(n, _IMPORT) for n in self.needs):
            return ""
        return as_source([*self.needs, *self.statements])


def examples_of(lesson: Sequence[LessonCell], exercise: ExerciseCell) -> Iterator[LessonExample]:
    """Those in its docstring, below it in its cell, and in later cells that are not exercises."""
    position = lesson.index(exercise)
    answers = solved_statements(cell for cell in lesson if isinstance(cell, ExerciseCell))
    earlier = [node for cell in lesson[:position] for node in cell.statements] + exercise.solved
    finder = _Finder(exercise, {n for n in answers if not isinstance(n, _IMPORT)}, set(earlier))
    before = solved_statements(lesson[: position + 1])
    yield from finder.examples(exercise, _doctests(exercise), before, visible=True)
    trials = exercise.trials or _call_with_nothing(exercise)
    yield from finder.examples(exercise, trials, earlier, visible=False)
    earlier += exercise.trials
    for cell in lesson[position + 1 :]:
        if any(exercise.name in bound_names(node) for node in cell.statements):
            break
        if not isinstance(cell, ExerciseCell):
            yield from finder.examples(cell, cell.statements, earlier, cell.role != "hidden")
        earlier += cell.statements


def _call_with_nothing(exercise: ExerciseCell) -> list[ast.stmt]:
    """A function that takes no arguments needs no example."""
    functions = (node for node in exercise.solved if isinstance(node, ast.FunctionDef))
    is_bare = any(f.name == exercise.name and not ast.unparse(f.args) for f in functions)
    return ast.parse(f"{exercise.name}()").body if is_bare else []


def _doctests(exercise: ExerciseCell) -> list[ast.stmt]:
    for node in exercise.solved:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == exercise.name:
            with suppress(ValueError, SyntaxError):
                lines = doctest.DocTestParser().get_examples(ast.get_docstring(node) or "")
                return ast.parse("".join(line.source for line in lines)).body
    return []


@dataclass(frozen=True)
class _Finder:
    exercise: ExerciseCell
    answers: set[ast.stmt]  # The statements of all the lesson's answers.
    above: set[ast.stmt]  # The statements up to the end of the answer.

    def examples(
        self, cell: LessonCell, statements: list[ast.stmt], earlier: list[ast.stmt], visible: bool
    ) -> Iterator[LessonExample]:
        name, answer = self.exercise.name, self.exercise.solved
        for group in self._groups(statements):
            before = [*earlier, *statements[: statements.index(group[0])]]
            others = [node for node in before if not (node in answer and name in bound_names(node))]
            needs = needed_for(set().union(*map(used_names, group)) - {name}, others)
            # An answer could keep what it is handed, and pass that off as a later answer.
            if any(node in self.answers and node not in self.above for node in needs):
                if visible:
                    continue
                problem = f"An example of `{name}` cannot use the answer to a later exercise."
                raise cell.error(problem)
            own = [node for node in needs if self._is_part(node, needs, statements)]
            is_secret = (
                cell.role == "hidden"
                or reads_hidden_files([*needs, *group])
                or any(node in self.answers for node in needs)
            )
            needs, before = ([n for n in each if n not in own] for each in (needs, before))
            yield LessonExample(cell, [*own, *group], needs, before, visible, is_secret)

    def _is_part(self, node: ast.stmt, needs: list[ast.stmt], in_cell: list[ast.stmt]) -> bool:
        """Whether a statement runs with the example, and so on the student's answer too."""
        if node in self.above:
            return False
        sources = [node, *needed_for(used_names(node), needs)]
        if any(self.exercise.name in used_names(n) for n in sources if n not in self.above):
            return True
        return node in in_cell and not reads_hidden_files(sources)

    def _groups(self, statements: list[ast.stmt]) -> list[list[ast.stmt]]:
        """Divide statements into examples: one call of a function, or all that one object does."""
        name = self.exercise.name
        groups: list[list[ast.stmt]] = []
        for node in statements:
            if name in used_names(node) and not isinstance(node, ast.FunctionDef | ast.ClassDef):
                groups.append([node])
            elif groups and self.exercise.defines == "class":
                groups[-1].append(node)
        merged = groups[:1]
        for group in groups[1:]:
            reads = set().union(*map(used_names, group)).difference(*map(bound_names, group))
            objects = (bound_names(node) for node in merged[-1] if name in used_names(node))
            if self.exercise.defines == "class" and any(reads & made for made in objects):
                merged[-1] += group
            else:
                merged.append(group)
        return merged
