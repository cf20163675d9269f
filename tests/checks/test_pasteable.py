from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import reference
from brewgrade.checks import Built
from brewgrade.checks.pasteable import pasteable

TEST_FILE = """
import math as m
from dataclasses import dataclass

SCALE = [3]

@dataclass
class Line:
    slope: float

    def at(self, x):
        return self.slope * helper(x)

def helper(x):
    unused = 0
    return SCALE[0] * m.sqrt(x)

def unused():
    return "not needed"
"""


def pasted(value):
    *above, call = pasteable("f", [value], {}).split("\n")
    scope = {"np": np, "f": lambda given: given}
    exec("\n".join(above), scope)
    return eval(call, scope)


@pytest.mark.parametrize("dtype", [float, int, bool, np.float32, np.uint8, str, object])
@pytest.mark.parametrize("shape", [(0,), (3,), (2, 3), (0, 3), (2, 0)])
def test_an_array_comes_back_exactly(dtype, shape):
    array = (np.random.default_rng(0).random(shape) * 9).astype(dtype)
    np.testing.assert_array_equal(pasted(array), array, strict=True)


@pytest.mark.parametrize(
    "value",
    [0.1 + 0.2, -np.inf, None, "it's \"\n", (1,), (), {"a": [1, (2, None)]}, {1}, np.mean, len],
)
def test_a_plain_value_comes_back(value):
    assert pasted(value) == value


def test_generators_tables_and_models_come_back():
    assert pasted(np.random.default_rng(7)).random() == np.random.default_rng(7).random()
    table = pd.DataFrame({"tip": [1.5, np.nan]}, index=["a", "b"])
    pd.testing.assert_frame_equal(pasted(table), table)
    stump = DecisionTreeClassifier(max_depth=1)
    assert pasted(stump).get_params() == stump.get_params()
    assert pasted(partial(DecisionTreeClassifier, max_depth=1))().max_depth == 1
    assert pasted(Built(np.full, 2, fill_value=7)).tolist() == [7, 7]


def test_a_test_files_own_definitions_are_quoted_with_what_they_use(tmp_path):
    path = tmp_path / "question.py"
    path.write_text(TEST_FILE, encoding="utf-8")
    scope = {}
    exec(compile(TEST_FILE, str(path), "exec"), scope)
    assert pasted(scope["Line"](2.0)).at(4) == 12
    assert "not needed" not in pasteable("f", [scope["helper"]], {})


def test_the_reference_is_never_quoted():
    assert pasteable("f", [reference.gini], {}) == "f(gini)"


def test_what_cannot_be_spelt_does_not_pass_for_python():
    @dataclass
    class Local:
        pass

    used = np.random.default_rng(0)
    used.random()
    fitted = DecisionTreeClassifier().fit([[0]], [0])
    for value in (lambda: 0, Local(), used, fitted, np.zeros(1000)):
        with pytest.raises(SyntaxError):
            pasted(value)
