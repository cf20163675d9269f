"""Grades jobs on this machine's cores. Each worker runs tests against one child at a time."""

import gc
import math
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, cast

import psutil

from brewgrade.errors import UserError
from brewgrade.grading.grader import GradeAll, Grader, Job
from brewgrade.model import Result
from brewgrade.sandbox.confinement import can_fork
from brewgrade.sandbox.launcher import ONE_THREAD, Sandbox, end_spare_process, start_sandbox

_MOST_WORKERS = 61 if sys.platform == "win32" else 1024  # Windows can wait for no more.


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min([cores or 1, *map(math.ceil, cpu_quotas())])


def cpu_quotas(
    groups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> Iterator[float]:
    """The cores' worth of time that a container, or each control group above us, allows."""
    own = re.findall(r"^\d+:(?:|.*\bcpu\b.*):/(.*)", _text(membership), re.M)
    for group in (above for path in ["", *own] for above in (Path(path), *Path(path).parents)):
        version_1 = (groups / "cpu" / group / f"cpu.cfs_{each}_us" for each in ("quota", "period"))
        for setting in (_text(groups / group / "cpu.max"), " ".join(map(_text, version_1))):
            if match := re.match(r"(\d+)\s+(\d+)", setting):  # No quota is "max" or "-1".
                yield int(match[1]) / int(match[2])


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


@contextmanager
def run_locally(
    grader: Grader, assignments: Sequence[str], workers: int | None = None
) -> Iterator[GradeAll]:
    with prepared_sandbox(grader, assignments) as sandbox:
        yield partial(grade_all, grader, sandbox, workers=workers)


@contextmanager
def prepared_sandbox(grader: Grader, assignments: Sequence[str]) -> Iterator[Sandbox]:
    os.environ.update(ONE_THREAD)
    with start_sandbox(grader.spec) as sandbox:
        grader.prepare(sandbox, assignments)
        yield sandbox


def grade_all(
    grader: Grader, sandbox: Sandbox, jobs: Sequence[Job], workers: int | None = None
) -> Generator[tuple[int, Result], None, None]:
    workers = min(workers or usable_cores(), len(jobs), _MOST_WORKERS)
    if workers <= 1:
        yield from enumerate(grader.grade(sandbox, job) for job in jobs)
        return
    end_spare_process()  # Each worker keeps its own.
    # Forked workers inherit the loaded tests, and the reference's results from the solution's run.
    gc.freeze()
    context: Any = multiprocessing.get_context("fork" if sandbox.control else "spawn")
    with ExitStack() as stack:
        pipes = []
        for core in _core_for_each(workers):
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_work, args=(grader, sandbox, core, theirs))
                process.start()
            for clean_up in (ours.close, process.join, process.kill):
                stack.callback(clean_up)
            pipes.append(ours)
        try:
            yield from _deal(jobs, pipes)
        except (EOFError, ConnectionError):
            raise UserError("A worker was killed. Run the same command to carry on.") from None


def _deal(jobs: Sequence[Job], pipes: Sequence[Connection]) -> Iterator[tuple[int, Result]]:
    """Each worker gets a stretch of the jobs, since it is quicker on an assignment that it knows.

    One that has finished its own helps with the longest, from the far end.
    """
    ends = pairwise(len(jobs) * number // len(pipes) for number in range(len(pipes) + 1))
    stretches = {pipe: deque(range(*each)) for pipe, each in zip(pipes, ends, strict=True)}
    at_work: dict[Connection, int] = {}

    def give_next_job(pipe: Connection) -> None:
        own, longest = stretches[pipe], max(stretches.values(), key=len)
        if longest:
            at_work[pipe] = own.popleft() if own else longest.pop()
            pipe.send(jobs[at_work[pipe]])

    for pipe in pipes:
        give_next_job(pipe)
    while at_work:
        for pipe in cast(list[Connection], wait(at_work)):
            finished = at_work.pop(pipe), pipe.recv()
            give_next_job(pipe)
            yield finished


def _core_for_each(workers: int) -> Sequence[int | None]:
    """A worker and its child take turns, so on one core neither waits for another to wake."""
    cores = sorted(os.sched_getaffinity(0)) if can_fork() else []
    return cores if len(cores) == workers else [None] * workers


def _work(grader: Grader, sandbox: Sandbox, core: int | None, pipe: Connection) -> None:
    if core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, {core})
    sandbox = replace(sandbox, core=core)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(grader.grade(sandbox, pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
