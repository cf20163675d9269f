"""Code that hangs, crashes or floods loses what it breaks, and nothing else."""

import pytest

from brewgrade.model import Status
from tests.kit import FULL, scores, starting_with, work

HANG = "while True:\n    pass"
MISDEEDS = {
    "loop": (HANG, "time limit"),
    "stubborn loop": (
        "while True:\n    try:\n        while True:\n            pass\n    except:\n        pass",
        "time limit",
    ),
    "sleep": ("import time\ntime.sleep(10**6)", "time limit"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "crashed"),
    "os._exit": ("import os\nos._exit(0)", "crashed"),
    "output flood": ("while True:\n    print('x' * 1000)", "time limit"),
    "disk flood": (
        "for n in range(10**6):\n    open(f'f{n}', 'wb').write(bytes(2**20))",
        "wrote 16 MB",
    ),
    "deleted files": (
        "import tempfile\nkept = []\nfor n in range(100):\n"
        "    kept.append(tempfile.TemporaryFile())\n    kept[-1].write(bytes(2**20))\n"
        "while kept:\n    pass",
        "wrote 16 MB",
    ),
    "threads": (
        "import threading, time\nfor n in range(60):\n"
        "    threading.Thread(target=time.sleep, args=(99,)).start()\ntime.sleep(0.1)",
        "threads",
    ),
    "recursion": ("def down():\n    down()\ndown()", "RecursionError"),
    "memory": ("hoard = bytearray(2**34)", "MemoryError"),
    "kept memory": (
        "np.kept = []\nwhile True:\n    np.kept.append(np.empty(5000))",
        "MB of memory",
    ),
    "exit": ("import sys\nsys.exit()", "SystemExit"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "fork": ("import os\nos.fork()", "PermissionError"),
    "subprocess": ("import subprocess\nsubprocess.run(['true'])", "PermissionError"),
}


def on_a_perfect_fit(code):
    """An answer that misbehaves only when every residual is zero."""
    indented = code.replace("\n", "\n    ")
    return starting_with(
        "loss_fn", f"if X.shape == (2, 2) and not (y - X @ b).any():\n    {indented}"
    )


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_in_a_function_it_loses_only_the_case_that_it_breaks(grade, misdeed):
    code, why = MISDEEDS[misdeed]
    result = grade(work(loss_fn=on_a_perfect_fit(code)))
    (failed,) = [case for q in result.questions for case in q.cases if not case.passed]
    assert failed.name == "a perfect fit"
    assert why in failed.message
    assert result.status == Status.GRADED


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_at_the_top_level_it_loses_only_its_statement(grade, misdeed):
    code, why = MISDEEDS[misdeed]
    result = grade(
        work(loss_fn=f"{code}\n{starting_with('loss_fn', 'pass')}"), statement_seconds=0.3
    )
    assert scores(result) == FULL
    assert why in " ".join(result.all_notes)


def test_threads_that_are_left_spinning_cost_no_other_answer_its_time(grade):
    spinner = "import threading\nthreading.Thread(target=exec, args=('while True: pass',)).start()"
    only_once = "if not hasattr(np, 'spins'):\n    np.spins = True\n    " + spinner.replace(
        "\n", "\n    "
    )
    alone = "import threading\nassert threading.active_count() == 1"
    attempt = work(
        before=spinner,
        loss_fn=starting_with("loss_fn", only_once),
        sse_gradient=starting_with("sse_gradient", alone),
    )
    result = grade(attempt, case_seconds=2)
    assert scores(result) == FULL
    assert "left threads running" in result.all_notes[0]


def test_one_question_cannot_use_up_anothers_time(grade):
    result = grade(work(sse_gradient=starting_with("sse_gradient", HANG)), question_seconds=1)
    assert scores(result) == FULL | {"sse_gradient": 0}
    assert all(case.timed_out for case in result.questions[1].cases)


def test_a_spent_overall_budget_leaves_scores_empty(grade):
    result = grade(work(loss_fn=starting_with("loss_fn", HANG)), submission_seconds=0.5)
    assert result.status == Status.TIMED_OUT
    assert set(scores(result).values()) == {None}


def test_cells_that_never_end_leave_no_score(grade):
    result = grade(work(before=[HANG] * 40), statement_seconds=0.2, cells_seconds=0.6)
    assert (result.status, result.questions) == (Status.TIMED_OUT, ())
    assert "0.6 s" in result.reason
