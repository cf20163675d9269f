"""Plots of assignment 04: a tree, what it predicts, and which features it uses."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap

from coffeeshop.plots import BERRY, ESPRESSO, STEAM, TEAL, panels
from coffeeshop.plots.splits import AXIS_LABELS, scatter_customers

_PALE_BERRY, _PALE_TEAL = "#f4dbe4", "#d3ebee"
_VERDICTS = {0: ("stays away", _PALE_BERRY), 1: ("comes back", _PALE_TEAL)}

Predictor = Callable[[np.ndarray], Any]


def votes(groups: Mapping[str, np.ndarray], winners: Sequence[int]) -> None:
    """How many of each group come back, and what its leaf would predict."""
    axes = panels(len(groups), 2.6, sharey=True)
    for ax, (label, y), winner in zip(axes, groups.items(), winners, strict=True):
        ax.bar(["0: stayed away", "1: came back"], np.bincount(y, minlength=2), color=[BERRY, TEAL])
        ax.set(title=f"{label}\nyour leaf predicts {winner}")
    axes[0].set(ylabel="customers")


def draw(tree: Mapping[str, Any], names: Sequence[str]) -> None:
    """A small tree that predicts who comes back, with its root at the top."""
    ax, columns = panels(), count()

    def place(node: Mapping[str, Any], depth: int) -> float:
        if "value" in node:
            x = float(next(columns))
            text, colour = _VERDICTS.get(node["value"], (str(node["value"]), "white"))
        else:
            below = [place(node[side], depth + 1) for side in ("left", "right")]
            x = sum(below) / 2
            text, colour = f"{names[node['feature']]} ≤ {node['threshold']:.1f}?", "white"
            for child, answer in zip(below, ("yes", "no"), strict=True):
                ax.plot([x, child], [-depth, -depth - 1], color=STEAM)
                label(answer, (x + child) / 2, depth + 0.5, "white", "white")
        label(f"{text}\nn = {node['n_samples']}", x, depth, colour, ESPRESSO)
        return x

    def label(text: str, x: float, depth: float, fill: str, edge: str) -> None:
        box = {"boxstyle": "round", "facecolor": fill, "edgecolor": edge}
        ax.text(x, -depth, text, ha="center", va="center", fontsize=9, bbox=box)

    place(tree, 0)
    ax.figure.set_size_inches(10, 4)
    ax.margins(0.06, 0.1)
    ax.autoscale_view()  # The layout measures the labels, so their places must be settled first.
    ax.set_axis_off()


def regions(X: np.ndarray, comes_back: np.ndarray, predictors: Mapping[str, Predictor]) -> None:
    """What each predictor says of every (wait, hour), behind the customers in X's two columns."""
    wait, hour = np.meshgrid(np.linspace(0, 12, 120), np.linspace(7, 19, 120))
    grid = np.column_stack([wait.ravel(), hour.ravel()])
    maps = [np.reshape(np.asarray(predict(grid)), wait.shape) for predict in predictors.values()]
    axes = panels(len(predictors), 3.8, sharey=True)
    for ax, title, labels in zip(axes, predictors, maps, strict=True):
        ax.pcolormesh(
            wait, hour, labels, cmap=ListedColormap([_PALE_BERRY, _PALE_TEAL]), vmin=0, vmax=1
        )
        scatter_customers(ax, X[:, 0], X[:, 1], comes_back)
        ax.set(xlabel=AXIS_LABELS["wait"], title=title)
    axes[0].set(ylabel=AXIS_LABELS["hour"])
    handles = axes[0].get_legend_handles_labels()
    axes[0].figure.legend(*handles, loc="outside lower center", ncols=2, frameon=False)


def beside_a_line(hour: np.ndarray, tip: np.ndarray, predict: Predictor) -> None:
    """A predictor of the tip from the hour, and the least-squares line. `hour` is one column."""
    grid = np.linspace(3, 23, 800)
    predicted = np.asarray(predict(grid[:, None]))
    ax = panels()
    ax.scatter(hour, tip, s=10, color=STEAM)
    ax.plot(grid, predicted, linewidth=2.5, label="your tree")
    ax.plot(grid, np.polynomial.Polynomial.fit(hour[:, 0], tip, 1)(grid), label="the best line")
    ax.set(xlabel=AXIS_LABELS["hour"], ylabel="tip ($)", xticks=range(3, 24, 2))
    ax.figure.legend(loc="outside lower center", ncols=2, frameon=False)


def accuracy_by_depth(known: Sequence[float], new: Sequence[float]) -> None:
    """Accuracies at depths 0, 1, 2 and so on."""
    ax = panels()
    ax.plot(known, marker="o", label="the 300 customers it was grown on")
    ax.plot(new, marker="o", label="2,000 new customers")
    ax.set(xlabel="max_depth", ylabel="accuracy")
    ax.legend(frameon=False)


def importances(shares: Mapping[str, Any], names: Sequence[str]) -> None:
    """A bar for each feature, for each of two or more trees."""
    axes = panels(len(shares), 2.8, sharex=True, sharey=True)
    for ax, (title, values) in zip(axes, shares.items(), strict=True):
        ax.bar_label(ax.barh(names, np.asarray(values)), fmt="%.2f", padding=3)
        ax.set(xlabel="importance (share of all gain)", title=title)
        ax.margins(x=0.15)
    axes[0].invert_yaxis()
