"""Starting points for an author: a copy of a course, and a small assignment that works."""

import re
from pathlib import Path
from string import Template

from brewgrade.build.notebook_pair import KERNEL
from brewgrade.errors import UserError
from brewgrade.formats.native import Course
from brewgrade.formats.native.files import add_missing_files, course_files, with_unix_lines
from brewgrade.formats.native.layout import SETTINGS
from brewgrade.formats.native.seed import SEED_FILE
from brewgrade.formats.native.source import read_text

_STARTER = Path(__file__).with_name("starter")
_FOR_GIT = {
    ".gitignore": b"/dist/\n/results/\n/submissions/\n/workspace/\n__pycache__/\n"
    b".ipynb_checkpoints/\n.OTTER_LOG\n",
    ".gitattributes": b"* text=auto eol=lf\n"
    b"solutions/*/data/** -text\nsolutions/*/hidden/** -text\n",
}


def copy_course(course: Course, folder: Path) -> None:
    """The copy makes a private seed of its own, and is not held to our course's strictness."""
    files = course_files(course, course.names())
    del files[SEED_FILE.as_posix()]
    settings = with_unix_lines(files[SETTINGS.as_posix()])
    files[SETTINGS.as_posix()] = settings.replace(b"\nstrict = true", b"\nstrict = false")
    _start(folder, files)


def start_empty_course(folder: Path) -> None:
    _start(folder, {SETTINGS.as_posix(): (_STARTER / "course.txt").read_bytes()})


def _start(folder: Path, files: dict[str, bytes]) -> None:
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise UserError(f"{folder} is not empty. Choose a new folder.")
    add_missing_files(folder, files | _FOR_GIT)


def add_assignment(course: Course, name: str) -> list[Path]:
    """One notebook, or in a strict course all the files that `check` then asks for."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise UserError("An assignment's name has letters, digits and hyphens, like 10-clustering.")
    if course.folder(name).exists():
        raise UserError(f"{course.folder(name)} already exists.")
    return (_add_all_files if course.settings.strict else _add_notebook)(course, name)


def _add_notebook(course: Course, name: str) -> list[Path]:
    import jupytext

    notebook = jupytext.reads(_starter("notebook", assignment=name), fmt="py:percent")
    notebook.metadata = KERNEL
    content = jupytext.writes(notebook, "ipynb").encode()
    add_missing_files(course.folder(name), {"lesson.ipynb": content})
    return [course.lesson_path(name)]


def _add_all_files(course: Course, name: str) -> list[Path]:
    slug = name.lower().replace("-", "_")
    module, question = f"exercises_{slug}", f"bill_{slug}"
    folder = course.folder(name)
    places = {
        "lesson": folder / "lesson.py",
        "written": folder / "written.toml",
        "test": folder / "tests" / f"{question}.py",
        "answers": folder / "answers" / f"{question}.py",
        "reference": course.reference / f"{module}.py",
    }
    if places["reference"].exists():
        raise UserError(f"{places['reference']} already exists.")
    for part, path in places.items():
        text = _starter(part, assignment=name, module=module, question=question)
        add_missing_files(path.parent, {path.name: text.encode()})
    return list(places.values())


def _starter(part: str, **names: str) -> str:
    return Template(read_text(_STARTER / f"{part}.txt")).substitute(names)
