"""Reads an nbgrader assignment from its source folder, by nbgrader's rules and without it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from brewgrade.digests import digest
from brewgrade.errors import UserError
from brewgrade.formats.nbgrader.autotests import Autotests
from brewgrade.formats.nbgrader.config import CourseConfig, read_config
from brewgrade.formats.nbgrader.source_notebook import NotebookReader, grade_id
from brewgrade.formats.peers import cells_that_write, read_source
from brewgrade.limits import GENEROUS, MEGABYTE, Limits
from brewgrade.model import Assignment, Execution, Origin
from brewgrade.sandbox.spec import Spec


def read(origin: Origin, names: Collection[str] | None = None) -> list[Assignment]:
    folder = Path(origin.path).resolve()
    if not folder.is_dir():
        raise UserError(f"{origin.path} is not a folder. Give nbgrader's source/<assignment>.")
    config = read_config(folder)
    header, footer = (
        read_source(config.folder / name) if name else [] for name in (config.header, config.footer)
    )
    notebooks = {
        path.stem: [*header, *read_source(path), *footer]
        for path in sorted(folder.glob("*.ipynb"))
        if not _is_ignored(Path(path.name), config)
    }
    uses = Counter(name for cells in notebooks.values() for name in set(map(grade_id, cells)))
    reader = NotebookReader(config, Autotests(config, folder))
    for stem, cells in notebooks.items():
        # An id need only be unique in its own notebook.
        labels = {each: f"{stem}.{each}" if each and uses[each] > 1 else each for each in uses}
        reader.add(stem if len(notebooks) > 1 else "", cells, labels)
    framing = {("markdown", each.cell.source) for each in (*header, *footer)}
    template = [
        replace(c, role=c.role or "setup") if (c.kind, c.source) in framing else c
        for c in reader.template
    ]
    if not reader.questions and not reader.written:
        inside = sorted({path.parent for path in folder.glob("*/[!.]*.ipynb")})
        hint = f" Give one assignment's folder, such as {inside[-1]}." if inside else ""
        raise UserError(f"No notebook in {origin.path} has a cell that nbgrader grades.{hint}")

    # An autotest's right answer is whatever the solution gives.
    solution = "\n".join(cell.source for cell in reader.solution if cell.kind == "code")
    has_autotests = config.autotest_delimiter in solution
    basis = digest(solution) if has_autotests else ""
    limits = _limits(config).changed(origin.limits)
    files = _support_files(folder, config, limits)
    theirs = {name: files.pop(name) for name in config.exclude_overwriting if name in files}
    first_cells = cells_that_write(theirs, dict.fromkeys(cell.notebook for cell in template))
    execution = Execution(
        Spec(limits, preload=("brewgrade.kernel.graded_cells",), private=(folder,)),
        tests_run="beside",
        files=files,
        solution=(*first_cells, *reader.solution),
        error_ends_cell=True,
    )
    assignment = Assignment(
        folder.name,
        folder.name,
        tuple(replace(question, basis=basis) for question in reader.questions),
        tuple(reader.written),
        tuple(template),
        origin=origin,
        execution=execution,
    )
    return [assignment]


def _limits(config: CourseConfig) -> Limits:
    if config.timeout is None:
        return GENEROUS
    return replace(
        GENEROUS,
        case_seconds=config.timeout,
        statement_seconds=config.timeout,
        question_seconds=max(GENEROUS.question_seconds, 4 * config.timeout),
        cells_seconds=max(GENEROUS.cells_seconds, 8 * config.timeout),
        submission_seconds=max(GENEROUS.submission_seconds, 24 * config.timeout),
    )


def _support_files(folder: Path, config: CourseConfig, limits: Limits) -> dict[str, bytes]:
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix != ".ipynb"
        if not _is_ignored(path.relative_to(folder), config)
    ]
    if sum(path.stat().st_size for path in paths) > limits.disk_megabytes * MEGABYTE:
        raise UserError(
            f"The files in {folder} take more than {limits.disk_megabytes} MB. "
            "Raise the limit with --limit disk_megabytes=NUMBER."
        )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _is_ignored(path: Path, config: CourseConfig) -> bool:
    patterns = (*config.ignore, ".git", ".DS_Store", "._*")
    return any(fnmatch(part, pattern) for part in path.parts for pattern in patterns)
