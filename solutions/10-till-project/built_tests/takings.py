# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/takings.py.
# ruff: noqa
# fmt: off
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_values
from brewgrade.checks.compare import Rules
from brewgrade.checks.tables import PlainTable

OK_FORMAT = False
name = 'takings'
points = 6
call = Caller(name)
when_public_pass = 'It has the right form. Its value is checked when it is graded.'


outline = lesson_values.ValueOutline(kind='a Series', shape=(5,), labels=['espresso', 'flat white', 'latte', 'mocha', 'tea'])


@test_case(name='its type, shape and labels', points=0)
def case_1(takings):
    outline.check(call, takings)


expected = PlainTable([
    1732.0,
    1409.75,
    1304.75,
    1079.25,
    821.75,
], ['latte', 'flat white', 'espresso', 'tea', 'mocha'], None, False)


@test_case(name='its value', hidden=True)
def case_2(takings):
    lesson_values.has_value(call, takings, expected, Rules(absolute=None, relative=None, ordered=True))
