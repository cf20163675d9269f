from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

OK_FORMAT = False
name = "diagnose"
points = 10
call = Caller(name)


def gives(diagnose, *examples):
    """Each example is four arguments and a verdict. Only all the verdicts identify a mistake."""
    results = [call(diagnose, *example[:4]) for example in examples]
    for result, (*_, verdict) in zip(results, examples, strict=True):
        if not isinstance(result.data, str):
            result.equals(verdict)
        detail = f"expected: {verdict!r}\nactual:   {result.data!r:.80}"
        result.require(result.data == verdict, "is not right.", detail, [r.data for r in results])


@test_case(name="each of the four verdicts")
def verdicts(diagnose):
    gives(
        diagnose,
        (1.1, 1.2, 1.0, 0.25, "good"),
        (1.5, 1.6, 1.0, 0.25, "underfit"),
        (0.9, 1.6, 1.0, 0.25, "overfit"),
        (1.5, 2.0, 1.0, 0.25, "both"),
    )


@test_case(name="differences of exactly the tolerance")
def boundary(diagnose):
    gives(diagnose, (1.25, 1.25, 1.0, 0.25, "good"), (1.0, 1.25, 1.0, 0.25, "good"))


@test_case(name="errors that are lower than hoped")
def lower(diagnose):
    gives(diagnose, (0.5, 0.6, 1.0, 0.25, "good"), (1.0, 0.5, 1.0, 0.25, "good"))


def agrees(diagnose, gaps, goal, tolerance):
    """A gap is the training error above the goal, and the cross-validation error above that."""
    rows = [(goal + first, goal + first + second, goal, tolerance) for first, second in gaps]
    gives(diagnose, *[(*row, reference.diagnose(*row)) for row in rows])


def around(step):
    return [(step, step), (3 * step, step), (step, 3 * step), (3 * step, 3 * step)]


def goal():
    """A multiple of 1/16, so that sums and differences at the boundary are exact."""
    return int(call.rng().integers(40, 90)) / 16


@test_case(name="two small gaps that add up to more than the tolerance", hidden=True)
def small_gaps(diagnose):
    agrees(diagnose, around(0.4), goal(), 0.5)


@test_case(name="one gap at the tolerance, and the other beyond it", hidden=True)
def at_the_boundary(diagnose):
    agrees(diagnose, [(0.5, 1.0), (1.0, 0.5), (0.5, 0.5)], goal(), 0.5)


@test_case(name="gaps just beyond the tolerance", hidden=True)
def just_beyond(diagnose):
    agrees(diagnose, [(0.50001, 0.49999), (0.49999, 0.50001), (0.50001, 0.50001)], goal(), 0.5)


@test_case(name="one gap negative, and the other large", hidden=True)
def negative(diagnose):
    agrees(diagnose, [(-2.0, 1.0), (1.0, -2.0), (-1.0, -1.0)], goal(), 0.25)


@test_case(name="a tolerance of zero", hidden=True)
def strict(diagnose):
    agrees(diagnose, [(0.0, 0.0), (0.001, 0.0), (0.0, 0.001)], goal(), 0.0)


@test_case(name="small error rates, and a goal of zero", hidden=True)
def rates(diagnose):
    agrees(diagnose, [*around(0.001), (0.0, 0.2), (0.0, 0.0)], 0.0, 0.002)


@test_case(name="large whole numbers", hidden=True)
def whole_numbers(diagnose):
    agrees(diagnose, around(40), int(160 * goal()), 50)
