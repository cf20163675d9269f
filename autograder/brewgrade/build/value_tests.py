"""The test of a value: a public outline that gives nothing away, and a hidden comparison."""

import ast
from collections.abc import Mapping, Set
from dataclasses import fields, replace
from typing import Any

import numpy as np

from brewgrade.build.otter_text import OtterText, literal
from brewgrade.checks.compare import kind_of
from brewgrade.checks.lesson_values import ValueOutline, contents, spelt
from brewgrade.checks.plain import OBJECT, plain
from brewgrade.checks.tables import PlainTable, is_pandas
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.sandbox import wire

_MOST_LABELS = 40


def is_comparable(data: object) -> bool:
    """False if any part of it is an object of which a test sees only the name of its type."""
    if isinstance(data, dict):
        return OBJECT not in data and is_comparable(list(data.values()))
    return not isinstance(data, list | tuple) or all(map(is_comparable, data))


def outline_of(exercise: ExerciseCell, data: Any, names: Mapping[str, Any]) -> ValueOutline:
    """`names` are the lesson's, as they stand after the exercise."""
    try:
        wire.decode(wire.encode(data))
    except (ValueError, wire.BadReply):
        problem = f"`{exercise.name}` is too large to compare. Ask for a part or a summary of it."
        raise exercise.cell.error(problem) from None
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
    dictionaries = (n for s in exercise.answer for n in ast.walk(s) if isinstance(n, ast.Dict))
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


def value_test(exercise: ExerciseCell, data: Any, outline: ValueOutline, answers: Set[Any]) -> str:
    """`answers` holds the lesson's numeric answers, which no shape may give away."""
    text = OtterText(exercise, "It has the right form. Its value is checked when it is graded.")
    several = isinstance(data, list | tuple | set)
    picks = sorted(data, key=str) if several else [data]
    if choices := exercise.options.choices:
        if stray := [pick for pick in picks if spelt(pick) not in map(spelt, choices)]:
            raise exercise.cell.error(f"The answer {stray[0]!r} is not among the choices.")
        offer = literal(sorted(choices)), str(several)
    elif isinstance(data, str | set) and _are_letters(picks):
        offer = "[]", str(several)
    else:
        if outline.shape:
            shape = tuple(None if length in answers else length for length in outline.shape)
            outline = replace(outline, shape=shape)
        told = ((field.name, getattr(outline, field.name)) for field in fields(outline))
        settings = ", ".join(f"{key}={literal(value)}" for key, value in told if value)
        text.define("outline", f"lesson_values.ValueOutline({settings})")
        text.case("its type, shape and labels", "outline.check", "call", "...", points=0)
        text.define("expected", literal(data))
        arguments = "call", "...", "expected", repr(text.rules)
        text.case("its value", "lesson_values.has_value", *arguments, hidden=True)
        return str(text)
    text.case("it is one of the choices", "lesson_values.chosen", "call", "...", *offer, points=0)
    arguments = "call", "...", literal(picks), ", ".join(offer)
    text.case("the right choice", "lesson_values.has_choice", *arguments, hidden=True)
    return str(text)
