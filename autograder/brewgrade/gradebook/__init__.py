"""The one store of submissions, results, marks and adjustments. Every output comes from it."""

from brewgrade.gradebook.book import REPLACED, Gradebook
from brewgrade.gradebook.marks import Mark
from brewgrade.gradebook.rows import Adjustment, Event, Subject, Summary

__all__ = ["REPLACED", "Adjustment", "Event", "Gradebook", "Mark", "Subject", "Summary"]
