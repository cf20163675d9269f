"""Where a statement stands in its source."""

import ast


def lines_of(statement: ast.stmt) -> range:
    """The statement's lines, counted from 0, with its decorators."""
    first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])
    return range(first - 1, statement.end_lineno or first)
