"""What a test file gets in place of the student's function or value."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from brewgrade.kernel.notebook import call_directly
from brewgrade.sandbox.watchdog import Crashed


@dataclass(frozen=True)
class Proxy:
    call: Callable[..., Any]
    name: str

    def run_beside(self, probe: Callable, *args: Any) -> Any:
        """Run `probe(answer, *args)` in the sandbox, and return the plain data that it gives."""
        return self.call(self.name, probe, *args)

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Call the function as if it were here, down to any change in its arguments."""
        match self.run_beside(call_directly, args, options):
            case [result, tuple(after)] if len(after) == len(args):
                for original, changed in zip(args, after, strict=True):
                    _copy_into(original, changed)
                return result
        raise Crashed


class Proxies(dict[str, Proxy]):
    """The notebook's names as a test sees them. Only the child knows which of them exist."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __missing__(self, name: str) -> Proxy:
        return Proxy(self._call, name)

    def get(self, name: str, default: object = None) -> Proxy:
        return self[name]


def _copy_into(original: Any, changed: Any) -> None:
    if type(original) is not type(changed):
        return
    if isinstance(original, np.ndarray) and original.shape == changed.shape:
        if original.flags.writeable:
            original[...] = changed
    elif isinstance(original, list) and all(isinstance(x, int | float | str) for x in original):
        original[:] = changed
