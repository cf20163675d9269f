"""Which names a top-level statement binds and uses, and what depends on what."""

import ast
from collections.abc import Iterable, Sequence, Set


def bound_names(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(name, context):
            return set() if isinstance(context, ast.Load) else {name}
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.alias(name, nickname):
            return {nickname or name.partition(".")[0]}
        case ast.Lambda() | ast.comprehension():
            return set()
    return set().union(*map(bound_names, ast.iter_child_nodes(node)))


def used_names(node: ast.AST) -> set[str]:
    """The names that a statement mentions, other than the local ones of its functions."""
    if isinstance(node, ast.Name):
        return {node.id}
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        return set().union(*map(used_names, ast.iter_child_nodes(node)))
    body = node.body if isinstance(node.body, list) else [node.body]
    local = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    local = local.union(*map(bound_names, body))
    local = local.difference(*(part.names for part in body if isinstance(part, ast.Global)))
    header = [*node.args.defaults, *node.args.kw_defaults, *getattr(node, "decorator_list", ())]
    inside = set().union(*map(used_names, body)) - local
    return inside.union(*map(used_names, filter(None, header)))


def reachable(names: Iterable[str], links: Sequence[tuple[Set[str], Set[str]]]) -> set[str]:
    """These names and all that they depend on, given each statement's (bound, used) names."""
    found = set(names)
    while more := {name for binds, uses in links if binds & found for name in uses} - found:
        found |= more
    return found
