"""The `Grader` for an autograder zip."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from brewgrade.errors import UserError
from brewgrade.grading import basis
from brewgrade.grading.grader import Job
from brewgrade.limits import MEGABYTE, Limits
from brewgrade.model import Assignment, Question, Result, Status, Submission
from brewgrade.sandbox.launcher import Sandbox, start_sandbox
from brewgrade.sandbox.spec import Spec
from brewgrade.stock_otter import libraries
from brewgrade.stock_otter.archive import Archive, read_archive
from brewgrade.stock_otter.outline import plain_question, total

# What runs the tests is imported where it is needed: a rerun with nothing to grade needs none.
if TYPE_CHECKING:
    from brewgrade.stock_otter.cases import Test

# Nobody here knows how long the assignment should take, so these only stop what will never end.
GENEROUS = Limits(
    case_seconds=120,
    question_seconds=240,
    statement_seconds=300,
    cells_seconds=1200,
    submission_seconds=3600,
    memory_megabytes=4096,
    disk_megabytes=1024,
    files=10_000,
    threads=128,
)


@dataclass
class OtterGrader:
    archive: Archive
    path: Path
    limits: Limits = GENEROUS
    confined: bool = True
    preload: tuple[str, ...] = ()
    given_lines: frozenset[str] = frozenset()  # Code that most of the class has: the template's.
    _tests: dict[str, "Test"] = field(default_factory=dict, repr=False)

    @classmethod
    def from_zip(cls, path: Path, limits: Sequence[str] = (), confined: bool = True) -> Self:
        """Each of `limits` is a `name=number` that replaces a default."""
        return cls(read_archive(path), path.resolve(), _changed(GENEROUS, limits), confined)

    def learn_from_class(self, submissions: Sequence[Submission]) -> None:
        """A zip has no template, so the class shows what its cells use. This changes `spec`."""
        works = [submission.work for submission in submissions if submission.work]
        self.preload = libraries.survey(self.archive, works)
        lines: Counter[str] = Counter()
        for work in works if self.confined else ():
            code = (cell.source for cell in work.cells if cell.kind == "code")
            lines.update({line[:200] for source in code for line in source.split("\n")})
        self.given_lines = frozenset(line for line, n in lines.items() if 2 * n > len(works))

    def assignments(self) -> Sequence[Assignment]:
        archive = self.archive
        return [
            Assignment(
                archive.name,
                archive.name,
                self._questions,
                has_template=False,
                scaled_to=archive.points_possible,
                pass_share=archive.score_threshold,
            )
        ]

    @cached_property
    def _questions(self) -> tuple[Question, ...]:
        read = [plain_question(source) for source in self.archive.tests.values()]
        questions = [question for question in read if question]
        if None in read:
            questions = self._load_questions()
        for name, count in Counter(question.name for question in questions).items():
            if count > 1:
                raise UserError(f"Cannot grade with {self.path}: {count} tests are named {name}.")
        return tuple(sorted(questions, key=lambda question: _natural(question.name)))

    def _load_questions(self) -> list[Question]:
        from brewgrade.sandbox import confinement

        if self.confined and (lacking := confinement.missing()):
            raise UserError(f"This machine cannot confine the tests: {lacking}. See --unconfined.")
        libraries.survey(self.archive, [])
        with start_sandbox(self.spec()) as sandbox:
            self.prepare(sandbox, ())
        tests = self._tests.values()
        return [Question(test.name, total(case.points for case in test.cases)) for test in tests]

    def basis(self, assignment: str) -> dict[str, str]:
        archive = self.archive
        settings = repr(
            (archive.tests, archive.assignment_name, archive.seed, archive.seed_variable)
        )
        files = (part for name, data in archive.files.items() for part in (name.encode(), data))
        return {
            "tests": basis.digest([settings.encode(), *files]),
            "limits": str(self.limits),
            "engine": basis.engine(),
            "libraries": f"{basis.libraries()}; {libraries.versions(archive)}",
        }

    def spec(self) -> Spec:
        files = self.archive.files  # They lie in the scratch folder, at no cost to the student.
        limits = replace(
            self.limits,
            disk_megabytes=self.limits.disk_megabytes + sum(map(len, files.values())) // MEGABYTE,
            files=self.limits.files + 2 * len(files) + len(self.archive.tests),
        )
        return Spec(
            limits,
            preload=("brewgrade.sandbox.canary", "brewgrade.stock_otter.kernel"),
            prepare=(partial(_warm_up, self.preload, self.confined),),
            private=(self.path,),
            confined=self.confined,
        )

    def prepare(self, sandbox: Sandbox, assignments: Sequence[str]) -> None:
        from brewgrade.sandbox.canary import prove_confinement
        from brewgrade.sandbox.child import Raised
        from brewgrade.sandbox.notebook import write_files
        from brewgrade.sandbox.watchdog import Stopped
        from brewgrade.stock_otter.cases import Case, Test, describe

        prove_confinement(sandbox, [self.path] if self.path.exists() else [])
        # The zip's code is confined like a student's, and only plain data comes back.
        with closing(sandbox.spawn()) as child:
            child.ask(write_files, self.archive.files)
            for stem, source in self.archive.tests.items():
                child.watchdog.allow(self.limits.case_seconds)
                try:
                    fields = child.ask(describe, stem, source)
                except (Stopped, Raised) as error:
                    problem = f"tests/{stem}.py does not load: {error}"
                    raise UserError(f"Cannot grade with {self.path}: {problem}") from None
                cases = tuple(Case(*case) for case in fields["cases"])
                self._tests[stem] = Test(**fields | {"cases": cases})

    def grade(self, sandbox: Sandbox, job: Job) -> Result:
        from brewgrade.stock_otter.examination import examine
        from brewgrade.stock_otter.notebooks import assemble

        wanted, found = self.archive.assignment_name, job.work.claims_to_be
        if wanted and found and found != wanted:  # Editors drop the name, so it may be missing.
            return Result(Status.REFUSED, f"This notebook is for {found}, and not for {wanted}.")
        try:
            if not self._tests:
                self.prepare(sandbox, [job.assignment])
            notebook, absent = assemble(self.archive, job.work), libraries.absent(self.archive)
            return examine(sandbox, notebook, self._tests, absent, self.given_lines)
        except Exception as fault:
            return Result(Status.ERROR, f"{type(fault).__name__}: {fault}")


def _warm_up(preload: Sequence[str], confined: bool) -> None:
    from brewgrade.stock_otter import kernel, stand_ins

    kernel.enter_grading_mode()
    stand_ins.prepare(preload, confined)


def _changed(limits: Limits, settings: Sequence[str]) -> Limits:
    for setting in settings:
        name, _, number = setting.partition("=")
        try:
            value = float(number) if name.endswith("seconds") else int(number)
            limits = replace(limits, **{name: value})  # type: ignore[arg-type]
            int(value)  # Refuses "inf" and "nan".
        except (TypeError, ValueError, OverflowError):
            raise UserError(
                f"Cannot set the limit {setting}. Write NAME=NUMBER, with a number above zero and "
                f"one of these names: {', '.join(vars(limits))}."
            ) from None
    return limits


def _natural(name: str) -> list[tuple[str, int]]:
    """Sorts q2 before q10."""
    return [(text, int(digits or 0)) for text, digits in re.findall(r"(\D*)(\d*)", name)]
