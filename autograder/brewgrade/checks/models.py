"""A fitted model, scored on hidden rows. Only the rows go to the model, and never their labels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from brewgrade.checks import failures
from brewgrade.checks.caller import Caller
from brewgrade.checks.compare import kind_of
from brewgrade.checks.lesson_examples import Excerpt
from brewgrade.checks.lesson_values import value_of
from brewgrade.checks.tables import is_pandas
from brewgrade.checks.values import Value


def _accuracy(labels: np.ndarray, guesses: np.ndarray) -> float:
    return float(np.mean(labels == guesses))


def _f1(labels: np.ndarray, guesses: np.ndarray) -> float:
    """Of the greater of two classes, or the mean over more."""
    classes = sorted(set(labels))
    scores = [
        2 * np.sum((labels == c) & (guesses == c)) / (np.sum(labels == c) + np.sum(guesses == c))
        for c in (classes[-1:] if len(classes) == 2 else classes)
    ]
    return float(np.mean(scores))


def _auc(labels: np.ndarray, scores: np.ndarray) -> float:
    positive = labels == max(labels)
    negatives = np.sort(scores[~positive])
    below = [np.searchsorted(negatives, scores[positive], side) for side in ("left", "right")]
    return float(np.mean(below) / len(negatives))


def _rmse(labels: np.ndarray, guesses: np.ndarray) -> float:
    return float(np.sqrt(np.mean((labels - guesses) ** 2)))


def _r2(labels: np.ndarray, guesses: np.ndarray) -> float:
    return float(1 - _rmse(labels, guesses) ** 2 / np.var(labels))


def _mae(labels: np.ndarray, guesses: np.ndarray) -> float:
    return float(np.mean(abs(labels - guesses)))


@dataclass(frozen=True)
class Metric:
    title: str
    compute: Callable[[np.ndarray, np.ndarray], float]
    takes: str  # "classes", "numbers" or "scores".
    sign: int = 1  # It is -1 where less is better.


METRICS = {
    "accuracy": Metric("accuracy", _accuracy, "classes"),
    "f1": Metric("F1", _f1, "classes"),
    "auc": Metric("ROC AUC", _auc, "scores"),
    "r2": Metric("R2", _r2, "numbers"),
    "rmse": Metric("RMSE", _rmse, "numbers", -1),
    "mae": Metric("MAE", _mae, "numbers", -1),
}


def _predict(model: Any, rows: Any, wants_scores: bool) -> Any:
    """Runs beside the model."""
    known = getattr(model, "feature_names_in_", None)
    if is_pandas(rows) and known is not None and set(known) <= set(getattr(rows, "columns", ())):
        rows = rows[list(known)]  # The student may have chosen fewer columns, or another order.
    if wants_scores and hasattr(model, "predict_proba"):
        guesses = np.asarray(model.predict_proba(rows))[:, -1]
    elif wants_scores and hasattr(model, "decision_function"):
        guesses = np.asarray(model.decision_function(rows))
    else:
        guesses = np.asarray(model.predict(rows))
    return guesses[:, 0] if guesses.shape[1:] == (1,) else guesses


def is_model(value: object) -> bool:
    return hasattr(value, "predict") and not isinstance(value, type)


def _can_predict(model: Any) -> Any:
    return [True] if is_model(model) else model


def predicts(call: Caller, model: Any, row: Any = None) -> None:
    """The public case: it is a model, and can predict for a made-up row."""
    found = value_of(call, model, _can_predict)
    if (kind := kind_of(found.data)) != "a list":
        problem = f"should be a fitted model, with a `predict` method, but is {kind}."
        found.fail(problem, summary=failures.WRONG_TYPE)
    if row is not None:
        _predictions(call, model, row, 1, False)


def _predictions(call: Caller, model: Any, rows: Any, count: int, wants_scores: bool) -> Value:
    shown = f"{call.name}.predict(new_rows)"
    if hasattr(rows, "columns"):
        shown = f"# new_rows has the columns {', '.join(map(str, rows.columns))}\n{shown}"
    guesses = call.inspect(_predict, model, rows, wants_scores, shown=shown)
    if not isinstance(guesses.data, list | np.ndarray) or len(guesses.data) != count:
        guesses.fail("should have one prediction for each row.", summary=failures.WRONG_SHAPE)
    return guesses


@dataclass
class HiddenData:
    """`script` sets `rows` and `labels`."""

    call: Caller
    excerpt: Excerpt
    script: str
    metric: str

    @cached_property
    def _data(self) -> tuple[Any, np.ndarray]:
        names = self.excerpt.run(self.script)
        rows, labels = names["rows"], names["labels"]
        if hasattr(rows, "columns") and getattr(labels, "name", None) in rows.columns:
            rows = rows.drop(columns=labels.name)
        kind = float if METRICS[self.metric].takes == "numbers" else object
        labels = np.asarray(labels, dtype=kind).ravel()
        # A file may be sorted by its labels, so neither order nor row numbers go with the rows.
        order = self.call.rng("rows").permutation(len(labels))
        if is_pandas(rows):
            return rows.iloc[order].reset_index(drop=True), labels[order]
        return [rows[at] for at in order] if isinstance(rows, list) else rows[order], labels[order]

    @property
    def rows(self) -> Any:
        return self._data[0]

    def score(self, model: Any) -> float:
        (rows, labels), metric = self._data, METRICS[self.metric]
        guesses = _predictions(self.call, model, rows, len(labels), metric.takes == "scores")
        if metric.takes != "classes":
            return metric.compute(labels, guesses.array(len(labels)))
        classes = np.empty(len(labels), dtype=object)
        guessed = guesses.data.tolist() if isinstance(guesses.data, np.ndarray) else guesses.data
        classes[:] = [each if isinstance(each, str | int | float) else None for each in guessed]
        return metric.compute(labels, classes)

    def score_of_guessing(self) -> float:
        """The best score that one guess for all rows can get."""
        labels, metric = self._data[1], METRICS[self.metric]
        guesses = {"classes": set(labels), "scores": {0.0}}.get(metric.takes)
        scores = [
            metric.compute(labels, np.full(len(labels), guess, labels.dtype))
            for guess in guesses or (np.mean(labels), np.median(labels))
        ]
        return metric.sign * max(metric.sign * score for score in scores)

    def reaches(self, model: Any, needed: float) -> None:
        score, metric = self.score(model), METRICS[self.metric]
        if not metric.sign * (score - needed) >= -1e-12:
            detail = f"Its {metric.title} is {score:.4g}, where {needed:g} is needed."
            found = Value(score, lambda: "", self.call.name)
            summary = "does not predict the hidden rows well enough"
            found.fail(f"{summary}.", detail, seen=score, summary=summary)
