"""Notices a call to a library routine that would do the exercise for the student."""

import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_LIBRARIES = (os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages())
# Code that the course gave out. The tests' own helpers add their package.
PACKAGES = {"brewgrade", "coffeeshop"}


def is_students(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    return not (filename.startswith((*_LIBRARIES, "<frozen")) or _is_ours(frame))


def _is_ours(frame: FrameType) -> bool:
    # Otter runs a test file under no module name, and a probe keeps only the globals it uses.
    module = str(frame.f_globals.get("__name__", "brewgrade"))
    return module.partition(".")[0] in PACKAGES


def _public_name(frame: FrameType) -> str:
    """`sklearn.tree._classes` and `DecisionTreeRegressor.fit`, joined as the docs spell them."""
    path = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"
    return ".".join(part for part in path.split(".") if not part.startswith("_"))


def _students_choice(frame: FrameType, entry: FrameType) -> bool:
    """False when the test, or a model in the course of its own work, made this call."""
    caller = frame.f_back
    while caller and caller is not entry and not is_students(caller):
        code = caller.f_code
        if _is_ours(caller) or code.co_name == "<module>" or code.co_varnames[:1] == ("self",):
            return False
        caller = caller.f_back
    return frame.f_code.co_name != "<module>"


@contextmanager
def watching(forbidden: tuple[str, ...], entry: FrameType, found: list[str]) -> Iterator[None]:
    """Add to `found` the forbidden routines that the function called from `entry` chooses."""
    packages = tuple({name.partition(".")[0] for name in forbidden})
    prefixes = tuple(f"{name}." for name in forbidden)

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        if not found and (frame.f_globals.get("__name__") or "").startswith(packages):
            name = _public_name(frame)
            if f"{name}.".startswith(prefixes) and _students_choice(frame, entry):
                found.append(name)

    previous = sys.gettrace()
    if any(package in sys.modules for package in packages) or forbidden != ("reference",):
        sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
