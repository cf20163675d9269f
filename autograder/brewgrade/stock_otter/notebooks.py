"""A submission as Otter would run it: its cells, its seeds, and the files beside it."""

import json
import re
from dataclasses import dataclass

from brewgrade.model import Work
from brewgrade.stock_otter.archive import Archive

_OWN_NAME = re.compile(r"""(?:Notebook|export)\((?:nb_path *= *)?["']([\w .()-]+\.ipynb)["']""")
_ANY_NAME = re.compile(r"""["'](?:\./)?(\w[\w .()-]*\.ipynb)\\?["']""")


@dataclass(frozen=True)
class Notebook:
    numbers: tuple[int, ...]  # Each cell's number in the student's own notebook.
    sources: tuple[str, ...]
    files: dict[str, bytes]
    seed: int | None
    seed_variable: str | None

    def seeding(self, cell: int) -> tuple[int | None, str | None]:
        return None if self.sources[cell].startswith("%%") else self.seed, self.seed_variable

    def code_before(self, cell: int) -> str:
        """The answer to a check in this cell, as far as that can be told: the nearest code."""
        if cell == len(self.sources):
            return ""
        answers = (s for s in self.sources[cell::-1] if re.search(r"(?m)^(?!#|.*\.check\()\S", s))
        return next(answers, "")[:5000]


def assemble(archive: Archive, work: Work) -> Notebook:
    cells = []
    for number, cell in enumerate(work.cells, 1):
        if cell.kind == "code" and not cell.skipped:
            cells.append((number, cell.source))
        if cell.checks and not cell.skipped:
            checks = (f"__import__('otter').Notebook().check({q!r})" for q in cell.checks)
            cells.append((number, "\n".join(checks)))
    code = "\n".join(source for _, source in cells)
    if work.is_script:
        cells = [(1, code)]
    # As in Otter, a support file replaces the student's, but not within a folder that they sent.
    files = work.files | archive.files | {n: data for n, data in work.files.items() if "/" in n}
    mentioned = _OWN_NAME.findall(code) + _ANY_NAME.findall(code + "".join(archive.tests.values()))
    name = next((name for name in mentioned if name not in files), "submission.ipynb")
    files = {n: data for n, data in files.items() if not n.startswith("tests/")}
    return Notebook(
        tuple(number for number, _ in cells),
        tuple(source for _, source in cells),
        files | {name: _as_json(work)},
        archive.seed,
        archive.seed_variable,
    )


def _as_json(work: Work) -> bytes:
    unrun: dict[str, dict] = {"code": {"execution_count": None, "outputs": []}, "markdown": {}}
    cells = [
        {"cell_type": c.kind, "metadata": {}, "source": c.source.splitlines(True), **unrun[c.kind]}
        for c in work.cells
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
