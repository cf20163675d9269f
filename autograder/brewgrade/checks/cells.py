"""The rules by which a notebook's cells are run, in grading and before handing in.

A cell is split into its top-level statements, so that one that fails can lose only itself.
"""

import ast
import codeop
import inspect
import linecache
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from brewgrade.checks.lines import lines_of
from brewgrade.checks.names import bound_names, used_names
from brewgrade.checks.shell import notebook_module, shell

# These magics only wrap the cell, whose body is ordinary code. A named capture may be read later.
_WRAPPING_MAGIC = re.compile(r"\A(\s*(?:#.*\n\s*)*)%%(?:time|timeit|prun|capture(?! +\w))\b.*")
# The parts of an expression that run no code, and those of them that make something changeable.
_CONTAINERS = (ast.Dict, ast.List, ast.Set)
_SIMPLE = (ast.Attribute, ast.Constant, ast.Load, ast.Name, ast.Tuple, ast.UnaryOp, ast.unaryop)
_INERT = (ast.arguments, ast.arg, *_SIMPLE, *_CONTAINERS)
_DEFINED = re.compile(r"^(?:(?:def|class|import|from .* import|.* as) +(\w+)|(\w+) *=)", re.M)
_CHECK = re.compile(r"""^[^#\n]*\.check\(\s*(?:\w+\s*=\s*)?["']([^"'\n]+)["']""", re.M)
_NESTED_IMPORT = re.compile(r"^[ \t]+(?:from +(\w[\w.]*) +import|import +(\w[\w.]*))", re.M)
_LONGEST_ERROR = 400

Kind = Literal["definition", "data", "stub", "import", "check", "invalid", "other"]


class Statement(NamedTuple):
    """One top-level statement of a notebook, and what can be told of it without running it."""

    cell: int
    source: str
    # A definition is a plain function or a constant, and data holds a written-out container.
    kind: Kind  # A cell that is invalid is one piece.
    binds: list[str]
    uses: list[str]
    is_instant: bool  # It runs no code of its own, so it needs no time.

    @property
    def line(self) -> str:
        return self.source.partition("\n")[0][:200]

    @property
    def checks(self) -> list[str]:
        """The questions that it gives to `grader.check`."""
        return _CHECK.findall(self.source) if self.kind in ("check", "other") else []


class Interpreter:
    """Runs a notebook's statements one at a time, with the names that Jupyter provides."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.names: dict[str, Any] = vars(notebook_module())
        self._first_names = dict(self.names)
        self._compile = codeop.Compile()  # It remembers `from __future__ import`.
        self._compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._loop: Any = None
        self.statements: list[Statement] = []
        self._nodes: list[ast.stmt | str] = []  # An invalid cell has its error here.
        for cell, source in enumerate(cells):
            for statement, node in _split(cell, source):
                self.statements.append(statement)
                self._nodes.append(node)

    def forget(self) -> None:
        """Go back to the names that there were before any statement ran."""
        self.names.clear()
        self.names.update(self._first_names)

    def run(self, position: int) -> tuple[Any, str]:
        """The value of a statement that is an expression, and its error if it has one."""
        statement, node = self.statements[position], self._nodes[position]
        if isinstance(node, str):
            return None, node
        if statement.kind == "stub" and statement.binds[0] in self.names:
            return None, ""  # A copy of the stub never overrides an answer.
        try:
            if statement.kind in ("definition", "data"):
                _import_ahead(statement.source)
            tree: Any = ast.Module([node], [])
            if isinstance(node, ast.Expr):
                tree = ast.Expression(node.value)
            mode = "eval" if isinstance(node, ast.Expr) else "exec"
            code = self._compile(tree, _filename(statement.cell), mode)
            value = eval(code, self.names)
            return self._awaited(value) if code.co_flags & inspect.CO_COROUTINE else value, ""
        except BaseException as error:
            return None, f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_ERROR]

    def _awaited(self, coroutine: Any) -> Any:
        import asyncio

        self._loop = self._loop or asyncio.new_event_loop()
        return self._loop.run_until_complete(coroutine)


def _import_ahead(function: str) -> None:
    """A library that a function imports is loaded now, and not in the time of its first test."""
    for module in _nested_imports(function):
        with suppress(Exception):
            __import__(module)


def _nested_imports(source: str) -> list[str]:
    found = map("".join, _NESTED_IMPORT.findall(source)) if "import" in source else ()
    return [module for module in found if module not in sys.modules]


def _filename(cell: int) -> str:
    return f"<cell {cell}>"


def _split(cell: int, source: str) -> Iterator[tuple[Statement, ast.stmt | str]]:
    try:
        try:
            tree = ast.parse(source)
        except SyntaxError:
            source = shell().transform_cell(_WRAPPING_MAGIC.sub(r"\1", source))
            tree = ast.parse(source)
        lines = source.split("\n")
        nodes = (part for node in tree.body for part in _one_import_each(node))
        found = [_described(cell, lines, node) for node in nodes]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        binds = ["".join(groups) for groups in _DEFINED.findall(source)]
        line = (getattr(error, "text", "") or "").strip()
        statement = Statement(cell, f"{line}\n{source}", "invalid", binds, [], True)
        yield statement, f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        return
    filename = _filename(cell)
    linecache.cache[filename] = (len(source), None, [f"{line}\n" for line in lines], filename)
    yield from found


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b`, so that a missing module takes no other with it."""
    if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
        fields: list[Any] = [vars(node) | {"names": [alias]} for alias in node.names]
        return [type(node)(**each) for each in fields]
    return [node]


def _described(cell: int, lines: list[str], node: ast.stmt) -> tuple[Statement, ast.stmt]:
    source, kind = "\n".join(lines[lines_of(node).start : node.end_lineno]), _kind(node)
    if kind == "import":  # The same import then reads the same, whatever shares its line.
        source = ast.unparse(node)
    is_instant = _is_loaded(node) if kind == "import" else kind != "other"
    is_instant = is_instant and not _nested_imports(source)
    binds, uses = sorted(bound_names(node)), sorted(used_names(node))
    return Statement(cell, source, kind, binds, uses, is_instant), node


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.Assign([ast.Name()], value) if _is_inert(value):
            return _data_or_definition(value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant()])):
            return "check"
        case ast.FunctionDef(args=arguments, body=body, decorator_list=[], returns=returns):
            match body[1:] if ast.get_docstring(node, clean=False) else body:
                case [ast.Raise(ast.Name("NotImplementedError"))]:
                    return "stub"
            is_plain = _is_inert(arguments) and (not returns or _is_inert(returns))
            if is_plain and not any(isinstance(part, ast.Global) for part in body):
                return _data_or_definition(*arguments.defaults, *arguments.kw_defaults)
    return "other"


def _data_or_definition(*values: ast.expr | None) -> Kind:
    parts = (part for value in values if value for part in ast.walk(value))
    return "data" if any(isinstance(part, _CONTAINERS) for part in parts) else "definition"


def _is_inert(node: ast.AST) -> bool:
    if isinstance(node, ast.Lambda):
        return _is_inert(node.args)
    return isinstance(node, _INERT) and all(map(_is_inert, ast.iter_child_nodes(node)))


def _is_loaded(node: ast.stmt) -> bool:
    match node:
        case ast.Import([alias]):
            return alias.name in sys.modules
        case ast.ImportFrom(str(module), [alias], 0) if module in sys.modules:
            return alias.name in vars(sys.modules[module])
    return False
