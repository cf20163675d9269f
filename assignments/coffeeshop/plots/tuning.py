"""Plots for the assignment on tuning."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coffeeshop.plots import BERRY, CARAMEL, ESPRESSO, STEAM, TEAL, panels

_SCORE = "score (−RMSE, $)"


def grid_sizes(sizes: Sequence[int]) -> None:
    """The number of combinations for one setting, two settings, and so on."""
    ax = panels(height=2.8)
    ax.bar_label(ax.bar(range(1, len(sizes) + 1), sizes), fmt="{:,.0f}")
    ax.set(xlabel="settings, with five values each", ylabel="combinations")
    plt.show()


def landscape(grid: Mapping[str, list], scores: Sequence[float]) -> None:
    """A tree's scores, in grid order, as a map of depth and leaf size for each `max_features`."""
    depths, features, leaves = grid["max_depth"], grid["max_features"], grid["min_samples_leaf"]
    table = np.reshape(scores, (len(depths), len(features), len(leaves)))
    axes = panels(len(features), height=3.0, sharey=True)
    for k, ax in enumerate(axes):
        image = ax.imshow(table[:, k], origin="lower", vmin=table.min(), vmax=table.max())
        ax.set_xticks(range(len(leaves)), leaves)
        ax.set(xlabel="min_samples_leaf", title=f"max_features = {features[k]}")
    row, panel, column = np.unravel_index(table.argmax(), table.shape)
    axes[panel].plot(column, row, "*", color=BERRY, markersize=14)
    axes[0].set_yticks(range(len(depths)), depths)
    axes[0].set_ylabel("max_depth")
    axes[0].figure.colorbar(image, ax=axes, label=_SCORE, shrink=0.8)
    plt.show()


def against_budget(
    budgets: Sequence[int], found: Mapping[str, Any], best: float, in_order: Sequence[float] = ()
) -> None:
    """Each search's best scores, a row of runs for each budget, as a mean and a band."""
    ax = panels(height=3.8)
    for label, scores in found.items():
        (line,) = ax.plot(budgets, np.mean(scores, axis=1), marker="o", markersize=3, label=label)
        low, high = np.percentile(scores, [10, 90], axis=1)
        ax.fill_between(budgets, low, high, color=line.get_color(), alpha=0.12, linewidth=0)
    if in_order:
        so_far = np.maximum.accumulate(in_order)
        ax.step(range(1, len(so_far) + 1), so_far, where="post", label="the grid, in order")
        ax.set_xscale("log")
    ax.axhline(best, color=STEAM, linestyle="--", label="the best in the grid")
    ax.set_xticks(budgets, map(str, budgets))
    ax.minorticks_off()
    ax.set(xlabel="budget (tries)", ylabel=f"best {_SCORE}")
    ax.figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize="small")
    plt.show()


def beliefs(leaves: np.ndarray, steps: Sequence[tuple]) -> None:
    """For each step, the tries and beliefs in one row of panels, and their promise in another."""
    above, below = panels(len(steps), 2.8, sharey=True), panels(len(steps), 2.2, sharey=True)
    ticks = [1, 2, 5, 10, 20, 50]
    for top, bottom, (tried, scores, mean, std, promise) in zip(above, below, steps, strict=True):
        top.plot(leaves, mean, label="believed mean")
        band = (mean - 2 * std, mean + 2 * std)
        top.fill_between(leaves, *band, color=TEAL, alpha=0.15, linewidth=0, label="± 2 std")
        top.plot(tried, scores, "o", color=ESPRESSO, label="tried")
        top.set_title(f"After {len(tried)} tries")
        bottom.plot(leaves, promise, color=CARAMEL)
        bottom.set_title(f"Next: {leaves[np.argmax(promise)]}")
        for ax in (top, bottom):
            ax.axvline(leaves[np.argmax(promise)], color=STEAM, linestyle=":", label="next try")
            ax.set(xscale="log", xlabel="min_samples_leaf (log scale)")
            ax.set_xticks(ticks, map(str, ticks))
            ax.minorticks_off()
    above[0].set_ylabel(_SCORE)
    above[-1].legend(loc="lower left", frameon=False, fontsize="small")
    below[0].set_ylabel("expected gain ($)")
    plt.show()


def promises(promised: Sequence[float], delivered: Sequence[float]) -> None:
    """Each search's winning cross-validated accuracy against its accuracy on new customers."""
    ax = panels(height=3.8)
    ends = [min(*promised, *delivered) - 0.01, max(*promised, *delivered) + 0.01]
    ax.plot(ends, ends, color=STEAM, linestyle="--", label="as good as promised")
    ax.scatter(promised, delivered, label="a shop")
    ax.set(xlabel="winning cross-validated accuracy", ylabel="test accuracy", aspect="equal")
    ax.legend(loc="upper left", frameon=False, fontsize="small")
    plt.show()
