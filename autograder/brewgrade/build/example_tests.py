"""The test of a function or a class, made of the examples that the lesson gives."""

import ast
import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from brewgrade.build.lesson_run import LessonRun, blaming
from brewgrade.build.notebook_pair import Marking
from brewgrade.build.otter_text import OtterText, block, literal
from brewgrade.build.tiny_numbers import require_tolerance_if_tiny
from brewgrade.build.value_tests import is_comparable
from brewgrade.checks.lesson_examples import Excerpt, collected, follow, says_nothing
from brewgrade.checks.nearby_inputs import nearby_inputs
from brewgrade.checks.plain import plain
from brewgrade.errors import UserError
from brewgrade.formats.native.examples import LessonExample, examples_of
from brewgrade.formats.native.excerpts import as_source, needed_for
from brewgrade.formats.native.exercise_cells import ExerciseCell
from brewgrade.formats.native.lesson import LessonCell, solved_statements

_PUBLIC_SHARE, _NEARBY_SHARE = 0.1, 0.6
_LONGEST_PUBLIC_RESULT = 2000


def mark_by_examples(
    assignment: str, lesson: Sequence[LessonCell], exercise: ExerciseCell, run: LessonRun
) -> Marking:
    examples = list(examples_of(lesson, exercise))
    above = solved_statements(lesson[: lesson.index(exercise) + 1])
    # An excerpt can miss a change that is made out of sight. Then all that comes before is run.
    for answer in (needed_for([exercise.name], above), above):
        excerpt_of = partial(excerpt_for, assignment, exercise.name, above, answer=answer)
        test = _ExampleTest(exercise, examples, excerpt_of)
        run.take_figures()
        if not test.examples:
            how = "call it below its definition, on inputs that give a result to compare"
            by_eye = Marking("code", note=f"To have it scored, {how}.")
            return Marking("figure") if run.drew else by_eye
        require_tolerance_if_tiny(exercise, test.results)
        if not (problem := _first_failure(text := test.write(), exercise.name, run.names)):
            what = "objects" if exercise.defines == "class" else "calls"
            advice = f"Try it on two or more {what} below it, which students will not see."
            return Marking(exercise.defines, text, advice if test.unseen < 2 else "")
    raise exercise.error(
        f"`{exercise.name}` gives another result each time that its examples are run, so answers "
        f"cannot be compared with it. Write a test of your own, or add a `# rubric:`.\n{problem}"
    )


def _first_failure(source: str, name: str, names: dict[str, object]) -> str:
    from otter.test_files import ExceptionTestFile

    for case in ExceptionTestFile.from_string(source).test_cases:
        try:
            case.body.call_func({name: names.get(name)})
        except Exception as error:
            return str(error) or type(error).__name__
    return ""


def excerpt_for(
    assignment: str,
    name: str,
    above: list[ast.stmt],
    examples: Sequence[LessonExample],
    answer: Sequence[ast.stmt] = (),
) -> Excerpt:
    """The answer and what the examples need, in the order of the solved lesson `above`."""
    needs = {*answer, *(node for example in examples for node in example.needs)}
    in_order = dict.fromkeys([*above, *(node for each in examples for node in each.earlier)])
    return Excerpt(assignment, name, as_source(node for node in in_order if node in needs))


def excerpt_code(excerpt: Excerpt) -> str:
    """How a test file makes this excerpt."""
    return f"lesson_examples.Excerpt({excerpt.assignment!a}, name, {block(excerpt.source)})"


