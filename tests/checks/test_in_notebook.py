"""What a student reads, from the built public tests and Otter's own `grader.check`."""

import ast

import numpy as np
import otter
import pytest

from brewgrade.build.public_tests import public_test
from brewgrade.checks import once_written
from tests.kit import COURSE, SPLITS


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Otter keeps its log here.
    grader = otter.Notebook(tests_dir=str(COURSE.public_tests(SPLITS)))
    return lambda answer: grader.check("gini", {"gini": answer})


def test_a_failed_check_is_otters_result_and_opens_with_our_message(check):
    result = check(lambda y: "<b>$1$")
    assert isinstance(result, otter.test_files.TestFile)
    assert not result.passed_all
    assert repr(result).startswith("Not yet: 0 of 4 public cases pass.")
    assert "&lt;b&gt;$1$" in result._repr_html_()
    assert "Error at line" not in repr(result) + result._repr_html_() + str(result.to_dict())


def test_a_mistake_in_a_spelling_of_the_students_own_gets_its_hint(check):
    def like_the_first(y):
        p = np.mean(y == y[0]) if len(y) else 0
        return 2 * p * (1 - p)

    assert "Hint: Your formula is right while the labels are 0 and 1" in repr(check(like_the_first))
    assert "Hint" not in repr(check(lambda y: 0.123))


def from_cell(folder, source):
    """The cell's `gini`, defined outside any package, as a notebook's is."""
    path, scope = folder / "cell.py", {"__name__": "__main__"}
    path.write_text(source, encoding="utf-8")
    exec(compile(source, str(path), "exec"), scope)
    return scope["gini"]


def test_a_leftover_raise_is_named(check, tmp_path):
    cell = 'def gini(y):\n    "The contract."\n    n = len(y)\n    raise NotImplementedError\n'
    assert "gini still reaches line 4 of its cell" in repr(check(from_cell(tmp_path, cell)))


def test_an_interrupt_names_the_students_line(check, tmp_path):
    cell = "def wait():\n    raise KeyboardInterrupt\ndef gini(y):\n    return wait()\n"
    said = repr(check(from_cell(tmp_path, cell)))
    assert "this line of wait:  raise KeyboardInterrupt" in said
    assert len(said.splitlines()) == 3


def test_asking_for_input_is_explained(check):
    ask = input
    assert "Remove input()" in repr(check(lambda y: float(input())))
    assert input is ask


@pytest.mark.parametrize("error", [TypeError("no number"), SystemExit(), NotImplementedError()])
def test_an_experiment_never_stops_the_notebook(capsys, error):
    with once_written():
        raise error
    assert 1 <= len(capsys.readouterr().out.splitlines()) <= 3


def test_an_interrupt_does_stop_an_experiment():
    with pytest.raises(KeyboardInterrupt), once_written():
        raise KeyboardInterrupt


@pytest.mark.parametrize("line", ['unit = "R²"', 'unit = r"R²"', 'θ = "R²"\nunit = θ'])
def test_a_built_test_is_ascii_and_means_the_same(tmp_path, line):
    path = tmp_path / "fit.py"
    path.write_text(
        f'from otter.test_files import test_case\nOK_FORMAT = False\nname = "fit"\npoints = 1\n'
        f'{line}\n@test_case(name="Σ")\ndef one(fit):\n    assert fit == unit  # ½\n',
        encoding="utf-8",
    )
    scope = {}
    exec(compile(ast.parse(public_test(path, {}).decode("ascii")), "fit.py", "exec"), scope)
    assert (scope["unit"], scope["cases"][0].name) == ("R²", "Σ")
