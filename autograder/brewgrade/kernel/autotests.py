"""Completes nbgrader's autotests with the values that the solution gives."""

from typing import Any

# A reader turns each autotest into a line `AUTOTEST(number, type_expression, checks_by_type)`.
AUTOTEST = "__autotest__"
SOLUTIONS_VALUE = "\0"  # Where the value goes in a check.


class Recorder:
    """Stands for `AUTOTEST` while the solution runs, and writes the checks that will replace it."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self.checks: dict[str, str] = {}  # By the start of the line that each replaces.

    def __call__(self, number: int, kind: str, by_type: dict[str, list[tuple[str, str]]]) -> None:
        chosen = by_type.get(self._shown(kind), by_type["default"])
        checks = (check.replace(SOLUTIONS_VALUE, self._shown(value)) for value, check in chosen)
        self.checks[f"{AUTOTEST}({number}"] = "\n".join(checks)

    def _shown(self, expression: str) -> str:
        """As Jupyter would show it, less the quotes."""
        from IPython.lib.pretty import pretty

        return str(pretty(eval(expression, self._names))).strip('"').strip("'")


def completed(source: str, checks: dict[str, str]) -> str:
    return "\n".join(checks.get(line.partition(",")[0], line) for line in source.split("\n"))
