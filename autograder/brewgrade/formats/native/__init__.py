"""A course on disk: its settings, assignments, tests, reference and known answers."""

from brewgrade.formats.native.answers import KnownAnswers
from brewgrade.formats.native.assignment import read, read_assignment
from brewgrade.formats.native.layout import Course, enclosing_course, find_course

__all__ = ["Course", "KnownAnswers", "enclosing_course", "find_course", "read", "read_assignment"]
