"""Makes an assignment's quiz, and writes its four files."""

from pathlib import Path

from brewgrade.checks.caller import stream
from brewgrade.digests import digest
from brewgrade.errors import UserError
from brewgrade.formats.native import Course, read_assignment
from brewgrade.people import read_roster
from brewgrade.quiz.banks import make_banks
from brewgrade.quiz.canvas_qti import canvas_zip
from brewgrade.quiz.moodle_xml import moodle_xml
from brewgrade.quiz.papers import deal, edition, key_csv, papers_html
from brewgrade.quiz.questions import Bank
from brewgrade.reports.output_files import OutputFiles

USUAL_VERSIONS = 30


def write_quiz(
    course: Course, name: str, folder: Path, versions: int | None = None, roster: Path | None = None
) -> list[str]:
    """Returns a summary, as lines."""
    assignment = read_assignment(course, course.names(name)[0])
    _refuse_course_folders(course, folder)
    students = list(read_roster(roster).everyone.values()) if roster else []
    usual = min(len(students) or USUAL_VERSIONS, USUAL_VERSIONS)
    banks = make_banks(course, assignment, versions or usual)
    papers = deal(banks, students, stream(f"{course.seed} papers {name}"))
    key = key_csv(banks, papers)
    contents: dict[str, str | bytes] = {
        "moodle.xml": moodle_xml(name, banks),
        "canvas.zip": canvas_zip(assignment.title, banks),
        "papers.html": papers_html(assignment.title, banks, papers),
        "key.csv": key,
    }
    folder.mkdir(parents=True, exist_ok=True)
    files = OutputFiles(folder)
    for file in contents:  # All or none, or the key might not be that of the papers.
        files.check(folder / file)
    _keep_earlier_key(files, folder / "key.csv", key)
    for file, content in contents.items():
        files.write(folder / file, content)
    return [
        f"Wrote {', '.join(contents)} to {folder}. Papers: {len(papers)}.",
        f"The papers and the key are marked as edition {edition(banks, papers)}.",
        *(f"  {number}. {_summary(bank)}" for number, bank in enumerate(banks, 1)),
        "All but papers.html hold the answers, so keep them from students.",
    ]


def _refuse_course_folders(course: Course, folder: Path) -> None:
    for inside in (course.public, course.reference, course.root / "solutions"):
        if folder.resolve().is_relative_to(inside):
            raise UserError(
                f"Choose a folder outside {inside}. Files there can reach students, or make "
                "scores out of date."
            )


def _keep_earlier_key(files: OutputFiles, path: Path, new: str) -> None:
    """Its papers may have been printed already."""
    if path.is_file() and (old := path.read_bytes()) != new.encode(errors="replace"):
        files.write(path.parent / "earlier" / f"key-{digest(old, 8)}.csv", old)


def _summary(bank: Bank) -> str:
    choices = len(bank.versions[0].choices)
    form = f"{choices} choices" if choices else "asks for the number"
    answers = len({version.right for version in bank.versions})
    return f"{bank.name}: {form}. Versions: {len(bank.versions)}. Different answers: {answers}."
