"""A Dask cluster on loopback gives the grades of a local run."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster

from brewgrade.formats.native import read_assignment
from brewgrade.gradebook import Gradebook
from brewgrade.grading import Grader, Job
from brewgrade.grading.cluster import run_on_cluster
from brewgrade.samples import write_class
from tests.kit import (
    COMMAND,
    COURSE,
    DESCENT,
    FULL,
    brewgrade,
    processes_using,
    save,
    scores,
    wait_until,
    work,
)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and a way to add a worker."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    (tmp_path / "tmp").mkdir()
    with LocalCluster(n_workers=0, **options) as scheduler, ExitStack() as stack:
        address = scheduler.scheduler_address
        client = stack.enter_context(Client(address))

        def add_worker(**env):
            count = len(client.nthreads())
            command = [sys.executable, "-m", "distributed.cli.dask_worker", address]
            command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
            env |= {"TMPDIR": str(tmp_path / "tmp")}
            worker = subprocess.Popen(command, cwd=tmp_path, env=os.environ | env)
            stack.callback(stack.enter_context(worker).kill)
            client.wait_for_workers(count + 1, timeout=60)
            return worker

        yield address, add_worker


def graded(book):
    return sum(bool(each.scores) for each in book.summaries(DESCENT).values())


def test_grades_equal_a_local_runs_though_a_worker_is_killed(tmp_path, cluster):
    address, add_worker = cluster
    workers = [add_worker(), add_worker()]
    write_class(COURSE, tmp_path / "class", 20, [DESCENT])
    for number in range(10):  # These keep the run going while the worker is killed.
        nap = f"import time\ntime.sleep(0.4)  # {number}"
        save(tmp_path / f"class/sleepy-{number}.ipynb", work(after=nap))
    brewgrade("grade", "class", "--out", "local", cwd=tmp_path)

    command = [*COMMAND, "grade", "class", "--out", "remote", "--scheduler", address]
    with Gradebook.open(tmp_path / "remote", create=True) as book:
        with subprocess.Popen(command, cwd=tmp_path) as run:
            wait_until(lambda: graded(book) >= 5 or run.poll() is not None, 120)
            workers[0].kill()
            assert graded(book) < 25
        assert run.returncode == 0
    tables = [(tmp_path / out / DESCENT / "grades.csv").read_bytes() for out in ("local", "remote")]
    assert tables[0] == tables[1]
    wait_until(lambda: [p.pid for p in processes_using(tmp_path / "tmp")] == [workers[1].pid])
    assert not list((tmp_path / "tmp").glob("brewgrade-*"))


@pytest.mark.parametrize(
    "flaw", ["cannot confine", pytest.param("scipy 0.1", marks=pytest.mark.slow)]
)
def test_a_worker_must_prove_its_confinement_and_its_libraries(tmp_path, cluster, flaw):
    address, add_worker = cluster
    (older := tmp_path / "older/scipy-0.1.dist-info").mkdir(parents=True)
    (older / "METADATA").write_text("Name: scipy\nVersion: 0.1\n")
    if flaw == "cannot confine":
        add_worker(BREWGRADE_NO_CONFINEMENT="1")
    else:
        add_worker(PYTHONPATH=str(older.parent))
    save(tmp_path / "class/ada.ipynb", work())
    assert flaw in brewgrade("grade", "class", "--scheduler", address, cwd=tmp_path, fails=True)
    assert not (tmp_path / "results" / DESCENT).exists()


def test_an_unfit_worker_that_joins_late_gets_no_jobs(tmp_path, cluster, capsys):
    address, add_worker = cluster
    add_worker()
    grader = Grader([read_assignment(COURSE, DESCENT)])
    jobs = [Job(DESCENT, work(after="import time\ntime.sleep(0.2)"))] * 4
    with run_on_cluster(grader, [DESCENT], address) as grade_all:
        add_worker(BREWGRADE_NO_CONFINEMENT="1")
        said = ""
        for _ in range(60):
            assert [scores(result) for _, result in grade_all(jobs)] == [FULL] * 4
            if "is left out" in (said := capsys.readouterr().err):
                break
        assert "cannot confine" in said
        assert [scores(result) for _, result in grade_all(jobs)] == [FULL] * 4
