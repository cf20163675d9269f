"""What to tell a student about the notebook as a whole."""

from collections.abc import Mapping

from brewgrade.grading.session import Problem, Session
from brewgrade.kernel.notebook import NOT_RUN

_MOST_NOTES = 6


def notes_on(session: Session, problems: Mapping[int, Problem]) -> tuple[str, ...]:
    errors = [p for p, each in problems.items() if each.kind == "error" and each.text != NOT_RUN]
    others = [position for position, each in problems.items() if each.kind != "error"]
    # One error sets off NameErrors further down, so only the first real one is worth reading.
    real = [position for position in errors if not problems[position].text.startswith("NameError")]
    worth_telling = sorted([*others, *sorted(real)[:1]]) or sorted(errors)[:1]
    return tuple(_describe(session, p, problems[p]) for p in worth_telling[:_MOST_NOTES])


def _describe(session: Session, position: int, problem: Problem) -> str:
    statement, notebook = session.outline.statements[position], session.notebook
    cell = notebook.numbers[statement.cell]
    where = f"In cell {cell}, `{statement.line}`" if statement.line else f"Cell {cell}"
    if problem.kind == "invalid":
        return f"{where} is not valid Python ({problem.text}), so none of that cell ran."
    if problem.kind == "stopped":
        return f"{where} {problem.text}, so that statement was left out."
    if notebook.program.error_ends_cell:
        return f"{where} raised {problem.text}. The rest of that cell did not run."
    return f"{where} raised {problem.text}. The statements after it still ran."
