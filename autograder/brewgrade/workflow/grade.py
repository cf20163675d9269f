"""Take in a download, and grade all that is new or stale in its assignments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.formats.native import enclosing_course, find_course
from brewgrade.gradebook import Gradebook
from brewgrade.grading import load
from brewgrade.intake import Intake, read_class
from brewgrade.model import Assignment, Origin, Platform, Status
from brewgrade.people import Directory, Identities
from brewgrade.reports.output_files import OutputFiles
from brewgrade.workflow import guards
from brewgrade.workflow.arrivals import Arrivals
from brewgrade.workflow.rosters import Rosters
from brewgrade.workflow.runs import Options, RunSummary, finish, require_confinement
from brewgrade.workflow.updating import update

_SAMPLE_SIZE = 12
_NEWCOMER = (
    "New to this course: {}. If that is someone who is here under another key, join the two "
    "with `brewgrade rename --student NEW --to KEY`."
)
_BUNDLED_IS_USED = "This folder is not in a course, so the bundled course is used."


@dataclass(frozen=True)
class Download:
    """What to grade, and what the instructor says about it."""

    path: Path
    assignment: str | None = None
    roster: Path | None = None
    policy: Path | None = None
    platform: Platform | None = None
    student: str | None = None  # All of it is this student's.
    replaces: bool = False  # Its files count, even over later ones.
    is_new: bool = False  # Its assignment is not one that the gradebook has under another name.
    is_sample: bool = False  # A synthetic class is to be written there first.


def grade(download: Download, origin: Origin, options: Options) -> RunSummary:
    changes = RunSummary()
    if origin.format == "native" and not origin.path and (folder := enclosing_course()):
        origin = replace(origin, path=str(folder))
    if download.is_sample:
        options = _write_sample(download, origin, options)
    _check_places(download.path, options.out)
    require_confinement(options)
    # Of a whole course, outlines are enough until the download shows what is needed.
    course = load(origin, options.confined, () if origin.format == "native" else None)

    with Gradebook.open(options.out, create=True) as book, book.grading_lock():
        rosters = Rosters(book, download.roster)
        identities = Identities(rosters.all, book.submissions(), book.aliases())
        intake = read_class(
            download.path,
            course,
            download.assignment,
            identities=identities,
            platform=download.platform,
            student=download.student and _key_of(book, download.student),
            worksheet=rosters.given,
        )
        changes.warnings += rosters.check_names([each.student for each in intake.submissions])
        changes.notices[_NEWCOMER] = _newcomer(intake, identities)
        updated = _update_students(book, identities)
        renamed = [f"{old} is {new}" for old, new in identities.renamed.items()]
        changes.notices["By the roster, {}."] = renamed
        force = download.replaces or download.is_sample
        arrivals = Arrivals(book, intake, download.path.resolve(), force)
        if origin.format == "native":
            course = load(origin, options.confined, arrivals.assignments)
        assignments = [each for each in course if each.name in arrivals.assignments]
        if not download.is_sample:
            _guard(book, download, course, arrivals)
        if origin.format == "native" and not origin.path:
            changes.warnings.append(_BUNDLED_IS_USED)
        if download.policy:
            from brewgrade.scoring.policy_file import remember_policy

            known = [each.name for each in course if origin.format == "native"]
            remember_policy(book, download.policy, known)

        named = arrivals.assignments if download.assignment or origin.format != "native" else ()
        update(book, assignments, options, changes, arrivals, named)
        with book.transaction():
            rosters.remember()
            changes.notices |= arrivals.notices | rosters.add_missing(arrivals.meant)
        notes = {*book.files(str(arrivals.path))}
        notes |= {note for note in book.files() if note.assignment in arrivals.assignments}
        changes.problems = sum(note.fate == "reported" for note in notes)
        if not assignments:
            listed = options.out / "files.csv"
            changes.failures.append(f"Nothing in {download.path} could be graded: see {listed}.")
        rewrite = None if download.policy else [*updated, *arrivals.assignments]
        return finish(book, arrivals.assignments, changes, rewrite)


def _check_places(path: Path, out: Path) -> None:
    if out.resolve().is_relative_to(path.resolve()):
        raise UserError(f"The results folder {out} must lie outside the submissions in {path}.")
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    files = OutputFiles(out)
    for name in ("course.csv", "files.csv", "problems.csv", "index.html"):
        files.check(out / name)


def _guard(
    book: Gradebook, download: Download, course: Sequence[Assignment], arrivals: Arrivals
) -> None:
    for each in (each for each in course if each.name in arrivals.assignments):
        if each.origin.format == "native" and not each.origin.path:
            guards.refuse_bundled(book, each, str(find_course(None).root))
        if not download.assignment:
            guards.refuse_namesake(book, each)
        if not download.is_new:
            guards.refuse_second_name(book, each, course, arrivals.counting)
        guards.refuse_lost_questions(book, each)


def _key_of(book: Gradebook, student: str) -> str:
    directory = Directory(book.students(), book.aliases())
    return directory.key_of(student) if student in directory else student


def _newcomer(intake: Intake, identities: Identities) -> list[str]:
    """A lone file's name, or --student, may be a slip that makes a second row for one person."""
    known = {each.student.key for each in identities.stored} | {*identities.renamed.values()}
    arrived = {each.student for each in intake.submissions}
    if not known or len(arrived) != 1:
        return []
    return [each.key for each in arrived if not each.upload_name and each.key not in known]


def _update_students(book: Gradebook, identities: Identities) -> set[str]:
    """Give the stored rows today's keys and names. Returns the assignments that changed."""
    changed = {s.assignment for s in identities.stored if s.student.key in identities.renamed}
    with book.transaction(flush=bool(changed)):
        for old, new in identities.renamed.items():
            book.rename_student(old, new)
        for submission in book.submissions() if changed else identities.stored:
            updated = identities.apply(submission)
            if updated != submission and submission.status != Status.MISSING:
                book.update_submission(updated)
                changed.add(submission.assignment)
    return changed


def _write_sample(download: Download, origin: Origin, options: Options) -> Options:
    """Write a synthetic class. Its notebooks are ours, so they may run unconfined if need be."""
    from brewgrade.samples import write_class
    from brewgrade.sandbox import confinement

    course = find_course(Path(origin.path) if origin.path else None)
    names = course.names(*filter(None, [download.assignment]))
    write_class(course, download.path, _SAMPLE_SIZE, names)
    can_confine = bool(options.scheduler) or not confinement.missing()
    return replace(options, confined=options.confined and can_confine)
