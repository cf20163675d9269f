"""The one store of results, marks and adjustments. Every output can be rebuilt from it."""

from brewgrade.gradebook.book import REPLACED, Gradebook
from brewgrade.gradebook.marks import Mark
from brewgrade.gradebook.rows import Adjustment, Summary

__all__ = ["REPLACED", "Adjustment", "Gradebook", "Mark", "Summary"]
