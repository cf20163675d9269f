"""Functions and classes that have no test of their own: the lesson's examples are tried on them."""

import ast
import copy
import dis
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from brewgrade.checks import failures
from brewgrade.checks.caller import Caller
from brewgrade.checks.compare import Rules
from brewgrade.checks.lesson_values import same
from brewgrade.checks.names import used_names
from brewgrade.checks.plain import OBJECT, plain
from brewgrade.checks.sweeps import Input
from brewgrade.checks.values import Value

_MOST_CALLS = 50  # Of one example, which may be a loop.
_DRAWS = 10  # Of an example that uses `rng`.


def lesson_folder(assignment: str) -> Path:
    """Where a hidden case finds `data/` and `hidden/`, wherever it is graded."""
    folders = (Path(root, "solutions", assignment) for root in [*sys.path, "."])
    return next((folder for folder in folders if folder.is_dir()), Path()).resolve()


@dataclass
class Excerpt:
    """The part of a solved lesson that a hidden case needs. It never runs in the sandbox."""

    assignment: str
    name: str
    source: str

    @contextmanager
    def _beside_its_files(self) -> Iterator[None]:
        with chdir(lesson_folder(self.assignment)), redirect_stdout(StringIO()):
            yield

    @cached_property
    def _names(self) -> dict[str, Any]:
        names = {"__name__": "__main__", "display": print}
        with self._beside_its_files():
            exec(self.source, names)
        return names

    def run(self, script: str, **names: Any) -> dict[str, Any]:
        """Run more of the lesson, and return its names. The excerpt's stay as they were."""
        scope = self._names | self.given(script) | names
        with self._beside_its_files():
            exec(script, scope)
        return scope

    def given(self, script: str) -> dict[str, Any]:
        """Copies of the lesson's values that a script reads."""
        wanted = (used_names(ast.parse(script)) & self._names.keys()) - {self.name, "display"}
        values = {name: self._names[name] for name in sorted(wanted)}
        return {k: v if isinstance(v, type(sys)) else copy.deepcopy(v) for k, v in values.items()}

    @property
    def answer(self) -> Any:
        return self._names[self.name]

    def model_answer(self, /, *args: Any, **kwargs: Any) -> Any:
        with self._beside_its_files():
            return self.answer(*args, **kwargs)

    def steps(self, script: str) -> list[Any]:
        """What an example shows when it is run on the model answer."""
        with self._beside_its_files():
            return follow(self.answer, self.name, script, self.given(script))

    def inputs(self, script: str, rng: np.random.Generator | None = None) -> list[Input]:
        """The calls that an example makes. With `rng`, it is drawn again and again."""
        calls: list[Input] = []

        def record(*args: Any, **kwargs: Any) -> Any:
            before = copy.deepcopy((args, kwargs))
            result = self.answer(*args, **kwargs)
            calls.append(Input(*before[0], **before[1]))
            return result

        for _ in range(_DRAWS if rng else 1):
            self.run(script, **{self.name: record}, **({"rng": rng} if rng else {}))
        return calls[:_MOST_CALLS]

    def behaves_alike(self, call: Caller, answer: Any, script: str, rules: Rules) -> None:
        """A hidden case of a class: each step of the script gives what the model answer's does."""
        expected = self.steps(script)
        shows(call.inspect, answer, self.name, script, expected, rules, self.given(script))

    def changes_alike(self, call: Caller, answer: Any, script: str, rules: Rules) -> None:
        """A hidden case of a function that is meant to change its arguments, or may."""
        for given in self.inputs(script):
            arguments = given.args, given.kwargs
            expected = effect(self.model_answer, *copy.deepcopy(arguments))
            found = call.inspect(effect, answer, *arguments, shown=script)
            at = 0 if expected[0] is not None else 1
            same(found.parts("result", "its arguments afterwards")[at], expected[at], rules)


def effect(function: Callable[..., Any], args: tuple, kwargs: dict[str, Any]) -> Any:
    """The result of a call, and its arguments afterwards."""
    return plain((collected(function(*args, **kwargs)), [*args, *kwargs.values()]))


def collected(result: Any, /, *args: Any, **kwargs: Any) -> Any:
    """What a generator yields."""
    return list(islice(result, 10_000)) if isinstance(result, Iterator) else result


def judge(rules: Rules) -> Callable[..., None]:
    return lambda result, expected, /, *args, **kwargs: same(result, plain(expected), rules)


def follow(answer: Any, name: str, script: str, given: dict[str, Any]) -> list[Any]:
    """Run an example beside the answer. Each step is its text, and what a notebook would show."""
    steps: list[Any] = []
    text = ""

    def see(*values: Any, **options: Any) -> None:
        seen = [plain(collected(value)) for value in values]
        steps.append((text, seen[0] if len(seen) == 1 else seen))

    scope = {**given, name: answer, "print": see, "display": see}
    for node in ast.parse(script).body:
        if isinstance(node, ast.Assert):
            node = ast.Expr(node.test.left if isinstance(node.test, ast.Compare) else node.test)
        text = ast.unparse(node)
        if isinstance(node, ast.Expr) and not text.startswith(("print(", "display(")):
            see(eval(text, scope))
        else:
            exec(text, scope)
    return steps


def shows(
    run: Callable[..., Value],
    answer: Any,
    name: str,
    script: str,
    expected: list[Any],
    rules: Rules,
    given: dict[str, Any] | None = None,
) -> None:
    """`run` is `call.probe` for a function, and `call.inspect` for a class."""
    found = run(follow, answer, name, script, given or {}, shown=script)
    for step, (text, wanted) in zip(found.items(len(expected), "step"), expected, strict=True):
        data = step.items(2)[1].data
        # A method that is called for its effect may return None or `self`.
        if not (says_nothing(wanted) and says_nothing(data)):
            same(Value(data, found.call, "" if len(expected) == 1 else text), wanted, rules)


def says_nothing(data: Any) -> bool:
    return data is None or (isinstance(data, dict) and OBJECT in data)


def _is_stub(answer: Any) -> Any:
    members = vars(answer).values() if isinstance(answer, type) else [answer]
    codes = [each.__code__ for each in map(inspect.unwrap, members) if hasattr(each, "__code__")]
    steps = (step for code in codes for step in dis.get_instructions(code))
    return callable(answer), any(step.argval == "NotImplementedError" for step in steps)


def is_written(call: Caller, answer: Any, may_raise: bool = False) -> None:
    """The public case where no example can be shown."""
    found = call.inspect(_is_stub, answer, shown=call.name)
    can_be_called, is_stub = (part.data is True for part in found.items(2))
    if is_stub and not may_raise:
        problem = f"{call.name} is not written yet: it has a `raise NotImplementedError`."
        raise failures.NotWritten(problem)
    found.require(can_be_called, "should be a function or a class.")
