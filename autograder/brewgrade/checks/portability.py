"""Warns of code that runs in the student's Python, and would not in the grader's."""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from brewgrade.checks.manifest import Manifest, read_manifest


def warn_of_differences(assignment: str) -> None:
    """From now on, say so below any cell that would not run in grading."""
    if not (manifest := read_manifest(assignment)):
        return
    from IPython.core.getipython import get_ipython

    def after_cell(result: Any) -> None:
        source = shell.transform_cell(result.info.raw_cell) if result and result.success else ""
        for difference in differences(source, shell.user_ns, manifest):
            print(f"This cell would fail in grading. {difference}", file=sys.stderr)

    shell: Any = get_ipython()
    if shell and not hasattr(shell, "warns_of_differences"):
        shell.warns_of_differences = True
        shell.events.register("post_run_cell", after_cell)


def differences(source: str, names: Mapping[str, object], manifest: Manifest) -> list[str]:
    """Why this cell would fail in grading. `names` are the notebook's, to tell what `np` is."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return []  # It fails here too.
    found = [*_syntax(source, manifest.python), *_names(tree, names, manifest)]
    return list(dict.fromkeys(found))


def _syntax(source: str, python: str) -> Iterator[str]:
    major, minor = map(int, python.split(".")[:2])
    there = f"Grading uses Python {major}.{minor}"
    try:
        ast.parse(source, feature_version=(major, minor))
    except SyntaxError as error:
        yield f"{there}. {error.msg}."
    if (major, minor) < (3, 12) and (line := _newer_f_string(source)):
        yield f"{there}, where the braces of an f-string cannot hold its own quotes or a \\: {line}"


def _newer_f_string(source: str) -> str:
    """A line with an f-string that needs Python 3.12. `ast.parse` never objects to those."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind in ("STRING", "FSTRING_START") and quotes:
            if "\\" in token.string or any(quote in token.string for quote in quotes):
                return token.line.strip()
        elif kind == "NL" and any(len(quote) == 1 for quote in quotes):
            return token.line.strip()
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()
    return ""


def _names(tree: ast.AST, names: Mapping[str, object], manifest: Manifest) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                uses = [(alias.name, "") for alias in aliases]
            case ast.ImportFrom(str(module), aliases, 0):
                uses = [(module, alias.name) for alias in aliases if alias.name != "*"]
            case ast.Attribute(ast.Name(name), member, ast.Load()):
                value = names.get(name)
                module = value.__name__ if isinstance(value, ModuleType) else ""
                uses = [(module, member)] if module in manifest.members else []
            case _:
                uses = []
        for module, member in uses:
            top = module.partition(".")[0]
            if top not in manifest.modules and not own_file(top):
                yield f"The grader does not have `{top}`."
            elif member and member not in manifest.members.get(module, [member]):
                yield f"The grader's version of `{module}` has no `{member}`."


def own_file(module: str) -> Path | None:
    """The student's own module of this name, if it lies beside the notebook."""
    return next((path for path in (Path(f"{module}.py"), Path(module)) if path.exists()), None)
