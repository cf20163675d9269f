import math
from itertools import product

import numpy as np


def combine(grid, names):
    return [dict(zip(names, row, strict=True)) for row in product(*map(grid.get, names))]


def mistake_unsorted_names(grid):
    """The names are taken as they come.

    Two grids that differ only in the order of their names should give the same list.
    """
    return combine(grid, list(grid))


def mistake_first_fastest(grid):
    """The first name changes fastest.

    You have every combination, in another order. Think of counting: which digit changes at every
    step?
    """
    return combine(grid, sorted(grid, reverse=True))


def mistake_side_by_side(grid):
    """The lists are paired, not crossed.

    You match first values with first values, and second with second. Every value of one name
    should meet every value of the others.
    """
    return [dict(zip(grid, row, strict=True)) for row in zip(*grid.values(), strict=False)]


def mistake_one_dict(grid):
    """One dictionary, stored again and again.

    All your combinations equal the last. Appending a dictionary to a list does not copy it.
    """
    shared, combinations = {}, []
    for params in combine(grid, sorted(grid)):
        shared.update(params)
        combinations.append(shared)
    return combinations


def mistake_arrays(grid):
    """The values pass through an array.

    An array gives all its items one type, so 3 beside 0.5 becomes 3.0. To scikit-learn those are
    different settings. Keep the values in lists.
    """
    return combine({name: np.array(values) for name, values in grid.items()}, sorted(grid))


def mistake_ignores_case(grid):
    """The names are sorted as in a dictionary of words.

    `sorted` puts capitals first, so "C" comes before "alpha". It needs no key here.
    """
    return combine(grid, sorted(grid, key=str.lower))


def mistake_lists_unsorted(grid):
    """Values land under the wrong names.

    You sort the names, but take their lists in the grid's own order.
    """
    return [dict(zip(sorted(grid), values, strict=False)) for values in product(*grid.values())]


def mistake_empty_grid(grid):
    """No combination for an empty grid.

    Your function is right until the grid has no names. There is still one way to choose nothing.
    """
    if len(grid) == 0:
        return []
    names, lists = zip(*sorted(grid.items()), strict=False)
    return [dict(zip(names, values, strict=False)) for values in product(*lists)]


def right_growing(grid):
    combinations = [{}]
    for name in sorted(grid):
        combinations = [{**params, name: value} for params in combinations for value in grid[name]]
    return combinations


def right_recursive(grid):
    if not grid:
        return [{}]
    first = min(grid)
    rest = right_recursive({name: values for name, values in grid.items() if name != first})
    return [params | {first: value} for value in grid[first] for params in rest]


def right_counting(grid):
    combinations = []
    for number in range(math.prod(map(len, grid.values()))):
        combinations.append({})
        for name in sorted(grid, reverse=True):
            number, digit = divmod(number, len(grid[name]))
            combinations[-1][name] = grid[name][digit]
    return tuple(combinations)


EQUIVALENT_MUTANTS = {
    "return [dict(zip(names, values, strict=False)) for values in combinations]": (
        "A combination has one value for each name, so the lengths always agree."
    )
}
