"""What a student who copies does to hide it. Each disguise includes those before it."""

import ast
import random
from collections.abc import Collection

DISGUISES = ("reformatted", "renamed", "reordered", "partly rewritten")
REWRITTEN_SHARE = 1 / 3  # Of the answers are the copier's own, and of the other statements change.


def disguise(source: str, how: str, keep: Collection[str], rng: random.Random) -> str:
    """Comments and layout are always lost. `keep` names what the course will call."""
    tree, level = ast.parse(source), DISGUISES.index(how)
    if level >= 1:
        _rename(tree, keep, rng)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            if level >= 2:
                _reorder(node.body)
            if level >= 3:
                node.body = [new for old in node.body for new in _rewrite(old, rng)]
    return ast.unparse(ast.fix_missing_locations(tree))


def _names(node: ast.AST, context: type[ast.expr_context] = ast.expr_context) -> set[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in found if isinstance(each.ctx, context)}


def _rename(tree: ast.Module, keep: Collection[str], rng: random.Random) -> None:
    chosen = _names(tree, ast.Store) | {
        node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)
    }
    new = {name: f"v{rng.randrange(10**6)}" for name in sorted(chosen - set(keep))}
    for node in ast.walk(tree):
        for field in ("id", "name") if not isinstance(node, ast.arg) else ("arg",):
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])


def _reorder(body: list[ast.stmt]) -> None:
    """Swap neighbouring assignments where neither needs the other."""
    for position in range(len(body) - 1):
        first, second = body[position : position + 2]
        if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
            changed = _names(first.targets[0]) | _names(second.targets[0])
            if not changed & _names(first) & _names(second):
                body[position : position + 2] = second, first


def _rewrite(statement: ast.stmt, rng: random.Random) -> list[ast.stmt]:
    """The same effect in other words."""
    if rng.random() > REWRITTEN_SHARE:
        return [statement]
    name = f"step{rng.randrange(10**6)}"

    def via_variable(value: ast.expr) -> tuple[ast.stmt, ast.expr]:
        return ast.Assign([ast.Name(name, ast.Store())], value), ast.Name(name, ast.Load())

    match statement:
        case ast.If(test, body, other) if rng.random() < 0.5:
            return [ast.If(ast.UnaryOp(ast.Not(), test), other or [ast.Pass()], body)]
        case ast.If(test):
            before, statement.test = via_variable(test)
        case ast.For(_, items):
            before, statement.iter = via_variable(items)
        case ast.Assign(_, ast.BinOp() as value) | ast.Return(ast.BinOp() as value):
            before, value.left = via_variable(value.left)
        case ast.Assign(_, ast.Call(_, [argument, *_]) as call):
            before, call.args[0] = via_variable(argument)
        case ast.Return(ast.expr() as result):
            before, statement.value = via_variable(result)
        case _:
            return [statement]
    return [before, statement]
