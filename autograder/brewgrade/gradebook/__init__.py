"""The one store of submissions, results, marks and adjustments. Every output comes from it."""

from brewgrade.gradebook.book import REPLACED, Gradebook
from brewgrade.gradebook.marks import Mark
from brewgrade.gradebook.rows import Adjustment, Event, Subject, Summary
from brewgrade.gradebook.students import Directory

__all__ = [
    "REPLACED",
    "Adjustment",
    "Directory",
    "Event",
    "Gradebook",
    "Mark",
    "Subject",
    "Summary",
]
