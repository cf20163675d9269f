"""The two self-contained pages: a student's feedback, and the class report."""

import statistics
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from brewgrade.model import FileNote, Result, Status
from brewgrade.reports import markup
from brewgrade.reports.analysis import Analysis
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import show

TEMPLATES = Path(__file__).parent / "templates"
STATUS_TITLES = {
    Status.ERROR: "The grader failed",
    Status.OUT_OF_DATE: "Out of date",
    Status.UNREADABLE: "Unreadable",
    Status.AMBIGUOUS: "Unclear which file counts",
    Status.REFUSED: "Refused",
    Status.UNTOUCHED: "Untouched template",
    Status.TIMED_OUT: "Timed out",
    Status.MISSING: "Nothing handed in",
}
# These replace reasons that may quote a hidden test, or name another student's file.
FOR_STUDENTS = {
    Status.ERROR: "The grader failed on this work. That is not your fault, and it is not a zero.",
    Status.AMBIGUOUS: "More than one file could be yours. Your instructor will settle which.",
    Status.OUT_OF_DATE: "The assignment has changed since this was graded. It awaits a regrade.",
}


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        points=show,
        python=markup.python,
        prose=markup.prose,
        markdown=markup.markdown,
        course_markdown=markup.course_markdown,
    )
    return environment


def is_ours(page: Path) -> bool:
    return page.is_file() and b'<meta name="generator" content="brewgrade">' in page.read_bytes()


def feedback_page(grades: ClassGrades, grade: Grade, result: Result) -> str:
    questions = result.questions if result.status == Status.GRADED else ()
    page = templates().get_template("feedback.html")
    return page.render(
        grades=grades,
        grade=grade,
        results={each.name: each for each in questions if each.name not in grade.out_of_date},
        notes=result.notes,
        problem=STATUS_TITLES.get(grade.status),
        reason=FOR_STUDENTS.get(grade.status, result.reason),
    )


def report_page(analysis: Analysis, pages: dict[str, str], reported: Sequence[FileNote]) -> str:
    everyone, percents = analysis.grades.grades.values(), analysis.percents
    listed = {
        grade.summary.submission.source for group in analysis.ungraded.values() for grade in group
    }
    page = templates().get_template("report.html")
    return page.render(
        grades=analysis.grades,
        analysis=analysis,
        pages=pages,
        reported=[note for note in reported if note.path not in listed],
        titles=STATUS_TITLES,
        graded=len(percents),
        median=statistics.median(percents) if percents else None,
        mean=statistics.fmean(percents) if percents else None,
        pending=sum(grade.pending for grade in everyone),
        flagged=[grade for grade in everyone if grade.flags],
    )
