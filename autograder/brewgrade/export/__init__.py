"""Grades and feedback in the forms that a learning platform takes back."""

from brewgrade.export.feedback import zip_feedback
from brewgrade.export.moodle_times import UPLOAD_ORDER, store_times
from brewgrade.export.sheet import Filled, fill_sheet

__all__ = ["UPLOAD_ORDER", "Filled", "fill_sheet", "store_times", "zip_feedback"]
