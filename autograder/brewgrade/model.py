"""The records that pass from one step of the engine to the next. None belongs to one format."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Literal

from brewgrade.limits import Limits
from brewgrade.sandbox.spec import Spec

Format = Literal["native", "otter", "nbgrader"]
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
    CRASHED = "crashed"  # Python ended, again and again, before any test could run.
    ERROR = "error"  # A fault of the grader's.
    OUT_OF_DATE = "out_of_date"  # Something that the score depends on has changed since.


# What a course asks.


@dataclass(frozen=True)
class Picture:
    name: str  # What `attachment:` calls it in Markdown. A figure that we drew has none.
    media_type: str  # Such as image/png.
    base64: str


@dataclass(frozen=True)
class Cell:
    kind: Literal["code", "markdown"]
    source: str
    skipped: bool = False  # Grading does not run it.
    checks: tuple[str, ...] = ()  # The questions that are checked straight after it.
    role: Literal["", "setup", "answer", "locked"] = ""  # Its part in the template.
    question: str = ""  # The question whose answer it holds.
    id: str = ""  # What the course's tool calls it, where that has survived.
    notebook: str = ""  # Which notebook it is in, where an assignment has several.
    pictures: tuple[Picture, ...] = ()  # Pasted into it.


@dataclass(frozen=True)
class Test:
    source: str
    name: str  # What `grader.check` is given.
    path: str = ""  # For messages to the author.
    form: Literal["file", "cell"] = "file"  # An Otter test file, or code that must not raise.
    public_source: str = ""  # Of a cell: the part that students were given.


@dataclass(frozen=True)
class KnownAnswer:
    title: str
    source: str  # A notebook cell that answers the question.
    hint: str = ""


@dataclass(frozen=True)
class Question:
    """One that tests score. Its answer is a name in the notebook, or whatever its test reads."""

    name: str
    points: float  # NaN until its test has been loaded, where the test computes it.
    kind: Literal["function", "class", "value", "model", "tests"] = "function"
    basis: str = ""  # A digest of all that its score depends on, other than the submission.
    notebook: str = ""
    case_seconds: float | None = None  # In place of the assignment's limit.
    test: Test | None = None
    # Code that defines the model answer and needs no other cell. Later answers may be given it.
    solution: str = ""
    mistakes: tuple[KnownAnswer, ...] = ()


@dataclass(frozen=True)
class RubricItem:
    text: str
    points: float  # Below zero for a deduction.


@dataclass(frozen=True)
class WrittenQuestion:
    """One that a person marks. In the template, its `prompt` is followed by its `blank`."""

    name: str
    prompt: str
    model_answer: str
    rubric: tuple[RubricItem, ...]
    kind: Literal["text", "figure", "code"] = "text"
    placeholder: str = ""  # The answer cell as it was handed out, if that is not the usual one.
    notebook: str = ""

    @property
    def points(self) -> float:
        return sum(max(item.points, 0) for item in self.rubric)

    @property
    def heading(self) -> str:
        return f"**Your answer** (`{self.name}`)"

    @property
    def blank(self) -> str:
        return self.placeholder or f"{self.heading}\n\n*Replace this line with your answer.*"


@dataclass(frozen=True)
class Origin:
    """Where an assignment was read from, and how. A regrade reads it again from there."""

    format: Format = "native"
    path: str = ""  # Of the course, the zip or the source. Empty for the bundled course.
    limits: tuple[str, ...] = ()  # Each is `name=number`.
    carry_forward: bool = True


@dataclass(frozen=True)
class Execution:
    """How an assignment's notebooks are run, and with what."""

    sandbox: Spec = field(default_factory=lambda: Spec(Limits()))
    # Outside, tests see only plain data. Beside the code, they run at each check and read any name.
    tests_run: Literal["outside", "beside"] = "outside"
    files: dict[str, bytes] = field(default_factory=dict)  # They lie beside the notebook.
    solution: tuple[Cell, ...] = ()  # It must earn full marks before anything is graded.
    import_from: tuple[Path, ...] = ()  # Folders that tests outside may import from.
    requirements: tuple[str, ...] = ()  # As pip spells them.
    error_ends_cell: bool = False  # If not, a statement that fails loses only itself.
    seed: int | None = None  # Set before each cell: for `random` and NumPy, or as `seed_variable`.
    seed_variable: str | None = None
    required_name: str = ""  # A notebook that claims to be another assignment is refused.


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    questions: tuple[Question, ...]
    written: tuple[WrittenQuestion, ...] = ()
    template: tuple[Cell, ...] = ()  # The notebook that students start from.
    has_template: bool = True  # A bare autograder zip does not say what students were given.
    scaled_to: float | None = None  # The autograded total is scaled to this.
    pass_share: float | None = None  # This share of the points earns all, and less earns none.
    basis: str = ""  # A digest of all that a notebook's replies depend on, other than the calls.
    origin: Origin = Origin()
    execution: Execution = field(default_factory=Execution)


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
        return self.key if self.key.startswith(self.name) else f"{self.key} ({self.name})"


