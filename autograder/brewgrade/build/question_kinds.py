"""Decides how each exercise is marked, and writes a test for each that has none of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from brewgrade.build.example_tests import mark_by_examples
from brewgrade.build.lesson_run import LessonRun, running
from brewgrade.build.model_tests import mark_model
from brewgrade.build.notebook_pair import Marking
from brewgrade.build.value_tests import ValueTest, is_comparable
from brewgrade.checks.models import is_model
from brewgrade.checks.plain import plain
from brewgrade.formats.native import Course
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.lesson import LessonCell


def run_and_decide(
    course: Course, assignment: str, lesson: Sequence[LessonCell]
) -> dict[ExerciseCell, Marking]:
    """Run the solved lesson, as far as its last exercise."""
    markings, values = {}, []
    last = max(at for at, cell in enumerate(lesson) if isinstance(cell, ExerciseCell))
    with running(course, assignment) as run:
        for cell in lesson[: last + 1]:
            run.run(cell)
            if not isinstance(cell, ExerciseCell):
                continue
            found = _decide(course, assignment, lesson, cell, run)
            if isinstance(found, ValueTest):  # It is written once the other answers are known.
                values.append(found)
                found = Marking("value", note=found.doubts(run))
            if run.seconds > (cell.options.seconds or course.settings.limits.statement_seconds) / 4:
                advice = f"It took {run.seconds:.0f} s, so allow more with `# seconds:`."
                found = replace(found, note=f"{found.note} {advice}".strip())
            markings[cell] = found
    numbers = {each.data for each in values if type(each.data) in (int, float)}
    for each in values:
        markings[each.exercise] = replace(markings[each.exercise], test=each.text(numbers))
    _keep_labels_apart(course.folder(assignment), markings)
    return markings


def _decide(
    course: Course, assignment: str, cells: Sequence[LessonCell], cell: ExerciseCell, run: LessonRun
) -> Marking | ValueTest:
    name, options, answer = cell.name, cell.options, run.names.get(cell.name)
    if name and course.has_own_test(assignment, name):
        return Marking("model" if is_model(answer) and cell.defines == "value" else cell.defines)
    if name == "env":
        raise cell.error("Otter keeps the name `env` for itself. Choose another.")
    is_asked_for = name and name == options.name and is_comparable(plain(answer))
    if options.rubric or not name or (run.drew and not is_asked_for and not is_model(answer)):
        return Marking("figure" if run.drew else "code")
    if cell.defines != "value":
        return mark_by_examples(assignment, cells, cell, run)
    if is_model(answer):
        return mark_model(course.folder(assignment), cells, cell, answer)
    if answer is None:
        raise cell.error(f"`{name}` is None, which any blank answer would equal.")
    if not is_comparable(data := plain(answer)):
        kind = type(answer).__name__
        return Marking("code", note=f"This {kind} cannot be compared. To score it, write a test.")
    return ValueTest(cell, data, run.names)


def _keep_labels_apart(folder: Path, markings: dict[ExerciseCell, Marking]) -> None:
    """A function could keep the labels that its example hands it, and give them to a model."""
    for name in sorted(path.name for path in folder.glob("hidden/**/*") if path.is_file()):
        mention = re.compile(rf"(?<!data/)\b{re.escape(name)}")
        readers = [cell for cell, marking in markings.items() if mention.search(marking.test)]
        functions = [cell for cell in readers if cell.defines != "value"]
        if functions and any(markings[cell].kind == "model" for cell in readers):
            raise functions[0].error(
                f"An example of `{functions[0].name}` reads hidden/{name}, on which a model is "
                "scored. Give it a file of its own, so that no answer ever sees those labels."
            )
