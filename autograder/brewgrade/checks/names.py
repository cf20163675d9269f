"""Which names a top-level statement binds and uses, and what depends on what."""

import ast
from collections.abc import Iterable, Sequence, Set


def bound_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    return {name for child in ast.iter_child_nodes(node) for name in bound_names(child)}


def used_names(node: ast.AST) -> set[str]:
    """The names that a statement reads, other than a function's own parameters."""
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    if isinstance(node, ast.FunctionDef):
        names -= {argument.arg for argument in node.args.args}
        names |= {name for default in node.args.defaults for name in used_names(default)}
    return names


def reachable(names: Iterable[str], links: Sequence[tuple[Set[str], Set[str]]]) -> set[str]:
    """These names and all that they depend on, given each statement's (bound, used) names."""
    found = set(names)
    while more := {name for binds, uses in links if binds & found for name in uses} - found:
        found |= more
    return found
