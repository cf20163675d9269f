from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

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


def errors(gaps, goal, tolerance):
    """A gap is the training error above the goal, and the cross-validation error above that."""
    for first, second in gaps:
        yield round(goal + first, 9), round(goal + first + second, 9), goal, tolerance


def around(step):
    return [(step, step), (3 * step, step), (step, 3 * step), (3 * step, 3 * step)]


inputs = Inputs(call, reference.diagnose)


@inputs.ordinary("gaps on either side of the tolerance")
def either_side(rng):
    for tolerance in (0.5, 0.25):
        goal, step = int(rng.integers(2, 6)) / 2, 0.8 * tolerance
        yield from errors([*around(step), (-3 * step / 2, 3 * step)], goal, tolerance)
        yield from errors([(-3 * step / 2, step)], goal, tolerance)


@inputs.edge("gaps of exactly the tolerance")
def at_the_boundary(rng):
    yield from errors([(0.5, 1.0), (1.0, 0.5), (0.5, 0.5)], 2.0, 0.5)
    yield from errors([(0.0, 0.0), (0.001, 0.0), (0.0, 0.001)], 2.0, 0.0)


@inputs.edge("gaps just beyond the tolerance")
def just_beyond(rng):
    yield from errors([(0.50001, 0.49999), (0.49999, 0.50001), (0.50001, 0.50001)], 2.0, 0.5)


@inputs.edge("a cross-validation error below the training error")
def negative(rng):
    yield from errors([(1.0, -2.0), (-1.0, -1.0), (0.125, -1.0)], 3.0, 0.25)


@inputs.edge("small error rates with a goal of zero, and large whole numbers")
def scales(rng):
    yield from errors([*around(0.001), (0.0, 0.2), (0.0, 0.0)], 0.0, 0.002)
    yield from errors(around(40), 400, 50)


@inputs.secret("other errors")
def other_errors(rng):
    for _ in range(3):
        tolerance = rng.uniform(0.1, 1)
        yield from errors(around(0.7 * tolerance), rng.uniform(1, 9), tolerance)
