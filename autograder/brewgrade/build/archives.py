"""The zips that leave the repository: the handout, and autograders for Otter and Gradescope."""

import io
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import chdir
from importlib import metadata
from pathlib import Path

import brewgrade
from brewgrade.build import frame
from brewgrade.digests import digest_of_all
from brewgrade.formats.native import Course, read_assignment
from brewgrade.formats.native.files import (
    course_files,
    data_files,
    files_under,
    package_files,
    with_unix_lines,
)
from brewgrade.formats.native.layout import BUNDLED

_SCRIPTS = ("setup.sh", "run_autograder")
_ENGINE = Path(brewgrade.__file__).parent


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
    return {
        f"{assignment}.ipynb": with_unix_lines(course.template_path(assignment).read_bytes()),
        **frame.handout_extras(read_assignment(course, assignment)),
        **files_under(course.public_tests(assignment), course.public),
        **data_files(course, assignment),
        **package_files(course),
        **checks_files(),
    }


def workspace_files(course: Course) -> dict[str, bytes]:
    """All the handouts, for a Python that has brewgrade. One with data gets its own folder."""
    files: dict[str, bytes] = {}
    left_out = {"README.md", "requirements.txt", *checks_files()}
    for name in course.names():
        folder = f"{name}/" if data_files(course, name) else ""
        handout = handout_files(course, name)
        files |= {folder + path: handout[path] for path in handout.keys() - left_out}
    return files


def checks_files() -> dict[str, bytes]:
    """The test library, which travels with the tests so that nobody has to install it."""
    return {"brewgrade/__init__.py": b"", **files_under(_ENGINE / "checks", _ENGINE.parent)}


def otter_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What `otter generate` makes of the whole tests, with the packages that they import."""
    files = _otters_own_files(course)
    for question in course.assignment(assignment).questions:
        files[f"tests/{question.name}.py"] = course.test_source(assignment, question.name).encode()
    support = package_files(course) | checks_files() | data_files(course, assignment)
    # Tests find the lesson's files where they are in the course, and not beside the notebook.
    for private in (course.reference, *(course.folder(assignment) / f for f in ("data", "hidden"))):
        support |= files_under(private, course.root)
    return files | {f"files/{name}": content for name, content in support.items()}


def _otters_own_files(course: Course) -> dict[str, bytes]:
    """Otter's scripts and environment. They are cached, since Otter takes a second to import."""
    requirements = "\n".join([*_libraries(course), "cloudpickle"])
    key = digest_of_all([metadata.version("otter-grader"), requirements])
    kept = _dist(course) / f".otter-{key}.zip"
    if not zipfile.is_zipfile(kept):
        from otter.generate import main as generate

        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder, chdir(folder):
            Path("requirements.txt").write_text(requirements, encoding="utf-8")
            generate(output_path="otter.zip")
            Path("otter.zip").replace(kept)
    with zipfile.ZipFile(kept) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _libraries(course: Course) -> list[str]:
    """The course's requirements, but for Otter and Jupyter, which an autograder has anyway."""
    lines = course.settings.requirements
    return [line for line in lines if not line.startswith(("otter", "jupyter"))]


def _dist(course: Course) -> Path:
    return (Path.cwd() if course.root == BUNDLED else course.root) / "dist"


def gradescope_files(course: Course, assignment: str) -> dict[str, bytes]:
    """The engine and one assignment, with the two scripts that Gradescope runs."""
    code = files_under(_ENGINE, _ENGINE.parent)
    requirements = [line for line in metadata.requires("brewgrade") or () if "extra" not in line]
    pins = frame.pinned(dict.fromkeys([*requirements, *_libraries(course)]))
    return {
        **{name: with_unix_lines(code[f"brewgrade/gradescope/{name}"]) for name in _SCRIPTS},
        **{name: data for name, data in code.items() if not name.startswith("brewgrade/bundled/")},
        **{f"course/{name}": data for name, data in course_files(course, [assignment]).items()},
        "requirements.txt": "".join(f"{line}\n" for line in pins).encode(),
    }


def write_archives(course: Course, assignment: str) -> Path:
    folder = _dist(course) / assignment
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "handout.zip").write_bytes(pack(handout_files(course, assignment)))
    (folder / "otter.zip").write_bytes(pack(otter_files(course, assignment)))
    (folder / "gradescope.zip").write_bytes(pack(gradescope_files(course, assignment)))
    return folder
