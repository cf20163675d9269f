"""One student's work on one assignment: the whole notebook, and every score."""

from markupsafe import Markup

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.intake.pictures import with_pictures
from brewgrade.marking.messages import Json, ScoreChange
from brewgrade.model import Cell
from brewgrade.reports.markup import markdown, picture, python
from brewgrade.scoring.adjusting import adjust
from brewgrade.scoring.grades import ClassGrades, Grade
from brewgrade.scoring.points import show


def notebook(book: Gradebook, assignment: str, key: str) -> Markup:
    work = book.work(assignment, key)
    if work is None:
        source = book.summary(assignment, key).submission.source or "none"
        return Markup("<p>No notebook is stored. The file handed in: {}</p>").format(source)
    shown = [_cell(cell) for cell in work.cells if cell.source.strip()]
    for name, content in work.files.items():
        if name.endswith(".py"):
            code = python(content.decode(errors="replace"))
            shown.append(Markup("<h3>{}</h3><pre>{}</pre>").format(name, code))
    return Markup().join(shown)


def _cell(cell: Cell) -> Markup:
    if cell.kind == "code":
        shown = Markup("<pre>{}</pre>").format(python(cell.source))
    else:
        shown = markdown(with_pictures(cell.source, cell.pictures))
    drawn = Markup().join(picture(each) for each in cell.pictures if not each.name)
    return Markup("<div>{}{}</div>").format(shown, drawn)


def grade_of(grades: ClassGrades, key: str) -> Grade:
    if key not in grades.grades:
        raise UserError(f"{key} has no row in {grades.assignment.name}.")
    return grades.grades[key]


def scores(book: Gradebook, grades: ClassGrades, key: str) -> Json:
    grade = grade_of(grades, key)
    results = {each.name: each for each in book.result(grades.assignment.name, key).questions}
    rows = []
    for name, points in grades.points.items():
        change, cases = grade.adjustments.get(name), results[name].cases if name in results else ()
        rows.append(
            {
                "name": name,
                "points": show(points),
                "score": show(grade.scores[name]),
                "unadjusted": show(grade.unadjusted[name]),
                "changedBy": change and change.made_by,
                "comment": change.comment if change else "",
                "failed": [[case.name, case.message] for case in cases if not case.passed],
            }
        )
    return {
        "student": str(grade.student),
        "title": grades.assignment.title,
        "final": show(grade.final),
        "possible": show(grades.final_possible),
        "notes": [note for note in (grade.reason, *grade.flags) if note],
        "questions": rows,
    }


def change_score(book: Gradebook, grades: ClassGrades, change: ScoreChange, marker: str) -> None:
    score = show(grade_of(grades, change.student).scores.get(change.question))
    if score != change.seen:
        raise UserError(f"This score has just become {score or 'pending'}. Reload the page.")
    comment = change.comment.strip()
    if change.score is not None and not comment:
        raise UserError("Write a comment, so that the student knows why.")
    reason = comment or "Taken back on the page."
    what = (change.student, change.question, change.score)
    adjust(book, grades, *what, reason, comment=comment, made_by=marker)
