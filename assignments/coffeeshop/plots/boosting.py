"""Plots for the assignment on boosting."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coffeeshop.plots import BERRY, STEAM, panels


def weights(hour: np.ndarray, wait: np.ndarray, steps: Mapping[str, tuple[Any, Any]]) -> None:
    """A panel for each rule, from the rows that it missed and the weights afterwards."""
    axes = panels(len(steps), sharey=True)
    for ax, (rule, (missed, w)) in zip(axes, steps.items(), strict=True):
        areas = 6000 * np.asarray(w)
        for rows, colour, label in [(~missed, STEAM, "right"), (missed, BERRY, "missed")]:
            ax.scatter(hour[rows], wait[rows], areas[rows], colour, alpha=0.7, lw=0, label=label)
        ax.set(title=f"After “comes back if {rule}”", xlabel="hour of the day")
    axes[0].set_ylabel("wait (minutes)")
    axes[-1].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    plt.show()


def questions(
    stumps: Sequence[Any], names: Sequence[str], sizes: Sequence[float], size_label: str
) -> None:
    """The feature that each round's scikit-learn stump asks about, and how much it counts."""
    left, right = panels(2)
    rounds = np.arange(1, len(stumps) + 1)
    left.scatter(rounds, [stump.tree_.feature[0] for stump in stumps], s=12)
    left.set_yticks(range(len(names)), names)
    left.set(xlabel="round", ylabel="feature", title="What each stump asks about")
    right.bar(rounds, sizes, width=1)
    right.set(xlabel="round", ylabel=size_label, title="How much it counts")
    plt.show()


def by_round(
    rounds: Sequence[int], curves: Mapping[str, Any], label: str, best: float | None = None
) -> None:
    """Errors against the number of rounds, above the best that any model could do."""
    ax = panels()
    for name, curve in curves.items():
        ax.plot(rounds, curve, marker="o", markersize=3, label=name)
    if best is not None:
        ax.axhline(best, color=STEAM, linestyle="--", label="the noise")
        ax.set_yscale("log")
        ticks = best * 2.0 ** np.arange(5)
        ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    _label(ax, rounds, label)
    ax.figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize="small")
    plt.show()


def scores_by_round(rounds: Sequence[int], aucs: Sequence[float], rmses: Sequence[float]) -> None:
    """The classifier's AUC beside the regressor's RMSE."""
    left, right = panels(2)
    left.plot(rounds, aucs, marker="o")
    left.set_title("AdaBoost: who comes back")
    _label(left, rounds, "test AUC")
    right.plot(rounds, rmses, marker="o")
    right.set_title("Gradient boosting: the tip")
    _label(right, rounds, "test RMSE ($)")
    plt.show()


def roc_curves(y: np.ndarray, rankings: Mapping[str, np.ndarray]) -> None:
    """A ROC curve for each array of scores."""
    from sklearn.metrics import roc_curve  # Slow to load, and only this plot needs it.

    ax = panels(height=4.2)
    for label, scores in rankings.items():
        ax.plot(*roc_curve(y, scores)[:2], label=label)
    ax.plot([0, 1], [0, 1], color=STEAM, linestyle="--", label="guessing")
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    ax.legend(loc="lower right", frameon=False, fontsize="small")
    plt.show()


def _label(ax: Any, rounds: Sequence[int], label: str) -> None:
    ax.set(xscale="log", xlabel="rounds (log scale)", ylabel=label)
    ax.set_xticks(rounds, map(str, rounds))
    ax.minorticks_off()
