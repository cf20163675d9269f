"""The notebook's last cell, and its warnings, in a real kernel beside nothing but the handout."""

import os
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from brewgrade.build.archives import handout_files
from brewgrade.checks.manifest import read_manifest
from brewgrade.checks.portability import differences
from brewgrade.formats.native.files import add_missing_files
from brewgrade.model import Cell, Work
from tests.kit import COURSE, DESCENT, KERNEL_PATH, save, work

LAST = f'before_handing_in("{DESCENT}")'
TEMPLATE = COURSE.assignment(DESCENT).template
FIRST = next(cell.source for cell in TEMPLATE if cell.kind == "code")


@pytest.fixture
def handout(tmp_path):
    add_missing_files(tmp_path, handout_files(COURSE, DESCENT))
    return tmp_path


def said(folder, *sources, **env):
    """What each of these cells prints, after the notebook's first."""
    cells = [nbformat.v4.new_code_cell(source) for source in (FIRST, *sources)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}})
    client.execute(env=os.environ | KERNEL_PATH | env)
    return ["".join(out.get("text", "") for out in cell.outputs) for cell in notebook.cells[1:]]


def test_the_saved_file_is_run_afresh_and_each_question_is_listed(handout):
    renamed = "def new_name(r): return r @ r\ndef loss_fn(X, y, b): return old_name(y - X @ b)"
    cells = work(loss_fn=renamed, numerical_gradient="def numerical_gradient(f, b:").cells
    answered, blank = COURSE.assignment(DESCENT).written
    cells = [Cell("markdown", blank.blank) if blank.heading in c.source else c for c in cells]
    save(handout / "mine.ipynb", Work((*cells, Cell("code", "sse_gradient = 3"))))
    edited = "def loss_fn(X, y, b): return 0"
    several, listed, _, older, warned = said(
        handout,
        LAST,
        f"__vsc_ipynb_file__ = {str(handout / 'mine.ipynb')!r}\n{LAST}",
        edited,
        LAST,
        "import numpy as np\nif False: np.float_",
    )
    assert "could not be found" in several
    verdicts = dict(
        line[2:].split(None, 1) for line in listed.split("\n") if line[:1] in ("✓", "✗")
    )
    assert "NameError" in verdicts["loss_fn"]
    assert verdicts["sse_gradient"] == verdicts[answered.name] == "done"
    assert verdicts["numerical_gradient"].startswith("open")
    assert verdicts[blank.name].startswith("open")
    assert "SyntaxError" in listed
    assert "older than your work" in older and "`loss_fn`" in older
    assert "would fail in grading" in warned and "float_" in warned


@pytest.mark.slow
def test_jupyterlab_and_colab_each_say_which_notebook_it_is(handout):
    path = save(handout / "mine.ipynb", work())
    colab = f"""
import json, sys, types
saved = {{"ipynb": json.load(open("{DESCENT}.ipynb", encoding="utf-8"))}}
sys.modules["google"] = sys.modules["google.colab"] = colab = types.ModuleType("colab")
colab._message = types.SimpleNamespace(blocking_request=lambda *args, **options: saved)
{LAST}"""
    in_lab, on_colab = said(handout, LAST, colab, JPY_SESSION_NAME=f"course/{path.name}")
    assert "Every question is done" in in_lab
    assert "6 of 6 questions are still open" in on_colab


def test_what_the_grader_lacks_is_named(handout, monkeypatch):
    monkeypatch.chdir(handout)
    manifest = read_manifest(DESCENT)._replace(python="3.11.7")
    (handout / "mine.py").touch()
    assert not differences("import mine, seaborn, coffeeshop.data\nf'{x[\"a\"]}'", {}, manifest)
    assert "`espresso`" in differences("def f():\n  from espresso import pull", {}, manifest)[0]
    assert "`alltrue`" in differences("from numpy import alltrue", {}, manifest)[0]
    for newer in ("f'{x['a']}'", "type Row = list") if sys.version_info >= (3, 12) else ():
        assert "Python 3.11" in differences(newer, {}, manifest)[0]
