"""A course's files as bytes, for wherever a copy of it has to go."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from brewgrade.formats.native.layout import SETTINGS, Course


def files_under(folder: Path, start: Path) -> dict[str, bytes]:
    """A folder's files by their paths from `start`, without caches or hidden files."""
    names = {path: path.relative_to(start) for path in folder.rglob("*") if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for path, name in names.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def course_files(course: Course, assignments: Sequence[str]) -> dict[str, bytes]:
    """A whole course that has only these assignments."""
    folders = [course.reference, course.package]
    files = {SETTINGS.as_posix(): (course.root / SETTINGS).read_bytes()}
    for name in assignments:
        folders += [course.folder(name), course.public_tests(name)]
        template = course.template_path(name)
        files[template.relative_to(course.root).as_posix()] = template.read_bytes()
    for folder in folders:
        files |= files_under(folder, course.root)
    return files


def add_missing_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Add the files that `folder` lacks. Whatever is there already stays as it is."""
    for name, content in files.items():
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
