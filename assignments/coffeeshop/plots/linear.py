"""Plots for assignment 01: the fifty customers, and the lines fitted to them."""

from collections.abc import Mapping, Sequence

import numpy as np

from coffeeshop.plots import BERRY, CARAMEL, STEAM, TEAL, panels

_NAMES = ("order total", "age", "rain")
_FEATURES = ("order total ($)", "age (years)", "rain (mm)")


def tips(X: np.ndarray, tip: np.ndarray, b: Sequence[float] | None = None) -> None:
    """Tips against each feature. `b` adds a model's line, with the other features at their mean."""
    row = panels(3, height=3, sharey=True)
    row[0].set_ylabel("tip ($)")
    for j, axes in enumerate(row):
        axes.scatter(X[:, j], tip, s=16)
        axes.set_xlabel(_FEATURES[j])
        if b is not None:
            ends = np.tile(X.mean(axis=0), (2, 1))
            ends[:, j] = X[:, j].min(), X[:, j].max()
            axes.plot(ends[:, j], b[0] + ends @ np.asarray(b)[1:], color=CARAMEL)


def spreads(X: np.ndarray, Z: np.ndarray) -> None:
    """Each feature's values, before and after standardizing."""
    row, scales = panels(2, height=2.4, sharey=True), ("dollars, years or mm", "standard units")
    for axes, values, units in zip(row, (X, Z), scales, strict=True):
        for j, column in enumerate(np.asarray(values).T):
            axes.scatter(column, np.full(len(column), j), s=16, alpha=0.6)
        axes.set_yticks(range(3), _NAMES)
        axes.set(xlabel=f"value ({units})", ylim=(2.5, -0.5))


def predictions(tip: np.ndarray, models: Mapping[str, np.ndarray]) -> None:
    """Predicted against actual tips, in a panel for each of two or more models."""
    row = panels(len(models), sharey=True)
    row[0].set_ylabel("predicted tip ($)")
    for axes, (title, predicted) in zip(row, models.items(), strict=True):
        axes.axline((3, 3), slope=1, color=STEAM, label="a perfect prediction")
        axes.scatter(tip, predicted, s=16)
        axes.set(xlabel="actual tip ($)", title=title)
    row[0].legend()


def conditioning(gaps: np.ndarray, numbers: Sequence[float]) -> None:
    """The condition number, as a copied column gets closer to its original."""
    axes = panels()
    axes.loglog(gaps, numbers, "o-")
    axes.set(xlabel=r"typical gap between the two records (\$)", ylabel="condition number")


def refits(alone: Sequence[np.ndarray], doubled: Sequence[np.ndarray]) -> None:
    """The order total's slope over many fits, without and with a last column that copies it."""
    single, twin = np.asarray(alone), np.asarray(doubled)
    left, right = panels(2, sharey=True)
    left.plot(single[:, 1], "o", color=TEAL, markersize=4, label="till")
    right.plot(twin[:, 1], "o", color=TEAL, markersize=4, label="till")
    right.plot(twin[:, -1], "o", color=CARAMEL, markersize=4, label="card reader")
    right.plot(twin[:, 1] + twin[:, -1], color=BERRY, label="their sum")
    left.set(xlabel="replay", ylabel="slope (dollars of tip per dollar)", title="One record")
    right.set(xlabel="replay", title="Two records", ylim=(-3, 3.6))
    right.legend(ncols=3, fontsize="small", loc="upper center")


def slopes(models: Mapping[str, Sequence[float]]) -> None:
    """The slopes of several models in standard units, feature by feature."""
    axes = panels(height=2.6)
    for (label, b), marker in zip(models.items(), "ox", strict=True):
        axes.plot(np.asarray(b)[1:], _NAMES, marker, label=label)
    axes.axvline(0, color=STEAM, linewidth=0.8)
    axes.set(xlabel="slope (standard units)", ylim=(2.5, -0.5))
    axes.legend(loc="lower right")
