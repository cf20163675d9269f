"""What a student is told of lost marks, through the real sandbox."""

import os
import re

import nbformat
from nbclient import NotebookClient

from brewgrade.build.archives import handout_files
from brewgrade.checks.plain import show
from brewgrade.formats.native import read_assignment
from brewgrade.formats.native.files import add_missing_files
from brewgrade.grading import test_files
from brewgrade.grading.known_answers import run_cases
from reference import gini
from tests.kit import COURSE, DESCENT, KERNEL_PATH, SPLITS, starting_with, work

GINI = """
def gini(y):
    if len(y) == 0:
        return 0
    return {}
"""
OFF_BY_ONE = """
def best_split(X, y, min_samples_leaf=1):
    found = None
    for j, x in enumerate(X.T):
        for t in sorted(set(x)):
            left, right = y[x <= t], y[x > t]
            if len(left) > min_samples_leaf and len(right) > min_samples_leaf:
                gain = gini(y) - (len(left) * gini(left) + len(right) * gini(right)) / len(y)
                if found is None or gain > found[2]:
                    found = j, t, gain
    return found
"""
UNWRITTEN = "def gini(y):\n    raise NotImplementedError"
RIGHT = "1 - sum((c / len(y)) ** 2 for c in np.unique(y, return_counts=True)[1])"


def graded(grade, name, assignment=SPLITS, **answers):
    return grade(work(assignment, **answers), assignment, only=(name,)).questions[0]


def gini_returning(grade, expression):
    return graded(grade, "gini", gini=GINI.format(expression))


def scored_inputs():
    """Those of `gini` that are not secret."""
    assignment, met = read_assignment(COURSE, SPLITS), set()
    cases = test_files.tests_of(assignment, assignment.questions[0]).cases
    shown = [case for case in cases if not case.is_secret]
    run_cases(shown, "gini", lambda y: met.add(tuple(y.tolist())) or gini(y))
    return met


def told(question):
    """All that can reach the student's page."""
    parts = [question.example, question.summary, question.hint, question.reason, question.code]
    return repr([*parts, *(case.message for case in question.cases)])


def test_examples_pasted_into_a_kernel_give_the_results_shown(grade, tmp_path):
    answers = {
        (SPLITS, "gini"): GINI.format(f"round({RIGHT}, 4)"),
        (SPLITS, "mse_impurity"): "def mse_impurity(y):\n    return y.var() + 0 * y[0]",
        (SPLITS, "information_gain"): "def information_gain(y, left, impurity):\n"
        "    return impurity(y) - impurity(y[left]) * left.mean()",
        (DESCENT, "sse_gradient"): "def sse_gradient(X, y, b):\n"
        "    return (2 * X.T @ (X @ b - y)).astype(b.dtype)",
        (DESCENT, "numerical_gradient"): "def numerical_gradient(f, b, h=1e-4):\n"
        "    return np.array([(f(b + e) - f(b - e)) / 2 / h for e in h * np.eye(b.size)])",
    }
    examples = [graded(grade, q, a, **{q: code}).example for (a, q), code in answers.items()]
    add_missing_files(tmp_path, handout_files(COURSE, SPLITS))
    sources = ["import numpy as np\nnp.set_printoptions(precision=17)", *answers.values()]
    cells = [nbformat.v4.new_code_cell(code) for code in [*sources, *(e.call for e in examples)]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}})
    client.execute(env=os.environ | KERNEL_PATH)
    for example, cell in zip(examples, notebook.cells[len(sources) :], strict=True):
        output = cell.outputs[-1]
        if output.output_type == "error":
            assert f"Raised {output.ename}: {output.evalue}" in example.problem
        else:
            value = eval(re.sub(r"np\.\w+|array", "", output.data["text/plain"]))
            assert example.problem.endswith(f"actual:   {show(value)}")
    assert sum(cell.outputs[-1].output_type == "error" for cell in cells[len(sources) :]) == 1


def test_an_error_costs_what_it_deserves(grade):
    rare = gini_returning(grade, f"{RIGHT} + (len(y) == 9 and max(y) == 2)")
    edge = gini_returning(grade, "1 - np.sum((np.bincount(y) / len(y)) ** 2)")
    assert (rare.score, edge.score) == (6, 9.55)
    assert "gini(np.array([" in rare.example.call
    assert "in your line:  return 1 - np.sum((np.bincount" in edge.example.problem
    assert (rare.mistake, edge.mistake) == ("", "Labels used as positions")


