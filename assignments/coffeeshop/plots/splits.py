"""Plots of assignment 03: impurity, gain, and where one split falls."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from coffeeshop.plots import BERRY, CARAMEL, ESPRESSO, STEAM, TEAL, panels

AXIS_LABELS = {
    "order": "order total ($)",
    "age": "age (years)",
    "rain": "rain (mm)",
    "hour": "hour of the day",
    "wait": "wait (minutes)",
    "loyalty": "loyalty card (1 = yes)",
    "receipt": "receipt number",
}


def scatter_customers(ax: Any, x: np.ndarray, y: np.ndarray, comes_back: np.ndarray) -> None:
    for label, text, colour, marker in (
        (1, "came back", TEAL, "o"),
        (0, "stayed away", BERRY, "x"),
    ):
        rows = comes_back == label
        ax.scatter(x[rows], y[rows], s=14, color=colour, marker=marker, label=text)


def impurity_curves(curves: Mapping[str, Sequence[float]]) -> None:
    """Each curve holds the impurities of nodes in which 0% to 100% come back, in even steps."""
    ax = panels()
    for label, values in curves.items():
        ax.plot(np.linspace(0, 1, len(values)), values, label=label)
    ax.set(xlabel="share of the node that comes back", ylabel="impurity")
    ax.legend(frameon=False)


def tip_spreads(groups: Mapping[str, np.ndarray], impurities: Sequence[float]) -> None:
    """A histogram of each group's tips, with its impurity above it."""
    axes = panels(len(groups), 2.8, sharex=True, sharey=True)
    for ax, (label, tips), impurity in zip(axes, groups.items(), impurities, strict=True):
        ax.hist(tips, bins=np.arange(0, 12.5, 0.5))
        ax.set(xlabel="tip ($)", title=f"{label}\n{len(tips)} tips, impurity {impurity:.2f}")
    axes[0].set(ylabel="customers")


def gain_curves(curves: Mapping[str, tuple[np.ndarray, Sequence[float]]]) -> None:
    """For each feature's name, its thresholds and the gain at each."""
    axes = panels(len(curves), 3.0, sharey=True)
    for ax, (name, (thresholds, gains)) in zip(axes, curves.items(), strict=True):
        ax.plot(thresholds, gains)
        ax.set(xlabel=f"threshold on {AXIS_LABELS[name]}", title=f"highest gain {max(gains):.3f}")
    axes[0].set(ylabel="Gini gain")


def class_split(
    X: np.ndarray, comes_back: np.ndarray, names: Sequence[str], split: Sequence[Any]
) -> None:
    """The customers along the feature of a split, against the hour of their visit."""
    feature, threshold, gain = split
    name, ax = names[int(feature)], panels()
    scatter_customers(ax, X[:, int(feature)], X[:, names.index("hour")], comes_back)
    ax.axvline(threshold, color=ESPRESSO, label="your split")
    title = f"{name} ≤ {threshold:.2f} gains {gain:.3f}"
    ax.set(xlabel=AXIS_LABELS[name], ylabel=AXIS_LABELS["hour"], title=title)
    ax.figure.legend(loc="outside lower center", ncols=3, frameon=False)


def tip_split(X: np.ndarray, tip: np.ndarray, names: Sequence[str], split: Sequence[Any]) -> None:
    """The tips along the feature of a split, with the mean of each side."""
    feature, threshold, gain = split
    name, x, ax = names[int(feature)], X[:, int(feature)], panels()
    ax.scatter(x, tip, s=10, color=STEAM)
    means = [tip[x <= threshold].mean(), tip[x > threshold].mean()]
    edges = [x.min(), threshold, x.max()]
    ax.stairs(means, edges, baseline=None, color=CARAMEL, linewidth=2.5, label="mean of each side")
    title = f"{name} ≤ {threshold:.2f} gains {gain:.2f}"
    ax.set(xlabel=AXIS_LABELS[name], ylabel="tip ($)", title=title)
    ax.legend(frameon=False)


def timings(seconds: Mapping[str, Mapping[int, float]]) -> None:
    """For each search, its seconds at each number of rows."""
    ax = panels()
    for label, times in seconds.items():
        ax.loglog(list(times), list(times.values()), marker="o", label=label)
    ax.set(xlabel="customers", ylabel="time to search one feature (seconds)")
    ax.legend(frameon=False)
