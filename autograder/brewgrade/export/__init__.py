"""Grades and feedback in the forms that a learning platform takes back."""

from brewgrade.export.feedback import zip_feedback
from brewgrade.export.sheet import Filled, fill_sheet
from brewgrade.export.worksheet import UPLOAD_ORDER, store_times

__all__ = ["UPLOAD_ORDER", "Filled", "fill_sheet", "store_times", "zip_feedback"]
