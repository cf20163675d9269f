# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/dollars.py.
# ruff: noqa
# fmt: off
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import Inputs
from brewgrade.checks import lesson_examples
from brewgrade.checks.compare import Rules

OK_FORMAT = False
name = 'dollars'
points = 8
call = Caller(name)
when_public_pass = 'Hidden cases remain, so reread the question.'


rules = Rules(absolute=None, relative=None, ordered=False)


@test_case(name='an example', points=0.8)
def case_1(dollars):
    lesson_examples.shows(call.probe, dollars, name, "dollars('$4.50')", [("dollars('$4.50')", 4.5)], rules)


excerpt = lesson_examples.Excerpt('10-till-project', name, (
    'import numpy as np\n'
    'def dollars(text, empty=0.0):\n'
    '    """Return the amount in a till\'s cell as a number: "$4.50" gives 4.5.\n'
    '\n'
    '    There may be spaces round it, and commas between thousands. A cell with nothing but spaces\n'
    '    gives `empty`. A cell that reads "VOID" gives NaN.\n'
    '    """\n'
    '    text = text.strip()\n'
    "    if text == 'VOID':\n"
    '        return np.nan\n'
    "    return float(text.removeprefix('$').replace(',', '')) if text else empty"
))


inputs = Inputs(call, excerpt.model_answer, judge=lesson_examples.judge(rules))


@inputs.edge('hidden example 1')
def case_2(rng):
    return excerpt.inputs((
    "for amount in ('$0.05', ' $12.00 ', '$7'):\n"
    '    dollars(amount)'
))


@inputs.edge('hidden example 2')
def case_3(rng):
    return excerpt.inputs((
    "for amount in ('$0.05', ' $12.00 ', '$7'):\n"
    '    dollars(amount)\n'
    "for amount in ('$1,204.75', '$2,000,000.10'):\n"
    '    dollars(amount)'
))


@inputs.edge('hidden example 3')
def case_4(rng):
    return excerpt.inputs("[dollars(''), dollars('  '), dollars('', empty=-1), dollars('$0.00', empty=5)]")


@inputs.edge('hidden example 4')
def case_5(rng):
    return excerpt.inputs("(dollars('VOID'), dollars(' VOID ', empty=1))")
