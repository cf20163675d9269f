from brewgrade.checks import review
from otter.test_files import test_case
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


# The cases above are reported together, so that a check reads as one message.
cases = [verdicts, boundary, lower]
del verdicts, boundary, lower

# How each common mistake fails the cases above.
hints = [
    [
        "A model can have both faults at once. Answer both questions before you return.",
        {
            "each of the four verdicts": "v1928d"
        }
    ],
    [
        "The docstring says \"more than\". Check your comparisons.",
        {
            "differences of exactly the tolerance": "v9cbf5"
        }
    ],
    [
        "An error that is lower than hoped is no fault. Only a gap in one direction counts.",
        {
            "errors that are lower than hoped": "v9cbf5"
        }
    ],
    [
        "A model that does equally badly on seen and unseen rows has not memorised anything. What should the cross-validation error be compared with?",
        {
            "each of the four verdicts": "vf57e2"
        }
    ],
    [
        "A model that cannot even match its training rows fits too little.",
        {
            "each of the four verdicts": "vafef1"
        }
    ],
    [
        "A model can have both faults at once. Answer both questions before you return.",
        {
            "each of the four verdicts": "v01892"
        }
    ],
    [
        "The docstring says \"more than\". Check your comparisons.",
        {
            "differences of exactly the tolerance": "vca7e7"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
