"""Reads an assignment that was built with stock Otter, from its source, output folder or zip."""

import re
from collections.abc import Collection
from pathlib import Path

from brewgrade.formats.otter.archive import read_archive
from brewgrade.formats.otter.declared_points import name_and_points
from brewgrade.formats.otter.master import read_master
from brewgrade.formats.otter.output_folder import read_output_folder
from brewgrade.limits import GENEROUS
from brewgrade.model import Assignment, Execution, Origin, Question, Test
from brewgrade.sandbox.spec import Spec


def read(origin: Origin, names: Collection[str] | None = None) -> list[Assignment]:
    path = Path(origin.path)
    handout = None
    if path.is_dir():
        archive, handout = read_output_folder(path)
    elif path.suffix.lower() == ".ipynb":
        archive, handout = read_master(path)
    else:
        archive = read_archive(path)
    questions = [
        Question(*name_and_points(stem, source), "tests", test=Test(source, stem))
        for stem, source in archive.tests.items()
    ]
    files = {name: data for name, data in archive.files.items() if not name.startswith("tests/")}
    # A notebook may list the tests to check each in turn. Their text stays out of its reach.
    files |= {f"tests/{stem}.py": b"" for stem in archive.tests}
    execution = Execution(
        Spec(GENEROUS.changed(origin.limits), private=(path.resolve(),)),
        tests_run="beside",
        files=files,
        solution=handout.solution if handout else (),
        requirements=archive.requirements,
        error_ends_cell=True,
        seed=archive.seed,
        seed_variable=archive.seed_variable,
        required_name=archive.assignment_name or "",
    )
    assignment = Assignment(
        archive.name,
        archive.name,
        tuple(sorted(questions, key=lambda question: _natural(question.name))),
        handout.written if handout else (),
        handout.template if handout else (),
        has_template=handout is not None,
        scaled_to=archive.points_possible,
        pass_share=archive.score_threshold,
        origin=origin,
        execution=execution,
    )
    return [assignment]


def _natural(name: str) -> list[tuple[str, int]]:
    """Sorts q2 before q10."""
    return [(text, int(digits or 0)) for text, digits in re.findall(r"(\D*)(\d*)", name)]
