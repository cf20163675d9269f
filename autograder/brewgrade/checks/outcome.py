"""Has Otter's `grader.check` show our message, as text and as HTML, in place of a traceback."""

import sys
import textwrap
from dataclasses import dataclass
from html import escape
from typing import NoReturn

from otter.test_files import ExceptionTestFile

# No colour is set for text, so that it reads in light and dark themes alike.
_BOX = "border-left: 4px solid {}; padding: 0.3em 0.8em; margin: 0.4em 0"
_CODE = "margin: 0.2em 0 0.6em 1.4em; font-family: monospace; white-space: pre-wrap"


class NotYet(Exception):
    """The public cases of a check do not all pass."""


@dataclass(frozen=True)
class Outcome:
    headline: str
    cases: tuple[tuple[str, str], ...] = ()  # Each one's name, and its problem if it has one.
    hint: str = ""

    def text(self) -> str:
        lines = [self.headline]
        if self.hint:
            lines += ["", textwrap.fill(f"Hint: {self.hint}", 88), ""]
        for name, problem in self.cases:
            lines += [f"✗ {name}", textwrap.indent(problem, "    ")] if problem else [f"✓ {name}"]
        return "\n".join(lines)

    def html(self) -> str:
        first, *rest = self.headline.split("\n")
        parts = [f"<div><strong>{escape(first)}</strong></div>"]
        parts += [f"<div>{escape(line)}</div>" for line in rest]
        if self.hint:
            hint = f"<strong>Hint:</strong> {escape(self.hint)}"
            parts.append(f'<div style="{_BOX.format("#3b82c4")}">{hint}</div>')
        for name, problem in self.cases:
            parts.append(f"<div>{'✗' if problem else '✓'} {escape(name)}</div>")
            if problem:
                parts.append(f'<pre style="{_CODE}">{escape(problem)}</pre>')
        # The classes keep MathJax from reading dollar signs as mathematics.
        opening = f'<div class="tex2jax_ignore mathjax_ignore" style="{_BOX.format("#d9822b")}">'
        return f"{opening}{''.join(parts)}</div>"


class FailedCheck(ExceptionTestFile):
    """Otter's own result, with another way to show itself."""

    outcome: Outcome

    def _generate_error_message(self, excp: Exception, context: int = 0) -> str:
        return str(excp)

    def summary(self, public_only: bool = False) -> str:
        return self.outcome.text()

    def _repr_html_(self) -> str:
        return self.outcome.html()


def fail_with(outcome: Outcome) -> NoReturn:
    # Otter hands a case no reference to the test file that is running it, and then returns that.
    frame = sys._getframe().f_back
    while frame and not isinstance(frame.f_locals.get("self"), ExceptionTestFile):
        frame = frame.f_back
    if frame:
        result = frame.f_locals["self"]
        result.__class__, result.outcome = FailedCheck, outcome
    raise NotYet(outcome.text()) from None
