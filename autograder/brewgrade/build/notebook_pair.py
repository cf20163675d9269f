"""Turns a lesson into the students' notebook and the solved one."""

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from brewgrade.build import frame
from brewgrade.formats.native.built import KEY, SKIPPED
from brewgrade.formats.native.excerpts import as_source, reads_hidden_files
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.formats.native.options import USUAL_POINTS, QuestionOptions, split_options
from brewgrade.formats.native.settings import read_marking_guides
from brewgrade.formats.native.stubs import BLANK
from brewgrade.model import RubricItem, WrittenQuestion

Json = dict[str, object]
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_BY_EYE = {"text": "written", "figure": "plot", "code": "code"}  # And what each is named after.
_HALVES = ("On the right track", "Right and complete")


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
        self, folder: Path, lesson: Sequence[LessonCell], markings: Mapping[ExerciseCell, Marking]
    ) -> None:
        self.cells: list[BuiltCell] = []
        self._guides = read_marking_guides(folder / "written.toml")
        self._places: dict[str, str] = {}  # Of each question.
        self._prompt = ""
        # With no cell tagged as set-up, the code above the first exercise is that.
        is_setup = not any(cell.role == "setup" for cell in lesson)
        first_code = next((cell for cell in lesson if cell.kind == "code"), None)
        for cell in lesson:
            if cell is first_code:
                self.cells.append(BuiltCell("code", frame.first_cell(folder.name), tag="setup"))
            if isinstance(cell, ExerciseCell):
                self.cells += self._exercise(cell, markings[cell])
                is_setup = False
            elif cell.role == "experiment":
                body = textwrap.indent(cell.source, "    ")
                self.cells.append(BuiltCell("code", f"with once_written():\n{body}", tag=SKIPPED))
            elif cell.role != "hidden":
                given = BuiltCell("code", cell.source, tag="setup" if is_setup else cell.role)
                self.cells += [given] if cell.kind == "code" else self._markdown(cell)
        if first_code:
            self.cells.append(BuiltCell("markdown", frame.BEFORE_HANDING_IN))
            self.cells.append(BuiltCell("code", f'before_handing_in("{folder.name}")', tag=SKIPPED))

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

    def _exercise(self, cell: ExerciseCell, marking: Marking) -> Iterator[BuiltCell]:
        options, stub, solved = cell.options, cell.stub, cell.solution
        if not marking.is_by_eye:
            name = self._claim(cell.name, cell)
            stated: Json = {"kind": marking.kind, "seconds": options.seconds}
            details = {k: value for k, value in stated.items() if value not in (None, "function")}
            yield BuiltCell("code", stub, solved, "exercise", name, marking, details)
            yield BuiltCell("code", f'grader.check("{name}")', tag="check")
            return
        name = cell.name
        if marking.kind == "figure" and cell.defines == "value":
            name, stub = "", "" if cell.stub_of_plot == BLANK else cell.stub_of_plot
        elif marking.kind == "figure" and not reads_hidden_files(cell.trials):
            # The marker sees what these calls draw.
            calls = as_source(cell.trials)
            stub, solved = (f"{code}\n\n\n{calls}".rstrip() for code in (stub, solved))
        name = self._claim(options.name or name or self._unused(marking.kind), cell)
        what = "Draw your plot" if marking.kind == "figure" else "Write your answer"
        stub = f"# {what} here ({name}). A person marks it.\n{stub}"
        details = self._guide(marking.kind, f"```python\n{solved}\n```", options, cell)
        yield BuiltCell("code", stub, solved, "by_eye", name, marking, details)

    def _guide(self, kind: str, answer: str, options: QuestionOptions, cell: LessonCell) -> Json:
        """What a marker is shown: the prompt, the model answer and the rubric."""
        half = (options.points or USUAL_POINTS) / 2
        rubric = options.rubric or [RubricItem(text, half) for text in _HALVES]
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
