"""What the build puts round a lesson: its first and last cells, and the handout's other files."""

import importlib
import json
import pkgutil
import platform
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata

from brewgrade.checks.manifest import Manifest, path_of
from brewgrade.grading.libraries import name_of
from brewgrade.model import Assignment

_FIRST_CELL = """\
import sys

if "google.colab" in sys.modules:  # Colab asks for handout.zip, once.
    import os
    import zipfile

    from google.colab import files

    if not os.path.isdir("tests/{name}"):
        zipfile.ZipFile(next(iter(files.upload()))).extractall()
    from brewgrade.checks.colab import install_otter

    install_otter()

import otter

from brewgrade.checks import before_handing_in, once_written, warn_of_differences

grader = otter.Notebook(tests_dir="tests/{name}")
warn_of_differences("{name}")"""

BEFORE_HANDING_IN = """\
## Before you hand in

**Save the notebook**, and then run this cell. It runs the saved file from the top in a new Python,
as grading will, and lists each question as done or open."""

_README = """\
# {title}

You need Python 3.11 or later. In this folder, run:

    python -m pip install -r requirements.txt
    jupyter lab {name}.ipynb

On Colab, upload the notebook and run its first cell, which asks for the zip that you were given.

Write each answer in its cell, and run the check below it. A check runs the public cases. Your grade
also counts hidden ones, which test only what the question says.

Keep the other files beside the notebook while you work. At the end, save it, run its last cell, and
hand in that one file.

Grading uses Python {python}, with {libraries}.
The notebook warns you of code that would not run there.
"""
_ALWAYS_THERE = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "seaborn", "tqdm")
_OFTEN_CHANGING = ("itertools", "math", "numpy", "random", "statistics")


def first_cell(name: str) -> str:
    return _FIRST_CELL.format(name=name)


def pinned(requirements: Iterable[str], exactly: bool = True) -> list[str]:
    """Each at the version that is installed here, or at any of that minor release."""
    lines = []
    for line in requirements:
        with suppress(metadata.PackageNotFoundError):
            version = metadata.version(name := name_of(line)).partition("+")[0]
            if not exactly:
                version = ".".join([*version.split(".")[:2], "*"])
            marker = "".join(line.partition(";")[1:])
            line = line if name == "jupyterlab" else f"{name}=={version}{marker}"
        lines.append(line)
    return lines


def handout_extras(assignment: Assignment) -> dict[str, bytes]:
    """The README, requirements and manifest.

    They name this machine's versions, so they go into the zip and are never committed.
    """
    requirements, name = assignment.execution.requirements, assignment.name
    wanted = {*_ALWAYS_THERE, *map(name_of, requirements)} - {"jupyterlab"}
    libraries = ", ".join(line.replace("==", " ") for line in pinned(sorted(wanted)))
    python, sandbox = platform.python_version(), assignment.execution.sandbox
    manifest = Manifest(
        code=[question.name for question in assignment.questions],
        written={question.name: question.blank for question in assignment.written},
        setup=[cell.source for cell in assignment.template if cell.role == "setup"],
        skipped=[cell.source for cell in assignment.template if cell.skipped],
        statement_seconds=sandbox.limits.statement_seconds,
        python=python,
        modules=sorted(_installed() | {path.name for path in sandbox.packages}),
        members={module: dir(importlib.import_module(module)) for module in _OFTEN_CHANGING},
    )
    readme = _README.format(title=assignment.title, name=name, python=python, libraries=libraries)
    texts = {
        "README.md": readme,
        "requirements.txt": "".join(f"{line}\n" for line in pinned(requirements, exactly=False)),
        path_of(name).as_posix(): json.dumps(manifest._asdict()),
    }
    return {path: text.encode() for path, text in texts.items()}


def _installed() -> set[str]:
    folders = [folder for folder in sys.path if folder.endswith("-packages")]
    found = {module.name for module in pkgutil.iter_modules(folders)}
    return found | {"brewgrade", "google", "mpl_toolkits", *sys.stdlib_module_names}
