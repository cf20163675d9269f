"""What a sandbox holds, and what it keeps out."""

import importlib
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from brewgrade.limits import Limits


@dataclass(frozen=True)
class Spec:
    limits: Limits
    preload: tuple[str, ...] = ()  # Modules to import before any submission runs.
    heavy: tuple[str, ...] = ()  # As `preload`, but only for code that imports their packages.
    environment: tuple[tuple[str, str], ...] = ()  # Variables to set before any of them loads.
    warm_up: str = ""  # Code to run once the heavy modules are loaded.
    packages: tuple[Path, ...] = ()  # Public packages outside Python's own folders.
    prepare: tuple[Callable[[], object], ...] = ()  # Called once those are loaded.
    private: tuple[Path, ...] = ()  # Unreadable, even where they lie inside Python's folders.
    confined: bool = True  # If not, each child is a fresh process with the grader's own rights.
    user: int | None = None  # Another user for children to become, which needs root.

    def needs_heavy(self, sources: Iterable[str]) -> bool:
        packages = {module.partition(".")[0] for module in self.heavy}
        lines = (line for source in sources for line in source.split("\n") if "import" in line)
        return any(packages.intersection(re.findall(r"\w+", line)) for line in lines)

    def in_full(self) -> "Spec":
        warm_up: Callable[[], object] = partial(exec, self.warm_up, {})
        preload, prepare = (*self.preload, *self.heavy), (*self.prepare, warm_up)
        return replace(self, preload=preload, heavy=(), prepare=prepare)

    def load(self) -> None:
        os.environ.update(self.environment)
        for module in self.preload:
            importlib.import_module(module)
        for folder in self.packages:
            sys.path.insert(0, str(folder.parent))
            importlib.import_module(folder.name)
            sys.path.remove(str(folder.parent))
            for found in pkgutil.walk_packages([str(folder)], f"{folder.name}."):
                importlib.import_module(found.name)
        for step in self.prepare:
            step()
