"""What the engine's tests share: the course, notebooks made from it, and the command."""

import csv
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import nbformat
import psutil

from brewgrade.formats.native import find_course
from brewgrade.formats.native.files import add_missing_files, course_files
from brewgrade.model import Cell, Work
from brewgrade.samples import filled_in

ROOT = Path(__file__).parents[1]
COURSE = find_course(ROOT)
DESCENT, SPLITS = "02-gradient-descent", "03-splits"
FULL = {question.name: question.points for question in COURSE.assignment(DESCENT).questions}
COMMAND = [sys.executable, "-m", "brewgrade"]
KERNEL_PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

# Short, so that a test of a hang is quick. Honest answers need a few milliseconds.
QUICK_LIMITS = {"case_seconds": 0.3, "question_seconds": 30, "statement_seconds": 1}


def work(assignment=DESCENT, before="", after="", files=None, **answers):
    """The solved notebook with some answers replaced, and cells added at either end."""
    answers = {name: textwrap.dedent(source) for name, source in answers.items()}
    cells = filled_in(COURSE, assignment, answers).cells
    return Work((*code_cells(before), *cells, *code_cells(after)), files or {})


def code_cells(sources):
    sources = [sources] if isinstance(sources, str) else sources
    return [Cell("code", textwrap.dedent(source).strip()) for source in sources if source]


def starting_with(question, code):
    """The model answer, with `code` run first on each call."""
    exercise = COURSE.exercise(question)
    header, _, body = exercise.file.definition(exercise.function, docstring=False).partition("\n")
    return f"{header}\n{textwrap.indent(textwrap.dedent(code).strip(), '    ')}\n{body}"


def save(path, attempt):
    new = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [new[cell.kind](cell.source) for cell in attempt.cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def scores(result):
    return {question.name: question.score for question in result.questions}


def copy_course(folder, *assignments, quick=False):
    add_missing_files(folder, course_files(COURSE, assignments or [DESCENT]))
    if quick:
        with (folder / "solutions" / "course.toml").open("a") as settings:
            settings.write("\n[limits]\n")
            settings.writelines(f"{name} = {value}\n" for name, value in QUICK_LIMITS.items())
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)


def brewgrade(*args, env=None, fails=False, command=COMMAND, **options):
    """Run the command, and return all that it printed."""
    done = subprocess.run(
        [*command, *map(str, args)],
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1500,
        **options,
    )
    assert "Traceback" not in done.stdout, done.stdout
    assert bool(done.returncode) == fails, done.stdout
    return done.stdout


def grades(out, assignment=DESCENT):
    with (out / assignment / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def row_scores(row, questions=FULL):
    return {name: float(row[name]) for name in questions}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


def processes_using(temporary_folder):
    """Live processes that descend from a command that was given this TMPDIR."""
    found = psutil.process_iter(["environ"])
    return [p for p in found if (p.info["environ"] or {}).get("TMPDIR") == str(temporary_folder)]
