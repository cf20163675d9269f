"""Wrong answers that the course's mistakes do not spell: a true hint, or none."""

from functools import cache

import pytest

from brewgrade.checks import diagnose
from brewgrade.formats.native import read_assignment
from brewgrade.grading import test_files
from brewgrade.grading.known_answers import define, recognise, run_cases
from tests.kit import COURSE, DESCENT, SPLITS

SEARCH = """
def best_split(X, y, min_samples_leaf=1):
    found = None
    for j in range(X.shape[1]):
        values = np.unique(X[:, j])
        for t in (values[1:] + values[:-1]) / 2:
            left = X[:, j] <= t
            if left.sum() < min_samples_leaf or (~left).sum() < min_samples_leaf:
                continue
            gain = information_gain(y, left, gini)
            if found is None or gain > found[2]:
                found = j, t, gain
    return found
"""
DESCEND = """
def gradient_descent(X, y, b, learning_rate, n_steps):
    losses = []
    for step in range(n_steps):
        b = b - learning_rate * sse_gradient(X, y, b)
        losses.append(loss_fn(X, y, b))
    return b, np.array(losses)
"""
GAIN = """
def information_gain(y, goes_left, impurity):
    left, right = y[goes_left], y[~goes_left]
    w = len(left) / len(y)
    return impurity(y) - w * impurity(left) - (1 - w) * impurity(right)
"""
GINI = """
def gini(y):
    if len(y) == 0:
        return 0.0
    p = np.array([np.mean(y == label) for label in set(y)])
    return 1 - p @ p
"""
ENTROPY = GINI.replace("gini", "entropy").replace("1 - p @ p", "-p @ np.log2(p)")
LOSS = "def loss_fn(X, y, b):\n    return np.sum((y - X @ b) ** 2)"

# A right answer, the text to replace in it and its replacement, and words of the true title.
WRONG = [
    (SEARCH, "< min_samples_leaf or", "< min_samples_leaf and", "not enforced"),
    (SEARCH, "< min_samples_leaf", "<= min_samples_leaf", "exactly min_samples_leaf"),
    (SEARCH, "(~left).sum() < min", "(~left).sum() <= min", ""),
    (SEARCH, "continue", "break", ""),
    (SEARCH, "j, t, gain", "0, t, gain", ""),
    (SEARCH, "j, t, gain", "t, j, gain", ""),
    (SEARCH, "    return found", "        return found", "first feature"),
    (SEARCH, "left, gini", "left, entropy", ""),
    (SEARCH, "return found", "return found or (-1, 0, 0)", "no split is allowed"),
    (SEARCH, "return found", "return tuple(found)", "no split is allowed"),
    (SEARCH, "values[1:] + values[:-1]) / 2", "values[1:] + values[:-1]) // 2", ""),
    (SEARCH, "(values[1:] + values[:-1]) / 2", "np.linspace(values[0], values[-1], 50)", ""),
    (SEARCH, "(values[1:] + values[:-1]) / 2", "values[1:-1]", ""),
    (SEARCH, "X.shape[1]", "X.shape[1] - 1", ""),
    (SEARCH, "gain > found[2]", "gain > 0", ""),
    (SEARCH, "gain > found[2]", "gain > found[2] + 1e-3", ""),
    (DESCEND, "range(n_steps)", "range(n_steps + 1)", ""),
    (DESCEND, "range(n_steps)", "range(1, n_steps)", "One step too few"),
    (DESCEND, "b = b - learning_rate", "b = b - learning_rate / (step + 1)", ""),
    (DESCEND, "np.array(losses)", "np.array(losses[::-1])", ""),
    (DESCEND, "np.array(losses)", "np.stack(losses)", "No answer for 0 steps"),
    (DESCEND, "losses = []", "losses, b = [], np.zeros(len(b))", ""),
    (
        DESCEND,
        "b = b - learning_rate",
        "b = b.copy()\n        b[:] = b - learning_rate",
        "integers",
    ),
    (GAIN, "(1 - w) * impurity(right)", "w * impurity(right)", ""),
    (GAIN, "len(left) / len(y)", "len(left) // len(y)", ""),
    (GAIN, "len(left) / len(y)", "len(left) / len(right)", ""),
    (
        GAIN,
        "    w =",
        "    if not any(left) or not any(right):\n        return 0\n    w =",
        "zeros",
    ),
    (GAIN, "    w =", "    if min(len(left), len(right)) < 2:\n        return 0\n    w =", ""),
    (GAIN, "return impurity(y) -", "return 1 -", ""),
    (GINI, "set(y)", "range(max(y) + 1)", "positions"),
    (GINI, "set(y)", "(0, 1)", "Two classes"),
    (GINI, "set(y)", "range(3)", ""),
    (GINI, "set(y)", "y", "counts once for each of its rows"),
    (GINI, "1 - p @ p", "1 - max(p)", ""),
    (GINI, "1 - p @ p", "2 * p[0] * (1 - p[0])", "Two classes"),
    (GINI, "1 - p @ p", "round(1 - p @ p, 3)", ""),
    (GINI, "return 0.0", "return None", "empty"),
    (ENTROPY, "np.log2(p)", "np.log(p + 1e-12)", "natural"),
    (ENTROPY, "np.log2(p)", "np.log2(p) / max(np.log2(len(p)), 1)", "two classes only"),
    (ENTROPY, "set(y)", "range(max(y) + 1)", "absent class"),
    (LOSS, "** 2)", "** 2) / (2 * len(y))", ""),
    (LOSS, "X @ b", "X * b", ""),
    (LOSS, "X @ b", "np.round(X @ b)", ""),
    (LOSS, "np.sum((y - X @ b) ** 2)", "sum(r * r for r in y - X @ b) / len(X)", "mean"),
]


@cache
def assignment_named(name):
    return read_assignment(COURSE, name)


@pytest.mark.parametrize(("right", "old", "new", "title"), WRONG, ids=[row[2] for row in WRONG])
def test_a_hint_is_true_or_absent(right, old, new, title):
    name = right.split()[1].partition("(")[0]
    assignment = assignment_named(DESCENT if right in (DESCEND, LOSS) else SPLITS)
    question = next(each for each in assignment.questions if each.name == name)
    answer = define(assignment, question, right.replace(old, new))
    results = run_cases(test_files.tests_of(assignment, question).cases, name, answer)
    assert not all(result.passed for result in results)
    mistake = recognise(assignment, question, results)
    assert (mistake and title and title in mistake.title) or not (mistake or title)


def test_cases_written_by_hand_need_one_mistake_that_explains_enough():
    known = {"half": {"a": "v1", "b": "v2"}, "empty": {"c": "v3"}, "twin": {"c": "v3", "d": "v4"}}
    assert diagnose({"a": "v1", "b": "v2"}, known) == "half"
    assert diagnose({"a": "v1", "b": "v2", "e": "v9"}, known) == "half"
    assert diagnose({"a": "v1"}, known) is None  # It passes a case that the mistake fails.
    assert diagnose({"c": "v3", "e": "v9", "f": "v9"}, known) is None  # Too little is explained.
    assert diagnose({"a": "v8", "b": "v9"}, known) is None  # One spelling marks no place.
