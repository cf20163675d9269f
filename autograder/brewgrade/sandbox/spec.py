"""What a sandbox holds, and what it keeps out."""

import importlib
import pkgutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from brewgrade.limits import Limits


@dataclass(frozen=True)
class Spec:
    limits: Limits
    preload: tuple[str, ...] = ()  # Modules to import before any submission runs.
    packages: tuple[Path, ...] = ()  # Public packages outside Python's own folders.
    prepare: tuple[Callable[[], object], ...] = ()  # Called once those are loaded.
    private: tuple[Path, ...] = ()  # Unreadable, even where they lie inside Python's folders.
    confined: bool = True  # If not, each child is a fresh process with the grader's own rights.
    user: int | None = None  # Another user for children to become, which needs root.

    def load(self) -> None:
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
