"""A course on disk: its settings, assignments, tests, reference and known answers."""

from brewgrade.course.answers import Answer, KnownAnswers
from brewgrade.course.layout import Course, enclosing_course, find_course

__all__ = ["Answer", "Course", "KnownAnswers", "enclosing_course", "find_course"]
