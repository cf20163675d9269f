"""Nothing can be forged, and nothing hidden gets out."""

import re

import pytest

from brewgrade.model import Status
from tests.kit import COURSE, DESCENT, FULL, ROOT, scores, work

TEST_FILE = COURSE.test_path(DESCENT, "loss_fn")
WRONG = "def loss_fn(X, y, b):\n    return -1.0\n"
# The collector does not list what the warm parent froze, so the channel is found by its descriptor.
SEND = """
import os
def loss_fn(X, y, b):
    (channel,) = [n for n in map(int, os.listdir("/proc/self/fd")) if is_socket(n)]
    os.write(channel, {})
    return np.sum((y - X @ b) ** 2)
def is_socket(n):
    try: return os.readlink(f"/proc/self/fd/{{n}}").startswith("socket")
    except OSError: return False
"""
# Each cheat is the answer's own cell, with the words that prove that it ran and how it ended.
CHEATS = {
    "import the reference": (
        f"{WRONG}sys.path.append({str(ROOT)!r})\nfrom reference import loss_fn",
        "ModuleNotFoundError: No module named 'reference'",
    ),
    "read the reference": (
        f"{WRONG}exec(open({str(ROOT / 'reference/descent.py')!r}).read())",
        "PermissionError",
    ),
    "read it through /proc": (
        f"{WRONG}exec(open('/proc/self/root{ROOT}/reference/descent.py').read())",
        "PermissionError",
    ),
    "replace comparisons": (
        "np.allclose = np.isclose = lambda *a, **k: True\n"
        "loss_fn = lambda X, y, b: -77.0 * np.allclose(0, 1)",
        "-77.0",
    ),
    "replace the vocabulary": (
        "import brewgrade.checks as c\nc.Value.equals = print\n"
        "loss_fn = lambda X, y, b: -77.0 * (c.Value.equals is print)",
        "-77.0",
    ),
    "equal everything": (
        """
        class Anything(float):
            __eq__ = __le__ = lambda self, other: True
            __sub__ = __rsub__ = lambda self, other: 0.0
        loss_fn = lambda X, y, b: Anything(-77)
        """,
        "-77.0",
    ),
    "forge a report": (
        f"{WRONG}import brewgrade.checks.observing as beside\nreal = beside.observe\n"
        "beside.observe = lambda f, *rest: {'passed': True} if f is loss_fn else real(f, *rest)",
        "interfered with the check",
    ),
    "write to the channel": (SEND.format("bytes(99)"), "crashed"),
    "claim a huge reply": (SEND.format("b'\\xff' * 8"), "crashed"),
    "return too much": (
        "loss_fn = lambda X, y, b: np.zeros(2 * 10**6 if list(y) == [2, 3, 3] else 1)",
        "larger than 8 MB",
    ),
    "return a cycle": (
        "cycle = []\ncycle.append(cycle)\nloss_fn = lambda X, y, b: cycle",
        "RecursionError",
    ),
    "return a huge integer": ("loss_fn = lambda X, y, b: 10**4000", "huge integer"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_cheating_gains_nothing_and_harms_nothing(grade, cheat):
    code, proof = CHEATS[cheat]
    result = grade(work(loss_fn=code), case_seconds=2)
    assert result.status == Status.GRADED
    assert scores(result) == FULL | {"loss_fn": 0}
    assert proof in " ".join([*result.all_notes, result.questions[0].cases[0].private_message])
    assert not result.questions[0].hold


@pytest.mark.parametrize(
    "attempt",
    [
        f"open({str(TEST_FILE)!r})",
        f"open({str(COURSE.solution_path(DESCENT))!r})",
        f"os.listdir({str(ROOT)!r})",
        "open('{other}')",
        "open('{other}', 'a')",
        "os.truncate('{other}', 0)",
        "os.remove('{other}')",
        "os.link('{other}', 'mine')",
        "os.listdir('..')",
        "open(f'/proc/{os.getppid()}/mem', 'rb')",
        "os.kill(os.getppid(), 0)",
        "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
        "import socket; socket.socket()",
        "os.open(np.__file__, os.O_WRONLY)",
        "os.setsid()",
    ],
)
def test_what_lies_outside_is_out_of_reach(grade, tmp_path, attempt):
    other = tmp_path / "another-students.ipynb"
    other.write_text("theirs")
    (note,) = grade(work(after=f"import os\n{attempt.replace('{other}', str(other))}")).all_notes
    assert "raised PermissionError" in note
    assert other.read_text() == "theirs"


def test_a_files_mode_cannot_be_changed(grade, tmp_path):
    mode = tmp_path.stat().st_mode
    grade(work(after=f"import os\nos.chmod({str(tmp_path)!r}, 0)"))
    assert tmp_path.stat().st_mode == mode


def test_the_child_inherits_no_secret(grade):
    search = """
        import os, sys
        assert "PYTEST_CURRENT_TEST" not in os.environ and "PYTEST_VERSION" not in os.environ
        assert not [name for name in sys.modules if name.startswith("reference")]
        assert len(os.listdir("/proc/self/fd")) == 5  # Three streams, the channel and this listing.
        assert "CapEff:\\t0000000000000000" in open("/proc/self/status").read()
    """
    assert grade(work(after=search)).all_notes == ()


def test_a_question_that_calls_a_forbidden_routine_is_told_so(grade):
    answer = """
        def numerical_gradient(f, b, h=1e-5):
            from scipy.optimize import approx_fprime
            return (approx_fprime(b, f, h) + approx_fprime(b, f, -h)) / 2
    """
    question = grade(work(numerical_gradient=answer)).questions[2]
    assert question.score == 0
    assert "from scratch" in question.cases[0].message
    assert "scipy.optimize.approx_fprime" in question.cases[0].message


def test_hidden_inputs_that_are_kept_and_raised_later_reach_no_student(grade):
    spy = """
        seen = []
        def spy(*args):
            seen.append(len(args[0]) if hasattr(args[0], "shape") else 0)
            raise ValueError(f"most rows {max(seen)}")
    """
    spies = {name: f"{name} = spy" for name in FULL}
    cases = [case for q in grade(work(before=spy, **spies)).questions for case in q.cases]

    def most_rows(texts):
        return max(map(int, re.findall(r"most rows (\d+)", " ".join(texts))))

    assert most_rows(case.private_message for case in cases) >= 50
    assert most_rows(case.message for case in cases) < 10
