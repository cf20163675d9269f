"""What `otter assign` makes for students, read as a template with its manual questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from brewgrade.formats.peers import SourceCell, cells_that_write, manual_question
from brewgrade.model import Assignment, Cell

QUESTION_KEY = "brewgrade_question"  # In a cell's metadata: the question that it is part of.
ANSWER_TAG, SOLUTION_TAG = "otter_answer_cell", "otter_assign_solution_cell"
_EXPORT_MARK = re.compile(r"<!-- *(BEGIN|END) QUESTION *-->")
_POINTS = re.compile(r"^_Points:_ (\d+(?:\.\d+)?)$", re.M)
_TEXT_STUB = "_Type your answer here, replacing this text._"


def with_handout(
    assignment: Assignment,
    student: Sequence[SourceCell],
    solved: Sequence[SourceCell],
    manual: Mapping[str, float],
    student_files: Mapping[str, bytes],
) -> Assignment:
    """`manual` has the points of each question that a person marks."""
    solved_sources = {source.cell.source for source in solved}
    template = []
    for source in student:
        cell = _with_marks(source)
        # Before Otter 5 there was no tag.
        is_stub = cell.source == _TEXT_STUB or cell.source not in solved_sources
        if ANSWER_TAG in source.tags or (is_stub and ("..." in cell.source or _question(source))):
            cell = replace(cell, role="answer", question=_question(source))
        template.append(cell)

    written = []
    for name, points in manual.items():
        places = [n for n, source in enumerate(student) if _question(source) == name]
        if not places or not points:
            continue
        blanks = [template[n] for n in places if template[n].role == "answer"]
        asking = [n for n in places if template[n].kind == "markdown" and not template[n].role]
        prompt = _EXPORT_MARK.sub("", "\n\n".join(template[n].source for n in asking))
        if not blanks:  # The student adds cells below the question.
            template[places[0]] = replace(template[places[0]], question=name)
        model = [s.cell for s in solved if _question(s) == name and SOLUTION_TAG in s.tags]
        blank = blanks[0] if blanks else template[places[0]]
        written.append(manual_question(name, points, prompt, blank, model))
    solution = *cells_that_write(student_files, [""]), *map(_with_marks, solved)
    execution = replace(assignment.execution, solution=solution)
    assignment = replace(assignment, template=tuple(template), has_template=True)
    return replace(assignment, written=tuple(written), execution=execution)


def name_manual_questions(cells: Sequence[SourceCell]) -> dict[str, float | None]:
    """Without the source, find them by the marks that Otter leaves for its PDF, and number them.

    Their points are known only if the notebook shows them.
    """
    parts: list[list[SourceCell]] = []
    inside = False
    for source in cells:
        marks = _EXPORT_MARK.findall(source.cell.source)
        inside = "BEGIN" in marks or (inside and not marks)
        if "BEGIN" in marks or (not inside and source.cell.source == _TEXT_STUB):
            parts.append([source])
        elif inside:
            parts[-1].append(source)
    points: dict[str, float | None] = {}
    for part in parts:
        text = "\n".join(source.cell.source for source in part)
        if "grader.check(" not in text or _TEXT_STUB in text:  # Or else it is only exported.
            name, shown = f"manual_{len(points) + 1}", _POINTS.search(text)
            points[name] = float(shown[1]) if shown else None
            for source in part:
                source.metadata[QUESTION_KEY] = name
    return points


def _with_marks(source: SourceCell) -> Cell:
    otter = source.metadata.get("otter") or {}
    skipped = "otter_ignore" in source.tags or bool(otter.get("ignore"))
    return replace(source.cell, skipped=skipped, checks=tuple(otter.get("tests", ())))


def _question(source: SourceCell) -> str:
    return str(source.metadata.get(QUESTION_KEY, ""))
