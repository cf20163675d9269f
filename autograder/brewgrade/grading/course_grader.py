"""Grades the assignments of a brewgrade course."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.formats.native import Course
from brewgrade.grading import basis
from brewgrade.grading.grader import Job
from brewgrade.model import Assignment, QuestionResult, Result, Status, Work
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.shell import replace_otter, shell
from brewgrade.sandbox.spec import Spec

# What runs the tests is imported where it is needed: a rerun with nothing to grade needs none.


@dataclass(frozen=True)
class CourseGrader:
    course: Course
    carry_forward: bool = True

    def assignments(self) -> Sequence[Assignment]:
        return [self.course.assignment(name) for name in self.course.names()]

    def basis(self, assignment: str) -> dict[str, str]:
        course, folder = self.course, self.course.folder(assignment)
        code = basis.digest_code(folder / "tests", folder / "answers", course.package)
        template = [c.source for c in course.assignment(assignment).template if c.kind == "code"]
        return {
            "tests": basis.digest([repr((code, template, course.settings.seed)).encode()]),
            "reference": basis.digest_code(course.reference),
            "limits": f"{course.settings.limits}, carry_forward={self.carry_forward}",
            "engine": basis.engine(),
            "libraries": basis.libraries(),
        }

    def spec(self) -> Spec:
        settings = self.course.settings
        return Spec(
            settings.limits,
            preload=(*settings.preload, "brewgrade.sandbox.canary", "brewgrade.sandbox.notebook"),
            heavy=settings.preload_if_imported,
            warm_up=settings.warm_up,
            packages=(self.course.package,),
            prepare=(shell, replace_otter),
            private=(self.course.reference, self.course.root / "solutions"),
        )

    def prepare(self, sandbox: Sandbox, assignments: Sequence[str]) -> None:
        from brewgrade.grading.trusted import rehearsals, tests_of
        from brewgrade.sandbox.canary import prove_confinement

        course = self.course
        fullest = sandbox.suited_to(code for name in assignments for code in _code(course, name))
        secrets: list[Path] = sorted(course.reference.glob("*.py"))[:1]
        for name in assignments:
            for question in course.assignment(name).questions:
                tests_of(course, name, question.name)
                secrets.append(course.test_path(name, question.name))
        # The wait for the sandbox goes to work that each worker would otherwise do for itself.
        with suppress(Exception):  # Grading meets the same fault, and reports it in its place.
            for step in (step for name in assignments for step in rehearsals(course, name)):
                if not fullest.is_loading():
                    break
                step()
        prove_confinement(fullest, secrets)
        for name in assignments:
            result = self.grade(sandbox, Job(name, Work(course.cells(course.solution_path(name)))))
            if problem := shortfall(result):
                advice = "If the reference has changed, run `brewgrade build`."
                raise UserError(
                    f"The solution of {name} does not earn full marks, so nothing is graded. "
                    f"{result.reason or advice}\n{problem}"
                )

    def grade(
        self, sandbox: Sandbox, job: Job, on_question: Callable[[Result], None] | None = None
    ) -> Result:
        """`on_question` gets the result so far, each time that a question is finished."""
        from brewgrade.grading.examination import OUT_OF_TIME, Examination, cells_to_run
        from brewgrade.grading.notes import notes_on
        from brewgrade.grading.session import CellsFailed, Session

        names = [question.name for question in self.course.assignment(job.assignment).questions]
        cells = cells_to_run(self.course, job.assignment, job.work.cells)
        files = job.work.files
        helpers = (files[name].decode(errors="replace") for name in files if name.endswith(".py"))
        sources = chain(_code(self.course, job.assignment), (code for _, code in cells), helpers)
        sandbox = sandbox.suited_to(sources)
        questions: tuple[QuestionResult, ...] = ()
        with closing(Session(sandbox, cells, job.work.files, names)) as session:
            try:
                session.start()
            except CellsFailed as failure:
                return Result(Status.TIMED_OUT, str(failure), notes=notes_on(session))
            except Exception as fault:
                return Result(Status.ERROR, f"{type(fault).__name__}: {fault}")
            notes = notes_on(session)
            examination = Examination(self.course, job.assignment, session, self.carry_forward)
            for question in examination.results(job.only or names):
                questions += (question,)
                if on_question:
                    on_question(Result(Status.GRADED, "", questions, notes))
        empty = [question for question in questions if question.score is None]
        if not empty:
            return Result(Status.GRADED, "", questions, notes)
        status = Status.TIMED_OUT if empty[0].reason == OUT_OF_TIME else Status.ERROR
        return Result(status, f"{empty[0].name}: {empty[0].reason}", questions, notes)


@cache
def _code(course: Course, assignment: str) -> tuple[str, ...]:
    """The assignment's own code that can run in a child: its solution, and the tests' probes."""
    cells = course.cells(course.solution_path(assignment), "setup", "exercise")
    questions = course.assignment(assignment).questions
    tests = (course.test_source(assignment, question.name) for question in questions)
    return (*(cell.source for cell in cells), *tests)


def shortfall(result: Result) -> str:
    """For an author: the first thing that kept a result from full marks, or nothing."""
    for question in result.questions:
        for case in question.cases:
            if not case.passed:
                return f'{question.name}, "{case.name}": {case.private_message}'
    return result.reason
