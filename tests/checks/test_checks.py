import sys
from collections import namedtuple
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import BaggingClassifier
from sklearn.metrics import accuracy_score
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Caller, WrongAnswer, use_seed

__package__ = ""  # The answers below stand for a notebook's, and code in a package is the course's.

call = Caller("answer", forbidden=["sklearn.ensemble", "sklearn.metrics", "numpy.linalg.lstsq"])
X, y = np.arange(8.0).reshape(4, 2), np.array([0, 0, 1, 1])


def failure(function, expected, *args):
    with pytest.raises(WrongAnswer) as raised:
        call(function, *args).equals(expected)
    return raised.value


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (np.float32(0.1), 0.1),
        (Fraction(1, 2), 0.5),
        (np.array(2), 2.0),
        (1e-9, 0),
        (1e9 + 1, 1e9),
        (pd.Series([1, 2], index=[7, 3]), np.array([1.0, 2.0])),
        ((np.int8(1), np.array(2.0)), np.array([1, 2])),
        (range(2), [0, 1]),
        (np.array([1, 2], dtype=object), [1, 2]),
        ([], np.array([])),
        (namedtuple("Split", "feature gain")(1, [0.5]), (1, np.array([0.5]))),
        ([1, None], (1, None)),
        ({np.str_("a"): np.int64(1)}, {"a": 1}),
        (np.inf, np.inf),
    ],
)
def test_any_fair_form_of_the_right_value_passes(actual, expected):
    call(lambda: actual).equals(expected)
    assert "is not right" in str(failure(lambda: actual, "something else"))


@pytest.mark.parametrize(
    ("actual", "expected", "sentence"),
    [
        (None, 1.0, "`return`"),
        (np.nan, 1.0, "NaN"),
        ([1, np.inf], [1, 2], "infinity"),
        ("1.0", 1.0, "should be a number"),
        (1j, 1.0, "<complex object>"),
        ((n for n in [1]), [1], "<generator object>"),
        ([[1], [2, 3]], [1, 2], "should be an array of numbers"),
        (np.ones(1), 1.0, "should be one number, but has shape (1,)"),
        (np.ones((2, 1)), np.ones(2), "should have shape (2,), but has shape (2, 1)"),
        (1.0, np.ones(2), "but is one number"),
        (1.00001, 1.0, "expected: 1.0\nactual:   1.00001"),
        ((1, 2), (1, 2, 3), "should have 3 items"),
        ({"a": 1}, {"b": 1}, "has no key 'b'"),
        ({"a": 1, "b": 1}, {"b": 1}, "is not right"),
    ],
)
def test_each_kind_of_failure_has_its_own_sentence(actual, expected, sentence):
    assert sentence in str(failure(lambda: actual, expected))


def test_a_failure_shows_the_call_and_the_students_own_line():
    def answer(labels):
        return np.concatenate([labels, 3])

    message = str(failure(answer, 0, y))
    assert message.startswith("answer(np.array([0, 0, 1, 1]))\nraised ValueError")
    assert "return np.concatenate([labels, 3])" in message


def test_an_unwritten_or_absent_function_is_named():
    def earlier():
        raise NotImplementedError

    assert str(failure(lambda: earlier(), 0)) == "earlier is not written yet."
    assert "has not defined answer" in str(failure(None, 0))


def test_an_altered_argument_is_named_and_the_tests_copy_is_safe():
    def answer(rows, labels):
        labels[0] = 9
        return 0

    assert "changed its argument labels" in str(failure(answer, 0, X, y))
    assert y[0] == 0


@pytest.mark.parametrize(
    ("answer", "routine"),
    [
        (lambda: BaggingClassifier(), "sklearn.ensemble.BaggingClassifier"),
        (lambda: accuracy_score(y, y), "sklearn.metrics.accuracy_score"),
        (lambda: np.linalg.lstsq(X, y), "numpy.linalg.lstsq"),
        (lambda: reference.gini(y), "reference.splits.gini"),
    ],
)
def test_a_forbidden_routine_is_reported(answer, routine):
    assert f"calls {routine}" in str(failure(answer, 0))


@pytest.mark.parametrize(
    "source",
    [
        "def helper(): return score([1], [1])\ndef answer(): return [helper() for _ in 'a'][0]",
        "def answer(f=score): return f([1], [1])",
        "def answer(*, f=score): return f([1], [1])",
        "answer = (lambda f: lambda: f([1], [1]))(score)",
        "table = {'f': score}\ndef answer(): return table['f']([1], [1])",
        "from functools import partial\nf = partial(score, [1], [1])\ndef answer(): return f()",
        "class Kit: f = staticmethod(score)\ndef answer(): return Kit.f([1], [1])",
        "def answer(): return answer.f([1], [1])\nanswer.f = score",
        "import numpy as np\n@np.errstate(divide='ignore')\ndef answer(): return score([1], [1])",
        "def answer(): return eval('score([1], [1])')",
        "def answer(): return globals()['score']([1], [1])",
        "def answer(): return __import__('sklearn.metrics').metrics.accuracy_score([1], [1])",
        "def answer():\n import sklearn.metrics as m\n return m.accuracy_score([1], [1])",
    ],
)
def test_a_forbidden_routine_is_found_however_it_is_reached(source):
    names = {"__name__": "__main__", "score": accuracy_score}
    exec(source, names)
    assert "calls sklearn.metrics.accuracy_score" in str(failure(names["answer"], 1))


def test_an_answer_in_plain_numpy_is_not_slowed_by_watching():
    def answer(report):
        return np.sum([report()])

    assert Caller("answer", ["sklearn.metrics"])(answer, lambda: not sys.gettrace()).number() == 1


def test_what_a_model_does_inside_is_allowed():
    assert call(lambda model: model.fit(X, y).score(X, y), DecisionTreeClassifier()).number() == 1


def test_one_wrong_value_reached_two_ways_has_one_symptom():
    symptoms = [
        failure(lambda v=v: v, [9, 9]).symptom for v in ([0, 0.3], (-1e-17, 0.1 + 0.2), [0, 0.31])
    ]
    assert symptoms[0] == symptoms[1] != symptoms[2]


def test_the_private_seed_redraws_hidden_inputs():
    draws = []
    for seed in (1, 0, 0):
        use_seed(seed)
        draws.append(call.rng().random())
    assert draws[0] != draws[1] == draws[2]
