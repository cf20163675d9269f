"""Each quiz question, worked from the numbers on the page, without the reference or NumPy.

A function gets the sentence's numbers, and then the table's rows.
"""

import math
from statistics import NormalDist, linear_regression, mean, multimode, pstdev, pvariance


def standardize(*orders):
    return (orders[0] - mean(orders)) / pstdev(orders)


def normal_equations(orders, tips):
    return linear_regression(orders, tips).slope


def to_raw_units(intercept, slope, x_mean, x_std, y_mean, y_std):
    return y_mean + y_std * (intercept + slope * (0 - x_mean) / x_std)  # The tip for no order.


def to_standard_units(intercept, slope, x_mean, _, y_mean, y_std):
    return (intercept + slope * x_mean - y_mean) / y_std  # The tip for the mean order.


def loss_fn(b0, b1, orders, tips):
    return sum((tip - b0 - b1 * order) ** 2 for order, tip in zip(orders, tips, strict=True))


def sse_gradient(b0, b1, *rows):
    return (loss_fn(b0, b1 + 1, *rows) - loss_fn(b0, b1 - 1, *rows)) / 2  # Exact for a parabola.


def gradient_descent(b0, b1, rate, *rows):
    return b1 - rate * sse_gradient(b0, b1, *rows)


def numerical_gradient(a, c, b, h):
    return a * (3 * b**2 + h**2) - c


def impurity(counts):
    return sum(count / sum(counts) * (1 - count / sum(counts)) for count in counts)


def gini(total, counts):
    assert total == sum(counts)
    return impurity(counts)


def entropy(total, counts):
    return math.log2(total) - sum(count * math.log2(count) for count in counts) / total


def mse_impurity(*tips):
    return pvariance(tips)


def information_gain(left, right):
    both = [left[0] + right[0], left[1] + right[1]]
    return impurity(both) - sum(sum(side) * impurity(side) for side in (left, right)) / sum(both)


def predict_tree(root, *rest):
    *children, waits, orders = rest
    total = 0
    for wait, order in zip(waits, orders, strict=True):
        threshold, left, right = children[:3] if wait <= root else children[3:]
        total += left if order <= threshold else right
    return total


def accuracy(said_back, said_away):
    return (said_back[0] + said_away[1]) / sum(said_back + said_away)


def tree_importances(_, sizes, gains):
    return 1 - sizes[1] * gains[1] / sum(map(math.prod, zip(sizes, gains, strict=True)))


def rmse(tips, predictions):
    return math.dist(tips, predictions) / math.sqrt(len(tips))


def k_fold_scores(*numbers):
    *tips, folds = numbers
    assert (len(tips), folds) == (6, 3)
    return mean(abs(tip - mean(tips[:2] + tips[4:])) for tip in tips[2:4])


def bias_variance(*rows):
    return mean((mean(column[:-1]) - column[-1]) ** 2 for column in zip(*rows, strict=True))


def k_folds(_, n, k):
    return sum(row % k < 3 for row in range(int(n)))


def knn_predict(order, wait, k, *rows):
    known = sorted((math.dist((order, wait), c[:2]), c[2]) for c in zip(*rows, strict=True))
    assert known[int(k) - 1][0] < known[int(k)][0]
    return min(multimode(drink for _, drink in known[: int(k)]))


def logistic_gradient(b0, b1, C, waits, labels):
    pairs = zip(waits, labels, strict=True)
    return sum(x * (1 / (1 + math.exp(-b0 - b1 * x)) - y) for x, y in pairs) + b1 / C


def oob_score(*numbers):
    *drawn, rows, tips, first, second = numbers
    trees = [(drawn[:4], first), (drawn[4:], second)]
    votes = {row: [tree[row] for bag, tree in trees if row not in bag] for row in map(int, rows)}
    judged = [row for row in votes if votes[row]]
    error = mean((tips[row] - mean(votes[row])) ** 2 for row in judged)
    return 1 - error / pvariance([tips[row] for row in judged])


def count_features(d, share):
    return math.isqrt(int(d)) + int(d).bit_length() - 1 + int(d) * round(10 * share) // 10


def forest_importances(*trees):
    return mean(tree[0] / sum(tree) for tree in trees if any(tree))


def permutation_importances(intact, *shuffled):
    return intact - mean(shuffled)


def adaboost_step(rate, _, labels, predictions, weights):
    assert rate == 1  # Then the wrong rows end with half of the weight.
    right = [label == prediction for label, prediction in zip(labels, predictions, strict=True)]
    alike = sum(w for w, each in zip(weights, right, strict=True) if each == right[0])
    return weights[0] / alike / 2


def adaboost_scores(*numbers):
    alphas, labels = numbers[:4], numbers[4:8]
    return 2 * sum(map(math.prod, zip(alphas, labels, strict=True))) / sum(alphas) - 1


def roc_auc(*scores):
    return mean((back > away) + (back == away) / 2 for back in scores[:3] for away in scores[3:])


def gradient_boost_predict(start, rate, *steps):
    return start + rate * sum(steps)


def parameter_grid(*numbers):
    leaves, depths, (depth, leaf, _) = numbers[:4], numbers[4:9], numbers[9:]
    return depths.index(depth) * len(leaves) + leaves.index(leaf) + 1


def grid_search(depths, first, second):
    totals = [round(a + b, 6) for a, b in zip(first, second, strict=True)]
    return depths[totals.index(min(totals))]


def expected_improvement(best, centre, std, zs, chances, densities):
    z = (centre - best) / std
    chance, density = NormalDist().cdf(z), NormalDist().pdf(z)
    assert (round(chance, 3), round(density, 3)) == (chances[zs.index(z)], densities[zs.index(z)])
    return std * (z * chance + density)
