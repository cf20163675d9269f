import math

import numpy as np


def unrounded(max_features, n_features, log=math.log2):
    named = {None: n_features, "sqrt": math.sqrt(n_features), "log2": log(n_features)}
    if isinstance(max_features, float):
        return max_features * n_features
    return named.get(max_features, max_features)


def mistake_no_minimum(max_features, n_features):
    """No features at all.

    Rounding down can reach 0, and a node with no features has nothing to split on.
    """
    return int(unrounded(max_features, n_features))


def mistake_rounds(max_features, n_features):
    """Rounded up.

    Your count is one too many where the rule gives a fraction. Always round down, even from 2.9.
    """
    return max(1, round(unrounded(max_features, n_features)))


def mistake_share_by_value(max_features, n_features):
    """1.0 is taken for 1.

    In Python `1 == 1.0`, so no comparison of values can tell a count from a share. Ask about the
    type.
    """
    return max(1, int(unrounded(1 if max_features == 1 else max_features, n_features)))


def mistake_count_by_value(max_features, n_features):
    """1 is taken for 1.0.

    You read the int 1 as "all of them". The type tells a count from a share, and the size does not.
    """
    return max(1, int(unrounded(1.0 if max_features == 1 else max_features, n_features)))


def mistake_float(max_features, n_features):
    """A float for an int.

    `np.floor` rounds down but returns a float, which a tree would then take for a share.
    """
    return max(1, np.floor(float(unrounded(max_features, n_features))))


def mistake_natural_log(max_features, n_features):
    """The natural logarithm.

    `log` has the base e. Which base does the rule's name ask for?
    """
    return max(1, int(unrounded(max_features, n_features, math.log)))


def mistake_ceiling(max_features, n_features):
    """Rounded up."""
    return max(1, math.ceil(unrounded(max_features, n_features)))


def mistake_minimum_for_shares_only(max_features, n_features):
    """No features at all."""
    count = int(unrounded(max_features, n_features))
    return max(1, count) if isinstance(max_features, float) else count


def mistake_min_for_max(max_features, n_features):
    """Never above 1.

    To keep a count from falling below 1, do you want the smaller of the two, or the larger?
    """
    rules = {None: n_features, "sqrt": np.sqrt(n_features), "log2": np.log2(n_features)}
    if isinstance(max_features, float):
        max_features *= n_features
    return min(1, int(rules.get(max_features, max_features)))


def right_table(max_features, n_features):
    return math.floor(unrounded(max_features, n_features)) or 1


def right_whole_numbers(max_features, n_features):
    match max_features:
        case "sqrt":
            return math.isqrt(n_features)
        case "log2":
            return max(n_features.bit_length() - 1, 1)
        case float():
            return max(int(max_features * n_features + 1e-9), 1)
    return max_features or n_features


def right_numpy(max_features, n_features):
    return np.clip(np.floor(unrounded(max_features, n_features)), 1, n_features).astype(int)
