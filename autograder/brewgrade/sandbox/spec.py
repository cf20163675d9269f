"""What a sandbox holds, and what it keeps out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from brewgrade.limits import Limits


@dataclass(frozen=True)
class Spec:
    limits: Limits
    preload: tuple[str, ...] = ()  # Modules to have ready for code that imports their package.
    environment: tuple[tuple[str, str], ...] = ()  # Variables to set before any of them loads.
    warm_up: str = ""  # Code to run once the libraries that it imports are loaded.
    packages: tuple[Path, ...] = ()  # Public packages outside Python's own folders.
    prepare: tuple[Callable[[bool], object], ...] = ()  # Each is told if this is a warm parent.
    private: tuple[Path, ...] = ()  # Unreadable, even where they lie inside Python's folders.
    confined: bool = True  # If not, a child has the grader's own rights.
    user: int | None = None  # Another user for children to become, which needs root.

    @property
    def libraries(self) -> frozenset[str]:
        return packages_of(self.preload)

    def libraries_in(self, sources: Iterable[str]) -> frozenset[str]:
        """Those that this code seems to import."""
        lines = (line for source in sources for line in source.split("\n") if "import" in line)
        return self.libraries.intersection(re.findall(r"\w+", "\n".join(lines)))


def packages_of(modules: Iterable[str]) -> frozenset[str]:
    return frozenset(module.partition(".")[0] for module in modules)
