from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs
from coffeeshop.data import busy_season

OK_FORMAT = False
name = "sklearn_tree"
points = 10
call = Caller(name)
PARTS = ("accuracy", "importances")


@test_case(name="who comes back in the busy season")
def season(sklearn_tree):
    shop = busy_season()
    accuracy, importances = call(sklearn_tree, shop.X, shop.comes_back).parts(*PARTS)
    importances.equals([0.0, 0.0, 0.0, 0.30811432, 0.69188568, 0.0, 0.0])
    accuracy.equals(0.7)


# The cases above are reported together, so that a check reads as one message.
cases = [season]
del season

# How each common mistake fails the cases above.
hints = [
    [
        "Both parts should keep the classes in the same proportions. `train_test_split` does that only when you tell it which labels to stratify by.",
        {
            "who comes back in the busy season": "vfa384"
        }
    ],
    [
        "The tree is right, but it has already seen the rows that you test it on.",
        {
            "who comes back in the busy season": "v41731"
        }
    ],
    [
        "The test rows must play no part in fitting, or they are no test.",
        {
            "who comes back in the busy season": "v394df"
        }
    ],
    [
        "Left to itself, scikit-learn grows a tree until its leaves are pure.",
        {
            "who comes back in the busy season": "v96ae6"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
