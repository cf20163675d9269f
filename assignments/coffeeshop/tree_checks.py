"""Writes small trees down for the checks, and compares a grown tree with one."""

from typing import Any

from brewgrade.checks.values import Value

Node = dict[str, Any]

# A tree only passes on the numbers that it is given, so none of them may come back rounded.
UNROUNDED = 1e-10


def leaf(value: float, n_samples: int = 1) -> Node:
    return {"value": value, "n_samples": n_samples}


def split(feature: int, threshold: float, gain: float, left: Node, right: Node) -> Node:
    node = {"feature": feature, "threshold": threshold, "gain": gain}
    return node | {
        "n_samples": left["n_samples"] + right["n_samples"],
        "left": left,
        "right": right,
    }


def is_tree(result: Value, expected: Node) -> None:
    """Compare from the root down, and name the first node that differs by its path."""
    result.fields()
    _is_node(result, result.data, expected, "tree")


def _is_node(result: Value, data: Any, expected: Node, path: str) -> None:
    node = Value(data, result.call, path)
    (size,) = node.fields("n_samples")
    size.equals(expected["n_samples"])
    kind, other = ("leaf", "split") if "value" in expected else ("split", "leaf")
    if ("left" in data) == (kind == "leaf") and ("value" in data) != (kind == "leaf"):
        node.fail(f"should be a {kind}, but is a {other}.")
    members = node.fields(*expected)
    node.require(len(data) == len(expected), f"should have only the keys {', '.join(expected)}.")
    for (key, wanted), member in zip(expected.items(), members, strict=True):
        if isinstance(wanted, dict):
            _is_node(result, member.data, wanted, f"{path}[{key!r}]")
        else:
            member.equals(wanted, tolerance=UNROUNDED)
