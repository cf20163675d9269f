"""Puts inputs into a question's sentence and table, as they would be written on paper."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from inspect import cleandoc
from numbers import Real
from string import Formatter
from typing import Any

import numpy as np
from markupsafe import Markup

from brewgrade.model import KnownAnswer
from brewgrade.reports.markup import course_markdown, markdown

MOST_DECIMALS = 3


class TooManyDigits(Exception):
    """An input that could only be printed rounded, so the page would not give the key's answer."""


def written(value: Any) -> str:
    if isinstance(value, str):
        return re.sub(r"[\\`*_\[\]<>|$&]", lambda sign: f"&#{ord(sign[0])};", value)
    if value is None or isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, Real | Decimal):
        exact = float(value)
        if not abs(round(exact, MOST_DECIMALS) - exact) < 1e-12:
            raise TooManyDigits
        digits = f"{exact:z.{MOST_DECIMALS}f}".rstrip("0").rstrip(".")
        return digits.replace("-", "−")
    if isinstance(value, Mapping):
        return "; ".join(f"{written(key)}: {written(item)}" for key, item in value.items())
    if isinstance(value, list | tuple | range | np.ndarray):
        return ", ".join(f"({written(item)})" if _is_row(item) else written(item) for item in value)
    raise TypeError(f"a {type(value).__name__} cannot be printed, so show its numbers in a `table`")


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


class _Sentence(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec:
            raise ValueError(f"inputs are printed exactly, so leave out `:{format_spec}`")
        return written(value)


def names_in(text: str) -> set[str]:
    return {re.split(r"[.\[]", field)[0] for _, field, _, _ in Formatter().parse(text) if field}


def fill_in(text: str, values: Mapping[str, Any], table: Mapping[str, Iterable[Any]]) -> str:
    """Markdown. The table's first row is its header."""
    rows = [[label, *map(written, cells)] for label, cells in table.items()]
    if len(set(map(len, rows))) > 1:
        raise ValueError("the rows of the table differ in length")
    if rows:
        rows.insert(1, ["---"] * len(rows[0]))
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([_Sentence().vformat(cleandoc(text), (), values), "", *lines]).strip()


@cache
def as_html(text: str) -> Markup:
    """The table carries its own rules, since a platform has no style sheet of ours."""
    html = str(markdown(text))
    html = html.replace("<table>", '<table style="border-collapse: collapse">')
    cell = r'<\1 style="border: 1px solid #888; padding: 2px 10px; text-align: center">'
    return Markup(re.sub(r"<(td|th)>", cell, html))


def as_choice(value: Decimal) -> str:
    return str(value).replace("-", "−")


def feedback(mistakes: Iterable[KnownAnswer]) -> Markup:
    """Where two mistakes give one value, we cannot tell which was made, and so name both."""
    hints = (course_markdown(f"**{mistake.title}.** {mistake.hint}") for mistake in mistakes)
    return Markup("<p>Or:</p>").join(hints)
