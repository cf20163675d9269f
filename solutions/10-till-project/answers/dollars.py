import re

import numpy as np


def mistake_no_commas(text, empty=0.0):
    """Commas between thousands.

    April has no sale above a thousand dollars, but the docstring allows one. How is it written?
    """
    if text.strip() == "VOID":
        return np.nan
    return float(text.strip().lstrip("$")) if text.strip() else empty


def mistake_empty_ignored(text, empty=0.0):
    """An empty cell is always 0.

    The caller chooses what an empty cell means. Which argument have you not used?
    """
    if text.strip() == "VOID":
        return np.nan
    return float(re.sub(r"[$, ]", "", text) or 0)


def right_digits(text, empty=0.0):
    if "VOID" in text:
        return float("nan")
    digits = re.sub(r"[^\d.]", "", text)
    return float(digits) if digits else empty
