import numpy as np
import pandas as pd

from reference import parameter_grid


def search(make_model, grid, evaluate, choose=np.argmax):
    candidates = parameter_grid(grid)
    scores = [evaluate(params) for params in candidates]
    best = candidates[choose(scores)]
    return make_model(**best), best, scores


def refitted(X, y, model, best, scores):
    return model.fit(X, y), best, scores


def mistake_not_refitted(make_model, X, y, grid, evaluate):
    """The winner is never fitted.

    `evaluate` only scores a combination. The model that you return should be ready to predict.
    """
    return search(make_model, grid, evaluate)


def mistake_lowest_wins(make_model, X, y, grid, evaluate):
    """The lowest score wins.

    These are scores, not errors. An error has had its sign changed before it reaches you.
    """
    return refitted(X, y, *search(make_model, grid, evaluate, np.argmin))


def mistake_last_tie(make_model, X, y, grid, evaluate):
    """The last of a tie wins.

    Should a combination that only equals the best so far take its place?
    """
    found = search(make_model, grid, evaluate, lambda scores: -1 - np.argmax(scores[::-1]))
    return refitted(X, y, *found)


def mistake_best_starts_at_zero(make_model, X, y, grid, evaluate):
    """The score to beat starts at 0.

    Your search works for accuracies. What happens when every score is negative?
    """
    found = search(make_model, grid, evaluate, lambda scores: np.argmax(np.maximum(scores, 0)))
    return refitted(X, y, *found)


def mistake_refits_last(make_model, X, y, grid, evaluate):
    """The last combination is refitted.

    You report the right winner, but your model has the settings that the loop ended on.
    """
    _, best, scores = search(make_model, grid, evaluate)
    return make_model(**parameter_grid(grid)[-1]).fit(X, y), best, scores


def mistake_not_unpacked(make_model, X, y, grid, evaluate):
    """The settings are passed as one dictionary.

    `evaluate` takes a dictionary, but `make_model` takes each setting by name. Look up what `**`
    does in a call.
    """
    _, best, scores = search(make_model, grid, evaluate)
    return make_model(best).fit(X, y), best, scores


def mistake_evaluated_twice(make_model, X, y, grid, evaluate):
    """A combination is evaluated again.

    A try is costly. Keep the scores, and find the winner among them.
    """
    options = parameter_grid(grid)
    best = max(options, key=evaluate)
    return make_model(**best).fit(X, y), best, [evaluate(params) for params in options]


def right_running_best(make_model, X, y, grid, evaluate):
    best, top, scores = None, -np.inf, []
    for params in parameter_grid(grid):
        scores.append(evaluate(params=params))
        if scores[-1] > top:
            best, top = params, scores[-1]
    model = make_model(**best)
    model.fit(X=X, y=y)
    return [model, best, scores]


def right_pandas(make_model, X, y, grid, evaluate):
    candidates = pd.Series(parameter_grid(grid))
    scores = candidates.map(evaluate)
    best = candidates[scores.idxmax()]
    return make_model(**best).fit(pd.DataFrame(X), pd.Series(y)), best, scores


def right_stable_sort(make_model, X, y, grid, evaluate):
    tried = [(params, evaluate(dict(params))) for params in parameter_grid(grid)]
    best = sorted(tried, key=lambda pair: -pair[1])[0][0]
    return make_model(**best).fit(X.copy(), y.copy()), best, tuple(score for _, score in tried)