def test_a_mistake_is_known_by_where_it_goes_wrong(grade):
    spellings = [
        "2 * np.mean(y == y[0]) * np.mean(y != y[0])",
        "1 - np.mean(y == 0) ** 2 - np.mean(y != 0) ** 2",
        "1 - sum((c / len(y)) ** 2 for c in np.unique(y, return_counts=True)[1][:2])",
        "2 * np.mean(y == max(y)) * (1 - np.mean(y == max(y)))",
    ]
    results = [gini_returning(grade, spelling) for spelling in spellings]
    assert {result.mistake for result in results} == {"Two classes only"}
    assert len({result.fingerprint for result in results}) == 4
    again = gini_returning(grade, "2 * np.mean(y == 0) * np.mean(y > 0) if min(y) == 0 else 0")
    assert again.fingerprint and again.mistake == "Two classes only"


def test_an_unknown_error_gets_an_example_and_no_hint(grade):
    for expression in (f"2 * ({RIGHT})", f"({RIGHT}) * len(y) / (len(y) + 1)", "np.var(y)"):
        result = gini_returning(grade, expression)
        assert result.example and result.score <= 6
        assert not result.hint


def test_answers_that_go_wrong_alike_share_a_fingerprint(grade):
    doubled = [f"2 * ({RIGHT})", "2 * np.mean(y[:, None] != y)"]
    assert len({gini_returning(grade, each).fingerprint for each in doubled}) == 1
    assert gini_returning(grade, RIGHT).fingerprint == ""


def test_where_no_small_input_fails_the_kind_of_failure_is_named(grade):
    result = gini_returning(grade, f"{RIGHT} if len(y) < 1000 else y[len(y)]")
    assert result.example is None
    assert result.summary == "Your code raised IndexError, but only on large inputs."


def test_the_search_goes_beyond_the_scored_inputs(grade):
    result = gini_returning(grade, f"{RIGHT} if tuple(y) in {scored_inputs()} else 0.5")
    assert result.score <= 6
    assert "actual:   0.5" in result.example.problem


def test_the_input_on_which_an_answer_hangs_is_found(grade):
    result = graded(grade, "gini", gini=starting_with("gini", "while len(y) == 7: pass"))
    assert result.example.call.count(",") == 6
    assert result.summary == "Your code is too slow, or never ends."


def test_the_reason_is_that_of_the_run_that_set_the_score(grade):
    result = graded(grade, "best_split", gini=UNWRITTEN, best_split=OFF_BY_ONE)
    assert result.carried_from == ("gini",)
    assert "min_samples_leaf" in result.mistake
    assert result.example.call.startswith("best_split(np.array(")
    assert "not written" not in told(result)


def test_an_answer_is_not_charged_for_an_earlier_one_that_passed(grade):
    sly = GINI.format(f"{RIGHT} + 0.1 * (len(y) == 101)")
    answers = {"gini": sly, "best_split": OFF_BY_ONE.replace("> min_s", ">= min_s")}
    result = grade(work(SPLITS, **answers), SPLITS, only=("gini", "best_split"))
    assert [question.score for question in result.questions] == [10, 10]
    assert result.questions[1].carried_from == ("gini",)


def test_no_secret_input_reaches_the_student(grade):
    hoarder = f"""
        met = []
        def gini(y):
            met.append(len(y))
            if max(met) > 40 or tuple(y) not in {scored_inputs()}:
                raise type("L" + "ength%d" % max(met), (Exception,), {{}})(met)
            return 0 if len(y) == 0 else {RIGHT}
        """
    teller = 'def entropy(y):\n    raise ValueError("L" + "ength%d" % max(met, default=0))'
    result = grade(work(SPLITS, gini=hoarder, entropy=teller), SPLITS, only=("gini", "entropy"))
    for question in result.questions:
        lengths = [int(n) for n in re.findall(r"Length(\d+)", told(question))]
        assert question.example and lengths and max(lengths) <= 40
    private = repr([case.private_message for case in result.questions[1].cases])
    assert max(map(int, re.findall(r"Length(\d+)", private))) > 1000


def test_the_references_source_cannot_reach_the_student(grade):
    ways = ["raise ValueError({})", "return {}", "raise type({}, (Exception,), {{}})()"]
    for way in ways:
        spy = "def best_split(X, y, min_samples_leaf=1):\n    gini(y)\n    " + way.format(
            "str(gini.__code__.co_varnames)"
        )
        result = graded(grade, "best_split", gini=UNWRITTEN, best_split=spy)
        assert "shares" in repr([case.private_message for case in result.cases])
        assert result.example and "shares" not in told(result)
