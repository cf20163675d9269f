"""Grades the one submission in Gradescope's folders."""

import json
import os
from dataclasses import replace
from pathlib import Path

import click

from brewgrade.errors import UserError
from brewgrade.gradescope.results import as_results
from brewgrade.grading import Grader, Job, load
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.intake.single import read_attempt
from brewgrade.model import Assignment, Origin, Result, Status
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
        (assignment,) = load(Origin("native", str(root / "source" / "course")))
        grader = Grader([assignment], private=[root])
        grader.spec = _within_gradescopes_limits(grader.spec)
        if self_test:
            with prepared_sandbox(grader, [assignment.name]):
                return
        results = as_results(assignment, _grade(grader, assignment, root))
        (root / "results").mkdir(exist_ok=True)
        (root / "results" / "results.json").write_text(json.dumps(results), encoding="utf-8")
    except Exception as fault:
        # With no results, Gradescope reports that the autograder failed, rather than a zero.
        (root / "results" / "results.json").unlink(missing_ok=True)
        raise click.ClickException(str(fault)) from None


def _within_gradescopes_limits(spec: Spec) -> Spec:
    limits = replace(
        spec.limits,
        submission_seconds=min(spec.limits.submission_seconds, _SECONDS),
        cells_seconds=min(spec.limits.cells_seconds, _CELLS_SECONDS),
        memory_megabytes=_MEGABYTES,
    )
    user = _STUDENT_USER if os.geteuid() == 0 else None
    return replace(spec, limits=limits, user=user)


def _grade(grader: Grader, assignment: Assignment, root: Path) -> Result:
    submission = read_attempt(root / "submission", assignment)
    if not submission.work:
        return Result(submission.status or Status.UNREADABLE, submission.reason)
    with prepared_sandbox(grader, [assignment.name]) as sandbox:
        result = grader.grade(sandbox, Job(assignment.name, submission.work))
    if result.status == Status.ERROR:
        raise UserError(result.reason)
    return result


if __name__ == "__main__":
    main()
