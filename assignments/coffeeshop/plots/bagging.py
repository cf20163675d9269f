"""Plots of votes, bootstrap samples, and ensembles as they grow."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coffeeshop.data import BEST_MSE
from coffeeshop.plots import BERRY, CARAMEL, STEAM, TEAL, panels

Curves = Mapping[str, Sequence[float]]


def draw_curves(axes: Any, x: Sequence[float], curves: Curves, **labels: str) -> None:
    """A line for each named curve, over counts that grow by multiplying."""
    for name, values in curves.items():
        axes.plot(x, values, marker="o", label=name)
    axes.set(xscale="log", **labels)
    axes.set_xticks(x, [f"{tick:g}" for tick in x])
    axes.set_xticks([], minor=True)
    if len(curves) > 1:
        axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def plot_accuracy(x: Sequence[float], curves: Curves, xlabel: str) -> None:
    draw_curves(panels(), x, curves, xlabel=xlabel, ylabel="accuracy (share of customers)")
    plt.show()


def plot_slopes(Cs: Sequence[float], slopes: Any, names: Sequence[str]) -> None:
    """How each slope of a logistic regression depends on C. `slopes` has a row for each C."""
    axes = panels()
    axes.set_prop_cycle(color=plt.get_cmap("Dark2")(range(8)))
    curves = dict(zip(names, np.transpose(slopes), strict=True))
    ylabel = "slope (log-odds per standard deviation)"
    draw_curves(axes, Cs, curves, xlabel="C (larger means a weaker penalty)", ylabel=ylabel)
    plt.show()


def plot_scores(accuracies: Mapping[str, float]) -> None:
    axes = panels(height=2.4)
    axes.bar_label(axes.barh(list(accuracies), list(accuracies.values())), fmt="%.3f", padding=3)
    axes.set(xlim=(0, 1), xlabel="accuracy (share of customers)")
    axes.invert_yaxis()
    plt.show()


def plot_bags(samples: Sequence[Any]) -> None:
    """Which customers are in the first few bootstrap samples, and what share is in each."""
    n = len(samples[0])
    counts = np.array([np.bincount(rows, minlength=n) for rows in samples])
    left, right = panels(2)
    colours = plt.get_cmap("YlOrBr", 5)
    image = left.imshow(counts[:12, :30], cmap=colours, vmin=-0.5, vmax=4.5, aspect="auto")
    bar = left.figure.colorbar(image, label="times drawn")
    bar.set_ticks(range(5), labels=["0", "1", "2", "3", "4+"])
    left.set(xlabel="customer (the first 30)", ylabel="sample (the first 12)")
    distinct = np.count_nonzero(counts, axis=1)
    edges = np.arange(distinct.min() - 0.5, distinct.max() + 2, 2)
    right.hist(100 * distinct / n, bins=100 * edges / n, color=TEAL)
    right.axvline(100 * (1 - np.exp(-1)), color=BERRY, label="1 − 1/e")
    right.set(xlabel="customers in the sample (%)", ylabel="number of samples")
    right.legend(frameon=False)
    plt.show()


def plot_variance(
    sizes: Sequence[int], variances: Sequence[float], errors: Sequence[float]
) -> None:
    left, right = panels(2)
    xlabel = "trees in the bag"
    draw_curves(left, sizes, {"": variances}, xlabel=xlabel, ylabel="variance (dollars²)")
    draw_curves(right, sizes, {"": errors}, xlabel=xlabel, ylabel="test MSE (dollars²)")
    right.lines[0].set_color(CARAMEL)
    right.axhline(BEST_MSE, color=STEAM, linestyle="--", label="the noise")
    right.legend(frameon=False)
    left.set_ylim(0)
    right.set_ylim(0)
    plt.show()
