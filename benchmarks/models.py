"""Time the reference's ensembles beside scikit-learn's, and one tree as the data grows.

Run it from the project's root with `.venv/bin/python -m benchmarks.models`.
"""

import sys
import time
from collections.abc import Callable
from math import log
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn import ensemble, tree
from threadpoolctl import threadpool_limits

import reference

sys.path.insert(0, str(Path(__file__).parents[1] / "assignments"))
from coffeeshop.data import busy_season

# Makes a model from either library, since they share their names.
Setting = Callable[[Any], Any]

SKLEARN = SimpleNamespace(**vars(tree) | vars(ensemble))

ENSEMBLES: dict[str, tuple[str, Setting]] = {
    "Bagging: 300 depth-4 trees, out-of-bag score": (
        "comes_back",
        lambda lib: lib.BaggingClassifier(
            lib.DecisionTreeClassifier(max_depth=4), n_estimators=300, oob_score=True
        ),
    ),
    "Regression forest: 400 trees, leaves of 12%": (
        "tip",
        lambda lib: lib.RandomForestRegressor(n_estimators=400, min_samples_leaf=0.12),
    ),
    "Classification forest: 100 full trees": (
        "comes_back",
        lambda lib: lib.RandomForestClassifier(),
    ),
    "AdaBoost: 100 stumps": ("comes_back", lambda lib: lib.AdaBoostClassifier(n_estimators=100)),
    "Gradient boosting: 300 stumps": (
        "tip",
        lambda lib: lib.GradientBoostingRegressor(n_estimators=300, max_depth=1),
    ),
    "The same, `subsample=0.8, max_features=0.2`": (
        "tip",
        lambda lib: lib.GradientBoostingRegressor(
            n_estimators=300, max_depth=1, subsample=0.8, max_features=0.2
        ),
    ),
}


def fit_seconds(setting: Setting, X: np.ndarray, y: np.ndarray, repeats: int) -> list[float]:
    """The least CPU time of the reference and of scikit-learn, which take turns."""

    def fit_once(library: Any) -> float:
        model = setting(library).set_params(random_state=0)
        start = time.process_time()
        model.fit(X, y)
        return time.process_time() - start

    turns = [[fit_once(reference), fit_once(SKLEARN)] for _ in range(repeats)]
    return np.min(turns, axis=0).tolist()


def cells(ours: float, theirs: float) -> str:
    return f"{ours * 1000:,.0f} ms | {theirs * 1000:,.0f} ms | {ours / theirs:.2f}"


def print_ensembles(n_rows: int = 500, repeats: int = 5) -> None:
    season = busy_season(n_rows)
    print(f"| Fit on {n_rows} rows | Reference | scikit-learn | Ratio |\n|---|--:|--:|--:|")
    for label, (target, setting) in ENSEMBLES.items():
        seconds = fit_seconds(setting, season.X, getattr(season, target), repeats)
        print(f"| {label} | {cells(*seconds)} |")


def print_tree_growth(sizes: tuple[int, ...] = (1000, 10_000, 100_000), repeats: int = 3) -> None:
    """The last column is the reference's time over n log n, taking the smallest size as 1."""
    print("| One full tree | Rows | Reference | scikit-learn | Ratio | Time ÷ n log n |")
    print("|---|--:|--:|--:|--:|--:|")
    trees: dict[str, tuple[str, Setting]] = {
        "Classifier": ("comes_back", lambda lib: lib.DecisionTreeClassifier()),
        "Regressor": ("tip", lambda lib: lib.DecisionTreeRegressor()),
    }
    for label, (target, setting) in trees.items():
        costs = []
        for n in sizes:
            season = busy_season(n)
            ours, theirs = fit_seconds(setting, season.X, getattr(season, target), repeats)
            costs.append(ours / (n * log(n)))
            print(f"| {label} | {n:,} | {cells(ours, theirs)} | {costs[-1] / costs[0]:.2f} |")


def main() -> None:
    with threadpool_limits(1):
        print_ensembles()
        print()
        print_tree_growth()


if __name__ == "__main__":
    main()
