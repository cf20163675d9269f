"""Reads an assignment that was built with stock Otter, from its source, output folder or zip."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from brewgrade.formats.otter.archive import read_archive
from brewgrade.formats.otter.master import read_master
from brewgrade.formats.otter.output_folder import read_output_folder
from brewgrade.limits import GENEROUS
from brewgrade.model import Assignment, Origin
from brewgrade.sandbox.spec import Spec


def read(origin: Origin, names: Collection[str] | None = None) -> list[Assignment]:
    path = Path(origin.path)
    reader = read_master if path.suffix.lower() == ".ipynb" else read_archive
    assignment = read_output_folder(path) if path.is_dir() else reader(path)
    sandbox = Spec(GENEROUS.changed(origin.limits), private=(path.resolve(),))
    execution = replace(assignment.execution, sandbox=sandbox)
    return [replace(assignment, origin=origin, execution=execution)]
