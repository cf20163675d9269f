"""Sweeps, loaded and scored by Otter itself."""

import numpy as np
import pytest
from otter.test_files import ExceptionTestFile

from brewgrade.checks import Caller, Input, Inputs, WrongAnswer, use_seed

SOURCE = """
import numpy as np
from otter.test_files import test_case
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "total"
points = 20
call = Caller(name)

@test_case(name="two")
def two(total):
    call(total, np.array([1, 2])).equals(3)

inputs = Inputs(call, np.sum)

@inputs.ordinary("short")
def short(rng):
    for n in range(1, 9):
        yield rng.integers(1, 9, n)

@inputs.edge("empty")
def empty(rng):
    yield np.array([])

@inputs.secret("long")
def long(rng):
    yield rng.integers(1, 9, 50)

@inputs.secret("longer")
def longer(rng):
    yield rng.integers(1, 9, 60)
"""


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (sum, 20),
        (lambda x: sum(x) + (len(x) == 5), 12),
        (lambda x: x[0] + sum(x[1:]), 16),
        (lambda x: sum(x[:55]), 10),
        (None, 0),
    ],
)
def test_what_an_error_costs(answer, score):
    file = ExceptionTestFile.from_string(SOURCE)
    file.run({"total": answer})
    assert (file.score, file.possible) == (score, 20)


@pytest.mark.parametrize("total", [1, 2.5, 7, 10])
@pytest.mark.parametrize("edges", [0, 1, 5, 7])
def test_points_are_round_and_add_up(total, edges):
    more = "".join(f"@inputs.edge('{n}')\ndef edge_{n}(rng): yield [1]\n" for n in range(edges))
    source = SOURCE.replace("points = 20", f"points = {total}") + more
    points = [case.points for case in ExceptionTestFile.from_string(source).test_cases]
    assert sum(points) == pytest.approx(total)
    assert points == pytest.approx([round(each, 2) for each in points])
    assert min(points) > 0 and points[1] == pytest.approx(0.4 * total)


def sweep_of(generate, model_answer=np.sum, kind="edge", **method):
    inputs = Inputs(Caller("total"), model_answer, **method)
    getattr(inputs, kind)("a case", points=1)(generate)
    return inputs.sweeps[0]


def failure(sweep, answer):
    with pytest.raises(WrongAnswer) as raised:
        sweep.run(answer)
    return raised.value


def growing(rng):
    for n in range(1, 6):
        yield rng.integers(1, 9, n) / 7


def test_all_inputs_go_in_one_request_and_the_reference_runs_once():
    class Remote:
        requests = 0

        def run_beside(self, runner, *args):
            self.requests += 1
            return runner(sum, *args)

    met, answer = [], Remote()
    sweep = sweep_of(growing, lambda x: met.append(x) or sum(x))
    sweep.run(answer)
    sweep.run(answer)
    assert (answer.requests, len(met)) == (2, 5)


def test_the_first_input_that_goes_wrong_is_shown_exactly():
    sweep = sweep_of(growing)
    shown = eval(failure(sweep, lambda x: sum(x[:2])).call, {"np": np, "total": lambda x: x})
    assert shown.tolist() == sweep.inputs()[2].args[0].tolist()


def test_only_secret_sweeps_follow_the_private_seed():
    sweeps, drawn = [sweep_of(growing, kind=kind) for kind in ("ordinary", "secret")], []
    for seed in (5, 0):
        use_seed(seed)
        drawn.append([sweep.inputs()[-1].text for sweep in sweeps])
    assert drawn[0][0] == drawn[1][0]
    assert drawn[0][1] != drawn[1][1]


def test_an_array_that_is_yielded_twice_is_fresh_each_time():
    def twice(rng):
        x = np.array([1.0, 2.0])
        yield x
        x[0] = 5
        yield from (x, x)

    met = []

    def answer(x):
        met.append(x[0])
        x[0] = 0

    failure(sweep_of(twice), answer)
    assert met == [1, 5, 5]


def test_an_input_can_have_keywords_and_a_judge_of_its_own():
    def is_varied(result, expected, x):
        result.require(len(set(result.array(3))) > 1, "is always the same.")

    def mixed(rng):
        yield Input(np.ones((2, 3)), axis=1)
        yield Input([1]).judged_by(is_varied, probe=lambda f, x: [f(x) for _ in range(3)])

    sweep = sweep_of(mixed)
    assert failure(sweep, lambda x, axis=0: 6).call.endswith("]]), axis=1)")
    assert failure(sweep, np.sum).problem == "the result is always the same."


def raising(error):
    def answer(x):
        raise error

    return answer


@pytest.mark.parametrize(
    ("answer", "summary"),
    [
        (lambda x: round(sum(x), 4), "is close, but not to six digits"),
        (lambda x: 2 * sum(x), "gives a wrong value"),
        (lambda x: x, "gives a result of the wrong shape"),
        (lambda x: "SPILT", "gives a result of the wrong type"),
        (lambda x: None, "returns None"),
        (lambda x: input("SPILT"), "calls input(), and nobody types while it is graded"),
        (raising(IndexError("SPILT")), "raised IndexError"),
        (raising(type("SPILT", (Exception,), {})()), "raised an error"),
    ],
)
def test_the_safe_wordings_hold_nothing_that_the_answer_said(answer, summary):
    wrong = failure(sweep_of(growing), answer)
    assert wrong.summary == summary
    assert "expected: " in wrong.safe_problem
    assert "SPILT" not in wrong.safe_problem


def test_a_judges_sentence_is_safe_only_if_the_test_spells_it_out():
    def quoting(result, expected, x):
        result.fail(f"is {result.data}.")

    def plain(result, expected, x):
        result.fail("is too odd.", f"It is {result.data}.")

    quoted, spelt = (
        failure(sweep_of(growing, judge=judge), lambda x: "SPILT") for judge in (quoting, plain)
    )
    assert "SPILT" in quoted.problem and "SPILT" in spelt.problem
    assert "SPILT" not in quoted.safe_problem + spelt.safe_problem
    assert "is too odd" in spelt.safe_problem
