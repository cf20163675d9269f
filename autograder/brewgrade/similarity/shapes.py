"""Code as a set of shapes, which survive renaming, reformatting and reordering.

A shape is the hash of a piece of the syntax tree, without the names that the student chose. Each
piece is hashed twice: as it is written, and with each variable replaced by the expression last
assigned to it. The second kind follows the flow of data, wherever the statements stand.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

SMALLEST = 4  # Nodes. Anything smaller is no more than a word.
BUILTINS = frozenset(dir(builtins))
MIRRORED = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
EITHER_WAY = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr, ast.Eq, ast.NotEq)
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
IGNORED = {"ctx", "kind", "type_comment", "annotation", "returns", "name", "type_params"}


class Shape(NamedTuple):
    written: int
    flowing: int
    size: int


VARIABLE = Shape(0, 0, 1)


def _word(word: object) -> Shape:
    return Shape(hash(word), hash(word), 1)


class ShapeReader:
    """Reads the statements of one answer. `lines` is where each shape stands."""

    def __init__(self, given_names: Collection[str]) -> None:
        self.lines: dict[int, range] = {}
        self._given_names = given_names  # The course chose them, so they cannot be renamed.
        self._values: dict[str, Shape] = {}
        self._temporaries: set[str] = set()

    def read(self, statement: ast.AST, within: int = 0) -> None:
        header = 0
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.FunctionDef(_, arguments):
                self._temporaries |= _temporaries(statement)
                for position, argument in enumerate(arguments.args):
                    self._values[argument.arg] = Shape(0, hash(("argument", position)), 1)
            case ast.Assign([ast.Name(name)], value) if name in self._temporaries:
                self._values[name] = self._shape(value)
            case _:
                header = self._statement(statement).written
                if within:
                    self._record(hash((within, header)), statement)
        for block in BLOCKS:
            for inner in getattr(statement, block, ()):
                self.read(inner, header)

    def _statement(self, node: ast.AST) -> Shape:
        match node:
            case ast.AugAssign(target, operator, value):
                total = ast.copy_location(ast.BinOp(target, operator, value), node)
                return self._assign(node, target, total)
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return self._assign(node, target, value)
            case ast.If(ast.UnaryOp(ast.Not(), test)) | ast.If(test):
                return self._join(node, "if", [self._shape(test)])
            case ast.For(target, value):
                return self._assign(node, target, value, "for")
        return self._shape(node)

    def _assign(self, node: ast.AST, target: ast.expr, value: ast.expr, how: str = "=") -> Shape:
        shape = self._shape(value)
        whole = self._join(node, how, [self._shape(target), shape])
        # A variable stands for one step only, so that one edit does not change all that follows.
        self._bind(target, hash((how, shape.written or shape.flowing)))
        return whole

    def _bind(self, target: ast.expr, meaning: int) -> None:
        if isinstance(target, ast.Name):
            self._values[target.id] = Shape(0, meaning, 1)
        elif isinstance(target, ast.Tuple | ast.List):
            for position, element in enumerate(target.elts):
                self._bind(element, hash((meaning, position)))

    def _shape(self, node: ast.AST) -> Shape:
        match node:
            case ast.Name(name):
                if name in self._values:
                    return VARIABLE if isinstance(node.ctx, ast.Store) else self._values[name]
                is_fixed = name in BUILTINS or name in self._given_names
                return _word(name) if is_fixed and isinstance(node.ctx, ast.Load) else VARIABLE
            case ast.Constant(value):
                return _word(("constant", value))  # 0 and 0.0 hash alike.
            case ast.Attribute(ast.Name(owner), name) if owner not in self._values:
                return _word(name)  # Whatever the module was imported as.
            case ast.arg(name):
                self._values[name] = VARIABLE
                return VARIABLE
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                sides, kind = [self._shape(left), self._shape(right)], type(operator)
                if kind in MIRRORED:
                    sides, kind = sides[::-1], MIRRORED[kind]
                return self._join(node, kind, sorted(sides) if kind in EITHER_WAY else sides)
        for loop in getattr(node, "generators", ()):
            self._bind(loop.target, 0)
        return self._join(node, type(node), list(self._parts(node)))

    def _parts(self, node: ast.AST) -> Iterator[Shape]:
        for field in node._fields:
            value = getattr(node, field, None)
            if field not in IGNORED and not (field in BLOCKS and isinstance(value, list)):
                for part in value if isinstance(value, list) else (value,):
                    if part is not None:
                        yield self._shape(part) if isinstance(part, ast.AST) else _word(part)

    def _join(self, node: ast.AST, kind: object, parts: list[Shape]) -> Shape:
        written, flowing, sizes = zip(*parts, strict=True) if parts else ((), (), ())
        shape = Shape(hash((kind, written)), hash((kind, flowing)), 1 + sum(sizes))
        if shape.size >= SMALLEST:
            self._record(shape.written, node)
            self._record(shape.flowing, node)
        return shape

    def _record(self, shape: int, node: ast.AST) -> None:
        if first := getattr(node, "lineno", 0):
            last = first if isinstance(node, ast.stmt) else getattr(node, "end_lineno", first)
            self.lines.setdefault(shape, range(first, last + 1))


def _temporaries(function: ast.FunctionDef) -> set[str]:
    """Variables that are set once and read once. Their value is read as if it stood in place."""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    uses = Counter(name.id for name in names)
    return {name.id for name in names if uses[name.id] == 2 and isinstance(name.ctx, ast.Load)}
