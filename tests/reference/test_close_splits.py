import numpy as np
import pytest

import reference


@pytest.mark.parametrize("search", [reference.best_split, reference.best_regression_split])
@pytest.mark.parametrize("start", [1.0, np.nextafter(1.0, 2), -0.3])
def test_neighbouring_floats_can_be_split(search, start):
    X = np.array([[start], [np.nextafter(start, 2)]])
    _, threshold, gain = search(X, np.array([0, 1]))
    assert X[0, 0] <= threshold < X[1, 0]
    assert gain > 0
