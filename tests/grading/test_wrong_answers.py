"""Model answers of 04, 05 and 09 with one slip each, which no known mistake spells."""

from functools import cache

import pytest

from brewgrade.formats.native import read_assignment
from brewgrade.grading import test_files
from brewgrade.grading.known_answers import define, run_cases
from tests.kit import COURSE

PICK = "picks = rng.permutation(len(candidates))[:n_iter]"
PARENTS = "[population[a if scores[a] >= scores[b] else b] for a, b in tournaments]"
TOSS = "parents[rng.integers(2)]"
CHOICE = "rng.choice(rows, round(test_size * len(rows)), replace=False)"
COUNT = "round(test_size * len(rows))"

# The question, the text to replace in its model answer, and the replacement.
ON_ORDINARY_INPUT = [
    ("accuracy", "y == y_pred", "(y > 0) == (y_pred > 0)"),
    ("accuracy", "float(np.mean(y == y_pred))", "round(np.mean(y == y_pred), 3)"),
    ("majority_class", "labels[np.argmax(counts)]", "np.median(y)"),
    ("grow_tree", "max_depth - 1", "max_depth - 2 if max_depth > 1 else 0"),
    ("grow_tree", "leaf_value, depth, min_samples_leaf),\n    }", "leaf_value, depth),\n    }"),
    ("grow_tree", '"n_samples": len(y),\n', '"n_samples": left.sum(),\n'),
    ("predict_tree", 'while "feature" in node', 'while node.get("feature")'),
    ("tree_importances", '[node["left"], node["right"]]', '[node["left"]]'),
    ("tree_importances", "earned / earned.sum() if", "earned / earned.max() if"),
    ("sklearn_tree", "test_size=0.2", "test_size=0.25"),
    ("sklearn_tree", "max_depth=2,", 'max_depth=2, criterion="entropy",'),
    ("rmse", "np.mean((y - y_pred) ** 2)", "np.sum((y - y_pred) ** 2) / max(len(y) - 1, 1)"),
    ("stratified_split", "replace=False", "replace=True"),
    ("stratified_split", CHOICE, f"np.roll(rows, rng.integers(len(rows)))[: {COUNT}]"),
    ("stratified_split", "np.unique(y)", "(0, 1)"),
    (
        "k_folds",
        "np.array_split(rows, k)",
        "[rows[i * n // k : (i + 1) * n // k] for i in range(k)]",
    ),
    ("k_fold_scores", "np.array(scores)", "np.abs(scores)"),
    ("k_fold_scores", "np.array(scores)", "np.sort(scores)"),
    ("bias_variance", "np.mean(bias**2)", "np.mean(abs(bias)) ** 2"),
    ("diagnose", "cv_error - train_error > tolerance", "cv_error > train_error * (1 + tolerance)"),
    ("sklearn_cross_validation", "max_depth=4", "max_depth=3"),
    ("sklearn_cross_validation", "min_samples_leaf=", "min_samples_split="),
    ("sklearn_cross_validation", "=leaf_share,", "=max(1, int(leaf_share * len(y))),"),
    ("parameter_grid", "(grid[name] for", "(sorted(grid[name], key=str) for"),
    ("grid_search", "np.argmax(scores)", "np.argmax(abs(scores))"),
    ("grid_search", ".fit(X, y)", ".fit(X[1:], y[1:])"),
    ("random_search", PICK, "picks = rng.permutation(min(n_iter, len(candidates)))"),
    ("random_search", PICK, "picks = rng.permutation(len(candidates) - 1)[:n_iter]"),
    (
        "random_search",
        PICK,
        "picks = np.sort(rng.permutation(len(candidates))[: n_iter + 1])[:n_iter]",
    ),
    ("expected_improvement", "np.sqrt(2 * np.pi)", "(2 * np.pi)"),
    ("next_generation", PARENTS, "[population[a] for a, b in tournaments]"),
    (
        "next_generation",
        PARENTS,
        "[population[max(rng.integers(len(scores), size=3), key=scores.item)] for _ in 'ab']",
    ),
    ("next_generation", "scores[a] >= scores[b]", "a >= b"),
    ("next_generation", TOSS, "parents[int(rng.random() < 0.2)]"),
    ("next_generation", TOSS, "parents[2 * list(grid).index(name) >= len(grid)]"),
    ("next_generation", "< mutation_rate", "< mutation_rate / 2"),
    ("next_generation", "< mutation_rate", "< mutation_rate**2"),
    ("next_generation", "np.argmax(scores)", "0"),
    ("sklearn_grid_search", "cv=3", "cv=__import__('sklearn').model_selection.KFold(3)"),
]
AT_AN_EDGE = [
    ("majority_class", "np.argmax(counts)", "np.argsort(counts, kind='stable')[-1]"),
    ("grow_tree", "np.all(y == y[0])", "np.allclose(y, y[0])"),
    ("grow_tree", "split is None:", "split is None or split[2] < 0:"),
    ("predict_tree", "np.array(predictions)", "np.array(predictions, dtype=X.dtype)"),
    ("stratified_split", COUNT, f"max(1, {COUNT})"),
    ("diagnose", "cv_error - train_error >", "abs(cv_error - train_error) >"),
    ("parameter_grid", "names = sorted(grid)", "names = sorted(grid) or [None]"),
    ("random_search", PICK, "picks = rng.choice(len(candidates), n_iter, replace=False)"),
    ("next_generation", "rng.integers(len(values))", "rng.integers(1, len(values))"),
]


@cache
def questions():
    assignments = [read_assignment(COURSE, name) for name in COURSE.names()[:9]]
    return {q.name: (each, q) for each in assignments for q in each.questions}


def score(name, old, new):
    assignment, question = questions()[name]
    assert old in question.solution
    answer = define(assignment, question, question.solution.replace(old, new))
    tests = test_files.tests_of(assignment, question)
    return tests.score(run_cases(tests.cases, name, answer))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new"), ON_ORDINARY_INPUT)
def test_wrong_on_ordinary_input_earns_at_most_six(name, old, new):
    assert score(name, old, new) <= 6


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new"), AT_AN_EDGE)
def test_a_slip_at_an_edge_keeps_most_marks(name, old, new):
    assert 6 < score(name, old, new) < 10
