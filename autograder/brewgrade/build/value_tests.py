"""The test of a value: a public outline that gives nothing away, and a hidden comparison."""

import ast
import re
from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np

from brewgrade.build.lesson_run import LessonRun
from brewgrade.build.otter_text import OtterText, literal
from brewgrade.build.tiny_numbers import require_tolerance_if_tiny
from brewgrade.checks.compare import kind_of
from brewgrade.checks.lesson_values import ValueOutline, contents, spelt
from brewgrade.checks.plain import OBJECT, plain
from brewgrade.checks.tables import PlainTable, is_pandas
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.stubs import assigned
from brewgrade.sandbox import wire

_MOST_LABELS = 40


def is_comparable(data: object) -> bool:
    """False if any part of it is an object of which a test sees only the name of its type."""
    if isinstance(data, dict):
        return OBJECT not in data and is_comparable(list(data.values()))
    return not isinstance(data, list | tuple) or all(map(is_comparable, data))


class ValueTest:
    def __init__(self, exercise: ExerciseCell, data: Any, names: Mapping[str, Any]) -> None:
        """`names` are the lesson's, as they stand after the exercise."""
        require_tolerance_if_tiny(exercise, data)
        try:
            wire.decode(wire.encode(data))
        except (ValueError, wire.BadReply):
            advice = "Ask for a part or a summary of it."
            raise exercise.error(f"`{exercise.name}` is too large to compare. {advice}") from None
        self.exercise, self.data, self._outline = exercise, data, _outline(exercise, data, names)

    def doubts(self, run: LessonRun) -> str:
        """What the author may not have meant."""
        doubts, cell, name = [], self.exercise, self.exercise.name
        if run.is_random:
            doubts.append("It draws random numbers with no seed, so a right answer may differ.")
        together = [assigned(node) for node in cell.solved if isinstance(node, ast.Assign)]
        if any(len(names) > 1 and name in names for names in together):
            doubts.append(f"Only `{name}` is compared. Give other names cells of their own.")
        sorts = re.search(r"sort_values|sort_index|nlargest|nsmallest", cell.solution)
        if sorts and is_pandas(run.names[name]) and not cell.options.ordered:
            doubts.append("Its rows may come in any order, unless you add `# ordered: yes`.")
        return " ".join(doubts)

    def text(self, answers: Set[Any]) -> str:
        """`answers` holds the lesson's numeric answers, which no shape may give away."""
        cell, data, outline = self.exercise, self.data, self._outline
        text = OtterText(cell, "It has the right form. Its value is checked when it is graded.")
        several, choices = isinstance(data, list | tuple | set), cell.options.choices
        picks = sorted(data, key=str) if several else [data]
        if choices or (isinstance(data, str | set) and _are_letters(picks)):
            if choices and (stray := [p for p in picks if spelt(p) not in map(spelt, choices)]):
                raise cell.error(f"The answer {stray[0]!r} is not among the choices.")
            offer = f"{literal(sorted(choices))}, {several}"
            text.public("it is one of the choices", f"lesson_values.chosen(call, $, {offer})")
            check = f"lesson_values.has_choice(call, $, {literal(picks)}, {offer})"
            text.hidden("the right choice", check)
            return str(text)
        if outline.shape:
            shape = tuple(None if length in answers else length for length in outline.shape)
            outline = replace(outline, shape=shape)
        told = ", ".join(f"{key}={literal(value)}" for key, value in vars(outline).items() if value)
        text.define("outline", f"lesson_values.ValueOutline({told})")
        text.public("its type, shape and labels", "outline.check(call, $)")
        text.define("expected", literal(data))
        text.hidden("its value", f"lesson_values.has_value(call, $, expected, {text.rules!r})")
        return str(text)


def _outline(exercise: ExerciseCell, data: Any, names: Mapping[str, Any]) -> ValueOutline:
    outline = ValueOutline(kind_of(data))
    if isinstance(data, np.ndarray):
        return replace(outline, shape=data.shape)
    if isinstance(data, dict):
        return replace(outline, labels=_harmless(list(data), exercise, names))
    if isinstance(data, PlainTable):
        columns = data.columns and sorted(data.columns, key=str)
        holds = columns and [contents(data, (data.columns or []).index(name)) for name in columns]
        labels = None if data.numbered else _harmless(data.labels, exercise, names)
        numbered = data.numbered and data.columns is None
        return ValueOutline(outline.kind, (len(data),), columns, holds, labels, numbered)
    if isinstance(data, list | tuple) and not _are_letters(data):
        return replace(outline, shape=(len(data),))
    return outline


def _harmless(
    labels: list[Any], exercise: ExerciseCell, names: Mapping[str, Any]
) -> list[Any] | None:
    """The labels, unless finding them is part of the question, as with the three best sellers."""
    if len(labels) > _MOST_LABELS or not is_comparable(labels):
        return None
    dictionaries = (n for s in exercise.solved for n in ast.walk(s) if isinstance(n, ast.Dict))
    whole_sets = [[getattr(key, "value", None) for key in node.keys] for node in dictionaries]
    for name, table in names.items():
        if name != exercise.name and is_pandas(table) and table.ndim == 2:
            columns = (column.dropna() for _, column in table.items())
            whole_sets.append(plain(table.columns))
            fitting = (column for column in columns if column.map(str).nunique() == len(labels))
            whole_sets += [plain(column.unique()) for column in fitting]
    spelling = sorted(map(repr, labels))
    is_whole = any(sorted(map(repr, each)) == spelling for each in whole_sets)
    return sorted(labels, key=repr) if is_whole else None


def _are_letters(data: Any) -> bool:
    return bool(data) and all(isinstance(x, str) and len(x) == 1 and x.isalpha() for x in data)
