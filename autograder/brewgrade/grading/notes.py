"""What to tell a student about the notebook as a whole."""

from brewgrade.grading.session import Mishap, Session

_MOST_NOTES = 6


def notes_on(session: Session) -> tuple[str, ...]:
    mishaps = [session.mishaps[key] for key in sorted(session.mishaps)]
    # One error sets off others further down, so only the first is worth reading.
    first_real = next((m for m in mishaps if m.kind != "error" or not _is_echo(m)), None)
    worth_telling = [m for m in mishaps if m.kind != "error" or m is first_real] or mishaps[:1]
    notes = [_describe(mishap, session.after_error) for mishap in worth_telling[:_MOST_NOTES]]
    notes += [
        f"The name `{name}` is given to something else further down. Your answers were graded "
        "with its earlier meaning, but they could fail if you ran their checks again."
        for name in session.reused
    ]
    return tuple(notes)


def _is_echo(mishap: Mishap) -> bool:
    return mishap.problem.startswith("NameError")


def _describe(mishap: Mishap, after_error: str) -> str:
    where = f"In cell {mishap.cell}, `{mishap.line}`" if mishap.line else f"Cell {mishap.cell}"
    if mishap.kind == "syntax":
        return f"{where} is not valid Python ({mishap.problem}), so none of that cell ran."
    if mishap.kind == "stopped":
        return f"{where} {mishap.problem}, so that statement was left out."
    return f"{where} raised {mishap.problem}. {after_error}"
