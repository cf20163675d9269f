"""A course's files as bytes, for wherever a copy of it has to go."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from brewgrade.digests import digest_of_all
from brewgrade.formats.native.layout import SETTINGS, Course
from brewgrade.formats.native.seed import SEED_FILE


def files_under(folder: Path, start: Path) -> dict[str, bytes]:
    """A folder's files by their paths from `start`, without caches or hidden files."""
    names = {path: path.relative_to(start) for path in folder.rglob("*") if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for path, name in names.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def data_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What lies beside the notebook, for students and in grading alike."""
    return files_under(course.folder(assignment) / "data", course.folder(assignment))


def package_files(course: Course) -> dict[str, bytes]:
    return files_under(course.package, course.public) if course.package else {}


def course_files(course: Course, assignments: Sequence[str]) -> dict[str, bytes]:
    """A whole course that has only these assignments, with its private seed."""
    folders = [course.reference, *filter(None, [course.package])]
    files = {
        SETTINGS.as_posix(): (course.root / SETTINGS).read_bytes(),
        SEED_FILE.as_posix(): f"{course.seed}\n".encode(),
    }
    for name in assignments:
        folders += [course.folder(name), course.public_tests(name)]
        if (template := course.template_path(name)).exists():
            files[template.relative_to(course.root).as_posix()] = template.read_bytes()
    for folder in folders:
        files |= files_under(folder, course.root)
    return files


def with_unix_lines(content: bytes) -> bytes:
    """Git may have checked a text file out with Windows' line ends."""
    return content.replace(b"\r\n", b"\n")


def digest_of_files(files: Mapping[str, bytes], *others: str) -> str:
    """The same on every system, whatever the files' line ends."""
    parts = (part for name in sorted(files) for part in (name, with_unix_lines(files[name])))
    return digest_of_all([*others, *parts])


def add_missing_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Add the files that `folder` lacks. Whatever is there already stays as it is."""
    for name, content in files.items():
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
