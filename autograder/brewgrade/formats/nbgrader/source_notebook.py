"""One source notebook: what students were given, what scores it, and what a person marks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from brewgrade.formats.nbgrader.autotests import Autotests
from brewgrade.formats.nbgrader.config import CourseConfig
from brewgrade.formats.peers import SourceCell, manual_question
from brewgrade.model import Cell, Question, Test, WrittenQuestion


def grade_id(source: SourceCell) -> str:
    """Only cells that nbgrader manages have one. Others may keep a stale id."""
    is_managed = any(_is(source, kind) for kind in ("grade", "solution", "locked", "task"))
    return str(source.metadata["nbgrader"].get("grade_id") or "") if is_managed else ""


def _is(source: SourceCell, kind: str) -> bool:
    marks = source.metadata.get("nbgrader")
    return isinstance(marks, dict) and bool(marks.get(kind))


class NotebookReader:
    """Gathers the parts of an assignment from each of its notebooks."""

    def __init__(self, config: CourseConfig, autotests: Autotests) -> None:
        self._config, self._autotests = config, autotests
        self.template: list[Cell] = []
        self.solution: list[Cell] = []
        self.questions: list[Question] = []
        self.written: list[WrittenQuestion] = []

    def add(self, notebook: str, cells: Sequence[SourceCell], names: Mapping[str, str]) -> None:
        seen: dict[str, SourceCell] = {}
        for source in cells:
            own_id = grade_id(source)
            if own_id and (other := seen.setdefault(own_id, source)) is not source:
                raise source.fault(f"its id, {own_id}, is also that of {other.place}.")
            if not own_id and (_is(source, "grade") or _is(source, "task")):
                raise source.fault("it is worth points, so it needs an id.")
            cell = replace(source.cell, id=own_id or source.cell.id, notebook=notebook)
            self.solution.append(cell)
            self.template.append(self._handed_out(source, cell, names[own_id]))

    def _handed_out(self, source: SourceCell, cell: Cell, name: str) -> Cell:
        config = self._config
        stub = config.code_stub if cell.kind == "code" else config.text_stub
        solution = config.begin_solution_delimeter, config.end_solution_delimeter
        hidden = config.begin_test_delimeter, config.end_test_delimeter
        scheme = config.begin_mark_scheme_delimeter, config.end_mark_scheme_delimeter
        for (begin, _), kind, label in [
            (solution, "solution", "an answer"),
            (hidden, "grade", "a test"),
            (scheme, "task", "a task"),
        ]:
            if config.enforce_metadata and begin in cell.source and not _is(source, kind):
                raise source.fault(f"it has a {begin} line, but is not marked as {label}.")

        whole, _ = _cut(source, cell.source, *solution, stub)
        if _is(source, "solution") and whole == cell.source:
            whole = stub
        public, _ = _cut(source, whole, *hidden)
        public, guide = _cut(source, public, *scheme)
        given = replace(cell, source=public)

        if _is(source, "solution"):
            given = replace(given, role="answer", question=name)
            if _is(source, "grade"):
                lines = cell.source.split("\n")
                model = "\n".join(x for x in lines if not any(mark in x for mark in solution))
                self._ask(source, given, self._prompt(cell.notebook), replace(cell, source=model))
        elif _is(source, "task") or (_is(source, "grade") and cell.kind != "code"):
            given = replace(given, role="locked", question=name)
            self._ask(source, given, public, Cell("markdown", guide))
        elif _is(source, "grade"):
            whole = self._autotests.prepare(source, whole)
            test = Test(whole, name, source.place, "cell", _cut(source, whole, *hidden)[0])
            question = Question(name, _points(source), "tests", notebook=cell.notebook, test=test)
            self.questions.append(question)
            given = replace(given, role="locked", skipped=True, checks=(name,))
        elif _is(source, "locked") and name:
            given = replace(given, role="locked")
        return given

    def _ask(self, source: SourceCell, blank: Cell, prompt: str, model: Cell) -> None:
        if points := _points(source):
            self.written.append(manual_question(blank.question, points, prompt, blank, [model]))

    def _prompt(self, notebook: str) -> str:
        """The last run of text above an answer."""
        found: list[str] = []
        for cell in reversed(self.template):
            if cell.notebook == notebook and cell.kind == "markdown" and cell.role != "answer":
                found.insert(0, cell.source)
                if cell.source.lstrip("-\n ").startswith("#"):
                    break
            elif found or cell.notebook != notebook:
                break
        return "\n\n".join(found)


def _points(source: SourceCell) -> float:
    try:
        points = float(source.metadata["nbgrader"]["points"])
    except (KeyError, TypeError, ValueError):
        points = math.nan
    if not 0 <= points < math.inf:
        raise source.fault("its points must be a number, 0 or more.")
    return points


def _cut(
    source: SourceCell, text: str, begin: str, end: str, stub: str | None = None
) -> tuple[str, str]:
    """The text without its marked regions, or with a stub for each, and what was in them."""
    kept: list[str] = []
    removed: list[str] = []
    inside = False
    for line in text.split("\n"):
        if begin in line:
            if inside:
                raise source.fault(f"it has a {begin} line inside another.")
            inside = True
            indent = line[: len(line) - len(line.lstrip())]
            kept += [] if stub is None else [indent + each for each in stub.split("\n")]
        elif end in line:
            inside = False
        else:
            (removed if inside else kept).append(line)
    if inside:
        raise source.fault(f"its {begin} line has no {end} line.")
    return "\n".join(kept), "\n".join(removed)
