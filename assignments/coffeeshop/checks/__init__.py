"""The vocabulary of every test: call the student's function, then say what must hold."""

from coffeeshop.checks.caller import Caller
from coffeeshop.checks.hints import diagnose, review
from coffeeshop.checks.values import Value, WrongAnswer

__all__ = ["Caller", "Value", "WrongAnswer", "diagnose", "review"]
