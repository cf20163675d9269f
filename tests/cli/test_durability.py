"""Whatever happens to the grader, the same command ends with the same grades."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.samples import write_class
from tests.kit import (
    COMMAND,
    COURSE,
    DESCENT,
    FULL,
    brewgrade,
    copy_course,
    grades,
    processes_using,
    row_scores,
    save,
    starting_with,
    wait_until,
    work,
)

slow = pytest.mark.slow
MISDEEDS = [
    "while True:\n    pass",
    "import time\ntime.sleep(10**6)",
    "import ctypes\nctypes.string_at(0)",
    "hoard = bytearray(2**34)",
    "import os\nwhile True:\n    os.fork()",
    "while True:\n    print('x' * 1000)",
    "import os\nos.kill(os.getppid(), 9)",
    "import os\nos.mkdir('locked', 0o300)\nopen('locked/x', 'w').close()\nos._exit(0)",
    "import os\nfor n in range(1500):\n    os.mkdir('d')\n    os.chdir('d')\nos._exit(0)",
    "import threading as t\nwhile True:\n    t.Thread(target=t.Event().wait).start()",
]


@dataclass
class Term:
    folder: Path

    @classmethod
    def of(cls, folder, size):
        copy_course(folder / "course", quick=True)
        write_class(COURSE, folder / "class", size, [DESCENT], seed=size)
        (folder / "tmp").mkdir()
        return cls(folder)

    def arguments(self, out):
        return "grade", "class", "--out", out, "--course", "course"

    def grade(self, out, *options, **settings):
        env = {"TMPDIR": str(self.folder / "tmp")}
        return brewgrade(*self.arguments(out), *options, cwd=self.folder, env=env, **settings)

    def start(self, out):
        return subprocess.Popen(
            [*COMMAND, *self.arguments(out)],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.folder / "tmp")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def table(self, out):
        return (self.folder / out / DESCENT / "grades.csv").read_bytes()

    def stored(self, out):
        with suppress(UserError), Gradebook.open(self.folder / out) as book:
            return sum(bool(row.scores) for row in book.summaries(DESCENT).values())
        return 0

    def assert_nothing_left(self):
        wait_until(lambda: not processes_using(self.folder / "tmp"))
        assert not list((self.folder / "tmp").iterdir())


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    term = Term.of(tmp_path_factory.mktemp("term"), 40)
    term.grade("clean", "--jobs", 1)
    return term


@pytest.mark.parametrize("size", [30, pytest.param(300, marks=slow)])
def test_a_class_of_which_a_third_misbehaves_gets_the_right_rows(tmp_path, size):
    term = Term.of(tmp_path, size * 2 // 3)
    term.grade("clean")
    for number in range(size // 3):
        misdeed = MISDEEDS[number % len(MISDEEDS)].replace("\n", "\n    ")
        answer = starting_with("loss_fn", f"if list(y) == [3, 7]:  # {number}\n    {misdeed}")
        save(tmp_path / f"class/sample-{2 * number:03}-rogue.ipynb", work(loss_fn=answer))
    term.grade("mixed")
    rows = grades(tmp_path / "mixed")
    rogues = [rows.pop(student) for student in list(rows) if "rogue" in student]
    assert [row_scores(row) for row in rogues] == [FULL | {"loss_fn": 9.5}] * (size // 3)
    assert rows == grades(tmp_path / "clean")
    term.assert_nothing_left()


def test_scores_are_the_same_with_eight_jobs_in_another_order_on_a_busy_machine(term):
    shuffled = (
        "import random, brewgrade.grading.pool as pool\n"
        "draw = random.Random(0).sample\n"
        "pool.enumerate = lambda jobs: iter(draw(list(enumerate(jobs)), len(jobs)))\n"
        "from brewgrade.cli import main; main()"
    )
    spin = "import time\nwhile time.process_time() < 120: pass"
    with ExitStack() as stack:
        for _ in range(2):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        term.grade("busy", "--jobs", 8, command=[sys.executable, "-c", shuffled])
    assert term.table("busy") == term.table("clean")


@pytest.mark.parametrize(("size", "kills"), [(30, 2), pytest.param(400, 20, marks=slow)])
def test_kills_at_random_moments_lose_nothing_and_leave_nothing(tmp_path, size, kills):
    term, rng = Term.of(tmp_path, size), random.Random(kills)
    term.grade("clean")
    for kill in range(kills):
        before = term.stored("killed")
        with term.start("killed") as run:
            if kill % 4 == 3:  # While it starts up.
                time.sleep(rng.uniform(0, 2))
            else:
                enough = before + rng.randint(1, size // kills // 2)
                wait_until(lambda n=enough: term.stored("killed") >= n or run.poll() is not None)
            with suppress(ProcessLookupError):
                if kill % 3 == 0:  # As Ctrl-C does.
                    os.killpg(run.pid, signal.SIGINT)
                else:
                    (os.kill if kill % 3 == 1 else os.killpg)(run.pid, signal.SIGKILL)
            complaints = run.stderr.read()
        assert kill % 4 == 3 or b"Traceback" not in complaints
        term.assert_nothing_left()
        assert term.stored("killed") >= before
    assert " 0 unchanged" not in term.grade("killed")
    assert term.table("killed") == term.table("clean")


def test_a_hanging_submission_ends_when_the_grader_is_killed(tmp_path):
    term = Term.of(tmp_path, 0)
    save(tmp_path / "class/hang.ipynb", work(after=["open('here', 'w')\nwhile True: pass"] * 9))
    with term.start("out") as run:
        wait_until(lambda: list(tmp_path.glob("tmp/*/here")))
        assert "Another brewgrade is grading" in term.grade("out", fails=True)
        run.kill()
    term.assert_nothing_left()


def test_after_a_full_disk_the_same_command_carries_on(term):
    # The write-ahead log then has room for the notebooks, and for only some results.
    room = (term.folder / "clean/gradebook.sqlite").stat().st_size + 100_000

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    assert "free some space" in term.grade("full", fails=True, preexec_fn=small_files).lower()
    assert 0 < term.stored("full") < 39
    term.grade("full")
    assert term.table("full") == term.table("clean")
