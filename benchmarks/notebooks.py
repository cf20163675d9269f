"""What a student waits for in a real kernel, and how far plain answers stay inside the limits."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import COURSE, print_table
from brewgrade.build.archives import handout_files
from brewgrade.checking.expected_results import answer_job
from brewgrade.formats.native import read_assignment
from brewgrade.formats.native.files import add_missing_files
from brewgrade.grading import Grader, shortfall
from brewgrade.grading.pool import run_locally
from brewgrade.samples import as_notebook, filled_in


def main(folder: Path, assignments: Sequence[str]) -> None:
    header = ["Assignment", "Solved notebook", "With loops", "Slowest check of either"]
    header += ["Right answers that pass in a tenth of the time limits"]
    print_table(header, (_row(folder / f"handout-{name}", name) for name in assignments))


def _row(folder: Path, name: str) -> list[str]:
    add_missing_files(folder, handout_files(COURSE, name))
    right = {q.name: COURSE.answers(name, q.name).right for q in COURSE.assignment(name).questions}
    loops = {
        question: max(answers, key=lambda answer: answer.source.count("for ")).source
        for question, answers in right.items()
    }
    (solved, check), (looped, loop_check) = (_execute(folder, name, each) for each in ({}, loops))

    grader = Grader([read_assignment(COURSE, name)])
    spec = grader.spec
    tenth = {key: value / 10 for key, value in asdict(spec.limits).items() if "seconds" in key}
    jobs = [answer_job(COURSE, name, q, answer.source) for q in right for answer in right[q]]
    grader.spec = replace(spec, limits=replace(spec.limits, **tenth))
    with run_locally(grader, []) as grade_all:
        passed = sum(not shortfall(result) for _, result in grade_all(jobs))
    slowest = f"{max(check, loop_check):.2f} s"
    return [f"`{name}`", f"{solved:.1f} s", f"{looped:.1f} s", slowest, f"{passed} of {len(jobs)}"]


def _execute(folder: Path, name: str, answers: dict[str, str]) -> tuple[float, float]:
    """Seconds for all cells, and for the slowest check."""
    notebook = nbformat.reads(as_notebook(COURSE, name, filled_in(COURSE, name, answers).cells), 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    total = slowest = 0.0
    for cell in notebook.cells:
        if times := cell.metadata.get("execution"):
            start, end = (
                datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle")
            )
            total += (seconds := (end - start).total_seconds())
            slowest = max(slowest, seconds if "check" in cell.metadata.get("tags", ()) else 0)
    return total, slowest
