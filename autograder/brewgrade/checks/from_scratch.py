"""Notices a call to a library routine that would do the exercise for the student."""

import os
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_LIBRARIES = (os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages())


def is_students(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    return not (filename.startswith((*_LIBRARIES, "<frozen")) or _is_ours(frame))


def _is_ours(frame: FrameType) -> bool:
    """Whether it is a test's code, or that of a package which the course gave out."""
    # Otter runs a test file under no module name, and a probe keeps only the globals it uses.
    top = str(frame.f_globals.get("__name__", "brewgrade")).partition(".")[0]
    if top == "brewgrade":
        return True
    # In the sandbox a student's own packages, and no others, lie in the temporary folder itself.
    start = getattr(sys.modules.get(top), "__file__", None) or ""
    own = os.path.join(tempfile.gettempdir(), top, "")
    return start.endswith("__init__.py") and not start.startswith((*_LIBRARIES, own))


def _public_names(frame: FrameType) -> Iterator[str]:
    """The routine as the docs spell it. An inherited method goes by its object's class too."""
    code, paths = frame.f_code, [f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"]
    if code.co_varnames[:1] == ("self",) and "self" in frame.f_locals:
        owner = type(frame.f_locals["self"])
        paths.append(f"{owner.__module__}.{owner.__qualname__}.{code.co_name}")
    return (".".join(part for part in path.split(".") if part[:1] != "_") for path in paths)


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
            names = [name for name in _public_names(frame) if f"{name}.".startswith(prefixes)]
            if names and _students_choice(frame, entry):
                found.append(names[-1])

    previous = sys.gettrace()
    if any(package in sys.modules for package in packages) or forbidden != ("reference",):
        sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
