import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs
from coffeeshop import small

OK_FORMAT = False
name = "expected_improvement"
points = 10
call = Caller(name)


@test_case(name="level with the best, and uncertain")
def level(expected_improvement):
    result = call(expected_improvement, np.array([5.0, 5.0]), np.array([1.0, 2.0]), 5.0)
    result.equals([0.3989423, 0.7978846])


@test_case(name="one standard deviation ahead, and one behind")
def ahead_and_behind(expected_improvement):
    result = call(expected_improvement, np.array([7.0, 3.0]), np.array([2.0, 2.0]), 5.0)
    result.equals([2.1666309, 0.1666309])


@test_case(name="scores that are certain")
def certain(expected_improvement):
    result = call(expected_improvement, np.array([7.0, 5.0, 4.0]), np.zeros(3), 5.0)
    result.equals([2.0, 0.0, 0.0])


def given(mean, std, best):
    return np.array(mean), np.array(std), best


inputs = Inputs(call, reference.expected_improvement)


@inputs.ordinary("a few uncertain candidates, with scores of either sign")
def few_candidates(rng):
    for n in range(2, 6):
        for best in (5.0, -1.5):
            yield best + small.numbers(rng, n, -2, 2), small.numbers(rng, n, 0.5, 3), best
    yield small.numbers(rng, 4, 0.7, 0.85, 0.01), small.numbers(rng, 4, 0.02, 0.1, 0.01), 0.78


@inputs.edge("scores that are certain, alone and beside uncertain ones")
def some_certain(rng):
    for mean in (3.0, 2.0, 1.0):
        yield given([mean], [0.0], 2.0)
    yield given([-1.0, 0.3, -0.4, 0.9], [0.0, 0.5, 0.0, 0.0], -0.4)


@inputs.edge("a single candidate")
def single(rng):
    yield given([0.4], [0.7], 0.0)


@inputs.edge("integer arrays")
def integers(rng):
    for best in (3, 2.5):
        yield given([4, 1, 3], [1, 2, 3], best)
    yield given([4, 6], [1, 0], 2.5)


@inputs.edge("candidates far ahead and far behind")
def far(rng):
    yield given([90.0, -90.0, 3.5, -3.2, 1.0], [1, 1, 1, 1, 1e-9], 0.0)
    yield given([-4.5e5, -5.5e5], [1e5, 1e5], 0.0)  # Slim chances of large gains.


@inputs.edge("very small and very large scales")
def scales(rng):
    yield given([1e-4, -5e-5], [5e-5, 1e-4], 2e-5)
    yield given([1e8, -5e7], [5e7, 1e8], 2e7)


@inputs.secret("beliefs about many candidates")
def many_candidates(rng):
    yield rng.uniform(0.6, 0.85, 105), rng.uniform(0.01, 0.1, 105), 0.78
