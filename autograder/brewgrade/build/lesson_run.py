"""Runs a solved lesson, one cell at a time, in a folder like the one that students will have."""

import ast
import io
import linecache
import os
import pickle
import random
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from brewgrade.formats.native import Course
from brewgrade.formats.native.files import add_missing_files, data_files
from brewgrade.formats.native.lesson import LessonCell
from brewgrade.grading.test_files import make_importable

_FIRST_NAMES = {"__name__": "__main__", "display": print}


@dataclass
class LessonRun:
    names: dict[str, Any] = field(default_factory=_FIRST_NAMES.copy)
    drew: bool = False  # Whether the latest cell drew a figure.
    seconds: float = 0  # How long it took.
    is_seeded: bool = False  # Whether any cell has set the seed of a global generator.
    is_random: bool = False  # Whether the latest cell drew from one before that.

    def run(self, cell: LessonCell) -> None:
        linecache.cache[cell.place] = (0, None, cell.source.splitlines(True), cell.place)
        self.seconds, before = 0, _random_state()
        self.is_seeded |= bool(cell.solved) and ".seed(" in cell.source
        for statement in cell.solved:
            start = time.process_time()
            with blaming(cell):
                exec(compile(ast.Module([statement], []), cell.place, "exec"), self.names)
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                self.seconds += time.process_time() - start
        self.is_random = not self.is_seeded and _random_state() != before
        self.take_figures()

    def take_figures(self) -> None:
        pyplot = sys.modules.get("matplotlib.pyplot")
        self.drew = bool(pyplot and pyplot.get_fignums())
        if pyplot:
            pyplot.close("all")


def _random_state() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())


@contextmanager
def blaming(cell: LessonCell) -> Iterator[None]:
    """Turn an error of the lesson's code into a message about its cell."""
    try:
        yield
    except FileNotFoundError as error:
        raise cell.error(
            f"There is no file {error.filename or error}. Files for students go in data/ beside "
            'the lesson, and are read as "data/…". Those that they must not see go in hidden/.'
        ) from None
    except (Exception, SystemExit) as error:
        problem = f"This cell stops with {type(error).__name__}: {error}"
        if isinstance(error, NameError) and error.name == "rng":
            problem += ". Make it in a cell above, with `rng = np.random.default_rng(0)`."
        raise cell.error(problem) from None


@contextmanager
def running(course: Course, assignment: str) -> Iterator[LessonRun]:
    make_importable([course.root, course.public])
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(os.environ, MPLBACKEND="Agg"),
        patch.object(sys, "stdin", io.StringIO()),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        add_missing_files(Path(folder), data_files(course, assignment))
        yield LessonRun()
