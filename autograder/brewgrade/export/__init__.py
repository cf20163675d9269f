"""Grades and feedback in the forms that a learning platform takes back."""

from brewgrade.export.feedback import write_feedback_zip
from brewgrade.export.sheet import Filled, fill_sheet

__all__ = ["Filled", "fill_sheet", "write_feedback_zip"]
