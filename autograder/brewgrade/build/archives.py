"""The zips that leave the repository: the handout, and autograders for Otter and Gradescope."""

import io
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import chdir
from importlib import metadata
from pathlib import Path

import brewgrade
from brewgrade.formats.native import Course
from brewgrade.formats.native.files import course_files, files_under
from brewgrade.formats.native.layout import BUNDLED

_SCRIPTS = ("setup.sh", "run_autograder")
_SUPPLIED = ("otter", "jupyter")  # Otter adds these to its own environment.
_README = """\
# {title}

You need Python 3.11 or later. In this folder, run:

    python -m pip install -r requirements.txt
    jupyter lab {name}.ipynb

On Colab, upload the notebook and run its first cell, which asks for the zip that you were given.

Replace each `raise NotImplementedError` with your code, and run the check below it. A check runs
the public cases. Your grade also counts hidden ones, which test only what the docstring says.

Save the notebook and hand in that one file. Keep the other files beside it while you work.
"""


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip whose bytes depend on its contents alone."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def handout_files(course: Course, assignment: str) -> dict[str, bytes]:
    title, settings = course.assignment(assignment).title, course.settings
    readme = _README.format(title=title, name=assignment, package=settings.package)
    return {
        f"{assignment}.ipynb": course.template_path(assignment).read_bytes(),
        "README.md": readme.encode(),
        "requirements.txt": "".join(f"{line}\n" for line in settings.requirements).encode(),
        **files_under(course.public_tests(assignment), course.public),
        **files_under(course.package, course.public),
        **checks_files(),
    }


def checks_files() -> dict[str, bytes]:
    """The test library, which travels with the tests so that nobody has to install it."""
    engine = Path(brewgrade.__file__).parent
    return {"brewgrade/__init__.py": b"", **files_under(engine / "checks", engine.parent)}


def otter_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What `otter generate` makes of the whole tests, with the packages that they import."""
    from otter.generate import main as generate

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("tests").mkdir()
        for question in course.assignment(assignment).questions:
            source = course.test_source(assignment, question.name)
            Path("tests", f"{question.name}.py").write_text(source, encoding="utf-8")
        needed = [line for line in course.settings.requirements if not line.startswith(_SUPPLIED)]
        Path("requirements.txt").write_text("\n".join([*needed, "cloudpickle"]))
        generate(output_path="otter.zip")
        with zipfile.ZipFile("otter.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    support = files_under(course.package, course.public) | checks_files()
    support |= files_under(course.reference, course.root)
    return files | {f"files/{name}": content for name, content in support.items()}


def gradescope_files(course: Course, assignment: str) -> dict[str, bytes]:
    """The engine and one assignment, with the two scripts that Gradescope runs."""
    engine = Path(brewgrade.__file__).parent
    code = files_under(engine, engine.parent)
    requirements = [line for line in metadata.requires("brewgrade") or () if "extra" not in line]
    requirements += [
        line for line in course.settings.requirements if not line.startswith(_SUPPLIED)
    ]
    return {
        **{name: code[f"brewgrade/gradescope/{name}"] for name in _SCRIPTS},
        **{name: data for name, data in code.items() if not name.startswith("brewgrade/bundled/")},
        **{f"course/{name}": data for name, data in course_files(course, [assignment]).items()},
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
    }


def write_archives(course: Course, assignment: str) -> Path:
    folder = (Path.cwd() if course.root == BUNDLED else course.root) / "dist" / assignment
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "handout.zip").write_bytes(pack(handout_files(course, assignment)))
    (folder / "otter.zip").write_bytes(pack(otter_files(course, assignment)))
    (folder / "gradescope.zip").write_bytes(pack(gradescope_files(course, assignment)))
    return folder
