"""Checks a question's sweeps: right answers always pass, and errors cost what they should."""

from collections.abc import Iterator, Sequence

from brewgrade.checks.caller import private_seed, use_seed
from brewgrade.grading.explanations import further_case, names_in_notebook, runnable
from brewgrade.grading.known_answers import define, results_of, run_cases
from brewgrade.grading.test_files import tests_of
from brewgrade.model import Assignment, KnownAnswer, Question

_OTHER_SEEDS = (1, 2)
_MOST_IF_WRONG = 0.6  # The share of the points that an error on ordinary input may keep.


def rejected_right_answers(
    assignment: Assignment, question: Question, right: Sequence[KnownAnswer]
) -> Iterator[str]:
    """Try them where a search for an example would look, and under other private seeds."""
    cases, seed = tests_of(assignment, question).cases, private_seed()
    further = [case for case in map(further_case, cases) if case]
    secret = [case for case in cases if case.is_secret and case.kind != "large"]
    for known in right or [KnownAnswer("the model answer", "")]:
        answer = define(assignment, question, known.source)
        results = run_cases(further, question.name, answer)
        try:
            for step in _OTHER_SEEDS:
                use_seed(seed + step)
                results += run_cases(secret, question.name, answer)
        finally:
            use_seed(seed)
        if failed := next((result for result in results if not result.passed), None):
            where = f'on another draw of "{failed.name}"'
            yield f'{question.name}, "{known.title}": fails {where}: {failed.private_message}'


def shortcomings(assignment: Assignment, question: Question) -> Iterator[str]:
    cases, names = tests_of(assignment, question).cases, names_in_notebook(assignment)
    if not any(case.kind == "ordinary" for case in cases):
        yield f"{question.name} has no ordinary sweep, so lost marks may get no example."
    elif not any(case.is_secret for case in cases):
        yield f"{question.name} has no secret case, so its inputs could be memorised."
    for case in cases:
        texts = (each.text for each in case.sweep.inputs()) if case.sweep else ()
        # A long array is left out on purpose: it would be no example to work through.
        small = (text for text in texts if "<array of shape" not in text)
        if not case.is_secret and (bad := next((t for t in small if not runnable(t, names)), "")):
            yield f'{question.name}, "{case.name}": this could not be pasted: {bad[-300:]}'


def out_of_proportion(assignment: Assignment, question: Question) -> Iterator[str]:
    tests = tests_of(assignment, question)
    if not any(case.kind == "ordinary" for case in tests.cases):
        return
    for mistake in question.mistakes:
        results = results_of(assignment, question, mistake, tests.cases)
        pairs = zip(tests.cases, results, strict=True)
        failed = {case.kind for case, result in pairs if not result.passed}
        score, is_wrong = tests.score(results), bool(failed & {"ordinary", "secret"})
        earns = f'{question.name}, "{mistake.title}": earns {score:.3g} of {question.points:g}'
        if "secret" in failed and "ordinary" not in failed:
            yield (
                f"{earns}, for an error that the secret sweep shows and the ordinary one does not. "
                "Add a small input for it there, or take the edge out of the secret sweep."
            )
        elif is_wrong and score > _MOST_IF_WRONG * question.points + 1e-6:
            yield f"{earns}, though it is wrong on ordinary input."
        elif not is_wrong and score <= question.points / 2:
            yield f"{earns}, though it slips only at an edge."
