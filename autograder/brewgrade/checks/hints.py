"""Recognises a known mistake by its symptoms, and words the result of a check in a notebook."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from brewgrade.checks.caller import NotWritten

Mistake = TypeVar("Mistake")
Symptoms = Mapping[str, str]  # For each failed case, how it failed.


class NotYet(Exception):
    """The outcome of a check whose public cases do not all pass."""


def diagnose(symptoms: Symptoms, mistakes: Mapping[Mistake, Symptoms]) -> Mistake | None:
    """The one known mistake that explains at least half of the failures, if there is one.

    A mistake is ruled out when the answer passes a case that the mistake fails.
    """
    alike = {
        mistake: sum(1 for case, symptom in known.items() if symptom and symptoms[case] == symptom)
        for mistake, known in mistakes.items()
        if known.keys() <= symptoms.keys()
    }
    most = max(alike.values(), default=0)
    best = [mistake for mistake, count in alike.items() if count == most]
    return best[0] if len(best) == 1 and most >= max(1, len(symptoms) / 2) else None


def review(env: dict[str, Any], cases: Sequence[Any], hints: Mapping[str, Symptoms]) -> None:
    """Run a question's public Otter cases, and fail with one message for them all."""
    lines, symptoms = [], {}
    for case in cases:
        try:
            case.call_func(env)
            lines.append(f"✓ {case.name}")
        except NotWritten as unwritten:
            raise NotYet(str(unwritten)) from None
        except AssertionError as failure:
            symptoms[case.name] = getattr(failure, "symptom", "")
            lines += [f"✗ {case.name}", textwrap.indent(str(failure), "    ")]
    if not symptoms:
        return
    if hint := diagnose(symptoms, hints):
        lines += ["", textwrap.fill(f"Hint: {hint}", 88)]
    summary = f"public cases passed: {len(cases) - len(symptoms)} of {len(cases)}.\n"
    # Otter puts the message into HTML as it stands, where anything like a tag would vanish.
    raise NotYet(re.sub(r"<(?=[A-Za-z/!?])", "<\u2060", "\n".join([summary, *lines, ""])))