class _ExampleTest:
    def __init__(
        self,
        exercise: ExerciseCell,
        examples: list[LessonExample],
        excerpt_of: Callable[..., Excerpt],
    ) -> None:
        self.exercise = exercise
        self.text = OtterText(exercise, "Hidden cases remain, so reread the question.")
        self.changes_arguments = self.yields = False
        self.examples = []
        self.results: list[object] = []  # What the model answer gave, as plain data.
        unseen = [example for example in examples if not example.is_visible]
        for example in examples:
            # A later cell's call is a last resort: it may be slow, or made for a plot.
            if unseen and example.is_visible and example.cell is not exercise:
                continue
            try:
                with blaming(example.cell):
                    if self._can_be_judged(excerpt_of([example]), example):
                        self.examples.append(example)
            except UserError:
                if not example.is_visible:
                    raise
        self.excerpt = excerpt_of(self.examples)
        self.unseen = sum(not example.is_visible for example in self.examples)
        self.is_pure = exercise.defines == "function" and not self.changes_arguments

    def _can_be_judged(self, excerpt: Excerpt, example: LessonExample) -> bool:
        """Whether the example gives a result to compare. Notes what else it does on the way."""
        if self.exercise.defines == "class":
            steps = excerpt.steps(example.script)
            self.results += [seen for _, seen in steps]
            return any(not says_nothing(seen) for _, seen in steps)
        tells = False
        for given in excerpt.inputs(example.script):
            arguments = copy.deepcopy((given.args, given.kwargs))
            result = excerpt.model_answer(*arguments[0], **arguments[1])
            self.yields |= isinstance(result, Iterator)
            result = plain(collected(result))
            changed = literal(plain(arguments)) != literal(plain((given.args, given.kwargs)))
            if not is_comparable(result):
                return False
            self.results.append(result)
            self.changes_arguments |= changed
            tells |= changed or result is not None
        return tells

    def write(self) -> str:
        text, name = self.text, self.exercise.name
        text.define("rules", repr(text.rules))
        hidden = self._write_public_case()
        text.define("excerpt", excerpt_code(self.excerpt))
        if self.is_pure:
            look = ", look=lesson_examples.collected" * self.yields
            judge = "judge=lesson_examples.judge(rules)"
            text.define("inputs", f"Inputs(call, excerpt.model_answer, {judge}{look})")
        for number, example in enumerate(hidden, 1):
            title, script = f"hidden example {number}", block(example.script)
            if self.is_pure:
                inputs = f"excerpt.inputs({script}{', rng' * example.is_drawn})"
                # A sweep of the kind `large` is secret, and earns the same share as the others.
                kind = "large" if example.is_secret or example.is_drawn else "edge"
                text.sweep(kind, title, inputs)
            else:
                check = "behaves_alike" if self.exercise.defines == "class" else "changes_alike"
                text.hidden(title, f"excerpt.{check}(call, $, {script}, rules)")
        scripts = [example.script for example in hidden]
        if self.is_pure and not self.unseen and len(nearby_inputs(self.excerpt, scripts)) > 2:
            text.parts.insert(0, "from brewgrade.checks.nearby_inputs import is_not_memorised")
            check = f"is_not_memorised(call, $, excerpt, {literal(scripts)})"
            text.hidden(f"{name} on other inputs", check, _NEARBY_SHARE)
        return str(text)

    def _write_public_case(self) -> list[LessonExample]:
        """Show the first example that can be spared, and return those left for hidden cases."""
        for example in self.examples:
            script = example.standalone
            if not script or not (example.is_visible or self.unseen > 1):
                continue
            steps = follow(self.excerpt.answer, self.exercise.name, script, {})
            expected = literal(steps)
            is_telling = any(not says_nothing(seen) for _, seen in steps)
            if is_telling and len(expected) < _LONGEST_PUBLIC_RESULT:
                run = "call.probe" if self.is_pure else "call.inspect"
                check = f"lesson_examples.shows({run}, $, name, {block(script)}, {expected}, rules)"
                self.text.public("an example", check, _PUBLIC_SHARE)
                return [each for each in self.examples if each is not example] or self.examples
        may_raise = "NotImplementedError" in self.exercise.solution
        self.text.public("it is written", f"lesson_examples.is_written(call, $, {may_raise})")
        return self.examples
