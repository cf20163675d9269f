from brewgrade.checks import review
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_values

OK_FORMAT = False
name = 'leak'
points = 4
call = Caller(name)


@test_case(name='it is one of the choices', points=0)
def case_1(leak):
    lesson_values.chosen(call, leak, ['hour', 'loyal', 'tip', 'voucher_used', 'wait'], False)


# The cases above are reported together, so that a check reads as one message.
cases = [case_1]
del case_1

# How each common mistake fails the cases above.
hints = []


@test_case(name="public cases", success_message="It has the right form. Its value is checked when it is graded.")
def check(env):
    review(env, cases, hints)
