"""Where each part of a course is kept, and the assignments as they were last built."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from brewgrade.errors import UserError, unknown
from brewgrade.formats.native.answers import KnownAnswers
from brewgrade.formats.native.built import StoredCell, read_built
from brewgrade.formats.native.reference_functions import ReferenceFunction
from brewgrade.formats.native.seed import private_seed
from brewgrade.formats.native.settings import (
    MarkingGuide,
    Settings,
    read_marking_guides,
    read_settings,
)
from brewgrade.formats.native.source import AuthoringError, SourceFile, read_text
from brewgrade.model import Assignment, Cell, Question, RubricItem, WrittenQuestion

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
            course = Course(folder.resolve(), read_settings(folder / SETTINGS))
            _refuse_old_imports(course)
            return course
    raise UserError(f"{root or Path.cwd()} is not a course: it has no {SETTINGS}.")


def _refuse_old_imports(course: "Course") -> None:
    paths = [*course.root.glob("solutions/*/tests/*.py"), *course.public.glob("coffeeshop/*.py")]
    if any(b"from coffeeshop.checks" in path.read_bytes() for path in paths):
        raise UserError(
            "This course was made for brewgrade 0.1: replace `coffeeshop.checks` with "
            "`brewgrade.checks` in its .py files, delete assignments/coffeeshop/checks, and run "
            "`brewgrade build`."
        )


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
    def package(self) -> Path | None:
        """The course's own code for students, if it has any."""
        return self.public / self.settings.package if self.settings.package else None

    @cached_property
    def seed(self) -> int:
        return self.settings.seed or private_seed(None if self.root == BUNDLED else self.root)

    def folder(self, assignment: str) -> Path:
        return self.root / "solutions" / assignment

    def lesson_path(self, assignment: str) -> Path:
        notebook = self.folder(assignment) / "lesson.ipynb"
        return notebook if notebook.exists() else notebook.with_suffix(".py")

    def template_path(self, assignment: str) -> Path:
        return self.public / f"{assignment}.ipynb"

    def solution_path(self, assignment: str) -> Path:
        return self.folder(assignment) / "solution.ipynb"

    def quiz_path(self, assignment: str) -> Path:
        return self.folder(assignment) / "quiz.py"

    def test_path(self, assignment: str, question: str) -> Path:
        """The author's own test file, or else the one that the build writes."""
        own = self.folder(assignment) / "tests" / f"{question}.py"
        return own if own.exists() else self.built_tests(assignment) / own.name

    def has_own_test(self, assignment: str, question: str) -> bool:
        return self.test_path(assignment, question).parent.name == "tests"

    def built_tests(self, assignment: str) -> Path:
        return self.folder(assignment) / "built_tests"

    def public_tests(self, assignment: str) -> Path:
        return self.public / "tests" / assignment

    def names(self, *chosen: str) -> list[str]:
        """The names of the chosen assignments, or of all."""
        lessons = self.root.glob("solutions/*/lesson.*")
        known = sorted({path.parent.name for path in lessons if path.suffix in (".py", ".ipynb")})
        for name in chosen:
            if name not in known:
                raise UserError(unknown("assignment", name, known))
        return list(chosen) or known

    def assignment(self, name: str) -> Assignment:
        """Its questions and its template, without the tests."""
        template = self.cells(self.template_path(name))
        solved = read_built(self.solution_path(name))
        if len(solved.cells) != len(template):
            raise UserError(f"The notebooks of {name} do not match. Run `brewgrade build`.")
        questions = tuple(self.question(name, each) for each in solved.tagged("exercise"))
        guides = read_marking_guides(self.folder(name) / "written.toml")
        written = tuple(
            self._written(name, each, guides.get(each.name), template[at].source)
            for at, each in enumerate(solved.cells)
            if {"written", "by_eye"} & set(each.tags)
        )
        headings = (c.source for c in template if c.kind == "markdown" and c.source[:1] == "#")
        title = next(headings, name).partition("\n")[0].lstrip("# ")
        return Assignment(name, title, questions, written, template)

    def question(self, assignment: str, solved: StoredCell) -> Question:
        path, details = self.test_path(assignment, solved.name), solved.details
        if not path.exists():
            raise UserError(f"`{solved.name}` of {assignment} has no test. Run `brewgrade build`.")
        points, kind = read_points(path, read_text(path)), details.get("kind", "function")
        return Question(solved.name, points, kind, case_seconds=details.get("seconds"))

    def _written(
        self, assignment: str, solved: StoredCell, guide: MarkingGuide | None, given: str
    ) -> WrittenQuestion:
        details = solved.details
        if "written" in solved.tags:
            if not guide:
                raise UserError(f"{self.folder(assignment)} has no rubric for `{solved.name}`.")
            return WrittenQuestion(solved.name, given, guide.model_answer, guide.rubric)
        rubric = guide.rubric if guide else tuple(RubricItem(*item) for item in details["rubric"])
        prompt, answer, kind = details["prompt"], details["answer"], details["kind"]
        blank = given if solved.cell.kind == "code" else ""
        return WrittenQuestion(solved.name, prompt, answer, rubric, kind, blank)

    def cells(self, notebook: Path, *tags: str) -> tuple[Cell, ...]:
        """The cells of a built notebook: those with any of these tags, or all."""
        built = read_built(notebook)
        return tuple(each.cell for each in (built.tagged(*tags) if tags else built.cells))

    def answer_cell(self, assignment: str, question: str) -> tuple[str, str]:
        """A question's stub, and its model answer."""
        notebooks = (self.template_path(assignment), self.solution_path(assignment))
        stub, solution = (
            next(cell.source for cell in self.cells(path) if cell.question == question)
            for path in notebooks
        )
        return stub, solution

    def exercise(self, question: str, module: str = "reference") -> ReferenceFunction:
        """The reference's function of this name."""
        return _read_function(self.reference, question, module)

    def answers(self, assignment: str, question: str, kind: str = "") -> KnownAnswers:
        path = self.folder(assignment) / "answers" / f"{question}.py"
        if not kind and path.exists():
            solved = read_built(self.solution_path(assignment)).tagged("exercise")
            kind = next((c.details.get("kind", "") for c in solved if c.name == question), "")
        read = _read_answers if path.exists() else KnownAnswers  # It may yet be written.
        return read(path, kind in ("value", "model"))

    def test_source(self, assignment: str, question: str) -> str:
        """The whole Otter test file, with the private seed set."""
        source = read_text(self.test_path(assignment, question))
        return f"{source}\n\nfrom brewgrade.checks import use_seed\n\nuse_seed({self.seed})\n"


_read_function = cache(ReferenceFunction)
_read_answers = cache(KnownAnswers)


def read_points(test_path: Path, text: str) -> float:
    # Every run reads the points of the whole course, so the usual spelling is not parsed.
    lines = re.findall(r"^points\b.*", text, re.MULTILINE)
    usual = re.fullmatch(r"points = (\d+(?:\.\d+)?)", lines[0]) if len(lines) == 1 else None
    points = float(usual[1]) if usual else SourceFile(test_path, text).literal("points")
    if not isinstance(points, int | float) or points <= 0:
        raise AuthoringError(test_path, 1, "A test file needs a line such as `points = 10`.")
    return float(points)
