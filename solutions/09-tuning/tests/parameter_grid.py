from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

OK_FORMAT = False
name = "parameter_grid"
points = 10
call = Caller(name, forbidden=["sklearn.model_selection.ParameterGrid"])


def gives(parameter_grid, grid, wanted):
    result = call(parameter_grid, grid)
    members = result.items(len(wanted), "combination")
    for member, params in zip(members, wanted, strict=True):
        member.equals(params)
        for value, original in zip(member.fields(*params), params.values(), strict=True):
            detail = f"expected: {original!r}\nactual:   {value.data!r}"
            value.require(type(value.data) is type(original), "has changed its type.", detail)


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


def agrees(parameter_grid, grid):
    gives(parameter_grid, grid, call.expected(reference.parameter_grid, grid))


def numbers(**counts):
    rng = call.rng(counts)
    return {key: (rng.permutation(50)[:count] - 9).tolist() for key, count in counts.items()}


@test_case(name="three settings of a tree", hidden=True)
def tree(parameter_grid):
    agrees(parameter_grid, numbers(min_samples_leaf=2, max_depth=4, max_features=3))


@test_case(name="many names, and names with capitals or digits", hidden=True)
def many_names(parameter_grid):
    agrees(parameter_grid, numbers(f=2, b=1, gg=2, a=2, e=1, ca=2, d=1))
    agrees(parameter_grid, numbers(alpha=2, layer9=2, C=2, layer10=2))


@test_case(name="one name with many values", hidden=True)
def one_name(parameter_grid):
    agrees(parameter_grid, numbers(k=12))


@test_case(name="a single combination", hidden=True)
def single(parameter_grid):
    agrees(parameter_grid, numbers(z=1, y=1))


@test_case(name="None, text and numbers among the values", hidden=True)
def any_type(parameter_grid):
    agrees(parameter_grid, {"features": ["sqrt", 1, None, 1.0], "bootstrap": [True, False]})
    agrees(parameter_grid, {"rate": [0.3, 0.1], "depth": [3, 0]})


@test_case(name="values that are themselves tuples or dictionaries", hidden=True)
def containers(parameter_grid):
    agrees(parameter_grid, {"layers": [(8, 4), (2, 2)], "class_weight": [{0: 1, 1: 5}, None]})


@test_case(name="an empty grid, and a name with no values", hidden=True)
def empty(parameter_grid):
    agrees(parameter_grid, {})
    agrees(parameter_grid, {"a": [1, 2], "b": [], "c": [3]})
