"""Loads no library until some code needs it, since each one makes every child cost more."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec
from types import CodeType, ModuleType

from brewgrade.sandbox.spec import Spec, packages_of

# The course's modules that wait for a library, with their code: a child may be unable to read it.
_unrun: dict[str, tuple[ModuleType, CodeType]] = {}
_is_warmed_up = False


class _LibraryNotLoaded(BaseException):
    """Gets past a module's own `except ImportError`."""


class ImportTrap:
    """On `sys.meta_path`, it calls `action` with the name of any of these packages that is used."""

    def __init__(self, packages: frozenset[str], action: Callable[[str], object]) -> None:
        self._packages, self._action = packages, action

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if (package := name.partition(".")[0]) in self._packages:
            self._action(package)


def load_basics(spec: Spec, is_warm: bool) -> None:
    """What every child needs: the caller's set-up, and as much of the course as needs no more."""
    global _is_warmed_up
    os.environ.update(spec.environment)
    for step in spec.prepare:
        step(is_warm)
    for folder in spec.packages:
        sys.path.insert(0, str(folder.parent))
        package = importlib.import_module(folder.name)
        sys.path.remove(str(folder.parent))
        _add_lazy_submodules(package)
    for library in sorted(spec.libraries):
        if not find_spec(library):
            raise ModuleNotFoundError(f"No module named {library!r}")
    _is_warmed_up = not is_warm  # A fresh process has no children to save the time for.
    load_modules(spec, [each for each in spec.preload if each.partition(".")[0] in sys.modules])


def still_to_load(spec: Spec) -> frozenset[str]:
    return packages_of(_absent(spec.preload))


def next_modules(spec: Spec, wanted: frozenset[str]) -> tuple[str, ...]:
    """The modules of the next package that this process lacks for code that imports `wanted`.

    The last listed goes first, since it tends to be the largest and to bring others with it.
    """
    absent = _absent(spec.preload)
    for module in reversed(absent):
        if (package := packages_of([module])) <= wanted:
            return tuple(each for each in absent if packages_of([each]) == package)
    return ()


def load_modules(spec: Spec, modules: Iterable[str]) -> None:
    global _is_warmed_up
    for module in modules:
        importlib.import_module(module)
    if not _is_warmed_up and not spec.libraries_in([spec.warm_up]) & still_to_load(spec):
        _is_warmed_up = True
        exec(spec.warm_up, {})
    _run_course_modules(spec)


def _absent(modules: Iterable[str]) -> tuple[str, ...]:
    return tuple(module for module in modules if module not in sys.modules)


def _add_lazy_submodules(package: ModuleType) -> None:
    """Each can be imported, and runs when one of its names is first used."""
    for found in pkgutil.iter_modules(vars(package).get("__path__", []), f"{package.__name__}."):
        spec = None if found.name in sys.modules else find_spec(found.name)
        loader = spec and spec.loader
        if spec and isinstance(loader, SourceFileLoader) and (code := loader.get_code(spec.name)):
            module = sys.modules[spec.name] = module_from_spec(spec)
            vars(module)["__getattr__"] = partial(_run_for, module)
            vars(package).setdefault(spec.name.rpartition(".")[2], module)
            _unrun[spec.name] = module, code
        _add_lazy_submodules(importlib.import_module(found.name))


def _run_for(module: ModuleType, name: str) -> object:
    if name.startswith("__") and name != "__all__":  # Python's own tools ask every module.
        raise AttributeError(name)
    _run(module.__name__)
    return getattr(module, name)


def _run(name: str) -> None:
    if name in _unrun:
        _run(name.rpartition(".")[0])
    if name not in _unrun:
        return
    module, code = _unrun.pop(name)
    before = dict(vars(module))
    del vars(module)["__getattr__"]
    try:
        exec(code, vars(module))
    except BaseException:
        vars(module).clear()
        vars(module).update(before)
        _unrun[name] = module, code
        raise


def _run_course_modules(spec: Spec) -> None:
    def refuse(package: str) -> None:
        raise _LibraryNotLoaded

    sys.meta_path.insert(0, trap := ImportTrap(still_to_load(spec), refuse))
    try:
        for name in list(_unrun):
            with suppress(_LibraryNotLoaded):
                _run(name)
    finally:
        sys.meta_path.remove(trap)
