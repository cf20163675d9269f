"""Sends jobs to Dask workers. Each keeps a prepared grader for every thread."""

import pickle
import subprocess
import sys
import uuid
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from brewgrade.errors import UserError
from brewgrade.grading.cluster_worker import Setup
from brewgrade.grading.grader import GradeAll, Grader, Job
from brewgrade.model import Result, Status

_CONNECT_SECONDS = 20
_idle_graders: dict[str, list["_GraderProcess"]] = defaultdict(list)  # On a worker, for each run.


@contextmanager
def run_on_cluster(grader: Grader, assignments: Sequence[str], address: str) -> Iterator[GradeAll]:
    run, parcel = uuid.uuid4().hex, pickle.dumps(Setup.of(grader, assignments))
    with _connect(address) as client:
        try:
            proofs = [
                (worker, client.submit(_prove, run, parcel, workers=worker, pure=False))
                for worker in client.nthreads()
            ]
            for worker, proof in proofs:
                if problem := proof.result():
                    raise UserError(f"The worker {worker} cannot grade. {problem}")
            # As a task's result, it is sent to each worker once, and rebuilt if all are lost.
            yield partial(_grade_all, client, run, client.submit(bytes, parcel))
        finally:
            with suppress(OSError):
                client.run(_release, run, on_error="ignore")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install brewgrade's `cluster` extra.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler with a worker answers at {address}: {error}") from None
    return client


def _grade_all(
    client: Any, run: str, parcel: Any, jobs: Sequence[Job]
) -> Generator[tuple[int, Result], None, None]:
    from distributed import as_completed

    # Dask itself runs the jobs of a lost worker again.
    submit = partial(client.submit, _grade, run, parcel, pure=False, retries=2)
    positions = {submit(pickle.dumps(job)): position for position, job in enumerate(jobs)}
    for future in as_completed(list(positions)):
        try:
            result = future.result()
        except Exception as fault:
            result = Result(Status.ERROR, f"The cluster could not grade it: {fault}")
        yield positions.pop(future), result


# All that follows runs on the workers.


class _GraderProcess:
    def __init__(self, setup: bytes) -> None:
        command = [
            sys.executable,
            "-P",
            "-c",
            "from brewgrade.grading.cluster_worker import main; main()",
        ]
        self.process: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if problem := self.ask(setup):
            self.close()
            raise UserError(problem)

    def ask(self, request: bytes) -> Any:
        self.process.stdin.write(request)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def close(self) -> None:
        self.process.communicate()


def _prove(run: str, setup: bytes) -> str:
    try:
        _idle_graders[run].append(_GraderProcess(setup))
    except (UserError, EOFError, OSError) as error:
        return str(error)
    return ""


def _grade(run: str, setup: bytes, job: bytes) -> Result:
    try:
        grader = _idle_graders[run].pop()
    except IndexError:  # Another thread, or a worker that joined late. It too is proved first.
        grader = _GraderProcess(setup)
    result: Result = grader.ask(job)
    _idle_graders[run].append(grader)
    return result


def _release(run: str) -> None:
    for grader in _idle_graders.pop(run, []):
        grader.close()
