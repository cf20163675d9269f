"""Where each part of a course is kept, and the assignments as they were last built."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from brewgrade.errors import UserError, unknown
from brewgrade.formats.native.answers import KnownAnswers, read_answers
from brewgrade.formats.native.exercises import Exercise
from brewgrade.formats.native.settings import Settings, read_marking_guides, read_settings
from brewgrade.formats.native.source import AuthoringError, SourceFile
from brewgrade.model import Assignment, Cell, Question, WrittenQuestion

SETTINGS = Path("solutions", "course.toml")
BUNDLED = Path(__file__).resolve().parents[2] / "bundled"  # In an installed copy.
CHECKOUT = Path(__file__).resolve().parents[4]


def enclosing_course() -> Path | None:
    here = Path.cwd()
    # A course is code that we run, so one that someone else left higher up does not count.
    ours = takewhile(lambda folder: folder.stat().st_uid == here.stat().st_uid, here.parents)
    return next((folder for folder in (here, *ours) if (folder / SETTINGS).is_file()), None)


def find_course(root: Path | None = None) -> "Course":
    """The course at `root`, or else the one that we are in, or else the one that comes with us."""
    for folder in [root] if root else [enclosing_course() or BUNDLED, CHECKOUT]:
        if (folder / SETTINGS).is_file():
            return Course(folder.resolve(), read_settings(folder / SETTINGS))
    raise UserError(f"{root or Path.cwd()} is not a course: it has no {SETTINGS}.")


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings

    @property
    def reference(self) -> Path:
        return self.root / "reference"

    @property
    def public(self) -> Path:
        """The folder that students get."""
        return self.root / "assignments"

    @property
    def package(self) -> Path:
        return self.public / self.settings.package

    def folder(self, assignment: str) -> Path:
        return self.root / "solutions" / assignment

    def template_path(self, assignment: str) -> Path:
        return self.public / f"{assignment}.ipynb"

    def solution_path(self, assignment: str) -> Path:
        return self.folder(assignment) / "solution.ipynb"

    def test_path(self, assignment: str, question: str) -> Path:
        return self.folder(assignment) / "tests" / f"{question}.py"

    def public_tests(self, assignment: str) -> Path:
        return self.public / "tests" / assignment

    def names(self, *chosen: str) -> list[str]:
        """The names of the chosen assignments, or of all."""
        known = sorted(path.parent.name for path in self.root.glob("solutions/*/lesson.py"))
        for name in chosen:
            if name not in known:
                raise UserError(unknown("assignment", name, known))
        return list(chosen) or known

    def assignment(self, name: str) -> Assignment:
        return _read_assignment(self, name)

    def cells(self, notebook: Path, *tags: str) -> tuple[Cell, ...]:
        """The cells of a built notebook: those with any of these tags, or all."""
        return tuple(
            Cell(cell["cell_type"], "".join(cell["source"]))
            for cell in _read_built(notebook)
            if not tags or set(tags) & set(cell["metadata"].get("tags", ()))
        )

    def exercise(self, question: str) -> Exercise:
        return _read_exercise(self.reference, question)

    def exercises_used_by(self, question: str) -> list[str]:
        return sorted(self.exercise(question).uses & _questions(self.root))

    def answers(self, assignment: str, question: str) -> KnownAnswers:
        return _read_answers(self.folder(assignment) / "answers" / f"{question}.py", question)

    def test_source(self, assignment: str, question: str) -> str:
        """The whole Otter test file, with the private seed set."""
        source = self.test_path(assignment, question).read_text(encoding="utf-8")
        seed = self.settings.seed
        return f"{source}\n\nfrom brewgrade.checks import use_seed\n\nuse_seed({seed})\n"


_read_exercise = cache(Exercise)
_read_answers = cache(read_answers)


@cache
def _questions(root: Path) -> set[str]:
    return {path.stem for path in root.glob("solutions/*/tests/*.py")}


@cache
def _read_built(notebook: Path) -> list[dict[str, Any]]:
    try:
        return list(json.loads(notebook.read_bytes())["cells"])
    except (OSError, ValueError, KeyError):
        raise UserError(f"{notebook} is missing or damaged. Run `brewgrade build`.") from None


@cache
def _read_assignment(course: Course, name: str) -> Assignment:
    cells = course.cells(course.template_path(name))
    guides = read_marking_guides(course.folder(name) / "written.toml")
    questions, written = [], []
    for cell, stored in zip(cells, _read_built(course.template_path(name)), strict=True):
        tags, label = stored["metadata"].get("tags", ()), stored["metadata"].get("name", "")
        if "exercise" in tags and course.test_path(name, label).exists():
            questions.append(Question(label, read_points(course.test_path(name, label))))
        elif "written" in tags and label in guides:
            guide = guides[label]
            written.append(WrittenQuestion(label, cell.source, guide.model_answer, guide.rubric))
        elif "exercise" in tags or "written" in tags:
            raise UserError(f"{course.folder(name)} has no tests or rubric for `{label}`.")
    title = cells[0].source.partition("\n")[0].lstrip("# ")
    return Assignment(name, title, tuple(questions), tuple(written), cells)


def read_points(test_path: Path) -> float:
    points = SourceFile(test_path).literal("points")
    if not isinstance(points, int | float) or points <= 0:
        raise AuthoringError(test_path, 1, "A test file needs a line such as `points = 10`.")
    return float(points)
