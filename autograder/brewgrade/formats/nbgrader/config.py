"""The settings of nbgrader_config.py that affect a grade. The file is read, and never run."""

import ast
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from brewgrade.errors import UserError

FILE_NAME = "nbgrader_config.py"
_SECTIONS = {
    *("Autograde", "ClearHiddenTests", "ClearMarkScheme", "ClearSolutions", "CourseDirectory"),
    *("Execute", "ExecutePreprocessor", "IncludeHeaderFooter", "InstantiateTests"),
}


@dataclass(frozen=True)
class CourseConfig:
    """The names are nbgrader's own, in its spelling."""

    folder: Path
    code_stub: str = "# YOUR CODE HERE\nraise NotImplementedError()"
    text_stub: str = "YOUR ANSWER HERE"
    begin_solution_delimeter: str = "BEGIN SOLUTION"
    end_solution_delimeter: str = "END SOLUTION"
    begin_test_delimeter: str = "BEGIN HIDDEN TESTS"
    end_test_delimeter: str = "END HIDDEN TESTS"
    begin_mark_scheme_delimeter: str = "BEGIN MARK SCHEME"
    end_mark_scheme_delimeter: str = "END MARK SCHEME"
    enforce_metadata: bool = True
    autotest_filename: str = "autotests.yml"
    autotest_delimiter: str = "AUTOTEST"
    hashed_delimiter: str = "HASHED"
    header: str = ""
    footer: str = ""
    timeout: int | None = 30  # Of one cell, in seconds.
    ignore: tuple[str, ...] = (".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback")
    exclude_overwriting: tuple[str, ...] = ()  # Of this assignment.


def read_config(source: Path) -> CourseConfig:
    """From the course that the assignment's folder is in, usually as `source/<name>`."""
    folder = next((f for f in source.parents[:3] if (f / FILE_NAME).is_file()), None)
    if folder is None:
        return CourseConfig(source.parent.parent)
    try:
        statements = ast.parse((folder / FILE_NAME).read_bytes()).body
    except (SyntaxError, ValueError) as error:
        raise UserError(f"Cannot read {folder / FILE_NAME}: {error}") from None
    defaults = {field.name: field.default for field in fields(CourseConfig)[1:]}
    settings = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Attribute(ast.Attribute(attr=section), name)], value):
                if section in _SECTIONS and name in defaults:
                    try:
                        settings[name] = _setting(name, value, defaults[name], source.name)
                    except ValueError:
                        raise UserError(
                            f"{folder / FILE_NAME}, line {statement.lineno}: write {name} as a "
                            "plain value of the type that nbgrader expects. The file is not run."
                        ) from None
    return CourseConfig(folder, **settings)


def _setting(name: str, node: ast.expr, default: object, assignment: str) -> Any:
    match node:
        case ast.Call(ast.Name("dict"), [], keywords):
            value: Any = {each.arg: ast.literal_eval(each.value) for each in keywords}
        case ast.Call(ast.Attribute(attr="join"), parts) if name in ("header", "footer"):
            value = "/".join(part.value for part in parts if isinstance(part, ast.Constant))  # type: ignore[misc]
        case _:
            value = ast.literal_eval(node)
    if isinstance(value, dict):
        value = value.get("python" if name == "code_stub" else assignment, default)
    if name == "timeout" and (value is None or isinstance(value, int)):
        return value if value and value > 0 else None
    value = tuple(map(str, value)) if isinstance(value, list) else value
    if type(value) is not type(default):
        raise ValueError(name)
    return value
