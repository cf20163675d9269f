"""A time as a platform writes it: in the language and the order of whoever downloaded it."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from brewgrade.moodle import CLOCK_TIME

# Most classes need only these, and are spared a quarter of a second for loading dateparser.
_USUAL = ("%A, %d %B %Y, %I:%M %p", "%b %d, %Y %I:%M %p", "%Y-%m-%d-%H-%M-%S", "%d.%m.%Y %H:%M")
_IN_DIGITS = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?\d\d")


@lru_cache(maxsize=1024)
def read_time(text: str) -> datetime | None:
    """None for what is no time, or is either of two, such as 03/04/2027."""
    for layout in _USUAL:
        with suppress(ValueError):
            return datetime.strptime(text, layout)
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r" (?=Z|[-+])", "", text))
    if not CLOCK_TIME.search(text) or len(text) > 100:
        return None
    day_first = None
    if digits := _IN_DIGITS.search(text):
        first, second = int(digits[1]), int(digits[3])
        day_first = digits[2] == "." or first > 12 or first == second
        if not day_first and second <= 12:
            return None

    import dateparser

    if day_first:
        return dateparser.parse(text, settings={"STRICT_PARSING": True, "DATE_ORDER": "DMY"})
    return dateparser.parse(text, settings={"STRICT_PARSING": True})
