"""A submission inside the child: run its statements, find its answers, and call them."""

import ast
import builtins
import random
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from brewgrade.checks.names import reachable
from brewgrade.sandbox.shell import shell
from brewgrade.sandbox.statements import Statement, filename, split


def seed_random_numbers() -> None:
    random.seed(0)
    np.random.seed(0)


def write_files(files: dict[str, bytes]) -> None:
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


class Notebook:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self._replacements: dict[str, Any] = {}
        self._callables: dict[str, Any] = {}  # The last function that each name stood for.
        self._definitions: dict[str, Statement] = {}
        self._seen: dict[str, dict[str, Any]] = {}  # The names as they were at an answer's check.
        self._unchecked: set[str] = set()
        self._views: dict[str, dict[str, Any]] = {}  # The names that each answer is called with.
        self._current = ""

    def load(
        self,
        cells: Sequence[tuple[int, str]],
        files: dict[str, bytes],
        questions: Sequence[str],
        replacements: dict[str, str],
    ) -> dict[str, Any]:
        """Parse the cells and run nothing. `replacements` are sources that override answers."""
        self._names, self._questions = shell().user_ns, questions
        write_files(files)
        seed_random_numbers()
        for name, source in replacements.items():
            scope: dict[str, Any] = {"__name__": "replacement"}
            exec(source, scope)
            self._replacements[name] = self._names[name] = scope[name]
        unparsed = []
        for cell, source in cells:
            try:
                self.statements += split(cell, source)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                problem = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                unparsed.append([cell, (getattr(error, "text", "") or "").strip(), problem])
        needed = self._depends_on(questions)
        outline = [
            [s.cell, s.source.partition("\n")[0][:200], bool(s.binds & needed), s.is_instant]
            for s in self.statements
        ]
        return {"statements": outline, "unparsed": unparsed}

    def _depends_on(self, names: Sequence[str]) -> set[str]:
        return reachable(names, [(each.binds, each.uses) for each in self.statements])

    def run(self, positions: Sequence[int]) -> list[str]:
        """Run these statements, and return each one's error, which may be empty."""
        return [self._run(self.statements[position]) for position in positions]

    def _run(self, statement: Statement) -> str:
        if checked := statement.checks:
            if checked in self._unchecked:
                self._unchecked.remove(checked)
                self._seen[checked] = dict(self._names)
            return ""
        if statement.is_stub and statement.binds <= self._callables.keys():
            return ""
        try:
            module = ast.Module([statement.node], [])
            exec(shell().compile(module, filename(statement.cell), "exec"), self._names)
        except NotImplementedError:
            pass
        except BaseException as error:
            return traceback.format_exception_only(error)[-1].strip()[:400]
        finally:
            self._remember(statement)
        return ""

    def _remember(self, statement: Statement) -> None:
        for name in {*statement.binds, *self._questions}:
            value = self._names.get(name)
            if callable(value) and value is not self._callables.get(name):
                self._callables[name], self._definitions[name] = value, statement
                if name in self._questions:
                    self._seen[name] = dict(self._names)
                    self._unchecked.add(name)
                # An answer in a helper module looks for the other answers there.
                if isinstance(scope := getattr(value, "__globals__", None), dict):
                    scope.update({k: v for k, v in self._replacements.items() if k in scope})
        self._names.update(self._replacements)
        self._callables.update(self._replacements)

    def finish(self) -> dict[str, Any]:
        """Report each answer that exists, and the names that were reused for something else."""
        answers, reused = {}, set()
        for question in self._seen:
            uses = self._depends_on([question])
            restored = self._restored(question, uses)
            reused |= {k for k, v in restored.items() if callable(v) or isinstance(v, ModuleType)}
            self._views[question] = self._names | restored
            own = (uses - set(self._questions)) | {question}
            shown = [s for name, s in self._definitions.items() if name in own]
            # What an imported answer builds on cannot be seen from here.
            written_here = getattr(self._callables[question], "__globals__", None) is self._names
            answers[question] = {
                "code": "\n\n\n".join(dict.fromkeys(s.source for s in shown))[:20_000],
                "uses": [q for q in self._questions if q in uses or not written_here],
            }
        return {"answers": answers, "reused": sorted(reused)}

    def _restored(self, question: str, uses: set[str]) -> dict[str, Any]:
        """What an answer's names meant when it was checked, where they were reused since."""
        then = vars(builtins) | self._seen[question]
        restored = {}
        for name in uses:
            now = self._names.get(name, vars(builtins).get(name))
            if callable(now) and not self._is_anothers_helper(name, question):
                continue
            if name in self._questions and name in self._callables:
                restored[name] = self._callables[name]
            elif name in then and then[name] is not now:
                restored[name] = then[name]
        return restored

    def _is_anothers_helper(self, name: str, question: str) -> bool:
        """Whether the name's last definition is there for another answer, and so is no repair."""
        if name in self._questions or name not in self._definitions:
            return False
        answers = set(self._questions)
        helpers = [(s.binds, s.uses) for s in self.statements if not s.binds & answers]
        return any(
            then.get(name) is self._names.get(name)
            and name in reachable(self._definitions[other].uses, helpers)
            for other, then in self._seen.items()
            if other != question
        )

    def call(self, question: str, first_of_case: bool, runner: Callable, args: tuple) -> Any:
        if question != self._current:
            self._current = question
            self._names.update(self._views[question])
        if first_of_case:
            seed_random_numbers()
        return runner(self._callables[question], *args)


_notebook = Notebook()  # Each child has its own copy, and runs one submission.


def dispatch(method: str, *args: Any) -> Any:
    return getattr(_notebook, method)(*args)


def call_directly(function: Callable, args: tuple, options: dict[str, Any]) -> list[Any]:
    return [function(*args, **options), args]
