from dataclasses import replace

import pytest

from brewgrade.grading.course_grader import CourseGrader
from brewgrade.grading.grader import Job
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.limits import Limits
from tests.kit import COURSE, DESCENT, QUICK_LIMITS


@pytest.fixture(scope="session")
def sandbox():
    grader = CourseGrader(COURSE)
    limits = Limits(**QUICK_LIMITS, disk_megabytes=16, files=200)
    with prepared_sandbox(grader, replace(grader.spec(), limits=limits), []) as ready:
        yield ready


@pytest.fixture
def grade(sandbox):
    def grade(work, assignment=DESCENT, carry_forward=True, **limits):
        spec = replace(sandbox.spec, limits=replace(sandbox.spec.limits, **limits))
        grader = CourseGrader(COURSE, carry_forward)
        return grader.grade(replace(sandbox, spec=spec), Job(assignment, work))

    return grade
