"""A tiny answer may be an electron's charge or rounding noise. Only its author knows which."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from brewgrade.checks.compare import NOISE
from brewgrade.checks.tables import PlainTable
from brewgrade.formats.native.exercise_cells import ExerciseCell


def require_tolerance_if_tiny(exercise: ExerciseCell, data: Any) -> None:
    """By default such numbers count as 0, so that any other tiny answer would pass."""
    if exercise.options.tolerance:
        return
    is_frame = isinstance(data, PlainTable) and data.columns is not None
    for column in zip(*data, strict=True) if is_frame else [data]:
        if 0 < (largest := max(_sizes(column), default=0)) <= NOISE:
            raise exercise.error(
                f"`{exercise.name}` gives numbers no larger than {largest:.3g}. If they are meant, "
                "add the line `# tolerance: 0.01%`. If they are 0 but for rounding, add "
                "`# tolerance: 1e-6`."
            )


def _sizes(data: Any) -> Iterator[float]:
    if isinstance(data, dict):
        yield from _sizes(list(data.values()))
    elif isinstance(data, list | tuple | set):
        for item in data:
            yield from _sizes(item)
    elif isinstance(data, np.ndarray) and data.dtype.kind == "f":
        yield float(np.abs(data[np.isfinite(data)]).max(initial=0))
    elif isinstance(data, float) and np.isfinite(data):
        yield abs(data)
