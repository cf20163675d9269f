"""Grades one submission of any format, in a sandbox that has been proved first."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brewgrade import kernel
from brewgrade.errors import UserError
from brewgrade.grading import libraries
from brewgrade.grading.light_otter import light_otter
from brewgrade.kernel.figures import BACKEND
from brewgrade.limits import MEGABYTE
from brewgrade.model import Assignment, Question, Result, Status, Work
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.spec import Spec

# What runs the tests is imported where it is needed: a rerun with nothing to grade needs none.
if TYPE_CHECKING:
    from brewgrade.grading.beside import TestsBeside
    from brewgrade.grading.outside import TestsOutside


@dataclass(frozen=True)
class Job:
    assignment: str
    work: Work
    only: tuple[str, ...] = ()  # Questions to grade, if not all.
    recording: bytes = field(default=b"", repr=False)  # From an earlier `Result` of this work.


# Grades jobs in any order, and yields each one's position with its result.
GradeAll = Callable[[Sequence[Job]], Generator[tuple[int, Result], None, None]]


class Grader:
    """Grades the assignments of one origin. It is picklable, since it travels to workers."""

    def __init__(
        self,
        assignments: Sequence[Assignment],
        confined: bool = True,
        private: Sequence[Path] = (),
        works: Sequence[Work] = (),
    ) -> None:
        """No child can read `private`. The class's `works` show which libraries to preload."""
        self.assignments = {assignment.name: assignment for assignment in assignments}
        self.spec = _spec(assignments, confined, private, works)
        self._most_seconds = _most_seconds(assignments)
        self._libraries = {a.name: self.spec.libraries_in(_own_code(a)) for a in assignments}
        self._tests: dict[str, TestsOutside | TestsBeside] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_tests": {}}

    def prepare(self, sandbox: Sandbox, names: Sequence[str]) -> None:
        """Raise `UserError` unless the confinement holds and each solution earns full marks."""
        chosen = [self.assignments[name] for name in names]
        with ExitStack() as stack:
            suited = {name: self._sandbox_for(name, sandbox) for name in names}
            is_loading = {name: stack.enter_context(suited[name].loading_ahead()) for name in names}
            for name in names:
                self._tests_of(name, suited[name]).warm_up(is_loading[name])
        from brewgrade.sandbox.canary import prove_confinement

        tests = (Path(q.test.path) for each in chosen for q in each.questions if q.test)
        secrets = (next(path.glob("*.py"), path) for path in [*tests, *sandbox.spec.private])
        in_use = next(iter(suited.values()), sandbox)
        prove_confinement(in_use, [path for path in secrets if path.is_file()])
        for each in chosen:
            if solution := each.execution.solution:
                result = self.grade(sandbox, Job(each.name, Work(solution)))
                if problem := shortfall(result):
                    advice = result.reason or _ADVICE.get(each.origin.format, "")
                    for pin, _, installed in libraries.unmet(each.execution.requirements):
                        advice += f" It asks for {pin}, and the grader has {installed}."
                    raise UserError(
                        f"The solution of {each.name} does not earn full marks, so nothing is "
                        f"graded. {advice.strip()}\n{problem}"
                    )

    def grade(self, sandbox: Sandbox, job: Job) -> Result:
        """Never raises: a fault is a result with no score."""
        assignment = self.assignments[job.assignment]
        wanted, claimed = assignment.execution.required_name, job.work.claims_to_be
        if wanted and claimed and claimed != wanted:  # Editors drop the name, so it may be missing.
            return Result(Status.REFUSED, f"This notebook is for {claimed}, and not for {wanted}.")
        questions = [q for q in assignment.questions if not job.only or q.name in job.only]
        notebooks = dict.fromkeys(
            q.notebook for some in (questions, assignment.written) for q in some
        )
        results = [
            self._grade(sandbox, job, name, [q for q in questions if q.notebook == name])
            for name in notebooks
        ]
        worst = next((each for each in results if each.status != Status.GRADED), None)
        found = {each.name: each for result in results for each in result.questions}
        return Result(
            worst.status if worst else Status.GRADED,
            worst.reason if worst else "",
            tuple(replace(found[q.name], basis=q.basis) for q in questions if q.name in found),
            tuple(note for result in results for note in result.notes),
            {name: drawn for result in results for name, drawn in result.figures.items()},
            results[0].recording if len(results) == 1 else b"",
        )

    def _grade(self, sandbox: Sandbox, job: Job, name: str, questions: list[Question]) -> Result:
        from brewgrade.grading.session import Session, Unfinished
        from brewgrade.grading.submitted import to_run

        assignment = self.assignments[job.assignment]
        try:
            notebook = to_run(assignment, job.work, name)
            sandbox = self._sandbox_for(assignment.name, sandbox).suited_to(notebook.sources())
            tests = self._tests_of(assignment.name, sandbox)
            with closing(Session(sandbox, notebook)) as session:
                return tests.grade(session, questions, job.recording)
        except Unfinished as unfinished:
            return Result(unfinished.status, str(unfinished))
        except Exception as fault:
            return Result(Status.ERROR, f"{type(fault).__name__}: {fault}")

    def _sandbox_for(self, name: str, sandbox: Sandbox) -> Sandbox:
        """With this assignment's libraries, and none of the extra time that only another has."""
        spec, own = sandbox.spec, self.assignments[name].execution.sandbox.limits
        less = {
            limit: min(getattr(own, limit), getattr(spec.limits, limit))
            for limit, most in self._most_seconds.items()
            if getattr(own, limit) < most
        }
        spec = replace(spec, limits=replace(spec.limits, **less))
        return replace(sandbox, spec=spec).having(self._libraries[name])

    def _tests_of(self, name: str, sandbox: Sandbox) -> "TestsOutside | TestsBeside":
        from brewgrade.grading.beside import TestsBeside
        from brewgrade.grading.outside import TestsOutside

        if name not in self._tests:
            each = self.assignments[name]
            if each.execution.tests_run == "beside":
                self._tests[name] = TestsBeside(each, sandbox)
            else:
                with light_otter():
                    self._tests[name] = TestsOutside(each)
        return self._tests[name]


