"""Grades the one submission in Gradescope's folders."""

import json
import os
from dataclasses import replace
from pathlib import Path

import click

from brewgrade.errors import UserError
from brewgrade.formats.native import find_course
from brewgrade.gradescope.results import as_results
from brewgrade.grading.course_grader import CourseGrader
from brewgrade.grading.grader import Job
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.intake.single import read_attempt
from brewgrade.model import Result, Status
from brewgrade.reports.files import write_file
from brewgrade.sandbox.spec import Spec

_STUDENT_USER = 61234  # Owns nothing, and needs no account.
# What is left of ten minutes on half a core, and of 768 MB beside the grader's own processes.
_SECONDS, _CELLS_SECONDS, _MEGABYTES = 200, 40, 256


@click.command()
@click.argument("root", type=click.Path(path_type=Path, resolve_path=True))
@click.option("--self-test", is_flag=True, help="Only prove the confinement and the solution.")
def main(root: Path, self_test: bool) -> None:
    root.chmod(0o700)  # Shuts the student's user out of the tests and the results.
    try:
        grader = CourseGrader(find_course(root / "source" / "course"))
        if self_test:
            with prepared_sandbox(grader, _spec(grader, root), grader.course.names()):
                return
        _grade(grader, root)
    except Exception as fault:
        # With no results, Gradescope reports that the autograder failed, rather than a zero.
        (root / "results" / "results.json").unlink(missing_ok=True)
        raise click.ClickException(str(fault)) from None


def _spec(grader: CourseGrader, root: Path) -> Spec:
    spec = grader.spec()
    limits = replace(
        spec.limits,
        submission_seconds=min(spec.limits.submission_seconds, _SECONDS),
        cells_seconds=min(spec.limits.cells_seconds, _CELLS_SECONDS),
        memory_megabytes=_MEGABYTES,
    )
    user = _STUDENT_USER if os.geteuid() == 0 else None
    return replace(spec, limits=limits, private=(*spec.private, root), user=user)


def _grade(grader: CourseGrader, root: Path) -> None:
    (assignment,) = grader.assignments()

    def publish(result: Result) -> None:
        write_file(root / "results" / "results.json", json.dumps(as_results(assignment, result)))

    submission = read_attempt(root / "submission", assignment)
    publish(Result(submission.status or Status.GRADED, submission.reason))
    if submission.work:
        with prepared_sandbox(grader, _spec(grader, root), [assignment.name]) as sandbox:
            result = grader.grade(sandbox, Job(assignment.name, submission.work), publish)
        if result.status == Status.ERROR:
            raise UserError(result.reason)
        publish(result)


if __name__ == "__main__":
    main()
