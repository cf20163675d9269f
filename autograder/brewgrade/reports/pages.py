"""The self-contained pages: a student's feedback, the class report and the course at a glance."""

import base64
import hashlib
import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from brewgrade.model import FileNote, QuestionResult, Result
from brewgrade.reports import attention, markup
from brewgrade.reports.analysis import Analysis, current_results
from brewgrade.reports.statuses import ADVICE
from brewgrade.reports.term import Progress, Term, state_of
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import show

TEMPLATES = Path(__file__).parent / "templates"
SECTIONS = LOST, TO_COME, FULL = "Where you lost marks", "Still to come", "Full marks"
NO_SCRIPTS = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)


@cache
def _asset(name: str) -> Markup:
    """A style sheet or script, to go inside a page."""
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


def content_policy() -> str:
    """The Content-Security-Policy of instructors' pages: our one script runs, and nothing loads."""
    digest = base64.b64encode(hashlib.sha256(_asset("tables.js").encode()).digest()).decode()
    return f"{NO_SCRIPTS}; script-src 'sha256-{digest}'"


@lru_cache(maxsize=1024)
def _url_part(text: str) -> str:
    return quote(text, safe="", errors="backslashreplace")


def _breakable(name: str) -> Markup:
    return Markup("_<wbr>").join(name.split("_"))


def _percent(value: Decimal | None) -> str:
    """Rounded down, so that 100 is full marks and 50 is at least half."""
    return "–" if value is None else str(int(value))


def _bytecode_cache() -> jinja2.BytecodeCache | None:
    """Compiled templates lie beside compiled modules. Compiling them takes as long as 100 pages."""
    folder = TEMPLATES.parent / "__pycache__"
    return jinja2.FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_bytecode_cache(),
    )
    environment.filters.update(
        points=show,
        url_part=_url_part,
        breakable=_breakable,
        percent=_percent,
        python=markup.python,
        prose=markup.prose,
        markdown=markup.markdown,
        course_markdown=markup.course_markdown,
    )
    environment.globals.update(asset=_asset, content_policy=content_policy, NO_SCRIPTS=NO_SCRIPTS)
    return environment


def _checks(question: QuestionResult) -> Markup:
    cases = question.cases
    failed = tuple((c.name, c.hidden, c.points, c.message) for c in cases if not c.passed)
    return _render_checks(failed, tuple(c.name for c in cases if c.passed), bool(question.example))


@lru_cache(maxsize=256)  # Most of a class passes and fails alike.
def _render_checks(failed: tuple[object, ...], passed: tuple[str, ...], example: bool) -> Markup:
    part = templates().get_template("checks.html")
    return Markup(part.render(failed=failed, passed=passed, has_example=example))


class ShownScore(NamedTuple):
    """One question's score, as its student sees it."""

    name: str
    section: str
    label: str
    tone: str = ""
    percent: int = 0


def _shown_score(name: str, grade: Grade, possible: Decimal) -> ShownScore:
    score = grade.scores[name]
    if name in grade.holds:
        return ShownScore(name, TO_COME, "held")
    if score is None:
        label = "awaiting marking" if name in grade.answers else "not graded"
        return ShownScore(name, TO_COME, label)
    section, tone = (FULL, "good") if score >= possible else (LOST, "warn" if score else "bad")
    label = f"{show(score)} / {show(possible)}"
    return ShownScore(name, section, label, tone, int(100 * score / (possible or 1)))


def feedback_page(grades: ClassGrades, grade: Grade, result: Result) -> str:
    results = current_results(grade, result)
    scores = [
        _shown_score(name, grade, possible)
        for name, possible in grades.points.items()
        if name in results or name in grade.answers
    ]
    page = templates().get_template("feedback.html")
    return page.render(
        grades=grades,
        grade=grade,
        results=results,
        checks=_checks,
        written={question.name: question for question in grades.assignment.written},
        scores=scores,
        sections={title: [s for s in scores if s.section == title] for title in SECTIONS},
        holds=grade.holds,
        figures=result.figures,
        notes=result.all_notes,
        advice=ADVICE.get(grade.status),
        reason=result.reason,
    )


def report_page(
    analysis: Analysis,
    tasks: Sequence[attention.Task],
    pages: dict[str, str],
    notes: Sequence[FileNote],
    has_leads: bool,
) -> str:
    page = templates().get_template("report.html")
    return page.render(
        grades=analysis.grades,
        analysis=analysis,
        tasks=tasks,
        pages=pages,
        reported=attention.other_files(notes, tasks),
        state_of=state_of,
        has_leads=has_leads,
    )


def index_page(
    term: Term,
    students: Sequence[Progress],
    notes: Sequence[FileNote],
    with_leads: Collection[str],
) -> str:
    waiting = defaultdict(list)
    for column in term.columns:
        for task in column.tasks:
            waiting[task.title].append((column, task))
    struggling = (each for each in students if each.struggle)
    page = templates().get_template("index.html")
    return page.render(
        columns=term.columns,
        students=students,
        struggling=sorted(struggling, key=lambda each: each.code_so_far or 0),
        stopped=sorted((each for each in students if each.missed), key=lambda each: -each.missed),
        waiting=sorted(waiting.values(), key=lambda group: group[0][1].tone),
        reported=attention.other_files(notes, (t for each in term.columns for t in each.tasks)),
        with_leads=with_leads,
    )