_ADVICE = {"native": "If the course has changed, run `brewgrade build`."}


def _own_code(assignment: Assignment) -> Iterator[str]:
    """The assignment's own code that can run in a child: its solution, and the tests' probes."""
    cells = assignment.execution.solution
    yield from (cell.source for cell in cells if cell.kind == "code" and not cell.skipped)
    yield from (question.test.source for question in assignment.questions if question.test)


def _most_seconds(assignments: Sequence[Assignment]) -> dict[str, Any]:
    limits = [vars(each.execution.sandbox.limits) for each in assignments]
    return {name: max(each[name] for each in limits) for name in limits[0] if "seconds" in name}


def _spec(
    assignments: Sequence[Assignment],
    confined: bool,
    private: Sequence[Path],
    works: Sequence[Work],
) -> Spec:
    first = assignments[0]
    spec = first.execution.sandbox
    limits = replace(spec.limits, **_most_seconds(assignments))
    # The course's files lie in the scratch folder, at no cost to the student.
    files = [data for each in assignments for data in each.execution.files.values()]
    disk = limits.disk_megabytes + sum(map(len, files)) // MEGABYTE
    is_beside = first.execution.tests_run == "beside"
    runs_otter = is_beside and first.origin.format == "otter"
    preload = libraries.survey(first, works) if is_beside else ()
    return replace(
        spec,
        limits=replace(limits, disk_megabytes=disk, files=limits.files + 2 * len(files)),
        environment=(("MPLBACKEND", BACKEND),),
        prepare=(partial(kernel.set_up, is_beside, runs_otter, preload, confined),),
        private=(*spec.private, *private),
        confined=confined,
    )


def shortfall(result: Result) -> str:
    """For an author: the first thing that kept a result from full marks, or nothing."""
    for question in result.questions:
        for case in question.cases:
            if not case.passed:
                return f'{question.name}, "{case.name}": {case.private_message}'
    return result.reason
