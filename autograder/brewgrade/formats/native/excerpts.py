"""Picks out the statements of a lesson that a name depends on."""

import ast
from collections.abc import Iterable, Sequence
from functools import lru_cache

from brewgrade.checks.names import bound_names, reachable, used_names

# Methods that change their object. Any call with `inplace=` does too.
_CHANGING = {"add", "append", "clear", "extend", "insert", "pop", "remove", "setdefault", "update"}
_CHANGING |= {"fit", "fit_predict", "fit_transform", "partial_fit", "set_params"}
_CHANGING |= {"discard", "fill", "reverse", "sort"}
_RANDOM = "<random>"  # Stands for the state of the global generators.


def needed_for(names: Iterable[str], statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """The statements that define or change these names, and those that they need in turn."""
    links = list(map(_links, statements))
    needed = reachable([*names, "*"], links)
    return [node for node, (changed, _) in zip(statements, links, strict=True) if changed & needed]


@lru_cache(maxsize=4096)
def _links(statement: ast.stmt) -> tuple[set[str], set[str]]:
    changed = changed_names(statement)
    return changed, used_names(statement) | (changed & {_RANDOM})


def as_source(statements: Iterable[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, statements))


def changed_names(statement: ast.stmt) -> set[str]:
    """The names that a statement binds, and those whose objects it visibly changes."""
    names = bound_names(statement)
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return names
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store() | ast.Del())
            ):
                names.add(root_name(node))
            case ast.Call(ast.Attribute(owner, method), arguments, keywords):
                root = root_name(owner)
                if "random" in (root, getattr(owner, "attr", "")) and method != "default_rng":
                    names.add(_RANDOM)
                if method in _CHANGING and root not in ("np", "pd"):
                    names.add(root)
                if "rng" in root or any(keyword.arg == "inplace" for keyword in keywords):
                    names.add(root)
                if method == "shuffle":
                    names.update(map(root_name, arguments))
    return names - {""}


def root_name(node: ast.AST) -> str:
    """`sales`, of `sales.loc[0].price`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def reads_hidden_files(statements: Iterable[ast.stmt]) -> bool:
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Constant(str(text)) if text.removeprefix("./").startswith("hidden/"):
                return True
            case ast.Call(function, [ast.Constant("hidden"), *_]):
                if ast.unparse(function).endswith(("Path", "path.join")):
                    return True
    return False
