"""The one store of results, marks and adjustments. Every output can be rebuilt from it."""

from brewgrade.gradebook.book import Gradebook
from brewgrade.gradebook.rows import Adjustment, Mark, Summary

__all__ = ["Adjustment", "Gradebook", "Mark", "Summary"]
