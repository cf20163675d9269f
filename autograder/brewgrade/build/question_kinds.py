"""Decides how each exercise is marked, and writes a test for each that has none of its own."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from brewgrade.build.example_tests import ExampleTest
from brewgrade.build.lesson_run import LessonRun, running
from brewgrade.build.model_tests import is_model, model_test, rows_and_labels
from brewgrade.build.notebook_pair import Marking
from brewgrade.build.tiny_numbers import require_tolerance_if_tiny
from brewgrade.build.value_tests import is_comparable, outline_of, value_test
from brewgrade.checks.lesson_values import ValueOutline
from brewgrade.checks.plain import plain
from brewgrade.checks.tables import is_pandas
from brewgrade.formats.native import Course
from brewgrade.formats.native.examples import Part, examples_of, statements_up_to
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.stubs import assigned


@dataclass(frozen=True)
class _Recorded:
    """A value, whose test is written once the lesson's other answers are known."""

    data: Any
    outline: ValueOutline


def run_and_decide(course: Course, assignment: str, parts: Sequence[Part]) -> dict[int, Marking]:
    """Run the solved lesson. Returns how each exercise is marked, by its position in `parts`."""
    markings, values = {}, {}
    last = max(at for at, part in enumerate(parts) if isinstance(part, ExerciseCell))
    with running(course, assignment) as run:
        for position, part in enumerate(parts[: last + 1]):
            if not isinstance(part, ExerciseCell):
                if part.role in ("", "setup"):
                    run.run(part, part.statements)
                continue
            run.run(part.cell, part.answer)
            found = _decide(course, assignment, parts, part, run)
            if isinstance(found, _Recorded):
                values[position], found = (part, found), Marking("value", note=_doubts(part, run))
            allowed = part.options.seconds or course.settings.limits.statement_seconds
            if run.seconds > allowed / 4:
                advice = f"It took {run.seconds:.0f} s, so allow more with `# seconds:`."
                found = replace(found, note=f"{found.note} {advice}".strip())
            markings[position] = found
    numbers = {each.data for _, each in values.values() if type(each.data) in (int, float)}
    for position, (exercise, each) in values.items():
        test = value_test(exercise, each.data, each.outline, numbers)
        markings[position] = replace(markings[position], test=test)
    _keep_labels_apart(course.folder(assignment), parts, markings)
    return markings


def _doubts(exercise: ExerciseCell, run: LessonRun) -> str:
    """What the author may not have meant."""
    doubts = []
    if run.is_random:
        doubts.append("It draws random numbers with no seed, so a right answer may differ.")
    together = [assigned(node) for node in exercise.answer if isinstance(node, ast.Assign)]
    if any(len(names) > 1 and exercise.name in names for names in together):
        doubts.append(f"Only `{exercise.name}` is compared. Give other names cells of their own.")
    sorts = re.search(r"sort_values|sort_index|nlargest|nsmallest", exercise.solution)
    if sorts and is_pandas(run.names[exercise.name]) and not exercise.options.ordered:
        doubts.append("Its rows may come in any order, unless you add `# ordered: yes`.")
    return " ".join(doubts)


def _keep_labels_apart(folder: Path, parts: Sequence[Part], markings: dict[int, Marking]) -> None:
    """A function could keep the labels that its example hands it, and give them to a model."""
    names = {path.name for path in folder.glob("hidden/**/*") if path.is_file()}
    files = {
        position: {n for n in names if re.search(rf"(?<!data/)\b{re.escape(n)}", marking.test)}
        for position, marking in markings.items()
    }
    scored_on = set().union(*(files[at] for at in files if markings[at].kind == "model"))
    for position, part in enumerate(parts):
        both = files.get(position, set()) & scored_on
        if both and isinstance(part, ExerciseCell) and part.kind != "value":
            raise part.cell.error(
                f"An example of `{part.name}` reads hidden/{min(both)}, on which a model is "
                "scored. Give it a file of its own, so that no answer ever sees those labels."
            )


def _decide(
    course: Course, assignment: str, parts: Sequence[Part], exercise: ExerciseCell, run: LessonRun
) -> Marking | _Recorded:
    name, options = exercise.name, exercise.options
    answer = run.names.get(name)
    if name and course.has_own_test(assignment, name):
        return Marking("model" if is_model(answer) and exercise.kind == "value" else exercise.kind)
    if name == "env":
        raise exercise.cell.error("Otter keeps the name `env` for itself. Choose another.")
    is_asked_for = name and name == options.name and is_comparable(plain(answer))
    if options.rubric or not name or (run.drew and not is_asked_for and not is_model(answer)):
        return Marking("figure" if run.drew else "code")
    if exercise.kind != "value":
        return _from_examples(assignment, parts, exercise, answer, run)
    if is_model(answer):
        examples = examples_of(parts, exercise)
        found = rows_and_labels(course.folder(assignment), exercise, answer, examples)
        if not found:
            how = "put rows to test it on in hidden/, as a CSV file, and add `# target: COLUMN`"
            return Marking("code", note=f"To have it scored, {how}.")
        excerpt, script, is_unseen = found
        test, note = model_test(exercise, answer, excerpt, script)
        seen = "" if is_unseen else " Students have these rows: score it on a file in hidden/."
        return Marking("model", test, note + seen)
    if answer is None:
        raise exercise.cell.error(f"`{name}` is None, which any blank answer would equal.")
    if not is_comparable(data := plain(answer)):
        kind = type(answer).__name__
        return Marking("code", note=f"This {kind} cannot be compared. To score it, write a test.")
    require_tolerance_if_tiny(exercise, data)
    return _Recorded(data, outline_of(exercise, data, run.names))


def _from_examples(
    assignment: str, parts: Sequence[Part], exercise: ExerciseCell, answer: object, run: LessonRun
) -> Marking:
    examples, statements = examples_of(parts, exercise), statements_up_to(parts, exercise)
    # An excerpt can miss a change that is made out of sight. Then all that comes before is run.
    for whole in (False, True):
        test = ExampleTest(assignment, exercise, statements, examples, whole)
        run.run(exercise.cell, [])
        if not test.examples:
            how = "call it below its definition, on inputs that give a result to compare"
            by_eye = Marking("code", note=f"To have it scored, {how}.")
            return Marking("figure") if run.drew else by_eye
        require_tolerance_if_tiny(exercise, test.results)
        if not (problem := _first_failure(text := str(test), exercise.name, answer)):
            what = "objects" if exercise.kind == "class" else "calls"
            advice = f"Try it on two or more {what} below it, which students will not see."
            return Marking(exercise.kind, text, advice if test.unseen < 2 else "")
    raise exercise.cell.error(
        f"`{exercise.name}` gives another result each time that its examples are run, so answers "
        f"cannot be compared with it. Write a test of your own, or add a `# rubric:`.\n{problem}"
    )


def _first_failure(source: str, name: str, answer: object) -> str:
    from otter.test_files import ExceptionTestFile

    for case in ExceptionTestFile.from_string(source).test_cases:
        try:
            case.body.call_func({name: answer})
        except Exception as error:
            return str(error) or type(error).__name__
    return ""
