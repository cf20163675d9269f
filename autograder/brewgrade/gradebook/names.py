"""Help with a name that the gradebook does not have."""

from collections.abc import Collection
from difflib import get_close_matches


def unknown(kind: str, name: str, choices: Collection[str]) -> str:
    sentence = f"There is no {kind} named {name!r}."
    if close := get_close_matches(name, list(choices), n=1):
        return f"{sentence} Did you mean {close[0]!r}?"
    if 0 < len(choices) <= 15:
        return f"{sentence} Choose from: {', '.join(choices)}."
    return sentence
