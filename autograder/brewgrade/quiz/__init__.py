"""Quizzes that differ for each student, from an assignment's model answers and named mistakes."""

from brewgrade.quiz.questions import Ask

__all__ = ["Ask"]
