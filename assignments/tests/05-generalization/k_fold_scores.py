from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "k_fold_scores"
points = 10
LOOPS = ("cross_val_score", "cross_validate", "cross_val_predict")
call = Caller(name, forbidden=[f"sklearn.model_selection.{loop}" for loop in LOOPS])


class MeanModel:
    """Predicts the mean of every y that it has ever been fitted on."""

    def __init__(self):
        self.seen = []

    def fit(self, X, y):
        self.seen += list(y)
        return self

    def predict(self, X):
        return np.full(len(X), sum(self.seen) / len(self.seen))

    def get_params(self, deep=True):  # So that scikit-learn's clone works.
        return {}


def mean_miss(y, y_pred):
    return sum(a - b for a, b in zip(y, y_pred, strict=True)) / len(y)


def largest_miss(y, y_pred):
    return max(abs(a - b) for a, b in zip(y, y_pred, strict=True))


@test_case(name="the mean tip, scored by its mean miss on two folds")
def two_folds(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1.0, 3.0, 5.0, 11.0])
    call(k_fold_scores, MeanModel, X, y, 2, mean_miss).equals([-6.0, 6.0])


@test_case(name="the mean tip, scored by its largest miss on two folds")
def other_score(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1.0, 3.0, 5.0, 11.0])
    call(k_fold_scores, MeanModel, X, y, 2, largest_miss).equals([7.0, 9.0])


@test_case(name="the mean tip, on folds of two rows, one and one")
def uneven(k_fold_scores):
    X, y = np.zeros((4, 1)), np.array([1, 2, 3, 9])
    call(k_fold_scores, MeanModel, X, y, 3, mean_miss).equals([-4.5, -1.0, 7.0])


# The cases above are reported together, so that a check reads as one message.
cases = [two_folds, other_score, uneven]
del two_folds, other_score, uneven

# How each common mistake fails the cases above.
hints = [
    [
        "Your first score is right. After that, the model has already seen the rows that it is tested on. When should make_model be called?",
        {
            "the mean tip, scored by its mean miss on two folds": "v44ebe",
            "the mean tip, scored by its largest miss on two folds": "v6d87d",
            "the mean tip, on folds of two rows, one and one": "v2556c"
        }
    ],
    [
        "Its scores are too kind, because it has seen the fold that it is tested on.",
        {
            "the mean tip, scored by its mean miss on two folds": "v89eea",
            "the mean tip, scored by its largest miss on two folds": "v3b3b6",
            "the mean tip, on folds of two rows, one and one": "v4bbbb"
        }
    ],
    [
        "That measures memory. Which rows has this model not seen?",
        {
            "the mean tip, scored by its mean miss on two folds": "v26f3c",
            "the mean tip, scored by its largest miss on two folds": "ve35bc",
            "the mean tip, on folds of two rows, one and one": "vc6df1"
        }
    ],
    [
        "RMSE would not notice, but other scores do. Which comes first, the truth or the prediction?",
        {
            "the mean tip, scored by its mean miss on two folds": "v94c06",
            "the mean tip, on folds of two rows, one and one": "v88ad0"
        }
    ],
    [
        "Check the order in which you unpack each pair from k_folds.",
        {
            "the mean tip, scored by its mean miss on two folds": "v94c06",
            "the mean tip, scored by its largest miss on two folds": "v44649",
            "the mean tip, on folds of two rows, one and one": "v88ad0"
        }
    ],
    [
        "Return all k of them, so that the caller can also see how much they vary.",
        {
            "the mean tip, scored by its mean miss on two folds": "sf689c",
            "the mean tip, scored by its largest miss on two folds": "sf689c",
            "the mean tip, on folds of two rows, one and one": "sf86e2"
        }
    ],
    [
        "The caller chooses how to score. Call the function that you were given.",
        {
            "the mean tip, scored by its mean miss on two folds": "vd3e0a",
            "the mean tip, scored by its largest miss on two folds": "vd3e0a",
            "the mean tip, on folds of two rows, one and one": "v4d23d"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
