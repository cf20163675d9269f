# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/copies.py.
# ruff: noqa
# fmt: off
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_values
from brewgrade.checks.compare import Rules

OK_FORMAT = False
name = 'copies'
points = 4
call = Caller(name)
when_public_pass = 'It has the right form. Its value is checked when it is graded.'


outline = lesson_values.ValueOutline(kind='a number')


@test_case(name='its type, shape and labels', points=0)
def case_1(copies):
    outline.check(call, copies)


expected = 27


@test_case(name='its value', hidden=True)
def case_2(copies):
    lesson_values.has_value(call, copies, expected, Rules(absolute=None, relative=None, ordered=False))
