"""The error that users are meant to read."""

from collections.abc import Collection
from difflib import get_close_matches


class UserError(Exception):
    """A problem that the user can fix. The command prints it, without a traceback, and fails."""


def unknown(kind: str, name: str, choices: Collection[str]) -> str:
    """What to say of a name that is not among the choices."""
    sentence = f"There is no {kind} named {name!r}."
    if close := get_close_matches(name, list(choices), n=1):
        return f"{sentence} Did you mean {close[0]!r}?"
    if 0 < len(choices) <= 15:
        return f"{sentence} Choose from: {', '.join(choices)}."
    return sentence
