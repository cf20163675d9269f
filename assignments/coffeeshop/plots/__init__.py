"""The lessons' plots, in a module for each assignment. They draw what they are given."""

from typing import Any

import matplotlib.pyplot as plt

ESPRESSO, CARAMEL, TEAL, BERRY, STEAM = "#4b2e1e", "#d9822b", "#1b7f8c", "#a8325e", "#9aa0a6"

_STYLE: Any = {
    "axes.prop_cycle": plt.cycler(color=[TEAL, CARAMEL, ESPRESSO, BERRY, STEAM]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
}


def panels(columns: int = 1, height: float = 3.4, **options: Any) -> Any:
    """Start a figure in the course's style, and return its axes: one, or a row of them."""
    size = (6.0 if columns == 1 else min(4.2 * columns, 11.0), height)
    # A notebook's first figure turns on inline display, which leaving the context would undo.
    figure = plt.figure(figsize=size, layout="constrained")
    with plt.rc_context(_STYLE):
        return figure.subplots(1, columns, **options)
