"""A grader in a process of its own on a cluster's machine, fed jobs through its standard streams.

A Dask worker outlives a run, so the course's modules must never be imported into the worker.
"""

import os
import pickle
import select
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from brewgrade.errors import UserError
from brewgrade.formats.native import find_course
from brewgrade.formats.native.files import add_missing_files
from brewgrade.grading.course_grader import CourseGrader
from brewgrade.grading.grader import Grader
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.sandbox import confinement

_IDLE_SECONDS = 600  # After this, the run that wanted this seat is taken to be dead.


@dataclass(frozen=True)
class Order:
    """All that a machine with no shared disk needs in order to grade."""

    grader: Grader
    course_files: dict[str, bytes]
    bases: dict[str, dict[str, str]]  # By assignment, as the instructor's machine sees them.
    confined: bool


def _unpack(order: Order, folder: Path) -> Grader:
    grader = order.grader
    if isinstance(grader, CourseGrader):
        add_missing_files(folder, order.course_files)
        grader = replace(grader, course=find_course(folder))
    for assignment, basis in order.bases.items():
        for part, here in grader.basis(assignment).items():
            if here != basis[part]:
                raise UserError(f"Its {part} ({here}) and yours ({basis[part]}) differ.")
    if order.confined and (lacking := confinement.missing()):
        raise UserError(f"It cannot confine submissions: {lacking}.")
    return grader


def _serve(requests: BinaryIO, replies: BinaryIO, folder: Path) -> None:
    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    order: Order = pickle.load(requests)
    try:
        grader = _unpack(order, folder)
        spec = replace(grader.spec(), confined=order.confined)
        with prepared_sandbox(grader, spec, list(order.bases)) as sandbox:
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
