"""Loads Otter's test files without the rest of Otter, which takes most of a second to import."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec, module_from_spec
from types import ModuleType

_PACKAGES = ("otter", "otter.test_files")


@contextmanager
def light_otter() -> Iterator[None]:
    """Meanwhile `otter.test_files` has Otter's own two classes. Any other name loads all of it."""
    if "otter" in sys.modules:
        yield
        return
    empty: dict[str, ModuleType] = {}

    def withdraw() -> None:
        for name, package in empty.items():
            if sys.modules.get(name) is package:
                del sys.modules[name]

    def from_the_real(package: str, name: str) -> object:
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        withdraw()
        return getattr(importlib.import_module(package), name)

    try:
        for name in _PACKAGES:
            spec = find_spec(name)
            assert spec
            empty[name] = sys.modules[name] = module_from_spec(spec)
            vars(empty[name])["__getattr__"] = partial(from_the_real, name)
        module = importlib.import_module("otter.test_files.exception_test")
        for name in ("ExceptionTestFile", "test_case"):
            setattr(empty["otter.test_files"], name, getattr(module, name))
        yield
    finally:
        withdraw()
