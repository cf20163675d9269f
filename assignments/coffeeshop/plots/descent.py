"""Plots for assignment 02: the loss as a landscape, and the way down it."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.ticker import LogFormatter

from coffeeshop.plots import BERRY, STEAM, panels

_LOSS = "SSE (standard units²)"


def loss_along(values: np.ndarray, losses: Sequence[float], feature: str) -> None:
    """The loss as one coefficient varies, with the lowest point marked."""
    axes = panels()
    axes.plot(values, losses)
    best = int(np.argmin(losses))
    label = f"lowest: {losses[best]:.1f} at {values[best]:.2f}"
    axes.plot(values[best], losses[best], "o", color=BERRY, label=label)
    axes.set(xlabel=f"coefficient of {feature} (standard units)", ylabel=_LOSS, ylim=(0, None))
    axes.legend()


def downhill(
    loss: Callable[[np.ndarray], float],
    gradient: Callable[[np.ndarray], np.ndarray],
    features: Sequence[str],
) -> None:
    """Contours of a loss of two coefficients, under arrows that point against its gradient."""
    fine, coarse = np.linspace(-0.6, 1.8, 35), np.linspace(-0.4, 1.6, 6)
    heights = [[loss(np.array([across, up])) for across in fine] for up in fine]
    points = np.array([(across, up) for across in coarse for up in coarse])
    arrows = -np.array([gradient(point) for point in points])
    axes = panels(height=4.6)
    axes.clabel(axes.contour(fine, fine, heights, [5, 15, 30, 50, 80, 120], colors=STEAM))
    axes.quiver(*points.T, *arrows.T, color=BERRY, angles="xy")
    across, up = (f"coefficient of {feature} (standard units)" for feature in features)
    axes.set(xlabel=across, ylabel=up, aspect="equal", title="The SSE, and minus its gradient")


def step_errors(steps: np.ndarray, errors: Mapping[str, Sequence[float]]) -> None:
    """How far numerical gradients are from exact ones, against the step."""
    axes = panels()
    for label, error in errors.items():
        # A lucky error of exactly 0 has no place on a logarithmic axis.
        axes.loglog(steps, np.maximum(error, 1e-16), "o-", label=label)
    axes.set(xlabel="step h", ylabel="distance from the exact gradient")
    axes.legend()


def loss_curves(curves: Mapping[str, Sequence[float]]) -> None:
    """The loss after each step of one or more descents."""
    axes = panels()
    for label, losses in curves.items():
        axes.semilogy(range(1, len(losses) + 1), losses, label=label)
    axes.yaxis.set_major_formatter(LogFormatter())
    axes.yaxis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 0.5)))
    axes.set(xlabel="steps taken", ylabel=f"{_LOSS}, log scale")
    axes.legend()


def coefficients(fits: Mapping[str, Sequence[float]], features: Sequence[str]) -> None:
    """Several sets of coefficients, side by side."""
    axes = panels()
    places, width = np.arange(len(features)), 0.8 / len(fits)
    for number, (label, b) in enumerate(fits.items()):
        bars = axes.bar(places - 0.4 + (number + 0.5) * width, b, width, label=label)
        axes.bar_label(bars, fmt="{:z.3f}", fontsize=7)
    axes.axhline(0, color=STEAM, linewidth=0.8)
    axes.set_xticks(places, features)
    axes.set(ylabel="coefficient (standard units)", ymargin=0.1)
    axes.legend(fontsize="small")