@dataclass(frozen=True)
class Work:
    """What a student handed in, as far as it can affect a score or a mark."""

    cells: tuple[Cell, ...]
    files: dict[str, bytes] = field(default_factory=dict)  # By path relative to the notebook.
    is_script: bool = False  # It came as a .py file.
    claims_to_be: str = ""  # The assignment that its metadata names.
    python: str = ""  # The version that its metadata names, such as 3.13.1.


@dataclass(frozen=True)
class Submission:
    """One student's attempt that counts. It has either `work`, or a `status` and its `reason`."""

    assignment: str
    student: Student
    source: str = ""  # The file, as a path inside what the instructor gave.
    work: Work | None = None
    status: Status | None = None
    reason: str = ""
    # Answers by name, as Markdown with their pictures inside. "" is a blank one, and one that could
    # not be located is left out.
    written: dict[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None  # Naive where the platform gives no time zone.
    late: bool = False  # The platform's own mark.
    attempt: int = 1
    group: str = ""
    stray: bool = False  # It came in the platform's download of another assignment.
    fingerprint: str = ""  # The same whenever this upload is read, wherever it then lies.
    unclaimed: str = ""  # Words and figures of the student's that no question claimed, as Markdown.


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
class Example:
    """A call on which an answer goes wrong. It is small enough for paper, and holds no secret."""

    call: str  # Python that can be pasted into the notebook.
    problem: str  # What was expected or which property failed, and what happened instead.


@dataclass(frozen=True)
class Hold:
    """A sign that lost marks may be our fault. The score waits for a person."""

    cause: str  # The same for all whom it touches, such as `missing-library:tqdm`.
    explanation: str  # For the instructor and the student alike.
    remedy: str = ""  # What removes the cause, if an instructor can.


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
    example: Example | None = None
    summary: str = ""  # What kind of failure it was, where there is no example. Safe to show.
    hold: Hold | None = None
    fingerprint: str = ""  # Equal for answers that go wrong alike on the small inputs.
    note: str = ""  # Why it was not graded as the notebook stood at the end.
    basis: str = ""  # The question's, when it was graded.


@dataclass(frozen=True)
class Result:
    status: Status
    reason: str = ""
    questions: tuple[QuestionResult, ...] = ()
    notes: tuple[str, ...] = ()  # About the notebook as a whole, and safe to show to the student.
    # What our own run drew, by the question that a person marks.
    figures: dict[str, tuple[Picture, ...]] = field(default_factory=dict)
    recording: bytes = field(default=b"", repr=False, compare=False)  # For the next `Job`.

    @property
    def all_notes(self) -> tuple[str, ...]:
        return *self.notes, *(each.note for each in self.questions if each.note)
