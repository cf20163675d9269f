"""The reference's functions as source text, for stubs, solutions and carried-forward credit."""

import ast
from pathlib import Path

from brewgrade.checks.names import bound_names, used_names
from brewgrade.errors import UserError
from brewgrade.formats.native.source import SourceFile, imports_reference


class Exercise:
    def __init__(self, reference: Path, name: str) -> None:
        paths = [
            path
            for path in sorted(reference.rglob("*.py"))
            if f"\ndef {name}(" in "\n" + path.read_text(encoding="utf-8")
        ]
        if len(paths) != 1:
            raise UserError(f"{reference} must define `{name}` once, not {len(paths)} times.")
        self.name = name
        self.file = SourceFile(paths[0])
        self.function = next(node for node in self.file.functions if node.name == name)
        self.solution = self.file.definition(self.function)
        self.uses = used_names(ast.parse(self.solution).body[0]) - {name}

    @property
    def stub(self) -> str:
        return self.file.stub(self.function)

    @property
    def imports(self) -> list[str]:
        """The imports from other libraries that the function needs."""
        return [
            self.file.segment(node)
            for node in self.file.statements
            if isinstance(node, ast.Import | ast.ImportFrom)
            and bound_names(node) & self.uses
            and not imports_reference(node)
        ]
