"""The vocabulary of every test: call the student's function, then say what must hold."""

from brewgrade.checks.caller import Caller, use_seed
from brewgrade.checks.failures import WrongAnswer
from brewgrade.checks.hints import diagnose
from brewgrade.checks.in_notebook import once_written, review
from brewgrade.checks.pasteable import Built
from brewgrade.checks.sweeps import Input, Inputs
from brewgrade.checks.values import Value

__all__ = [
    "Built",
    "Caller",
    "Input",
    "Inputs",
    "Value",
    "WrongAnswer",
    "diagnose",
    "once_written",
    "review",
    "use_seed",
]
