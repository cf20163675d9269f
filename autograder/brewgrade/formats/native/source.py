"""Reads the course's Python files as text, to take definitions out of them without running them."""

import ast
import copy
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names, used_names
from brewgrade.errors import UserError

_PLAIN_HEADER = re.compile(r"def \w+\([\w=, ]*\):")  # It has no annotations to remove.


class AuthoringError(UserError):
    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not saved as UTF-8.") from None


class SourceFile:
    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` is for a file that has not been written."""
        self.path = path
        self.text = read_text(path) if text is None else text
        self._lines = self.text.split("\n")
        try:
            self.statements = ast.parse(self.text).body
        except SyntaxError as error:
            raise AuthoringError(path, error.lineno or 1, error.msg) from None
        self.functions = [node for node in self.statements if isinstance(node, ast.FunctionDef)]
        self._binds = {node: bound_names(node) for node in self.statements}
        self._uses = cache(used_names)

    def literal(self, name: str, default: Any = None) -> Any:
        """The value of a top-level `name = literal`."""
        for node in self.statements:
            if isinstance(node, ast.Assign) and name in bound_names(node):
                try:
                    return ast.literal_eval(node.value)
                except ValueError:
                    problem = f"`{name}` must be written out as a literal."
                    raise AuthoringError(self.path, node.lineno, problem) from None
        return default

    def segment(self, node: ast.stmt) -> str:
        return "\n".join(self._lines[lines_of(node).start : node.end_lineno])

    def needed_by(self, names: Iterable[str]) -> list[ast.stmt]:
        """The top-level statements that define these names, and all that those use."""
        needed, found = set(names), list[ast.stmt]()
        while new := [n for n, binds in self._binds.items() if binds & needed and n not in found]:
            found += new
            needed.update(*map(self._uses, new))
        return [node for node in self.statements if node in found]

    def definition(self, function: ast.FunctionDef, docstring: bool = True) -> str:
        """A function as a student would write it, with no type annotations."""
        first = function.body[0]
        start = lines_of(first).start
        if not docstring and ast.get_docstring(function):
            start = first.end_lineno or first.lineno
        header = self._lines[lines_of(function).start]
        if not _PLAIN_HEADER.fullmatch(header):
            header = _header(function)
        return "\n".join([header, *self._lines[start : function.end_lineno]])

    def stub(self, function: ast.FunctionDef) -> str:
        if not ast.get_docstring(function):
            problem = f"`{function.name}` needs a docstring, which is its contract."
            raise AuthoringError(self.path, function.lineno, problem)
        docstring = self.segment(function.body[0])
        return f"{_header(function)}\n{docstring}\n    raise NotImplementedError"


def _header(function: ast.FunctionDef) -> str:
    arguments = function.args
    if any(getattr(argument, "annotation", None) for argument in ast.walk(arguments)):
        arguments = copy.deepcopy(arguments)
        for argument in ast.walk(arguments):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    decorators = "".join(f"@{ast.unparse(each)}\n" for each in function.decorator_list)
    return f"{decorators}def {function.name}({ast.unparse(arguments)}):"


def imports_reference(node: ast.AST) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.level > 0 or (node.module or "").partition(".")[0] == "reference"
    aliases = node.names if isinstance(node, ast.Import) else []
    return any(alias.name.partition(".")[0] == "reference" for alias in aliases)
