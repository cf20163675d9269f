"""Splits a cell into top-level statements, so that one that fails loses only itself."""

import ast
import linecache
import re
import sys
from dataclasses import dataclass

from brewgrade.checks.names import bound_names, used_names
from brewgrade.sandbox.shell import shell

# These magics only wrap the cell, whose body is ordinary code.
_WRAPPING_MAGIC = re.compile(r"\A(\s*(?:#.*\n\s*)*)%%(?:time|timeit|capture|prun)\b.*")
_PLAIN_HEADER = (ast.arguments, ast.arg, ast.Constant, ast.Name, ast.Load)


@dataclass(frozen=True)
class Statement:
    cell: int
    node: ast.stmt
    source: str
    binds: set[str]
    uses: set[str]

    @property
    def is_stub(self) -> bool:
        if not isinstance(self.node, ast.FunctionDef):
            return False
        match self.node.body[1:] if ast.get_docstring(self.node) else self.node.body:
            case [ast.Raise(ast.Name("NotImplementedError"))]:
                return True
        return False

    @property
    def is_instant(self) -> bool:
        """Whether it runs no code of its own: a plain `def`, a check, or an import that is done."""
        match self.node:
            case ast.FunctionDef(args=arguments, decorator_list=[], returns=returns):
                header = [*ast.walk(arguments), *(ast.walk(returns) if returns else ())]
                return all(isinstance(part, _PLAIN_HEADER) for part in header)
            case ast.Import(aliases):
                return all(alias.name in sys.modules for alias in aliases)
            case ast.ImportFrom(str(module), aliases, 0) if module in sys.modules:
                return all(alias.name in vars(sys.modules[module]) for alias in aliases)
        return bool(self.checks)

    @property
    def checks(self) -> str | None:
        """The question, if this is `grader.check("question")`."""
        match self.node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant(q)])):
                return str(q)
        return None


def filename(cell: int) -> str:
    return f"<cell {cell}>"


def split(cell: int, source: str) -> list[Statement]:
    try:
        tree = ast.parse(source, filename(cell))
    except SyntaxError:
        source = shell().transform_cell(_WRAPPING_MAGIC.sub(r"\1", source))
        tree = ast.parse(source, filename(cell))
    lines = source.split("\n")
    linecache.cache[filename(cell)] = (len(source), None, [f"{x}\n" for x in lines], filename(cell))
    statements = []
    for node in tree.body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        statements.append(Statement(cell, node, text, bound_names(node), used_names(node)))
    return statements
