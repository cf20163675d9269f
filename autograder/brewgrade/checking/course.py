"""Runs every check on a course's assignments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brewgrade.checking import handouts, mutants, verdicts
from brewgrade.checking.impostors import impostors
from brewgrade.formats.native import Course, read_assignment
from brewgrade.grading import Grader
from brewgrade.grading.pool import grade_all, prepared_sandbox
from brewgrade.model import Origin
from brewgrade.sandbox import confinement


@dataclass(frozen=True)
class Finding:
    assignment: str
    answers_graded: int
    problems: list[str]


def check_course(
    course: Course, assignments: Sequence[str], with_mutants: bool, workers: int | None
) -> Iterator[Finding]:
    stale = {name: list(handouts.stale_files(course, name)) for name in assignments}
    yield from (Finding(name, 0, problems) for name, problems in stale.items() if problems)
    current = [name for name in assignments if not stale[name]]
    origin = Origin("native", str(course.root), carry_forward=False)
    if not current:
        return
    grader = Grader(
        [read_assignment(course, name, origin) for name in current], not confinement.missing()
    )
    with prepared_sandbox(grader, current) as sandbox:
        for name in current:
            checks = [handouts.leaks, verdicts.too_few_answers, impostors, mutants.needless_excuses]
            problems = [problem for check in checks for problem in check(course, name)]
            trials = list(verdicts.trials(course, name))
            trials += mutants.trials(course, name) if with_mutants else ()
            results = dict(grade_all(grader, sandbox, [trial.job for trial in trials], workers))
            for position, trial in enumerate(trials):
                if problem := trial.problem(results[position]):
                    problems.append(f"{trial.label}: {problem}")
            yield Finding(name, len(trials), problems)
