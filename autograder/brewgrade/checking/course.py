"""Runs every check on a course's assignments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from brewgrade.checking import handouts, mutants, verdicts
from brewgrade.checking.impostors import impostors
from brewgrade.formats.native import Course
from brewgrade.grading.course_grader import CourseGrader
from brewgrade.grading.pool import grade_all, prepared_sandbox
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
    grader = CourseGrader(course, carry_forward=False)
    spec = replace(grader.spec(), confined=not confinement.missing())
    with prepared_sandbox(grader, spec, current) as sandbox:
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
