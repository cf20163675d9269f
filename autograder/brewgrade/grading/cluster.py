"""Sends jobs to Dask workers. Each keeps a prepared grader for every thread."""

import pickle
import subprocess
import sys
import time
import uuid
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from brewgrade.errors import UserError
from brewgrade.grading.cluster_worker import Setup
from brewgrade.grading.grader import GradeAll, Grader, Job
from brewgrade.model import Result, Status

_CONNECT_SECONDS, _UNSTAFFED_SECONDS, _POLL_SECONDS = 20, 300, 0.5
_MOST_TRIES = 3
_idle_graders: dict[str, list["_GraderProcess"]] = defaultdict(list)  # On a worker, for each run.


@contextmanager
def run_on_cluster(grader: Grader, assignments: Sequence[str], address: str) -> Iterator[GradeAll]:
    run, setup = uuid.uuid4().hex, pickle.dumps(Setup.of(grader, assignments))
    with _connect(address) as client:
        try:
            proofs = {
                worker: client.submit(_prove, run, setup, workers=worker, pure=False)
                for worker in client.nthreads()
            }
            for worker, proof in proofs.items():
                if problem := proof.result():
                    raise UserError(f"The worker {worker} cannot grade. {problem}")
            yield _Cluster(client, run, setup, set(proofs)).grade_all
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


class _Cluster:
    """Gives jobs only to workers that have proved themselves, including those that join late."""

    def __init__(self, client: Any, run: str, setup: bytes, fit: set[str]) -> None:
        self._client, self._run, self._fit = client, run, fit
        # As a task's result, it is sent to each worker once, and rebuilt if all are lost.
        self._setup = client.submit(bytes, setup)
        self._proofs: dict[str, Any] = dict.fromkeys(fit)

    def grade_all(self, jobs: Sequence[Job]) -> Generator[tuple[int, Result], None, None]:
        from distributed import wait

        waiting, losses = deque(range(len(jobs))), Counter[int]()
        running: dict[Any, tuple[int, str]] = {}  # Each future's job and worker.
        last_staffed = time.monotonic()
        while waiting or running:
            threads = self._threads_of_fit_workers()
            for future, (position, worker) in list(running.items()):
                if not future.done() and worker in threads:
                    continue
                del running[future]
                try:
                    result = future.result(_CONNECT_SECONDS if worker in threads else 0.1)
                except Exception as fault:
                    future.cancel()
                    losses[position] += 1
                    if losses[position] < _MOST_TRIES:
                        waiting.appendleft(position)
                        continue
                    result = Result(Status.ERROR, f"The cluster could not grade it: {fault}")
                yield position, result
            busy = Counter(worker for _, worker in running.values())
            for worker, count in threads.items():
                for _ in range(min(2 * count - busy[worker], len(waiting))):
                    position = waiting.popleft()
                    future = self._submit(worker, _grade, pickle.dumps(jobs[position]))
                    running[future] = position, worker
            if running:
                last_staffed = time.monotonic()
                with suppress(TimeoutError):
                    wait(list(running), _POLL_SECONDS, "FIRST_COMPLETED")
            elif waiting:
                if time.monotonic() - last_staffed > _UNSTAFFED_SECONDS:
                    raise UserError("No worker that can grade is left. Start one, and grade again.")
                time.sleep(_POLL_SECONDS)

    def _threads_of_fit_workers(self) -> dict[str, int]:
        threads: dict[str, int] = self._client.nthreads()
        for worker in threads.keys() - self._fit:
            if worker not in self._proofs:
                self._proofs[worker] = self._submit(worker, _prove)
            elif (proof := self._proofs[worker]) and proof.status == "finished":
                self._proofs[worker] = None
                if problem := proof.result():
                    print(f"The worker {worker} is left out. {problem}", file=sys.stderr)
                else:
                    self._fit.add(worker)
        return {worker: count for worker, count in threads.items() if worker in self._fit}

    def _submit(self, worker: str, task: Callable[..., object], *args: bytes) -> Any:
        return self._client.submit(task, self._run, self._setup, *args, workers=worker, pure=False)


# All that follows runs on the workers.


class _GraderProcess:
    def __init__(self, setup: bytes) -> None:
        code = "from brewgrade.grading.cluster_worker import main; main()"
        command = [sys.executable, "-P", "-c", code]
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
    except IndexError:  # Another thread of the worker. It too is proved first.
        grader = _GraderProcess(setup)
    result: Result = grader.ask(job)
    _idle_graders[run].append(grader)
    return result


def _release(run: str) -> None:
    for grader in _idle_graders.pop(run, []):
        grader.close()
