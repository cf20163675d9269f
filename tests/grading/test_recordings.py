"""A regrade takes from a notebook's recording the replies to calls that it has met before."""

import random
from dataclasses import replace

import pytest

from brewgrade.grading import Grader, Job
from brewgrade.grading.basis import with_basis
from brewgrade.model import Status
from brewgrade.sandbox.launcher import Sandbox
from tests.grading.conftest import grader_of
from tests.kit import COURSE, DESCENT, FULL, scores, starting_with, work

ROUNDED = "def loss_fn(X, y, b): return np.sum((y - X @ b) ** 2) * 1.0000001"
NEW_CASE = """
@test_case(name="no customers", hidden=True, points=1)
def empty(loss_fn):
    call(loss_fn, np.zeros((0, 2)), np.zeros(0), np.ones(2)).equals(0)
"""


def edited(change=lambda source: source, **execution):
    """The grader after a change to the test of `loss_fn`, or to how notebooks are run."""
    assignment = grader_of(DESCENT).assignments[DESCENT]
    first, *rest = assignment.questions
    first = replace(first, test=replace(first.test, source=change(first.test.source)))
    how = replace(assignment.execution, **execution)
    return Grader([with_basis(replace(assignment, questions=(first, *rest), execution=how), True)])


@pytest.fixture
def regrade(sandbox, monkeypatch):
    """Gives the result, and how many children it took."""
    children, spawn = [], Sandbox.spawn
    monkeypatch.setattr(Sandbox, "spawn", lambda self: children.append(1) or spawn(self))
    patient = replace(sandbox.spec, limits=replace(sandbox.spec.limits, case_seconds=2))

    def regrade(grader, attempt, recording=b""):
        children.clear()
        job = Job(DESCENT, attempt, recording=recording)
        return grader.grade(replace(sandbox, spec=patient), job), len(children)

    return regrade


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_gives_the_whole_result_again_with_no_child(regrade, seed):
    rng = random.Random(seed)
    wrong = [name for name in FULL if name != "numerical_gradient"]
    answers = {name: rng.choice(COURSE.answers(DESCENT, name).mistakes).source for name in wrong}
    attempt = work(after=["1 / 0", "numerical_gradient = None"], **answers)
    first, _ = regrade(edited(), attempt)
    assert len(first.all_notes) == 2 and first.questions[0].example
    assert regrade(edited(), attempt, first.recording) == (first, 0)


def test_a_stricter_test_judges_the_recorded_replies_anew(regrade):
    attempt = work(loss_fn=ROUNDED)
    first, _ = regrade(edited(), attempt)
    stricter = edited(lambda test: test.replace(".loss_fn)", ".loss_fn, tolerance=1e-9)"))
    again, children = regrade(stricter, attempt, first.recording)
    assert scores(first)["loss_fn"] == 10 > scores(again)["loss_fn"]
    assert (again, children) == (regrade(stricter, attempt)[0], 0)


def test_a_new_case_is_run_and_recorded(regrade):
    attempt = work(loss_fn=starting_with("loss_fn", "assert len(y)"))
    first, _ = regrade(edited(), attempt)
    longer = edited(lambda test: test.replace("\ninputs = ", f"{NEW_CASE}\ninputs = "))
    again, children = regrade(longer, attempt, first.recording)
    assert (scores(first)["loss_fn"], scores(again)["loss_fn"]) == (10, 9) and children
    assert regrade(longer, attempt, again.recording) == (again, 0)


@pytest.mark.parametrize(
    "memory",
    [
        "seen = []\ndef count(): seen.append(1); return len(seen)",
        "def count(seen=[]): seen.append(1); return len(seen)",
        "seen = 0\ndef count():\n    global seen\n    seen += 1\n    return seen",
        "def count(): count.seen += 1; return count.seen\ncount.seen = 0",
    ],
)
def test_a_new_case_that_leans_on_earlier_calls_costs_nothing(regrade, memory):
    attempt = work(before=memory, loss_fn=starting_with("loss_fn", "assert count() > 1 or len(y)"))
    first, _ = regrade(edited(), attempt)
    longer = edited(lambda test: test.replace("\ninputs = ", f"{NEW_CASE}\ninputs = "))
    assert scores(regrade(longer, attempt, first.recording)[0]) == FULL


@pytest.mark.parametrize(
    "change",
    [
        lambda test: f"{test}\n{NEW_CASE.replace('hidden=True, ', '')}",
        lambda test: test.replace("@test_case(", "# (", 1),
    ],
)
def test_a_wrong_answer_that_remembers_is_regraded_as_in_a_full_run(regrade, change):
    first_call_only = starting_with("loss_fn", "seen.append(1)\nassert len(seen) == 1")
    attempt = work(before="seen = []", loss_fn=first_call_only)
    first, _ = regrade(edited(), attempt)
    again, _ = regrade(edited(change), attempt, first.recording)
    assert again == regrade(edited(change), attempt)[0]


def test_a_changed_case_meets_the_earlier_calls_too(regrade):
    def with_columns(d):
        case = NEW_CASE.replace("(0, 2)", f"(0, {d})").replace("ones(2)", f"ones({d})")
        return edited(lambda test: test.replace("\ninputs = ", f"{case}\ninputs = "))

    tired = starting_with("loss_fn", "seen.append(1)\nassert len(y) or len(seen) == 1")
    attempt = work(before="seen = []", loss_fn=tired)
    first, _ = regrade(with_columns(2), attempt)
    assert scores(regrade(with_columns(3), attempt, first.recording)[0])["loss_fn"] == 9


def test_a_recording_is_not_used_once_a_data_file_changes_or_it_is_damaged(regrade):
    attempt = work(loss_fn=starting_with("loss_fn", "assert open('rate.txt').read() == '1'"))
    first, _ = regrade(edited(files={"rate.txt": b"1"}), attempt)
    changed, _ = regrade(edited(files={"rate.txt": b"2"}), attempt, first.recording)
    assert (scores(first)["loss_fn"], scores(changed)["loss_fn"]) == (10, 0)
    assert regrade(edited(files={"rate.txt": b"1"}), attempt, first.recording[:-9]) == (first, 1)


def test_a_fault_of_the_machine_is_not_recorded(regrade):
    full_disk = starting_with("loss_fn", "raise OSError(28, 'No space left on device')")
    result, _ = regrade(edited(), work(loss_fn=full_disk))
    assert (result.status, result.recording) == (Status.ERROR, b"")
