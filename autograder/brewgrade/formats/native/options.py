"""What an exercise says about itself, in lines such as `# points: 5`."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from brewgrade.formats.native.lesson import LessonCell
from brewgrade.model import RubricItem

USUAL_POINTS = 10
_LINES = {
    "code": re.compile(r"#\|? *(?P<key>[A-Za-z]+) *(?::|=(?= *[\d.]+ *$)) *(?P<value>.+)"),
    "markdown": re.compile(r"(?:<!-- *)?(?P<key>name|points|rubric) *: *(?P<value>.+?)(?: *-->)?"),
}


@dataclass(frozen=True)
class QuestionOptions:
    name: str = ""
    points: float | None = None
    seconds: float | None = None
    tolerance: tuple[str, float] | None = None  # "absolute" or "relative", and how much.
    ordered: bool = False
    choices: tuple[str, ...] = ()
    target: str = ""  # The column that a model predicts, of a file in hidden/.
    metric: str = ""
    needs: tuple[float, ...] = ()  # The scores that a model must reach, each for an equal share.
    rubric: tuple[RubricItem, ...] = ()


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError
    return float(text)


def _name(text: str) -> str:
    if not text.isidentifier():
        raise ValueError
    return text


def _tolerance(text: str) -> tuple[str, float]:
    size = float(text.removesuffix("%"))
    if not 0 <= size < math.inf:
        raise ValueError
    return ("relative", size / 100) if text.endswith("%") else ("absolute", size)


def _metric(text: str) -> str:
    from brewgrade.checks.models import METRICS

    return METRICS[text.lower()].name


def _listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip(" '\"") for part in text.strip("[]").split(","))


def _rubric(text: str) -> tuple[RubricItem, ...]:
    points, words = text.split(maxsplit=1)
    if not math.isfinite(float(points)):
        raise ValueError
    return (RubricItem(words, float(points)),)


_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
# How to read each option, and an example for when that fails.
_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "name": (_name, "one_word"),
    "points": (_positive, "5"),
    "seconds": (_positive, "30"),
    "tolerance": (_tolerance, "0.01` or `tolerance: 1%"),
    "ordered": (lambda text: _YES_OR_NO[text.lower()], "yes"),
    "choices": (_listed, "A, B, C"),
    "target": (lambda text: text.strip("'\""), "price"),
    "metric": (_metric, "accuracy`, `f1`, `auc`, `r2`, `rmse` or `mae"),
    "needs": (lambda text: tuple(map(float, _listed(text))), "0.8"),
    "rubric": (_rubric, "2 The axes are labelled"),
}


def split_options(cell: LessonCell) -> tuple[QuestionOptions, str]:
    """The cell's options, from those lines or from its metadata, and its source without them."""
    given = [(key, str(value)) for key, value in cell.metadata.items() if key in _READERS]
    kept = []
    for line in cell.source.split("\n"):
        found = _LINES[cell.kind].fullmatch(line.rstrip())
        key = found["key"].lower() if found else ""
        if found and key in _READERS:
            given.append((key, found["value"].strip()))
        elif found and (meant := get_close_matches(key, _READERS, 1, 0.82)):
            raise cell.error(f"There is no option `{key}`. Did you mean `{meant[0]}`?")
        else:
            kept.append(line)
    values: dict[str, Any] = {}
    for key, text in given:
        read, example = _READERS[key]
        try:
            value = read(text)
        except (ValueError, KeyError):
            raise cell.error(f"`{key}: {text}` should look like `{key}: {example}`.") from None
        values[key] = values.get(key, ()) + value if key == "rubric" else value
    return QuestionOptions(**values), "\n".join(kept).strip("\n")


def has_options(cell: LessonCell) -> bool:
    """Whether the cell has an option that no ordinary comment would be taken for."""
    lines = (_LINES["code"].fullmatch(line.rstrip()) for line in cell.source.split("\n"))
    return cell.kind == "code" and any(
        (line["key"] == "points" and line["value"].isdigit()) or line["key"] == "rubric"
        for line in lines
        if line
    )
