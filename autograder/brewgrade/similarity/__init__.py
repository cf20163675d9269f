"""Leads on copying, for a person to judge. Nothing here changes a score or reaches a student."""

from decimal import Decimal

from brewgrade.gradebook import Gradebook
from brewgrade.model import Assignment
from brewgrade.reports import LEADS_PAGE
from brewgrade.reports.csv_files import CsvValue, as_csv
from brewgrade.reports.output_files import OutputFiles, safe_name
from brewgrade.reports.pages import templates
from brewgrade.similarity.leads import Lead, LeadFinder
from brewgrade.similarity.ranking import FEWEST

MOST_ON_PAGE = 50


def write_leads(book: Gradebook, assignment: Assignment) -> str:
    """Write `similar.csv` and its page. Returns what was found, in a sentence or two."""
    rows: list[list[CsvValue]] = []
    shown: list[Lead] = []
    with book.snapshot():
        finder = LeadFinder(book, assignment)
        for lead in finder.leads():
            rows.append(_row(lead, finder.size))
            if len(shown) < MOST_ON_PAGE:
                shown.append(lead)
    outcome = _outcome(finder, len(rows))
    page = templates().get_template("similar.html")
    html = page.render(finder=finder, leads=shown, count=len(rows), outcome=outcome)
    header = ("student", "other", "strength", "reasons", "group_with_student", "group_with_other")
    with book.reporting_lock():
        files, folder = OutputFiles(book.folder), book.folder / safe_name(assignment.name)
        files.write(folder / "similar.csv", as_csv(header, rows))
        files.write(folder / LEADS_PAGE, html)
    return outcome


def _row(lead: Lead, size: int) -> list[CsvValue]:
    sides = lead.first, lead.second
    return [
        *(side[0].key for side in sides),
        Decimal(lead.strength),
        "; ".join(f"{each.title} ({each.holders} of {size} have it)" for each in lead.reasons),
        *("; ".join(student.key for student in side[1:]) for side in sides),
    ]


def _outcome(finder: LeadFinder, count: int) -> str:
    if finder.size < FEWEST:
        text = f"Nothing was compared: that takes {FEWEST} submissions, not {finder.size}."
    else:
        text = f"{count or 'No'} lead{'s' * (count != 1)} among {finder.size} submissions."
    if finder.not_stored:
        text += (
            f" Left out: {finder.not_stored} graded by an earlier version, which stored no "
            "notebooks. Grade their download again."
        )
    return text
