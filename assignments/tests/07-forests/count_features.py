from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "count_features"
points = 10
call = Caller(name)


def counts(count_features, max_features, n_features, expected):
    result = call(count_features, max_features, n_features)
    result.equals(expected)
    result.require(isinstance(result.data, int), "should be an int.", f"actual:   {result.data}")


@test_case(name="the named rules")
def named(count_features):
    counts(count_features, "sqrt", 7, 2)
    counts(count_features, "log2", 40, 5)
    counts(count_features, None, 7, 7)


@test_case(name="a count and a share")
def numbers(count_features):
    counts(count_features, 1, 7, 1)
    counts(count_features, 1.0, 7, 7)
    counts(count_features, 0.5, 7, 3)


@test_case(name="a tenth of seven features")
def tenth(count_features):
    counts(count_features, 0.1, 7, 1)


# The cases above are reported together, so that a check reads as one message.
cases = [named, numbers, tenth]
del named, numbers, tenth

# How each common mistake fails the cases above.
hints = [
    [
        "Rounding down can reach 0, and a node with no features has nothing to split on.",
        {
            "a tenth of seven features": "v10bc3"
        }
    ],
    [
        "Your count is one too many where the rule gives a fraction. Always round down, even from 2.9.",
        {
            "the named rules": "v7a3e9",
            "a count and a share": "vfc481"
        }
    ],
    [
        "In Python `1 == 1.0`, so no comparison of values can tell a count from a share. Ask about the type.",
        {
            "a count and a share": "v72180"
        }
    ],
    [
        "You read the int 1 as \"all of them\". The type tells a count from a share, and the size does not.",
        {
            "a count and a share": "v066d6"
        }
    ],
    [
        "`np.floor` rounds down but returns a float, which a tree would then take for a share.",
        {
            "the named rules": "vaccea",
            "a count and a share": "vaccea"
        }
    ],
    [
        "`log` has the base e. Which base does the rule's name ask for?",
        {
            "the named rules": "v7a3e9"
        }
    ],
    [
        "Your count is one too many where the rule gives a fraction. Always round down, even from 2.9.",
        {
            "the named rules": "v7a3e9",
            "a count and a share": "vfc481"
        }
    ],
    [
        "To keep a count from falling below 1, do you want the smaller of the two, or the larger?",
        {
            "the named rules": "v72180",
            "a count and a share": "v72180",
            "a tenth of seven features": "v10bc3"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
