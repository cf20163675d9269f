"""Turns a lesson into the students' notebook and the solved one."""

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from brewgrade.build import frame
from brewgrade.formats.native import Course
from brewgrade.formats.native.built import KEY
from brewgrade.formats.native.examples import Part
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.formats.native.options import USUAL_POINTS, QuestionOptions, split_options
from brewgrade.formats.native.settings import read_marking_guides
from brewgrade.model import RubricItem, WrittenQuestion

Json = dict[str, object]
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_BY_EYE = {"text": "written", "figure": "plot", "code": "code"}  # And what each is named after.


@dataclass(frozen=True)
class Marking:
    """How an exercise is marked."""

    kind: str  # A `Question`'s or a `WrittenQuestion`'s.
    test: str = ""  # The test that the build wrote for it.
    note: str = ""  # For the author.

    @property
    def is_by_eye(self) -> bool:
        return self.kind in _BY_EYE


_AS_TEXT = Marking("text")


@dataclass(frozen=True)
class BuiltCell:
    kind: str
    student: str
    solved: str | None = None  # Where it differs.
    tag: str = ""
    name: str = ""
    marking: Marking | None = None
    details: Json = field(default_factory=dict)  # For the solved notebook's metadata.
    attachments: Json | None = None


class NotebookPair:
    """The cells of both notebooks."""

    def __init__(
        self,
        course: Course,
        assignment: str,
        parts: Sequence[Part],
        markings: Mapping[int, Marking],
    ) -> None:
        self.cells: list[BuiltCell] = []
        self._guides = read_marking_guides(course.folder(assignment) / "written.toml")
        self._places: dict[str, str] = {}  # Of each question.
        self._prompt = ""
        # With no cell tagged as set-up, the code above the first exercise is that.
        self._is_setup = not any(getattr(part, "role", "") == "setup" for part in parts)
        for position, part in enumerate(parts):
            is_code = isinstance(part, ExerciseCell) or part.kind == "code"
            if is_code and not any(cell.kind == "code" for cell in self.cells):
                self.cells.append(BuiltCell("code", frame.first_cell(assignment), tag="setup"))
            if isinstance(part, ExerciseCell):
                self.cells += self._exercise(part, markings[position])
                self._is_setup = False
            elif part.role != "hidden":
                self.cells += self._given(part) if is_code else self._markdown(part)
        if any(cell.kind == "code" for cell in self.cells):
            for kind, source in frame.last_cells(assignment):
                self.cells.append(BuiltCell(kind, source, tag="otter_ignore" * (kind == "code")))

    def _given(self, cell: LessonCell) -> Iterator[BuiltCell]:
        if cell.role == "experiment":
            body = textwrap.indent(cell.source, "    ")
            yield BuiltCell("code", f"with once_written():\n{body}", tag="otter_ignore")
        else:
            yield BuiltCell("code", cell.source, tag="setup" if self._is_setup else cell.role)

    def _markdown(self, cell: LessonCell) -> Iterator[BuiltCell]:
        pictures = cell.metadata.get("attachments")
        if cell.role == "written":
            name = cell.metadata.get("name", "")
            if name not in self._guides:
                raise cell.error('A written question needs a name="…" that is in written.toml.')
            question = WrittenQuestion(self._claim(name, cell), "", "", ())
            answer = f"{question.heading}\n\n{self._guides[name].model_answer}"
            yield BuiltCell("markdown", cell.source, None, "written", name, _AS_TEXT, {}, pictures)
            yield BuiltCell("markdown", question.blank, answer)
        elif cell.role == "exercise":
            if not self.cells or self.cells[-1].kind != "markdown" or self.cells[-1].solved:
                raise cell.error("This cell holds a model answer, so its question goes just above.")
            options, text = split_options(cell)
            name = self._claim(options.name or self._unused("text"), cell)
            question = WrittenQuestion(name, "", "", ())
            details = self._guide("text", text, options, cell)
            solved = f"{question.heading}\n\n{text}"
            yield BuiltCell("markdown", question.blank, solved, "by_eye", name, _AS_TEXT, details)
        else:
            self._prompt = cell.source
            yield BuiltCell("markdown", cell.source, attachments=pictures)

    def _exercise(self, exercise: ExerciseCell, marking: Marking) -> Iterator[BuiltCell]:
        cell, options = exercise.cell, exercise.options
        if not marking.is_by_eye:
            name = self._claim(exercise.name, cell)
            stated: Json = {"kind": marking.kind, "seconds": options.seconds}
            details = {k: value for k, value in stated.items() if value not in (None, "function")}
            stub, solved = exercise.stub, exercise.solution
            yield BuiltCell("code", stub, solved, "exercise", name, marking, details)
            yield BuiltCell("code", f'grader.check("{name}")', tag="check")
            return
        is_definition = exercise.kind != "value"
        own_name = exercise.name if is_definition or marking.kind == "code" else ""
        name = self._claim(options.name or own_name or self._unused(marking.kind), cell)
        stub, solved = exercise.stub, exercise.solution
        if marking.kind == "figure":
            stub = stub if is_definition else exercise.stub_of_plot
            if exercise.trials and is_definition:  # The marker sees what these calls draw.
                stub, solved = (f"{code}\n\n\n{exercise.trials_source}" for code in (stub, solved))
        what = "Draw your plot" if marking.kind == "figure" else "Write your answer"
        stub = f"# {what} here ({name}). A person marks it.\n{stub}"
        details = self._guide(marking.kind, f"```python\n{solved}\n```", options, cell)
        yield BuiltCell("code", stub, solved, "by_eye", name, marking, details)

    def _guide(self, kind: str, answer: str, options: QuestionOptions, cell: LessonCell) -> Json:
        """What a marker is shown: the prompt, the model answer and the rubric."""
        rubric = options.rubric or _usual_rubric(options.points or USUAL_POINTS)
        if len({item.text for item in rubric}) < len(rubric):
            raise cell.error("Each rubric item needs a text of its own.")
        total = sum(max(item.points, 0) for item in rubric)
        if not total or abs(total - (options.points or total)) > 1e-9:
            raise cell.error(
                f"The rubric adds up to {total:g}, which must be the question's points."
            )
        items = [[item.text, item.points] for item in rubric]
        return {"kind": kind, "prompt": self._prompt, "answer": answer, "rubric": items}

    def _claim(self, name: str, cell: LessonCell) -> str:
        """Take a name for a question, unless another question has it."""
        if name in self._places:
            raise cell.error(
                f"Two questions are named `{name}`. The other is {self._places[name]}."
            )
        self._places[name] = cell.place
        return name

    def _unused(self, kind: str) -> str:
        names = (f"{_BY_EYE[kind]}_{number}" for number in range(1, len(self._places) + 2))
        return next(name for name in names if name not in self._places)

    def render(self, solved: bool, details: Mapping[str, object] | None = None) -> bytes:
        """As nbformat writes a notebook, without the wait for it to load."""
        cells = []
        for number, cell in enumerate(self.cells, 1):
            source = cell.solved if solved and cell.solved else cell.student
            metadata = {
                "tags": cell.tag and [cell.tag],
                "name": cell.name,
                KEY: solved and cell.details,
            }
            stored: Json = {
                "cell_type": cell.kind,
                "id": f"cell-{number}",
                "metadata": {key: value for key, value in metadata.items() if value},
                "source": source.strip().splitlines(keepends=True),
            }
            if cell.kind == "code":
                stored |= {"execution_count": None, "outputs": []}
            cells.append(stored | ({"attachments": cell.attachments} if cell.attachments else {}))
        about = KERNEL | ({KEY: details} if details else {})
        notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
        return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()


def _usual_rubric(points: float) -> tuple[RubricItem, ...]:
    half = points / 2
    return RubricItem("On the right track", half), RubricItem("Right and complete", half)
