"""Runs every check on a course's assignments."""

import multiprocessing
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from brewgrade.checking import expected_results, handouts, mutants, small_inputs
from brewgrade.checking.expected_results import runs_here
from brewgrade.checking.impostors import memorising, trips_over_junk
from brewgrade.errors import UserError
from brewgrade.formats.native import Course, read_assignment
from brewgrade.grading import Grader
from brewgrade.grading.pool import grade_all, prepared_sandbox, usable_cores
from brewgrade.model import Assignment, Origin, Question
from brewgrade.quiz.banks import make_banks
from brewgrade.sandbox import confinement

_QUIZ_SAMPLE = 10  # Versions of each question. A whole quiz takes about a second.


@dataclass(frozen=True)
class Finding:
    assignment: str
    answers_graded: int
    problems: list[str]
    advice: list[str] = field(default_factory=list)  # In a strict course, these are problems.


def check_course(
    course: Course, assignments: Sequence[str], with_mutants: bool, workers: int | None
) -> Iterator[Finding]:
    stale = {name: list(handouts.stale_files(course, name)) for name in assignments}
    yield from (Finding(name, 0, problems) for name, problems in stale.items() if problems)
    current = [name for name in assignments if not stale[name]]
    origin = Origin("native", str(course.root), carry_forward=False)
    if not current:
        return
    loaded = [read_assignment(course, name, origin) for name in current]
    grader = Grader(loaded, confined=not confinement.missing())
    with prepared_sandbox(grader, current) as sandbox:
        tasks = [task for each in grader.assignments.values() for task in _tasks(course, each)]
        checked = _run(tasks, min(workers or usable_cores(), len(tasks)))
        for name, assignment in grader.assignments.items():
            problems, advice = list(handouts.leaks(course, name)), []
            for found in (each for each in checked if each.assignment == name):
                problems += found.problems
                advice += found.advice
            trials = list(expected_results.trials(course, assignment, every_mistake=with_mutants))
            trials += mutants.trials(course, assignment) if with_mutants else ()
            results = dict(grade_all(grader, sandbox, [trial.job for trial in trials], workers))
            for position, trial in enumerate(trials):
                if problem := trial.problem(results[position]):
                    problems.append(f"{trial.label}: {problem}")
            advice += (f"the template: {note}" for note in results[0].all_notes)
            known = (course.answers(name, question.name) for question in assignment.questions)
            count = max(len(trials), 1 + sum(len(k.mistakes + k.right) for k in known))
            if course.settings.strict:
                problems, advice = problems + advice, []
            else:
                advice += expected_results.without_tests(assignment)
            yield Finding(name, count, list(dict.fromkeys(problems)), advice)


def _tasks(course: Course, assignment: Assignment) -> Iterator[Callable[[], Finding]]:
    """What needs no sandbox, since all the code is the course's own."""
    for question in filter(runs_here, assignment.questions):
        yield partial(_check_question, course, assignment, question)
    if course.quiz_path(assignment.name).exists():
        yield partial(_check_quiz, course, assignment)


def _run(tasks: Sequence[Callable[[], Finding]], workers: int) -> list[Finding]:
    if workers <= 1 or sys.platform != "linux":  # Elsewhere a worker would load everything anew.
        return [task() for task in tasks]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        return list(pool.map(operator.call, tasks))


def _check_quiz(course: Course, assignment: Assignment) -> Finding:
    try:
        make_banks(course, assignment, count=1, candidates=_QUIZ_SAMPLE)
    except UserError as error:
        return Finding(assignment.name, 0, [str(error)])
    return Finding(assignment.name, 0, [])


def _check_question(course: Course, assignment: Assignment, question: Question) -> Finding:
    known = course.answers(assignment.name, question.name)
    problems = [
        *expected_results.wrong_verdicts(assignment, question),
        *small_inputs.rejected_right_answers(assignment, question, known.right),
        *trips_over_junk(assignment, question),
        *mutants.unknown_equivalents(question, known.equivalent_mutants),
    ]
    advice = [
        *expected_results.too_few_answers(question.name, known),
        *memorising(assignment, question),
        *small_inputs.shortcomings(assignment, question),
        *small_inputs.out_of_proportion(assignment, question),
    ]
    return Finding(assignment.name, 0, problems, advice)
