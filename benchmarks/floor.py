"""The floor: the same cells and cases on all cores, warm, with no isolation and no reports."""

import json
import multiprocessing
import re
import sys
import warnings
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from benchmarks.timing import COURSE
from brewgrade.formats.native import read_assignment
from brewgrade.grading.known_answers import run_cases
from brewgrade.grading.pool import usable_cores
from brewgrade.grading.submitted import to_run
from brewgrade.grading.test_files import tests_of
from brewgrade.intake.notebooks import read_notebook
from brewgrade.kernel.stand_ins import for_tests_outside

_assignment = cache(partial(read_assignment, COURSE))


def grade(name: str, notebook: Path) -> dict[str, float]:
    assignment, names, scores = _assignment(name), {"__name__": "submission"}, {}
    questions = {question.name: question for question in assignment.questions}
    for source in to_run(assignment, read_notebook(notebook.read_bytes())).program.cells:
        if check := re.fullmatch(r'grader\.check\("(\w+)"\)', source):
            tests = tests_of(assignment, questions[check[1]])
            scores[check[1]] = tests.score(run_cases(tests.cases, check[1], names.get(check[1])))
        else:
            with suppress(Exception):
                exec(source, names)
    return scores


def main(name: str, *notebooks: str) -> None:
    warnings.simplefilter("ignore")
    for question in _assignment(name).questions:
        tests_of(_assignment(name), question)
    for_tests_outside()
    grade(name, COURSE.solution_path(name))  # Warms what the workers inherit.
    with multiprocessing.get_context("fork").Pool(usable_cores()) as pool:
        print(json.dumps(pool.map(partial(grade, name), map(Path, notebooks), chunksize=1)))


if __name__ == "__main__":
    main(*sys.argv[1:])
