import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brewgrade.cli import course_option, jobs_option
from brewgrade.cli._results import policy_option, say, update_outputs
from brewgrade.errors import UserError

if TYPE_CHECKING:
    from brewgrade.gradebook import Gradebook
    from brewgrade.grading.course_grader import CourseGrader
    from brewgrade.grading.grader import Grader, Runner
    from brewgrade.stock_otter import OtterGrader

_PATH = click.Path(path_type=Path)
_USUAL_FOLDER = Path("submissions")
_SAMPLE_SIZE = 12


@click.command("grade")
@click.argument("path", type=_PATH, required=False)
@click.option("--out", type=_PATH, default="results", metavar="DIR", help="Where results go.")
@jobs_option
@course_option
@click.option("--assignment", metavar="NAME", help="Grade this assignment only.")
@click.option("--roster", type=_PATH, metavar="FILE", help="A CSV of who should hand in.")
@policy_option
@click.option("--replace", "force", is_flag=True, help="Count these files, even over later ones.")
@click.option("--no-carry-forward", is_flag=True, help="Charge one bug in every answer it breaks.")
@click.option("--unconfined", is_flag=True, help="Run submissions with all of your own rights.")
@click.option("--otter", type=_PATH, metavar="ZIP", help="Grade a stock Otter assignment.")
@click.option("--limit", multiple=True, metavar="NAME=N", help="With --otter, change a limit.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
def command(
    path: Path | None,
    out: Path,
    jobs: int | None,
    course_folder: Path | None,
    assignment: str | None,
    roster: Path | None,
    policy: Path | None,
    force: bool,
    no_carry_forward: bool,
    unconfined: bool,
    otter: Path | None,
    limit: tuple[str, ...],
    scheduler: str | None,
) -> None:
    """Grade a file, a folder or a zip of submissions.

    With no PATH, this takes ./submissions if it exists, and otherwise a generated sample class.
    """
    from brewgrade.class_run import ClassRun, check_roster, update_students
    from brewgrade.cli._terminal import progress, some_of, summarise
    from brewgrade.formats.native import enclosing_course
    from brewgrade.gradebook import Gradebook
    from brewgrade.grading.course_grader import CourseGrader
    from brewgrade.intake import read_class, read_roster
    from brewgrade.people import People
    from brewgrade.sheets import parse_sheet

    if limit and not otter:
        raise UserError("--limit goes with --otter. A course keeps its limits in its settings.")
    stock = _otter_grader(otter, limit, unconfined) if otter else None
    grader = stock or _course_grader(course_folder, not no_carry_forward)
    is_sample = not (path or otter or _USUAL_FOLDER.exists())
    if is_sample:
        out = out / "sample"
        path = _write_sample(course_folder, assignment, out / "submissions")
        say(f"There is no submissions/ folder, so this grades a synthetic sample class in {out}.")
    path = path or _USUAL_FOLDER
    if out.resolve().is_relative_to(path.resolve()):
        raise UserError(f"The results folder {out} must lie outside the submissions in {path}.")
    people = read_roster(roster) if roster else None
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    # A cluster's workers check their own machines.
    confined = not unconfined and (bool(scheduler) or _can_confine(must=not is_sample))

    with Gradebook.open(out, create=True) as book, book.grading_lock():
        if stock and not (assignment or stock.archive.assignment_name):
            _refuse_namesake(book, stock)
        if isinstance(grader, CourseGrader) and not (course_folder or enclosing_course()):
            _confirm_bundled(book, grader, is_sample)
        if policy:
            from brewgrade.scoring.policy_file import remember_policy

            remember_policy(book, policy, [] if otter else [a.name for a in grader.assignments()])
        if not people and (remembered := book.roster()):
            people = People(parse_sheet(remembered, book.path))
        intake = read_class(path, grader.assignments(), assignment, book.submissions(), people)
        if people and roster:
            book.put_roster(people.sheet.text)
        updated = update_students(book, intake.identities)
        if renamed := intake.identities.renamed:
            say(f"By the roster, {some_of(f'{old} is {new}' for old, new in renamed.items())}.")
        if stock:
            stock.learn_from_class(intake.submissions)
        spec = grader.spec()
        private = (*spec.private, path.resolve(), out.resolve())
        spec = replace(spec, private=private, confined=confined)
        run, download = ClassRun(book, grader, spec, intake), str(path.resolve())
        changes = run.grade(_runner(jobs, scheduler), download, progress, force or is_sample)
        if roster and people and (unknown := check_roster(book, people, changes.assignments)):
            say(f"Not on the roster: {some_of(student.key for student in unknown)}.")
        update_outputs(book, out, assignments=None if policy else [*updated, *changes.assignments])
        if not changes.assignments:
            raise UserError(f"Nothing in {path} could be graded: see {out / 'problems.csv'}.")
        summarise(book, changes, download, out)
    if changes.faults:
        raise UserError(
            f"A fault of the grader's left scores empty for {changes.faults} submissions. "
            "The reasons are in grades.csv, and the same command tries them again."
        )


def _otter_grader(path: Path, limits: tuple[str, ...], unconfined: bool) -> "OtterGrader":
    from brewgrade.stock_otter import OtterGrader

    return OtterGrader.from_zip(path, limits, confined=not unconfined)


def _has_other_tests(book: "Gradebook", grader: "Grader", name: str) -> bool:
    earlier = {s.basis["tests"] for s in book.summaries(name).values() if "tests" in s.basis}
    return bool(earlier) and grader.basis(name)["tests"] not in earlier


def _confirm_bundled(book: "Gradebook", grader: "CourseGrader", is_sample: bool) -> None:
    """Being in the wrong folder must not regrade a class with another course's tests."""
    course = grader.course
    if not is_sample and any(_has_other_tests(book, grader, name) for name in course.names()):
        raise UserError(
            f"{book.path.parent} has scores from other tests than the bundled course's. Run this "
            f"in your course's folder, or name it with --course. The bundled one is {course.root}."
        )
    say("This folder is not in a course, so the bundled course is used.")


def _refuse_namesake(book: "Gradebook", grader: "OtterGrader") -> None:
    """A zip known only by its file's name may be another assignment, whose scores must stay."""
    name = grader.archive.name
    if _has_other_tests(book, grader, name):
        raise UserError(
            f"{book.path.parent} has scores for {name} from a different zip. If "
            f"{grader.path.name} is another assignment, rename it. If it is a new version, "
            f"add --assignment {shlex.quote(name)} to replace those scores."
        )


def _course_grader(course_folder: Path | None, carry_forward: bool) -> "Grader":
    from brewgrade.formats.native import find_course
    from brewgrade.grading.course_grader import CourseGrader

    return CourseGrader(find_course(course_folder), carry_forward)


def _write_sample(course_folder: Path | None, assignment: str | None, folder: Path) -> Path:
    from brewgrade.formats.native import find_course
    from brewgrade.samples import write_class

    course = find_course(course_folder)
    write_class(course, folder, _SAMPLE_SIZE, course.names(*filter(None, [assignment])))
    return folder


def _can_confine(must: bool) -> bool:
    from brewgrade.sandbox import confinement

    lacking = confinement.missing()
    if lacking and must:
        raise UserError(
            f"This machine cannot confine submissions: {lacking}. Grade on a recent Linux, or "
            "pass --unconfined to let students' code run with all of your own rights."
        )
    return not lacking


def _runner(jobs: int | None, scheduler: str | None) -> "Runner":
    if scheduler:
        from brewgrade.grading.cluster import run_on_cluster

        return partial(run_on_cluster, address=scheduler)
    from brewgrade.grading.pool import run_locally

    return partial(run_locally, workers=jobs)
