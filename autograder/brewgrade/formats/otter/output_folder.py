"""Reads the folder that `otter assign` wrote, with its `autograder/` and `student/`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.formats.otter.archive import read_archive
from brewgrade.formats.otter.handout import name_manual_questions, with_handout
from brewgrade.formats.otter.master import is_master, read_master
from brewgrade.formats.peers import read_source
from brewgrade.model import Assignment


def read_output_folder(path: Path) -> Assignment:
    folder = path.resolve()
    if folder.name == "autograder" and (folder.parent / "student").is_dir():
        folder = folder.parent
    zips = sorted(folder.glob("autograder/*autograder*.zip"))  # Their names end in the time.
    solved = sorted(folder.glob("autograder/*.ipynb"))
    solved = [each for each in solved if (folder / "student" / each.name).is_file()]
    # A notebook among the support files is copied to both folders too.
    solved = [each for each in solved if zips and zips[-1].name.startswith(each.stem)] or solved
    if not zips or not solved:
        raise UserError(
            f"{path} is not what `otter assign` writes: a zip and a notebook in autograder/, and a "
            "notebook in student/. Give that folder, the source notebook or the autograder zip."
        )
    assignment, name = read_archive(zips[-1]), solved[-1].name
    student, solution = read_source(folder / "student" / name), read_source(solved[-1])
    found = name_manual_questions(student)
    name_manual_questions(solution)
    manual = {question: points for question, points in found.items() if points is not None}
    # Otter's `student_files` lie beside the solution, and only the export cell names them.
    export = "".join(each.cell.source for each in student if "grader.export(" in each.cell.source)
    named = set(re.findall(r"'([^'\n]+)'", export)) - assignment.execution.files.keys()
    beside = {each: folder / "autograder" / each for each in sorted(named)}
    theirs = {each: file.read_bytes() for each, file in beside.items() if file.is_file()}
    assignment = with_handout(assignment, student, solution, manual, theirs)
    # Only the source has the manual questions' names, and as a rule their points.
    for master in _sources_near(folder, name) if found else ():
        with suppress(UserError):
            whole = read_master(master)
            if [cell.source for cell in whole.template] == [each.cell.source for each in student]:
                return replace(assignment, template=whole.template, written=whole.written)
    if len(manual) < len(found):
        raise UserError(
            f"{name} has manual questions, and {path} does not say what they are worth. Give "
            "--otter the source notebook, or keep it, unchanged, beside that folder."
        )
    return assignment


def _sources_near(folder: Path, name: str) -> Iterator[Path]:
    for above in folder.parents[:2]:
        with suppress(OSError):
            places = [above, *sorted(each for each in above.iterdir() if each.is_dir())]
            for place in places:
                with suppress(OSError):
                    if is_master(place / name):
                        yield place / name
