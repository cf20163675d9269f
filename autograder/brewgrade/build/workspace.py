"""A copy of the assignments to work in."""

from pathlib import Path

from brewgrade.build.archives import files_under
from brewgrade.course import Course


def fill_workspace(course: Course, folder: Path) -> None:
    """Add the files that `folder` lacks. Whatever is there already stays as it is."""
    for name, content in files_under(course.public, course.public).items():
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
