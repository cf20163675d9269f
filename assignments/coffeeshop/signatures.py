"""Reads a default from the signature, where a call with it would fit many trees."""

import inspect
from typing import Any

from brewgrade.checks import Caller


def _default_size(function: Any) -> Any:
    parameter = inspect.signature(function).parameters.get("n_estimators")
    return parameter.default if parameter else None


def require_default_size(call: Caller, function: Any, n_estimators: int) -> None:
    """The stub's default still stands, unless the answer sets it somewhere else."""
    result = call.inspect(_default_size, function, shown=f"help({call.name})")
    if result.data is not None:
        result.named("the default of n_estimators", result.data).equals(n_estimators)
