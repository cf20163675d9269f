from coffeeshop.checks import review
import numpy as np
from otter.test_files import test_case
from coffeeshop.checks import Caller

OK_FORMAT = False
name = "sklearn_vote_and_bag"
points = 10
call = Caller(name)
PARTS = ("vote_labels", "bag_labels", "oob_accuracy")


@test_case(name="two groups, and one customer like no other")
def groups(sklearn_vote_and_bag):
    # Trees that never saw the last customer cannot know her label. They get the other 15 right.
    X_train = np.array([[-1.0]] * 8 + [[0.8]] * 7 + [[2.4]])
    y_train, X_test = np.array([0] * 8 + [1] * 7 + [2]), np.array([[0.8], [-1.0]])
    result = call(sklearn_vote_and_bag, X_train, y_train, X_test, 9)
    result.equals(([1, 0], [1, 0], 15 / 16), *PARTS)


# The cases above are reported together, so that a check reads as one message.
cases = [groups]
del groups

# How each common mistake fails the cases above.
hints = {
    "Your out-of-bag accuracy is 1, or True. `oob_score` is the switch that you set, and `score` needs data. What scikit-learn learns in `fit` has a name that ends in an underscore.": {
        "two groups, and one customer like no other": "ea85c950"
    },
    "You return a label for each row that the models were fitted on. Which rows were you asked about?": {
        "two groups, and one customer like no other": "1765ef41"
    }
}


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
