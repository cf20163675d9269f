"""Starting points for an author: a copy of a course, and a small assignment that works."""

import re
from pathlib import Path
from string import Template

from brewgrade.errors import UserError
from brewgrade.formats.native import Course
from brewgrade.formats.native.files import add_missing_files, course_files

_STARTER = Path(__file__).with_name("starter")
_IGNORED = b"/dist/\n/results/\n/submissions/\n/workspace/\n__pycache__/\n.OTTER_LOG\n"


def copy_course(course: Course, folder: Path) -> None:
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise UserError(f"{folder} is not empty. Choose a new folder.")
    add_missing_files(folder, course_files(course, course.names()) | {".gitignore": _IGNORED})


def add_assignment(course: Course, name: str) -> list[Path]:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise UserError("An assignment's name has letters, digits and hyphens, like 10-clustering.")
    slug = name.lower().replace("-", "_")
    module, question = f"exercises_{slug}", f"bill_{slug}"
    folder = course.folder(name)
    places = {
        "lesson": folder / "lesson.py",
        "written": folder / "written.toml",
        "test": course.test_path(name, question),
        "answers": folder / "answers" / f"{question}.py",
        "reference": course.reference / f"{module}.py",
    }
    for path in (folder, places["reference"]):
        if path.exists():
            raise UserError(f"{path} already exists.")
    for part, path in places.items():
        text = Template((_STARTER / f"{part}.txt").read_text(encoding="utf-8")).substitute(
            assignment=name, module=module, question=question, package=course.settings.package
        )
        add_missing_files(path.parent, {path.name: text.encode()})
    return list(places.values())
