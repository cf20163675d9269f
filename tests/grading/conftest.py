from dataclasses import replace
from functools import cache

import pytest

from brewgrade.formats.native import read_assignment
from brewgrade.grading import Grader, Job
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.limits import Limits
from brewgrade.model import Origin
from tests.kit import COURSE, DESCENT, QUICK_LIMITS


@cache
def grader_of(assignment, carry_forward=True):
    return Grader([read_assignment(COURSE, assignment, Origin(carry_forward=carry_forward))])


@pytest.fixture(scope="session")
def sandbox():
    grader = grader_of(DESCENT)
    grader.spec = replace(grader.spec, limits=Limits(**QUICK_LIMITS, disk_megabytes=16, files=200))
    with prepared_sandbox(grader, []) as ready:
        yield ready


@pytest.fixture
def grade(sandbox):
    def grade(work, assignment=DESCENT, carry_forward=True, only=(), **limits):
        spec = replace(sandbox.spec, limits=replace(sandbox.spec.limits, **limits))
        job = Job(assignment, work, only)
        return grader_of(assignment, carry_forward).grade(replace(sandbox, spec=spec), job)

    return grade
