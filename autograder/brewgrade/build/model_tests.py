"""The test of a fitted model: where its hidden rows come from, and what score it must reach."""

import ast
import csv
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from brewgrade.build.example_tests import excerpt_code, excerpt_for
from brewgrade.build.lesson_run import blaming
from brewgrade.build.notebook_pair import Marking
from brewgrade.build.otter_text import OtterText, block, literal
from brewgrade.checks import Caller
from brewgrade.checks.lesson_examples import Excerpt
from brewgrade.checks.models import METRICS, HiddenData
from brewgrade.checks.plain import plain
from brewgrade.formats.native.examples import LessonExample, examples_of
from brewgrade.formats.native.excerpts import as_source, reads_hidden_files
from brewgrade.formats.native.exercise_cells import ExerciseCell, scored
from brewgrade.formats.native.lesson import LessonCell

# Unless the author sets a score, a model may fall short by this share of the solution's lead over
# guessing. That leaves room for another seed, or another sensible model.
_ALLOWANCE = 0.2


def mark_model(
    folder: Path, lesson: Sequence[LessonCell], exercise: ExerciseCell, model: object
) -> Marking:
    """It is scored on the lesson's own `score` call with hidden rows, or a file, or any call."""
    name = exercise.name
    calls = [each for each in examples_of(lesson, exercise) if scored(each.statements[-1], name)]
    secret = list(filter(_is_unseen, calls))
    if (exercise.options.target or not secret) and (script := _from_file(folder, exercise, model)):
        return _scored(exercise, model, Excerpt(folder.name, name, "import pandas as pd"), script)
    if not calls:
        how = "put rows to test it on in hidden/, as a CSV file, and add `# target: COLUMN`"
        return Marking("code", note=f"To have it scored, {how}.")
    *steps, call = (example := (secret or calls)[-1]).statements
    rows, labels = map(ast.unparse, scored(call, name))
    script = f"{as_source(steps)}\nrows, labels = {rows}, {labels}".lstrip()
    marking = _scored(exercise, model, excerpt_for(folder.name, name, [], [example]), script)
    seen = "" if secret else " Students have these rows: score it on a file in hidden/."
    return replace(marking, note=marking.note + seen)


def _is_unseen(example: LessonExample) -> bool:
    return example.cell.role == "hidden" or reads_hidden_files(example.needs + example.statements)


def _from_file(folder: Path, exercise: ExerciseCell, model: object) -> str:
    """From a CSV file in hidden/ that has the target, or else the model's columns and one more."""
    features, target = set(getattr(model, "feature_names_in_", ())), exercise.options.target
    for path in sorted(folder.glob("hidden/*.csv")):
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            columns = set(next(csv.reader(file), ()))
        labels = columns & {target} if target else columns - features
        if (target or features) and features <= columns and len(labels) == 1:
            table = f"rows = pd.read_csv({f'hidden/{path.name}'!r})"
            return f"{table}\nlabels = rows.pop({min(labels)!r})"
    if target:
        raise exercise.error(f"No CSV file in hidden/ has `{target}` and the model's columns.")
    return ""


def _scored(exercise: ExerciseCell, model: object, excerpt: Excerpt, script: str) -> Marking:
    """`script` sets `rows` and `labels`."""
    options = exercise.options
    text = OtterText(exercise, "How well it predicts is measured on hidden rows when it is graded.")
    key = options.metric.lower() or ("accuracy" if hasattr(model, "classes_") else "r2")
    metric = METRICS[key]
    with blaming(exercise):
        data = HiddenData(Caller(exercise.name), excerpt, script, key)
        score, guessing = data.score(model), round(data.score_of_guessing(), 12) + 0.0
    scores = f"The model answer's {metric.title} is {score:.3g}, and guessing gets {guessing:.3g}."
    if not options.needs and metric.sign * (score - guessing) <= 0:
        raise exercise.error(f"{scores} So no score would tell a good model from a bad one.")
    needs = options.needs or (_rounded(score - _ALLOWANCE * (score - guessing), score),)
    if any(metric.sign * (score - needed) < 0 for needed in needs):
        raise exercise.error(f"{scores} It does not reach what `needs` asks.")
    text.public("it can predict", f"models.predicts(call, $, {_made_up_row(data.rows)})")
    source = excerpt_code(excerpt)
    text.define("data", f"models.HiddenData(call, {source}, {block(script)}, {key!r})")
    for needed in dict.fromkeys(needs):
        better = "more" if metric.sign > 0 else "less"
        title = f"{metric.title} of {needed:g} or {better} on hidden rows"
        text.hidden(title, f"data.reaches($, {needed!r})")
    hardest = max(needs) if metric.sign > 0 else min(needs)
    return Marking("model", str(text), f"{scores} Full marks need {hardest:g}.")


def _rounded(needed: float, score: float) -> float:
    """To as few digits as leave it nearly where it was."""
    return round(needed, 1 - math.floor(math.log10(abs(score - needed) * 2)))


def _made_up_row(rows: Any) -> str:
    """A row of typical values for the public case, or None where one would show a real row."""
    if isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "biuf":
        return literal(np.array([[_typical(column) for column in rows.T]]))
    if not hasattr(rows, "columns"):
        return "None"
    row = {}
    for name, column in rows.items():
        values = column.dropna()
        counts = values.value_counts()
        if len(values) and counts.iloc[0] > 1 and isinstance(plain(counts.index[0]), str | int):
            row[name] = [plain(counts.index[0])]
        elif len(values) and column.dtype.kind in "iuf":
            row[name] = [_typical(values.to_numpy())]
        else:
            return "None"
    return f"pd.DataFrame({literal(plain(row))})"


def _typical(column: np.ndarray) -> Any:
    if column.dtype.kind == "f":
        return float(f"{np.nanmean(column):.2g}")
    return np.sort(column)[len(column) // 2].item()
