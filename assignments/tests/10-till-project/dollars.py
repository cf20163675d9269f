from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_examples
from brewgrade.checks.compare import Rules

OK_FORMAT = False
name = 'dollars'
points = 8
call = Caller(name)
rules = Rules(absolute=None, relative=None, ordered=False)


@test_case(name='an example', points=0.8)
def case_1(dollars):
    lesson_examples.shows(call.probe, dollars, name, "dollars('$4.50')", [("dollars('$4.50')", 4.5)], rules)


# The cases above are reported together, so that a check reads as one message.
cases = [case_1]
del case_1

# How each common mistake fails the cases above.
hints = []


@test_case(name="public cases", success_message="Hidden cases remain, so reread the question.")
def check(env):
    review(env, cases, hints)
