"""Reads the source notebook of `otter assign`. Otter's own code splits it, and runs none of it."""

import json
from contextlib import chdir
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from brewgrade.errors import UserError
from brewgrade.formats.otter.archive import assignment_of
from brewgrade.formats.otter.handout import ANSWER_TAG, QUESTION_KEY, with_handout
from brewgrade.formats.peers import read_source
from brewgrade.model import Assignment


def is_master(path: Path) -> bool:
    text = path.read_bytes().upper()
    return b"# BEGIN QUESTION" in text and b"# END QUESTION" in text


def read_master(path: Path) -> Assignment:
    ids = {source.cell.id for source in read_source(path)}
    if not is_master(path):
        raise UserError(
            f"{path} has no `# BEGIN QUESTION` block, so it is not the source of an assignment for "
            "Otter 4 or later. Give the source notebook, the output folder or the autograder zip."
        )
    with TemporaryDirectory() as temporary, chdir(path.parent):
        folder = Path(temporary)
        try:
            settings, manual = _split(Path.cwd() / path.name, folder)
            assignment = assignment_of(_entries(settings, folder), path)
            theirs = {name: Path(name).read_bytes() for name in settings.student_files}
        except Exception as error:  # Otter raises all kinds. Most name the cell.
            raise UserError(f"Cannot grade with {path}: {error}") from None
        student, solved = (
            # Otter gives the cells that it adds new ids each time.
            [s if s.cell.id in ids else replace(s, cell=replace(s.cell, id="")) for s in cells]
            for cells in (read_source(folder / "student"), read_source(folder / "solved"))
        )
    return with_handout(assignment, student, solved, manual, theirs)


def _split(path: Path, folder: Path) -> tuple[Any, dict[str, float]]:
    """Write both notebooks and the tests. Return Otter's settings and the manual questions."""
    import nbformat
    from otter.assign.assignment import Assignment as Settings
    from otter.assign.blocks import extract_all_fenced_otter_cells
    from otter.assign.notebook_transformer import NotebookTransformer
    from otter.assign.tests_manager import AssignmentTestsManager

    settings = Settings(require_valid_keys=True)
    settings.master, settings.lang = path, "python"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = extract_all_fenced_otter_cells(notebook.cells)
    manual = _label_cells(notebook.cells)
    transformer = NotebookTransformer(settings, AssignmentTestsManager(settings))
    made = transformer.transform_notebook(notebook)
    following = ""
    for cell in reversed(made.transformed_nb.cells):
        if ANSWER_TAG in cell.metadata.get("tags", ()):  # It was put in above the model answer.
            cell.metadata.setdefault(QUESTION_KEY, following)
        following = cell.metadata.get(QUESTION_KEY, "")
    (folder / "tests").mkdir()
    made.write_tests(folder / "tests", include_hidden=True, force_files=True)
    made.write_transformed_nb(folder / "student", sanitize=True)
    made.write_transformed_nb(folder / "solved", sanitize=False)
    return settings, manual


def _label_cells(cells: list[Any]) -> dict[str, float]:
    """Note each cell's question in its metadata, and return the manual questions' points."""
    from otter.assign.blocks import BlockType, get_cell_config, is_block_boundary_cell

    is_boundary = partial(is_block_boundary_cell, block_type=BlockType.QUESTION)
    manual: dict[str, float] = {}
    names: set[str] = set()
    for number in (number for number, cell in enumerate(cells, 1) if is_boundary(cell)):
        config = get_cell_config(cells[number - 1])
        if not isinstance(config, dict) or not config.get("name"):
            raise ValueError(f"the question in cell {number} has no name.")
        if (name := str(config["name"])) in names:
            raise ValueError(f"the question in cell {number} is the second named {name}.")
        names.add(name)
        block = list(takewhile(lambda cell: not is_boundary(cell, end=True), cells[number:]))
        if config.get("manual"):
            if any(is_block_boundary_cell(cell, BlockType.TESTS) for cell in block):
                name += "_manual"  # The tests go under the plain name.
            manual[name] = float(1 if config.get("points") is None else config["points"])
        for cell in block:
            cell.metadata[QUESTION_KEY] = name
    return manual


def _entries(settings: Any, folder: Path) -> dict[str, bytes]:
    """What the autograder zip would hold."""
    config = settings.get_otter_config() if settings.generate_enabled else {}
    config["assignment_name"] = settings.name
    config["plugins"] = [*config.get("plugins", ()), *settings.plugins]
    if settings.seed.variable:
        config |= {"seed": settings.seed.autograder_value, "seed_variable": settings.seed.variable}
    entries = {"otter_config.json": json.dumps(config).encode()}
    for test in (folder / "tests").iterdir():  # Otter writes them in the locale's encoding.
        entries[f"tests/{test.name}"] = test.read_text(encoding="locale").encode()
    if isinstance(settings.requirements, list):
        entries["requirements.txt"] = "\n".join(settings.requirements).encode()
    elif settings.requirements:
        entries["requirements.txt"] = Path(settings.requirements).read_bytes()
    if settings.environment:
        entries["environment.yml"] = Path(settings.environment).read_bytes()
    for named in map(Path, [*settings.files, *settings.autograder_files]):
        for file in sorted(named.rglob("*")) if named.is_dir() else [named]:
            if not file.is_dir():
                inside = file.absolute().relative_to(Path.cwd())
                entries[f"files/{inside.as_posix()}"] = file.read_bytes()
    return entries
