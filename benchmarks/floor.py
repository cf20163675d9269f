"""The floor: the same cells and cases on all cores, warm, with no isolation and no reports."""

import json
import multiprocessing
import re
import sys
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.timing import COURSE
from brewgrade.grading.examination import cells_to_run
from brewgrade.grading.pool import usable_cores
from brewgrade.grading.trusted import run_cases, tests_of
from brewgrade.intake import read_cells
from brewgrade.sandbox.shell import replace_otter


def grade(assignment: str, notebook: Path) -> dict[str, float]:
    names: dict = {"__name__": "submission"}
    scores = {}
    for _, source in cells_to_run(COURSE, assignment, read_cells(notebook.read_bytes())):
        if check := re.fullmatch(r'grader\.check\("(\w+)"\)', source):
            tests = tests_of(COURSE, assignment, question := check[1])
            scores[question] = tests.score(run_cases(tests.cases, question, names[question]))
        else:
            with suppress(Exception):
                exec(source, names)
    return scores


def main(assignment: str, *notebooks: str) -> None:
    warnings.simplefilter("ignore")
    for question in COURSE.assignment(assignment).questions:
        tests_of(COURSE, assignment, question.name)
    replace_otter()
    grade(assignment, COURSE.solution_path(assignment))  # Warms what the workers inherit.
    with multiprocessing.get_context("fork").Pool(usable_cores()) as pool:
        print(json.dumps(pool.map(partial(grade, assignment), map(Path, notebooks), chunksize=1)))


if __name__ == "__main__":
    main(*sys.argv[1:])
