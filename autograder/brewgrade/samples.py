"""Synthetic submissions, made from a course's own solutions and known answers."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from brewgrade.formats.native import Course
from brewgrade.model import Assignment, Cell, Work

_UNTOUCHED_SHARE, _UNWRITTEN_SHARE = 0.03, 0.15


def filled_in(course: Course, assignment: str, answers: Mapping[str, str]) -> Work:
    """The solved notebook, with these questions' cells replaced."""
    cells = course.cells(course.solution_path(assignment))
    return Work(tuple(Cell(cell.kind, answers.get(cell.question, cell.source)) for cell in cells))


def as_notebook(course: Course, assignment: str, cells: Sequence[Cell]) -> str:
    """Notebook JSON as a student would save it: the template's metadata, and these sources."""
    notebook = json.loads(course.template_path(assignment).read_bytes())
    for stored, cell in zip(notebook["cells"], cells, strict=True):
        stored["source"] = cell.source.splitlines(keepends=True)
    return json.dumps(notebook)


def write_class(
    course: Course,
    folder: Path,
    size: int,
    assignments: Sequence[str],
    seed: int = 0,
    other_styles: bool = True,
) -> list[Path]:
    """Write `folder/sample-001/<assignment>.ipynb` and so on. No two attempts are the same.

    A right answer is the model answer or, with `other_styles`, any known one with equal chance.
    """
    rng, paths = random.Random(seed), []
    outlines = [course.assignment(name) for name in assignments]
    for number in range(1, size + 1):
        student, skill = f"sample-{number:03}", rng.betavariate(5, 2)
        (folder / student).mkdir(parents=True, exist_ok=True)
        for outline in outlines:
            cells = _attempt(course, outline, student, skill, rng, other_styles)
            paths.append(folder / student / f"{outline.name}.ipynb")
            paths[-1].write_text(as_notebook(course, outline.name, cells), encoding="utf-8")
    return paths


def _attempt(
    course: Course,
    assignment: Assignment,
    student: str,
    skill: float,
    rng: random.Random,
    other_styles: bool,
) -> Sequence[Cell]:
    if rng.random() < _UNTOUCHED_SHARE:
        return assignment.template
    cells = list(course.cells(course.solution_path(assignment.name)))
    places = {cell.question: at for at, cell in enumerate(cells)}
    for question in assignment.questions:
        known = course.answers(assignment.name, question.name, question.kind)
        at = places[question.name]
        if rng.random() < skill:
            others = [answer.source for answer in known.right] if other_styles else []
            source = rng.choice([cells[at].source, *others])
        elif rng.random() < _UNWRITTEN_SHARE or not known.mistakes:
            source = assignment.template[at].source
        else:  # Real classes favour a few mistakes, so the first ones listed come up most.
            weights = [1 / rank for rank in range(1, len(known.mistakes) + 1)]
            source = rng.choices(known.mistakes, weights)[0].source
        cells[at] = Cell("code", f"# Synthetic work by {student}\n{source}")
    for written in (each for each in assignment.written if each.kind == "text"):
        sentences = written.model_answer.split(". ")
        text = ". ".join(sentences[: round(len(sentences) * rng.uniform(skill / 2, 1))])
        at = [cell.source for cell in assignment.template].index(written.blank)
        cells[at] = Cell("markdown", f"{written.heading}\n\n{text}")
    return cells
