"""Shares out a question's points, so that an error costs what it deserves."""

from collections.abc import Sequence
from typing import Any

_ORDINARY, _SECRET = 0.4, 0.2


def share_out(total: float, cases: Sequence[Any]) -> None:
    """Give round points to the Otter cases whose author gave none. Call it after each new one."""
    open_cases = [case for case in cases if case.points is None or hasattr(case, "is_shared")]
    by_kind: dict[str, list[Any]] = {"ordinary": [], "secret": [], "other": []}
    for case in open_cases:
        case.is_shared, case.points = True, None
        kind = getattr(getattr(case.test_func, "sweep", None), "kind", "")
        by_kind.get(kind, by_kind["other"]).append(case)
    left = total - sum(case.points or 0 for case in cases)
    wanted = _ORDINARY * len(by_kind["ordinary"]) + _SECRET * bool(by_kind["secret"])
    whole = total if wanted * total < left else left  # The author may have left too little.
    for case in by_kind["ordinary"]:
        _split(whole * _ORDINARY, [case])
    _split(whole * _SECRET, by_kind["secret"])
    if others := by_kind["other"] or open_cases[-1:]:
        _split(total - sum(case.points or 0 for case in cases), others)
        others[-1].points = None  # Otter gives it what is left, with any case that is yet to come.


def _split(points: float, cases: Sequence[Any]) -> None:
    """As evenly as steps of 0.05 allow, or of 0.01 where points are few."""
    steps_a_point = 20 if points >= len(cases) / 4 else 100
    steps = int(points * steps_a_point + 1e-6)
    if steps >= len(cases):
        for number, case in enumerate(cases):
            case.points = (steps // len(cases) + (number < steps % len(cases))) / steps_a_point
