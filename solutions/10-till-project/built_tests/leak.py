# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/leak.py.
# ruff: noqa
# fmt: off
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_values

OK_FORMAT = False
name = 'leak'
points = 4
call = Caller(name)
when_public_pass = 'It has the right form. Its value is checked when it is graded.'


@test_case(name='it is one of the choices', points=0)
def case_1(leak):
    lesson_values.chosen(call, leak, ['hour', 'loyal', 'tip', 'voucher_used', 'wait'], False)


@test_case(name='the right choice', hidden=True)
def case_2(leak):
    lesson_values.has_choice(call, leak, ['voucher_used'], ['hour', 'loyal', 'tip', 'voucher_used', 'wait'], False)
