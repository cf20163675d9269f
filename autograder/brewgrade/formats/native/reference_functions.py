"""The reference's functions as source text, for stubs and solutions."""

import ast
from collections.abc import Set
from functools import cached_property
from pathlib import Path

from brewgrade.checks.names import bound_names, used_names
from brewgrade.errors import UserError
from brewgrade.formats.native.source import SourceFile, imports_reference, read_text


class ReferenceFunction:
    def __init__(self, reference: Path, name: str, module: str = "reference") -> None:
        """Two modules may each have a function of this name. `module` is the one imported."""
        modules = sorted(reference.rglob("*.py"))
        paths = [path for path in modules if f"\ndef {name}(" in "\n" + read_text(path)]
        if len(paths) > 1:
            home = _home(reference, name, module)
            paths = [path for path in paths if path == home] or paths
        if len(paths) != 1:
            raise UserError(f"{reference} must define `{name}` once, not {len(paths)} times.")
        self.name = name
        self.file = SourceFile(paths[0])
        self.function = next(node for node in self.file.functions if node.name == name)
        self.solution = self.file.definition(self.function)

    @property
    def stub(self) -> str:
        return self.file.stub(self.function)

    @cached_property
    def _uses(self) -> set[str]:
        return used_names(ast.parse(self.solution).body[0]) - {self.name}

    @property
    def uses_from_reference(self) -> set[str]:
        """The reference's other names that the function needs."""
        own = (node for node in self.file.statements if not _imports_library(node))
        return self._uses & set().union(*map(bound_names, own))

    def imports(self, known: Set[str]) -> list[str]:
        """The imports from other libraries that the function needs, beyond the known names."""
        libraries = filter(_imports_library, self.file.statements)
        return [self.file.segment(n) for n in libraries if bound_names(n) & self._uses - known]


def _imports_library(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom) and not imports_reference(node)


def _home(reference: Path, name: str, module: str) -> Path:
    """The file that `from module import name` leads to, through a package's own import."""
    place = reference.parent.joinpath(*module.split("."))
    if not (place / "__init__.py").exists():
        return place.with_suffix(".py")
    for node in SourceFile(place / "__init__.py").statements:
        if isinstance(node, ast.ImportFrom) and node.module and name in bound_names(node):
            inner = f"{module}.{node.module}" if node.level else node.module
            return _home(reference, name, inner) if inner != module else place
    return place / "__init__.py"
