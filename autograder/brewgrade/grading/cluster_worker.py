"""A grader in a process of its own on a cluster's machine, fed jobs through its standard streams.

A Dask worker outlives a run, so the course's modules must never be imported into the worker.
"""

import os
import pickle
import platform
import select
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from brewgrade.errors import UserError
from brewgrade.formats.native import find_course, read_assignment
from brewgrade.formats.native.files import add_missing_files, course_files
from brewgrade.grading import basis
from brewgrade.grading.grader import Grader
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.sandbox import confinement

_IDLE_SECONDS = 600  # After this, the run that wanted this grader is taken to be dead.
_MUST_MATCH = ("ipython", "matplotlib", "numpy", "otter-grader", "pandas", "scikit-learn", "scipy")


@dataclass(frozen=True)
class Setup:
    """All that a machine with no shared disk needs in order to grade."""

    grader: Grader
    names: Sequence[str]
    course_files: dict[str, bytes]  # What tests outside the child import.
    versions: set[str]

    @classmethod
    def of(cls, grader: Grader, names: Sequence[str]) -> "Setup":
        folders = grader.assignments[names[0]].execution.import_from
        files = course_files(find_course(folders[0]), names) if folders else {}
        return cls(grader, names, files, _versions())


def _versions() -> set[str]:
    libraries = (f"{name} {metadata.version(name)}" for name in _MUST_MATCH)
    return {f"engine {basis.engine()}", f"Python {platform.python_version()}", *libraries}


def _unpack(setup: Setup, folder: Path) -> Grader:
    if (here := _versions()) != setup.versions:
        its = ", ".join(sorted(here - setup.versions))
        yours = ", ".join(sorted(setup.versions - here))
        raise UserError(f"Its versions ({its}) and yours ({yours}) differ.")
    if setup.grader.spec.confined and (lacking := confinement.missing()):
        raise UserError(f"It cannot confine submissions: {lacking}.")
    if not setup.course_files:
        return setup.grader
    add_missing_files(folder, setup.course_files)
    course = find_course(folder)
    moved = [
        replace(setup.grader.assignments[name], execution=read_assignment(course, name).execution)
        for name in setup.names
    ]
    grader = Grader(moved, setup.grader.spec.confined)
    grader.spec = replace(grader.spec, limits=setup.grader.spec.limits)
    return grader


def _serve(requests: BinaryIO, replies: BinaryIO, folder: Path) -> None:
    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    setup: Setup = pickle.load(requests)
    try:
        grader = _unpack(setup, folder)
        with prepared_sandbox(grader, setup.names) as sandbox:
            send("")
            while select.select([requests], [], [], _IDLE_SECONDS)[0]:
                send(grader.grade(sandbox, pickle.load(requests)))
    except UserError as error:
        send(str(error))


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A test that prints must not garble a reply.
    with tempfile.TemporaryDirectory(prefix="brewgrade-") as folder:
        try:
            _serve(sys.stdin.buffer, replies, Path(folder))
        except (EOFError, BrokenPipeError):
            return  # The worker has finished with us, or is gone.
