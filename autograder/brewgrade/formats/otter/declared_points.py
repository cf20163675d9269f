"""Reads a test's name and points without running it, where the file is as plain as Otter's own.

That spares a rerun the start of a sandbox. Any other file has to be loaded in one.
"""

import ast
import math
import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def name_and_points(stem: str, source: str) -> tuple[str, float]:
    try:
        names, cases = _literals(ast.parse(source))
        if names.get("OK_FORMAT", "test" in names):
            names = names["test"]
            cases = names["suites"][0]["cases"]
        rules = _points_rules()
        unresolved = [rules["TestCase"]("", "", False, c.get("points"), "", "") for c in cases]
        resolved = rules["TestFile"].resolve_test_file_points(names.get("points"), unresolved)
        return str(names["name"]), round(float(sum(case.points for case in resolved)), 9)
    except Exception:  # Loading it will say what is wrong, if anything is.
        return stem, math.nan


def _literals(module: ast.Module) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The file's constants, and the options of each `@test_case`."""
    names, cases = {}, {}
    for node in module.body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                names[name] = ast.literal_eval(value)
            case ast.FunctionDef(name, decorator_list=[ast.Call(ast.Name("test_case"), [], given)]):
                cases[name] = {str(option.arg): ast.literal_eval(option.value) for option in given}
            case ast.Import() | ast.ImportFrom() | ast.FunctionDef(decorator_list=[]):
                pass
            case _:
                raise ValueError("not a plain test file")
    return names, list(cases.values())


@cache
def _points_rules() -> dict[str, Any]:
    """Otter's own, from their one file, because importing all of Otter takes over a second."""
    otter = find_spec("otter")
    assert otter and otter.origin
    return runpy.run_path(str(Path(otter.origin).parent / "test_files" / "abstract_test.py"))
