"""The vocabulary of every test: call the student's function, then say what must hold."""

from brewgrade.checks import lesson_examples, lesson_values, models
from brewgrade.checks.caller import Caller, use_seed
from brewgrade.checks.failures import WrongAnswer
from brewgrade.checks.handin import before_handing_in
from brewgrade.checks.hints import diagnose
from brewgrade.checks.in_notebook import once_written, review
from brewgrade.checks.lesson_examples import lesson_folder
from brewgrade.checks.lesson_values import value_of
from brewgrade.checks.pasteable import Built
from brewgrade.checks.portability import warn_of_differences
from brewgrade.checks.sweeps import Input, Inputs
from brewgrade.checks.values import Value

__all__ = [
    "Built",
    "Caller",
    "Input",
    "Inputs",
    "Value",
    "WrongAnswer",
    "before_handing_in",
    "diagnose",
    "lesson_examples",
    "lesson_folder",
    "lesson_values",
    "models",
    "once_written",
    "review",
    "use_seed",
    "value_of",
    "warn_of_differences",
]
