"""The test of a function or a class, made of the examples that the lesson gives."""

import ast
import copy
from collections.abc import Iterator, Sequence

from brewgrade.build.lesson_run import blaming
from brewgrade.build.otter_text import OtterText, block, literal
from brewgrade.build.value_tests import is_comparable
from brewgrade.checks.lesson_examples import Excerpt, collected, follow, says_nothing
from brewgrade.checks.nearby_inputs import nearby_inputs
from brewgrade.checks.plain import plain
from brewgrade.errors import UserError
from brewgrade.formats.native.examples import LessonExample
from brewgrade.formats.native.excerpts import as_source, needed_for
from brewgrade.formats.native.exercise_cells import ExerciseCell

_PUBLIC_SHARE, _NEARBY_SHARE = 0.1, 0.6
_LONGEST_PUBLIC_RESULT = 2000


def excerpt_for(
    assignment: str,
    name: str,
    answer: list[ast.stmt],
    examples: Sequence[LessonExample],
    whole: bool,
) -> Excerpt:
    """`answer` is what a solved notebook has run by the end of the exercise."""
    needs = {node for example in examples for node in example.needs}
    needs.update(answer if whole else needed_for([name], answer))
    in_order = dict.fromkeys([*answer, *(node for each in examples for node in each.earlier)])
    return Excerpt(assignment, name, as_source(node for node in in_order if node in needs))


def excerpt_code(excerpt: Excerpt) -> str:
    """How a test file makes this excerpt."""
    return f"lesson_examples.Excerpt({excerpt.assignment!a}, name, {block(excerpt.source)})"


class ExampleTest:
    def __init__(
        self,
        assignment: str,
        exercise: ExerciseCell,
        answer: list[ast.stmt],
        examples: Sequence[LessonExample],
        whole: bool,
    ) -> None:
        self.exercise = exercise
        self.text = OtterText(exercise, "Hidden cases remain, so reread the question.")
        self.changes_arguments = self.yields = False
        self.examples = []
        self.results: list[object] = []  # What the model answer gave, as plain data.
        unseen = [example for example in examples if not example.is_visible]
        for example in examples:
            # A later cell's call is a last resort: it may be slow, or made for a plot.
            if unseen and example.is_visible and example.cell is not exercise.cell:
                continue
            try:
                with blaming(example.cell):
                    excerpt = excerpt_for(assignment, exercise.name, answer, [example], whole)
                    if self._can_be_judged(excerpt, example):
                        self.examples.append(example)
            except UserError:
                if not example.is_visible:
                    raise
        self.excerpt = excerpt_for(assignment, exercise.name, answer, self.examples, whole)

    def _can_be_judged(self, excerpt: Excerpt, example: LessonExample) -> bool:
        """Whether the example gives a result to compare. Notes what else it does on the way."""
        if self.exercise.kind == "class":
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

    @property
    def unseen(self) -> int:
        return sum(not example.is_visible for example in self.examples)

    def __str__(self) -> str:
        text, name = self.text, self.exercise.name
        text.parts.clear()
        text.define("rules", repr(text.rules))
        hidden = self._write_public_case()
        text.define("excerpt", excerpt_code(self.excerpt))
        is_plain_function = self.exercise.kind == "function" and not self.changes_arguments
        if is_plain_function:
            look = ", look=lesson_examples.collected" * self.yields
            judge = "judge=lesson_examples.judge(rules)"
            text.define("inputs", f"Inputs(call, excerpt.model_answer, {judge}{look})")
        for number, example in enumerate(hidden, 1):
            title, script = f"hidden example {number}", block(example.script)
            if is_plain_function:
                inputs = f"excerpt.inputs({script}{', rng' * example.is_drawn})"
                # A sweep of the kind `large` is secret, and earns the same share as the others.
                kind = "large" if example.is_secret or example.is_drawn else "edge"
                text.sweep(kind, title, inputs)
            else:
                check = "behaves_alike" if self.exercise.kind == "class" else "changes_alike"
                text.case(title, f"excerpt.{check}", "call", "...", script, "rules", hidden=True)
        scripts = [example.script for example in hidden]
        if is_plain_function and not self.unseen and len(nearby_inputs(self.excerpt, scripts)) > 2:
            text.parts.insert(0, "from brewgrade.checks.nearby_inputs import is_not_memorised")
            points = round(text.points * _NEARBY_SHARE, 6)
            arguments = "call", "...", "excerpt", literal(scripts)
            title = f"{name} on other inputs"
            text.case(title, "is_not_memorised", *arguments, hidden=True, points=points)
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
                is_watched = self.exercise.kind == "function" and not self.changes_arguments
                run = "call.probe" if is_watched else "call.inspect"
                arguments = run, "...", "name", block(script), expected, "rules"
                points = round(self.text.points * _PUBLIC_SHARE, 6)
                self.text.case("an example", "lesson_examples.shows", *arguments, points=points)
                return [each for each in self.examples if each is not example] or self.examples
        may_raise = str("NotImplementedError" in self.exercise.solution)
        check = "lesson_examples.is_written"
        self.text.case("it is written", check, "call", "...", may_raise, points=0)
        return self.examples
