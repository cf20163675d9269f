from brewgrade.checks import review
from otter.test_files import test_case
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


# The cases above are reported together, so that a check reads as one message.
cases = [two_by_two, unordered, mixed]
del two_by_two, unordered, mixed

# How each common mistake fails the cases above.
hints = [
    [
        "Two grids that differ only in the order of their names should give the same list.",
        {
            "names and values that are not in order": "vace80"
        }
    ],
    [
        "You have every combination, in another order. Think of counting: which digit changes at every step?",
        {
            "two depths and two leaf sizes": "v24b44",
            "names and values that are not in order": "vace80"
        }
    ],
    [
        "You match first values with first values, and second with second. Every value of one name should meet every value of the others.",
        {
            "two depths and two leaf sizes": "sf9092",
            "names and values that are not in order": "sf9092"
        }
    ],
    [
        "All your combinations equal the last. Appending a dictionary to a list does not copy it.",
        {
            "two depths and two leaf sizes": "v47b39",
            "names and values that are not in order": "vcfefd",
            "a whole number beside a share": "v66370"
        }
    ],
    [
        "An array gives all its items one type, so 3 beside 0.5 becomes 3.0. To scikit-learn those are different settings. Keep the values in lists.",
        {
            "a whole number beside a share": "v60803"
        }
    ],
    [
        "You sort the names, but take their lists in the grid's own order.",
        {
            "names and values that are not in order": "vdd7ee"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
