"""The vocabulary of every test: call the student's function, then say what must hold."""

from brewgrade.checks.caller import Caller, use_seed
from brewgrade.checks.hints import diagnose, review
from brewgrade.checks.values import Value, WrongAnswer

__all__ = ["Caller", "Value", "WrongAnswer", "diagnose", "review", "use_seed"]
