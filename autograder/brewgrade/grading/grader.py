"""What every kind of grader offers, so that one runner serves them all."""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from brewgrade.model import Assignment, Result, Work
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.spec import Spec


@dataclass(frozen=True)
class Job:
    assignment: str
    work: Work
    only: tuple[str, ...] = ()  # Questions to grade, if not all.


class Grader(Protocol):
    """Must be picklable, since it travels to workers."""

    def assignments(self) -> Sequence[Assignment]: ...

    def basis(self, assignment: str) -> dict[str, str]:
        """All but the submission that a score depends on. This must be quick."""

    def spec(self) -> Spec: ...

    def prepare(self, sandbox: Sandbox, assignments: Sequence[str]) -> None:
        """Raise `UserError` unless the tests and the confinement can be trusted."""

    def grade(self, sandbox: Sandbox, job: Job) -> Result:
        """Never raises: a fault is a result with no score."""


# Grades jobs in any order, and yields each one's position with its result.
GradeAll = Callable[[Sequence[Job]], Generator[tuple[int, Result], None, None]]

# Gets ready to grade these assignments, or raises `UserError` before anything is graded.
Runner = Callable[[Grader, Spec, Sequence[str]], AbstractContextManager[GradeAll]]
