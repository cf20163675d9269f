from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "parameter_grid"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection.ParameterGrid"])


def judge(result, wanted, grid):
    members = result.items(len(wanted), "combination")
    for member, params in zip(members, wanted, strict=True):
        member.equals(params)
        for value, original in zip(member.fields(*params), params.values(), strict=True):
            detail = f"expected: {original!r}\nactual:   {value.data!r}"
            value.require(type(value.data) is type(original), "has changed its type.", detail)


def gives(parameter_grid, grid, wanted):
    judge(call(parameter_grid, grid), wanted, grid)


@test_case(name="two depths and two leaf sizes")
def two_by_two(parameter_grid):
    wanted = [
        {"depth": 2, "leaf": 1},
        {"depth": 2, "leaf": 5},
        {"depth": 4, "leaf": 1},
        {"depth": 4, "leaf": 5},
    ]
    gives(parameter_grid, {"depth": [2, 4], "leaf": [1, 5]}, wanted)


@test_case(name="names and values that are not in order")
def unordered(parameter_grid):
    wanted = [{"a": 9, "b": 1}, {"a": 9, "b": 2}, {"a": 8, "b": 1}, {"a": 8, "b": 2}]
    gives(parameter_grid, {"b": [1, 2], "a": [9, 8]}, wanted)


@test_case(name="a whole number beside a share")
def mixed(parameter_grid):
    gives(parameter_grid, {"features": [0.5, 3]}, [{"features": 0.5}, {"features": 3}])


def numbers(rng, **counts):
    return {name: (rng.permutation(12)[:count] + 1).tolist() for name, count in counts.items()}


inputs = Inputs(call, reference.parameter_grid, judge=judge)


@inputs.ordinary("small grids of one to three settings")
def small_grids(rng):
    yield numbers(rng, k=3)
    for first, second in [(2, 2), (3, 2), (1, 3)]:
        yield numbers(rng, depth=first, leaf=second)
        yield numbers(rng, leaf=first, depth=second)
    yield {"leaf": [5, 1], "depth": [3, 2], "features": [2, 4]}


@inputs.edge("names with capitals or digits")
def odd_names(rng):
    yield numbers(rng, alpha=2, C=2)
    yield numbers(rng, layer9=2, layer10=2)


@inputs.edge("None, text and numbers among the values")
def any_type(rng):
    yield {"depth": [3, 0], "rate": [0.3, 0.1]}
    yield {"bootstrap": [True, False], "features": ["sqrt", 1, None, 1.0]}


@inputs.edge("values that are themselves tuples or dictionaries")
def containers(rng):
    yield {"class_weight": [{0: 1, 1: 5}, None], "layers": [(8, 4), (2, 2)]}


@inputs.edge("a single combination, an empty grid, and a name with no values")
def empty(rng):
    yield from [{"y": [1], "z": [2]}, {}, {"a": [1, 2], "b": [], "c": [3]}]


@inputs.secret("many settings, and many values")
def larger_grids(rng):
    yield numbers(rng, f=2, b=1, gg=2, a=2, e=1, ca=2, d=1)
    yield numbers(rng, k=12, j=9)
