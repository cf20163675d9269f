"""Writes the text of an Otter test file."""

import ast
import math
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import numpy as np

from brewgrade.checks.compare import Rules
from brewgrade.checks.names import used_names
from brewgrade.checks.tables import PlainTable
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.options import USUAL_POINTS

_HEADER = """\
# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/{name}.py.
# ruff: noqa
# fmt: off
"""
_FROM_CHECKS = ("Caller", "Inputs", "lesson_examples", "lesson_values", "models")
_IMPORTS = {
    "datetime": "import datetime",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "test_case": "from otter.test_files import test_case",
    **{name: f"from brewgrade.checks import {name}" for name in _FROM_CHECKS},
    "Rules": "from brewgrade.checks.compare import Rules",
    "PlainTable": "from brewgrade.checks.tables import PlainTable",
}


@dataclass
class OtterText:
    exercise: ExerciseCell
    when_public_pass: str
    parts: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return self.exercise.options.points or USUAL_POINTS

    @property
    def rules(self) -> Rules:
        options = self.exercise.options
        how, size = options.tolerance or ("", None)
        absolute, relative = (size if how == kind else None for kind in ("absolute", "relative"))
        return Rules(absolute, relative, options.ordered)

    def define(self, name: str, code: str) -> None:
        self.parts.append(f"{name} = {code}")

    def public(self, title: str, check: str, share: float = 0) -> None:
        """In `check`, the first `$` stands for the student's answer."""
        self._case(title, check, f"points={round(self.points * share, 6) or 0}")

    def hidden(self, title: str, check: str, share: float = 0) -> None:
        """With no share of its own, it gets an equal part of the points that are left."""
        points = f", points={round(self.points * share, 6)}" if share else ""
        self._case(title, check, f"hidden=True{points}")

    def _case(self, title: str, check: str, options: str) -> None:
        name, function = self.exercise.name, self._next_case()
        body = check.replace("$", name, 1)
        if name in used_names(ast.parse(check.replace("$", "...", 1))):  # It would hide our name.
            body = f"_{function}({name})"
            self.parts.append(f"def _{function}(_answer):\n    {check.replace('$', '_answer', 1)}")
        decorator = f"@test_case(name={title!a}, {options})"
        self.parts.append(f"{decorator}\ndef {function}({name}):\n    {body}")

    def sweep(self, kind: str, title: str, inputs: str) -> None:
        function = f"def {self._next_case()}(rng):\n    return {inputs}"
        self.parts.append(f"@inputs.{kind}({title!a})\n{function}")

    def _next_case(self) -> str:
        return f"case_{1 + sum(part.startswith('@') for part in self.parts)}"

    def __str__(self) -> str:
        name = self.exercise.name
        opening = (
            f"OK_FORMAT = False\nname = {name!a}\npoints = {self.points:g}\n"
            f"call = Caller(name)\nwhen_public_pass = {self.when_public_pass!a}"
        )
        body = "\n\n\n".join([opening, *self.parts])
        used = set(re.findall(r"\b(\w+)[.(]", body))
        imports = "\n".join(line for word, line in _IMPORTS.items() if word in used)
        return f"{_HEADER.format(name=name)}{imports}\n\n{body}\n"


def block(code: str) -> str:
    """Code as a string literal that can still be read."""
    if "\n" not in code:
        return ascii(code)
    lines = (f"    {line!a}" for line in code.splitlines(keepends=True))
    return "(\n" + "\n".join(lines) + "\n)"


def literal(data: object) -> str:
    """Python that makes this plain data again."""
    if isinstance(data, PlainTable):
        rows = "".join(f"\n    {literal(row)}," for row in data)
        labels = f"{literal(data.labels)}, {literal(data.columns)}, {data.numbered}"
        return f"PlainTable([{rows}\n], {labels})"
    if isinstance(data, np.ndarray):
        flat = literal(data.ravel().tolist())
        return f"np.array({flat}, dtype={data.dtype.name!r}).reshape({data.shape})"
    if isinstance(data, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(item)}' for key, item in data.items())}}}"
    if isinstance(data, set):
        return f"set([{', '.join(sorted(map(literal, data)))}])"
    if isinstance(data, list):
        return f"[{', '.join(map(literal, data))}]"
    if isinstance(data, tuple):
        return f"({', '.join(map(literal, data))}{',' * (len(data) == 1)})"
    if isinstance(data, float) and not math.isfinite(data):
        return f"float('{data}')"
    return repr(data) if isinstance(data, datetime | timedelta) else ascii(data)
