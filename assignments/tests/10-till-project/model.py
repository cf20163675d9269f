from brewgrade.checks import review
import pandas as pd
from otter.test_files import test_case
from brewgrade.checks import Caller
from brewgrade.checks import models

OK_FORMAT = False
name = 'model'
points = 24
call = Caller(name)


@test_case(name='it can predict', points=0)
def case_1(model):
    models.predicts(call, model, pd.DataFrame({'drink': ['latte'], 'total': [11.0], 'tip': [0.76], 'wait': [4.8], 'loyal': [False], 'hour': [17], 'voucher_used': [False]}))


# The cases above are reported together, so that a check reads as one message.
cases = [case_1]
del case_1

# How each common mistake fails the cases above.
hints = []


@test_case(name="public cases", success_message="How well it predicts is measured on hidden rows when it is graded.")
def check(env):
    review(env, cases, hints)
