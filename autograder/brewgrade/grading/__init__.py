"""One executor for every format: it runs a notebook and its tests, and gives a `Result`."""

from brewgrade.grading.grader import GradeAll, Grader, Job, shortfall
from brewgrade.grading.loading import load

__all__ = ["GradeAll", "Grader", "Job", "load", "shortfall"]
