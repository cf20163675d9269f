# Written by `brewgrade build` from the lesson. To test this in your own way, write tests/model.py.
# ruff: noqa
# fmt: off
import pandas as pd
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import lesson_examples
from brewgrade.checks import models

OK_FORMAT = False
name = 'model'
points = 24
call = Caller(name)
when_public_pass = 'How well it predicts is measured on hidden rows when it is graded.'


@test_case(name='it can predict', points=0)
def case_1(model):
    models.predicts(call, model, pd.DataFrame({'drink': ['latte'], 'total': [11.0], 'tip': [0.76], 'wait': [4.8], 'loyal': [False], 'hour': [17], 'voucher_used': [False]}))


data = models.HiddenData(call, lesson_examples.Excerpt('10-till-project', name, 'import pandas as pd'), (
    "rows = pd.read_csv('hidden/may.csv')\n"
    "labels = rows.pop('came_back')"
), 'accuracy')


@test_case(name='accuracy of 0.7 or more on hidden rows', hidden=True)
def case_2(model):
    data.reaches(model, 0.7)


@test_case(name='accuracy of 0.77 or more on hidden rows', hidden=True)
def case_3(model):
    data.reaches(model, 0.77)


@test_case(name='accuracy of 0.81 or more on hidden rows', hidden=True)
def case_4(model):
    data.reaches(model, 0.81)
