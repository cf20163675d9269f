"""nbgrader on the same questions and cases, from an environment of its own."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd

from benchmarks.classes import PEER_SAMPLE, SIZE
from benchmarks.timing import BREWGRADE, COURSE, DESCENT, print_table, run
from brewgrade.formats.native.files import add_missing_files, files_under
from brewgrade.gradebook import Gradebook
from brewgrade.grading.pool import usable_cores
from brewgrade.samples import write_class

# So that nbgrader does not pay for importing Otter.
_TEST_CASE = (
    b"def test_case(**options):\n    return lambda case: setattr(case, 'is_case', 1) or case\n"
)
_RUN_CASES = """\
scope = {{}}
exec(open("tests/{name}.py").read(), scope)
for case in [value for value in scope.values() if hasattr(value, "is_case")]:
    case({name})"""


def main(folder: Path, nbgrader: Path, seed: int) -> None:
    notebooks = write_class(COURSE, folder / "class", SIZE, [DESCENT], seed)
    ours = run(*BREWGRADE, "grade", folder / "class", "--out", folder / "out")[0] / SIZE

    course = folder / "course"
    support = files_under(COURSE.package, COURSE.public) | files_under(
        COURSE.reference, COURSE.root
    )
    support |= files_under(COURSE.folder(DESCENT) / "tests", COURSE.folder(DESCENT))
    support |= {"otter/__init__.py": b"Notebook = dict\n", "otter/test_files.py": _TEST_CASE}
    add_missing_files(course / "source/ps", support | _converted(COURSE.solution_path(DESCENT)))
    for notebook in notebooks[:PEER_SAMPLE]:
        add_missing_files(course / "submitted" / notebook.parent.name / "ps", _converted(notebook))
    run(nbgrader, "generate_assignment", "ps", cwd=course)

    def autograde(notebook: Path) -> None:
        run(nbgrader, "autograde", "ps", "--student", notebook.parent.name, cwd=course)

    started = time.perf_counter()
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(autograde, notebooks[:PEER_SAMPLE]))
    each = (time.perf_counter() - started) / PEER_SAMPLE
    run(nbgrader, "export", cwd=course)
    theirs = pd.read_csv(course / "grades.csv").set_index("student_id")["score"]
    with Gradebook.open(folder / "out") as book:
        for student, score in theirs.items():  # Its tests are all or nothing.
            questions = book.result(DESCENT, student).questions
            if score != sum(10 for q in questions if q.score == 10 and not q.carried_from):
                raise SystemExit(f"nbgrader's score of {student} differs: {score}")
    row = [f"{each:.2f} s", f"{ours:.3f} s", f"{each / ours:.0f}"]
    print_table(["nbgrader, each", "Ours, each", "Times as fast"], [row])


def _converted(path: Path) -> dict[str, bytes]:
    notebook = nbformat.read(path, 4)
    notebook.cells = [c for c in notebook.cells if "otter_ignore" not in c.metadata.get("tags", ())]
    name = ""
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", ())
        marks: dict[str, Any] = {"schema_version": 3, "grade_id": cell.id, "task": False}
        if "exercise" in tags:
            name = cell.metadata.name
            cell.metadata.nbgrader = marks | {"solution": True, "grade": False, "locked": False}
        elif "check" in tags:
            cell.source = _RUN_CASES.format(name=name)
            cell.metadata.nbgrader = marks | {"solution": False, "grade": True, "locked": True}
            cell.metadata.nbgrader["points"] = 10
    return {"work.ipynb": nbformat.writes(notebook).encode()}
