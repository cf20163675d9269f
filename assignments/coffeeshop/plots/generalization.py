"""Plots for assignment 05: errors on rows that a model has seen, and on rows that it has not."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import PercentFormatter

from coffeeshop.data import BEST_MSE
from coffeeshop.plots import BERRY, CARAMEL, ESPRESSO, STEAM, TEAL, panels

_DEPTH, _RMSE = "depth limit of the tree", "RMSE (dollars)"
_VERDICTS = {"underfit": CARAMEL, "good": TEAL, "overfit": BERRY, "both": ESPRESSO}


def errors(
    settings: Sequence[float], curves: Mapping[str, Sequence[float]], setting: str = _DEPTH
) -> None:
    """Errors against a setting of the model, beside the error that noise alone would cause."""
    axes = panels()
    for label, curve in curves.items():
        axes.plot(settings, curve, "o-", label=label)
    axes.axhline(BEST_MSE**0.5, color=STEAM, linestyle=":", label="noise alone")
    axes.set(xlabel=setting, ylabel=_RMSE, ylim=(0, None))
    axes.legend(loc="lower left")


def class_shares(shares: Mapping[str, Sequence[float]], overall: float) -> None:
    """How the share of one class varies over many test sets."""
    axes = panels()
    for offset, (label, values) in zip((-0.015, 0.015), shares.items(), strict=True):
        seen, counts = np.unique(values, return_counts=True)
        axes.bar(seen + offset, counts, 0.03, label=label)
    axes.axvline(overall, color=STEAM, linestyle=":", label="among all the customers")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="share of the test set who come back", ylabel="number of splits", xlim=(0, 1))
    axes.legend(loc="upper right")


def folds(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> None:
    """The rows that each round of cross-validation trains on, and tests on."""
    axes = panels(height=2.4)
    for number, pair in enumerate(pairs):
        for rows, color, role in zip(pair, (STEAM, BERRY), ("train", "test"), strict=True):
            label = None if number else role
            axes.scatter(list(rows), [number] * len(rows), 90, color, "s", label=label)
    axes.set(xlabel="row", ylabel="fold", yticks=range(len(pairs)), ylim=(len(pairs) - 0.5, -0.5))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def fold_scores(depths: Sequence[int], scores: Sequence[np.ndarray]) -> None:
    """Each fold's error at each depth, and their mean."""
    axes, table = panels(), np.asarray(scores)
    places = np.repeat(depths, table.shape[1])
    axes.scatter(places, table.ravel(), s=12, color=STEAM, label="one fold")
    axes.plot(depths, table.mean(axis=1), "o-", color=CARAMEL, label="mean of the folds")
    axes.set(xlabel=_DEPTH, ylabel=_RMSE)
    axes.legend()


def error_parts(depths: Sequence[int], parts: Sequence[tuple[float, float]]) -> None:
    """Noise, squared bias and variance, stacked to make the expected squared error."""
    axes, (bias, variance) = panels(), np.transpose(parts)
    axes.bar(depths, BEST_MSE, color=STEAM, label="noise")
    axes.bar(depths, bias, bottom=BEST_MSE, color=CARAMEL, label="squared bias")
    axes.bar(depths, variance, bottom=BEST_MSE + bias, color=BERRY, label="variance")
    axes.set(xlabel=_DEPTH, ylabel="expected squared error (dollars²)")
    axes.legend(reverse=True)


def verdicts(
    depths: Sequence[int], pairs: Sequence[tuple[float, float]], words: Sequence[str], goal: float
) -> None:
    """The gap from training to cross-validation error at each depth, coloured by its verdict."""
    axes, (train, cv) = panels(), np.transpose(pairs)
    for word, color in _VERDICTS.items():
        if (chosen := np.array(words) == word).any():
            places = np.array(depths)[chosen]
            axes.vlines(places, train[chosen], cv[chosen], color, linewidth=9, label=word)
    axes.plot(depths, cv, "_-", color=ESPRESSO, linewidth=0.8, label="cross-validation")
    axes.plot(depths, train, "_--", color=ESPRESSO, linewidth=0.8, label="training")
    axes.axhline(goal, color=STEAM, linestyle=":", label="goal")
    axes.set(xlabel=_DEPTH, ylabel=_RMSE, ylim=(0, None))
    axes.legend(loc="lower left", fontsize="small")
