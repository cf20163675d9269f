"""Cuts a test file down to what students get: its public cases, and the symptoms of mistakes."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from brewgrade.checks.hints import Symptoms
from brewgrade.checks.sweeps import SweepKind
from brewgrade.formats.native.layout import read_points
from brewgrade.formats.native.source import AuthoringError, SourceFile, imports_reference
from brewgrade.model import KnownAnswer

_ENDING = """\
# The cases above are reported together, so that a check reads as one message.
cases = [{functions}]
del {functions}

# How each common mistake fails the cases above.
hints = {hints}


@test_case(name="public cases", success_message={success})
def check(env):
    review(env, cases, hints)
"""
_WHEN_PUBLIC_PASS = "Hidden cases remain, so reread the docstring."
_SWEEPS = get_args(SweepKind)


@dataclass(frozen=True)
class CaseSource:
    function: ast.FunctionDef
    name: str
    hidden: bool


def read_cases(file: SourceFile) -> list[CaseSource]:
    """The file's cases, once it has been checked for the slips that Otter would let pass."""
    read_points(file.path, file.text)
    if file.literal("name") != file.path.stem or file.literal("OK_FORMAT") is not False:
        problem = f'A test file needs `OK_FORMAT = False` and `name = "{file.path.stem}"`.'
        raise AuthoringError(file.path, 1, problem)
    cases: list[CaseSource] = []
    given: dict[str | None, object]
    for function in file.functions:
        match function.decorator_list:
            case [ast.Call(ast.Attribute(attr=kind), [first])] if kind in _SWEEPS:
                given = {"name": getattr(first, "value", None), "hidden": True}
                are_literals = True
            case [ast.Call(ast.Name("test_case"), _, keywords)]:
                pairs = ((keyword.arg, keyword.value) for keyword in keywords)
                given = {key: node.value for key, node in pairs if isinstance(node, ast.Constant)}
                are_literals = len(given) == len(keywords)
            case _:
                continue
        name = given.get("name")
        if not isinstance(name, str) or not are_literals:
            problem = 'A case needs name="…", and all its options written as literals.'
            raise AuthoringError(file.path, function.lineno, problem)
        if any(name == c.name or function.name == c.function.name for c in cases):
            raise AuthoringError(file.path, function.lineno, "Two cases have one name.")
        cases.append(CaseSource(function, name, bool(given.get("hidden"))))
    if all(case.hidden for case in cases):
        raise AuthoringError(file.path, 1, "A question needs at least one public case.")
    for case in cases:
        needs = file.needed_by([case.function.name]) if not case.hidden else []
        if any(imports_reference(node) for statement in needs for node in ast.walk(statement)):
            problem = f'The public case "{case.name}" needs the reference, which students lack.'
            raise AuthoringError(file.path, case.function.lineno, problem)
    return cases


def public_test(
    path: Path, mistakes: Mapping[KnownAnswer, Symptoms], draft: str | None = None
) -> bytes:
    """`mistakes` has their symptoms on the public cases. A `draft` is not at its `path` yet."""
    file = SourceFile(path, draft)
    public = [case.function.name for case in read_cases(file) if not case.hidden]
    text = "from brewgrade.checks import review\n"
    previous: ast.stmt = ast.Import([])
    for node in file.needed_by(["OK_FORMAT", "name", "points", *public]):
        blank_lines = 0 if _kind(node) == _kind(previous) else 1
        blank_lines = 2 if "definition" in (_kind(node), _kind(previous)) else blank_lines
        text += "\n" * blank_lines + file.segment(node) + "\n"
        previous = node
    hints = [[mistake.hint, seen] for mistake, seen in mistakes.items() if seen]
    table = json.dumps(hints, indent=4, ensure_ascii=False)
    success = json.dumps(file.literal("when_public_pass", _WHEN_PUBLIC_PASS), ensure_ascii=False)
    ending = _ENDING.format(functions=", ".join(public), hints=table, success=success)
    return _in_ascii(f"{text}\n\n{ending}")


def _in_ascii(source: str) -> bytes:
    """The same program. Otter reads a test in the locale's encoding, whatever that is."""
    escaped = source.encode("ascii", "backslashreplace")
    with suppress(SyntaxError):
        if ast.dump(ast.parse(escaped)) == ast.dump(ast.parse(source)):
            return escaped
    return f"exec({source!a})\n".encode()  # A name or a raw string holds such a character.


def _kind(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return "definition"
    return "import" if isinstance(node, ast.Import | ast.ImportFrom) else "other"
