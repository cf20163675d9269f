"""The frozen records that pass from one step of the engine to the next."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

Platform = Literal["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]
Fate = Literal["graded", "superseded", "reported"]


class Status(StrEnum):
    GRADED = "graded"
    UNTOUCHED = "untouched"  # The bare template.
    UNREADABLE = "unreadable"  # Damaged, empty, or not a notebook.
    AMBIGUOUS = "ambiguous"  # Several files could be the one that counts.
    REFUSED = "refused"  # Past a stated limit, or an unsafe archive.
    MISSING = "missing"  # On the roster, with nothing handed in.
    TIMED_OUT = "timed_out"  # The submission's overall budget ran out.
    ERROR = "error"  # A fault of the grader's.
    OUT_OF_DATE = "out_of_date"  # Graded before a question was added, or given other points.


# What a course asks.


@dataclass(frozen=True)
class Cell:
    kind: Literal["code", "markdown"]
    source: str
    # From cell metadata, which counts only in assignments built with stock Otter.
    otter_ignore: bool = False
    otter_checks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    name: str
    points: float


@dataclass(frozen=True)
class RubricItem:
    text: str
    points: float


@dataclass(frozen=True)
class WrittenQuestion:
    """In the template, a Markdown cell holding `prompt` is followed by one holding `blank`."""

    name: str
    prompt: str
    model_answer: str
    rubric: tuple[RubricItem, ...]

    @property
    def points(self) -> float:
        return sum(item.points for item in self.rubric)

    @property
    def heading(self) -> str:
        return f"**Your answer** (`{self.name}`)"

    @property
    def blank(self) -> str:
        return f"{self.heading}\n\n*Replace this line with your answer.*"


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    questions: tuple[Question, ...]
    written: tuple[WrittenQuestion, ...] = ()
    # The notebook that students start from. An assignment built with stock Otter has none.
    template: tuple[Cell, ...] = ()
    # Otter's `points_possible` and `score_threshold`, which apply to the autograded total.
    scaled_to: float | None = None
    pass_share: float | None = None


# What students hand in.


@dataclass(frozen=True)
class Student:
    key: str  # Unique in the class and stable between downloads: the `student` column.
    name: str = ""
    platform: Platform = "plain"
    # Canvas's user id, Moodle's participant id, Blackboard's username or Gradescope's sid.
    platform_id: str = ""
    # The platform's own folder or prefix for this student, which a feedback upload reuses.
    upload_name: str = ""

    def __str__(self) -> str:
        return self.key if self.name in ("", self.key) else f"{self.key} ({self.name})"


@dataclass(frozen=True)
class Work:
    """All of a submission that can affect its score."""

    cells: tuple[Cell, ...]
    files: dict[str, bytes] = field(default_factory=dict)  # By path relative to the notebook.
    # These are set only for an assignment built with stock Otter.
    is_script: bool = False
    otter_name: str = ""  # The assignment that the notebook's metadata names.


@dataclass(frozen=True)
class Submission:
    """One student's attempt that counts. It has either `work`, or a `status` and its `reason`."""

    assignment: str
    student: Student
    source: str = ""  # The file, as a path inside what the instructor gave.
    work: Work | None = None
    status: Status | None = None
    reason: str = ""
    written: dict[str, str] = field(default_factory=dict)  # Answers by name; "" is a blank one.
    submitted_at: datetime | None = None  # Naive where the platform gives no time zone.
    late: bool = False  # The platform's own mark.
    attempt: int = 1
    group: str = ""
    stray: bool = False  # It came in the platform's download of another assignment.
    fingerprint: str = ""  # The same whenever this upload is read, wherever it then lies.


@dataclass(frozen=True)
class FileNote:
    """What became of one file that arrived."""

    path: str
    fate: Fate
    reason: str = ""
    student: str = ""
    assignment: str = ""
    fingerprint: str = ""  # Of the submission that it came with.


# What grading finds.


@dataclass(frozen=True)
class CaseResult:
    name: str
    hidden: bool
    points: float
    passed: bool
    message: str = ""  # Safe to show to the student.
    private_message: str = ""  # For instructors only: it may hold hidden inputs.
    symptom: str = ""  # Equal for answers that fail this case in the same way.
    timed_out: bool = False
    raised: bool = False  # The student's code raised an exception, and gave no answer.


@dataclass(frozen=True)
class QuestionResult:
    name: str
    score: float | None  # None when it could not be graded, and then `reason` says why.
    cases: tuple[CaseResult, ...] = ()
    code: str = ""  # The student's own definition.
    mistake: str = ""  # The title of the named mistake that the answer behaves like.
    hint: str = ""
    carried_from: tuple[str, ...] = ()  # Earlier answers that were replaced to earn this score.
    reason: str = ""


@dataclass(frozen=True)
class Result:
    status: Status
    reason: str = ""
    questions: tuple[QuestionResult, ...] = ()
    notes: tuple[str, ...] = ()  # About the notebook as a whole, and safe to show to the student.
