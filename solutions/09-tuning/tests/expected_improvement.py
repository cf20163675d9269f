import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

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


def agrees(expected_improvement, mean, std, best):
    arguments = (np.array(mean), np.array(std), best)
    call.agrees(expected_improvement, reference.expected_improvement, *arguments)


@test_case(name="beliefs about accuracies", hidden=True)
def accuracies(expected_improvement):
    rng = call.rng()
    agrees(expected_improvement, rng.uniform(0.6, 0.85, 60), rng.uniform(0.01, 0.1, 60), 0.78)


@test_case(name="negative scores", hidden=True)
def negative(expected_improvement):
    rng = call.rng()
    agrees(expected_improvement, rng.uniform(-3, -0.5, 20), rng.uniform(0.1, 2, 20), -1.1)


@test_case(name="certain and uncertain candidates together", hidden=True)
def some_certain(expected_improvement):
    agrees(expected_improvement, [-1.0, 0.3, -0.4, -2.0, -0.4, 0.9], [0, 0.5, 0, 1.5, 3, 0], -0.4)


@test_case(name="a single candidate", hidden=True)
def single(expected_improvement):
    agrees(expected_improvement, [0.4], [0.7], 0.0)
    agrees(expected_improvement, [0.4], [0.0], 0.1)


@test_case(name="integer arrays", hidden=True)
def integers(expected_improvement):
    for best in (3, 2.5):
        agrees(expected_improvement, [4, 1, 3, 6, -2], [1, 2, 3, 0, 0], best)


@test_case(name="candidates far ahead and far behind", hidden=True)
def far(expected_improvement):
    agrees(expected_improvement, [90.0, -90.0, 3.5, -3.2, 1.0], [1, 1, 1, 1, 1e-9], 0.0)
    agrees(expected_improvement, [-4.5e5, -5.5e5], [1e5, 1e5], 0.0)  # Slim chances of large gains.


@test_case(name="very small and very large scales", hidden=True)
def scales(expected_improvement):
    rng = call.rng()
    mean, std = rng.uniform(-1, 1, 12), rng.uniform(0.5, 1, 12)
    for scale in (1e-4, 1e8):
        agrees(expected_improvement, mean * scale, std * scale, 0.2 * scale)
