"""Plots of how a forest's trees differ, and of which features matter to it."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coffeeshop.plots import BERRY, CARAMEL, STEAM, TEAL, panels
from coffeeshop.plots.bagging import Curves, draw_curves


def plot_counts(widths: Sequence[int], curves: Curves) -> None:
    xlabel, ylabel = "features in the table", "features drawn at a node"
    draw_curves(panels(), widths, curves, xlabel=xlabel, ylabel=ylabel, yscale="log")
    plt.show()


def plot_bars(values: Mapping[str, Any], names: Sequence[str], xlabel: str) -> None:
    """A panel for each entry of `values`, with a bar for each feature. The receipt stands out."""
    colours = [BERRY if name == "receipt" else TEAL for name in names]
    row = np.atleast_1d(panels(len(values), sharex=True, sharey=True))
    for axes, (title, lengths) in zip(row, values.items(), strict=True):
        axes.barh(names, lengths, color=colours)
        axes.axvline(0, color=STEAM, linewidth=0.8)
        axes.set(title=title, xlabel=xlabel)
    row[0].invert_yaxis()
    plt.show()


def plot_trade_off(errors: Mapping[int, np.ndarray]) -> None:
    """`errors` maps each max_features to a table of misses, with a row for each tree."""
    counts, tables = list(errors), list(errors.values())
    alike = [np.corrcoef(table)[np.triu_indices(len(table), 1)].mean() for table in tables]
    left, right = panels(2)
    left.plot(counts, alike, marker="o")
    left.set(ylabel="correlation of two trees' errors")
    alone = [np.square(table).mean() for table in tables]
    together = [np.square(table.mean(axis=0)).mean() for table in tables]
    right.plot(counts, alone, marker="o", color=CARAMEL, label="one tree, on average")
    right.plot(counts, together, marker="o", color=TEAL, label="the forest")
    right.set(ylabel="test MSE (dollars²)", ylim=(0, None))
    right.legend(frameon=False)
    for axes in (left, right):
        axes.set(xlabel="features drawn at a node", xticks=counts)
    plt.show()


def plot_predictions(tips: np.ndarray, predictions: Mapping[str, Any]) -> None:
    row = np.atleast_1d(panels(len(predictions), sharex=True, sharey=True))
    for axes, (title, predicted) in zip(row, predictions.items(), strict=True):
        axes.scatter(tips, predicted, s=5, alpha=0.3)
        axes.axline((tips.mean(), tips.mean()), slope=1, color=STEAM, linestyle="--")
        axes.set(title=title, xlabel="true tip (dollars)")
    row[0].set(ylabel="predicted tip (dollars)")
    plt.show()
