"""What is built, used as students and stock Otter use it."""

import json
import os
import random
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from brewgrade.build.archives import handout_files, otter_files, pack
from brewgrade.formats.native.files import add_missing_files, files_under
from brewgrade.samples import as_notebook
from tests.kit import COURSE, DESCENT, KERNEL_PATH, SPLITS, brewgrade, copy_course, grades, work

NAMES = COURSE.names()


def each_assignment(*quick):
    return [pytest.param(name, marks=() if name in quick else pytest.mark.slow) for name in NAMES]


def run_in_handout(folder, name, cells):
    """Execute a notebook in a real kernel, beside nothing but the handout's files."""
    add_missing_files(folder, handout_files(COURSE, name))
    notebook = nbformat.reads(as_notebook(COURSE, name, cells), 4)
    apart = "import importlib.util\nassert not importlib.util.find_spec('reference')"
    notebook.cells.append(nbformat.v4.new_code_cell(apart))
    client = NotebookClient(notebook, timeout=180, resources={"metadata": {"path": folder}})
    client.execute(env=os.environ | KERNEL_PATH | {"OMP_NUM_THREADS": "1"})
    return notebook


def outputs(notebook, tag):
    cells = [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]
    return [
        "".join(out.get("text") or out["data"]["text/plain"] for out in cell.outputs)
        for cell in cells
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_completed_handout_runs_whole_and_its_checks_pass(tmp_path, name):
    notebook = run_in_handout(tmp_path, name, work(name).cells)
    checks = outputs(notebook, "check")
    assert len(checks) == len(COURSE.assignment(name).questions)
    assert all("All test cases passed" in said for said in checks)
    assert all("Hidden cases remain" in said or "when it is graded" in said for said in checks)
    assert all(said and "not written" not in said for said in outputs(notebook, "otter_ignore"))


@pytest.mark.parametrize("name", each_assignment(DESCENT))
def test_an_untouched_handout_runs_with_short_messages(tmp_path, name):
    notebook = run_in_handout(tmp_path, name, COURSE.assignment(name).template)
    for said in outputs(notebook, "check"):
        assert "is not written yet" in said
        assert len(said.splitlines()) <= 6


def test_a_check_gives_the_hint_without_the_mistakes_source(tmp_path):
    answer = "def loss_fn(X, y, b):\n    return np.square(X.dot(b) - y).mean()"
    cells = work(loss_fn=answer).cells
    said = " ".join(outputs(run_in_handout(tmp_path, DESCENT, cells), "check")[0].split())
    mistake = COURSE.answers(DESCENT, "loss_fn").mistakes[0]
    assert f"Hint: {mistake.hint}" in said
    assert "expected: 5.0 actual: 1.6666667" in said
    assert "np.mean" not in (tmp_path / "tests" / DESCENT / "loss_fn.py").read_text()


def partly_wrong(name):
    rng, answers = random.Random(name), {}
    for question in COURSE.assignment(name).questions:
        known = COURSE.answers(name, question.name)
        if known.mistakes:
            answers[question.name] = rng.choice(known.mistakes + known.right).source
    return work(name, **answers).cells


@pytest.mark.parametrize("name", each_assignment(SPLITS))
def test_stock_otter_gives_each_question_the_same_score(tmp_path, name):
    (tmp_path / "otter.zip").write_bytes(pack(otter_files(COURSE, name)))
    template, (first, *_) = COURSE.assignment(name).template, COURSE.assignment(name).questions
    stubs = {q.name: COURSE.answer_cell(name, q.name)[0] for q in COURSE.assignment(name).questions}
    borrowed = stubs | {first.name: f"from reference import {first.name}"}
    notebooks = {
        "solved": work(name).cells,
        "blank": template,
        "partly": partly_wrong(name),
        "borrowed": work(name, **borrowed).cells,
    }
    add_missing_files(
        tmp_path / "class",
        {f"{k}.ipynb": as_notebook(COURSE, name, v).encode() for k, v in notebooks.items()},
    )
    # Stock Otter carries no credit forward.
    brewgrade("grade", "class", "--no-carry-forward", cwd=tmp_path)
    totals = {}
    for student, row in grades(tmp_path / "results", name).items():
        command = [
            sys.executable,
            "-m",
            "otter",
            "run",
            "-a",
            "otter.zip",
            f"class/{student}.ipynb",
        ]
        subprocess.run(
            command, cwd=tmp_path, env=os.environ | KERNEL_PATH, check=True, capture_output=True
        )
        tests = json.loads((tmp_path / "results.json").read_text())["tests"]
        theirs = {test["name"]: test["score"] for test in tests if "score" in test}
        assert theirs == pytest.approx({question: float(row[question] or 0) for question in stubs})
        totals[student] = sum(theirs.values())
    assert 0 == totals["blank"] == totals["borrowed"] < totals["partly"] < totals["solved"]


def test_building_twice_gives_the_same_bytes(tmp_path):
    first, second = copy_course(tmp_path / "one"), copy_course(tmp_path / "another")
    shutil.rmtree(second / "assignments/tests")
    for notebook in second.rglob("*.ipynb"):
        notebook.unlink()
    for seed, course in enumerate((first, second)):
        brewgrade("build", cwd=course, env={"PYTHONHASHSEED": str(seed)})
    assert files_under(first, first) == files_under(second, second)
    with zipfile.ZipFile(first / "dist" / DESCENT / "handout.zip") as handout:
        assert b"otter-grader" in handout.read("requirements.txt")


def test_the_lab_works_on_a_copy_and_overwrites_nothing(tmp_path):
    add_missing_files(tmp_path, {"jupyterlab.py": b"import os; print('Lab in', os.getcwd())"})
    add_missing_files(tmp_path / "workspace", {f"{DESCENT}.ipynb": b"my work"})
    said = brewgrade("lab", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    assert f"Lab in {tmp_path / 'workspace'}" in said
    assert (tmp_path / "workspace" / f"{DESCENT}.ipynb").read_text() == "my work"
    assert (tmp_path / "workspace" / f"{SPLITS}.ipynb").exists()
    assert (tmp_path / "workspace/10-till-project/data/till.csv").exists()
    assert not list(tmp_path.rglob("may.csv"))
