"""Find a grade column in an exported sheet, with its maximum and its way of writing numbers."""

import re
from decimal import Decimal

from brewgrade.class_list import ClassList
from brewgrade.errors import UserError, unknown
from brewgrade.sheets import HEADINGS, Sheet, number

# What Canvas, Blackboard and Brightspace add to the title that the instructor knows.
DECORATION = re.compile(r"\s*(?:[(（]\d+[)）]|\[[^\[\]]*\]\s*\|\d+|Points Grade(?:\s*<.*>)?)$")
NUMBER = r"\d+(?:[.,]\d+)*"
MAXIMUM_IN_TITLE = re.compile(rf"MaxPoints:\s*({NUMBER})|\[[^\[\]\d]*({NUMBER})[^\[\]]*\]\s*\|\d+$")
NOT_IN_POINTS = re.compile(r"(Percentage|Letter|Text|Complete/Incomplete)\]\s*\|\d+$")


def find_column(sheet: Sheet, title: str) -> int:
    """By its whole title, or by the part that the platform shows."""
    short = [DECORATION.sub("", each) for each in sheet.header]
    found = (
        [i for i, each in enumerate(sheet.header) if each == title.strip()]
        or [i for i, each in enumerate(short) if each.casefold() == title.strip().casefold()]
        or sheet.columns(title)
    )
    if not found:
        raise UserError(f"{sheet.path}: {unknown('column', title, short)}")
    if len(found) > 1:
        titles = " and ".join(repr(sheet.header[i]) for i in found)
        raise UserError(f"{sheet.path} has the columns {titles}. Give one whole, unique title.")
    if found[0] in sheet.columns(*(each for titles in HEADINGS.values() for each in titles)):
        raise UserError(f"The column {title!r} says who a student is. Name a column of grades.")
    return found[0]


def maximum_of(listed: ClassList, column: int) -> Decimal:
    sheet, title = listed.sheet, listed.sheet.header[column]
    stated: set[str] = set()
    if listed.platform == "canvas":  # In a row that is no student's. Its label may be translated.
        who = sheet.columns("ID")[0]
        stated = {r[column] for r in sheet.rows if not r[who] and re.fullmatch(NUMBER, r[column])}
    elif listed.worksheet:
        stated = listed.worksheet.maxima(column)
    elif (found := MAXIMUM_IN_TITLE.search(title)) and not NOT_IN_POINTS.search(title):
        stated = {found[1] or found[2]}
    if len(stated) == 1 and (maximum := number(stated.pop())):
        return maximum
    raise UserError(
        f"{sheet.path} does not say how many points {title!r} is out of. "
        "If that is the right column, give the number with --maximum."
    )


def decimal_mark(sheet: Sheet, column: int) -> str:
    """That of the nearest numbers. With none to go by, semicolons suggest a decimal comma."""
    for nearby in sorted(range(len(sheet.header)), key=lambda other: abs(other - column)):
        for row in sheet.rows:
            if found := re.fullmatch(r"\d+([.,])(?:\d{1,2}|\d{4,})", row[nearby]):
                return found[1]
    return "," if sheet.delimiter == ";" else "."
