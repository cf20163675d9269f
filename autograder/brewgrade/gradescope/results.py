"""A result in the shape of Gradescope's `results.json`."""

from collections.abc import Iterator
from typing import Any

from brewgrade.model import Assignment, CaseResult, QuestionResult, Result


def as_results(assignment: Assignment, result: Result) -> dict[str, Any]:
    finished = {each.name: each for each in result.questions if each.score is not None}
    waiting = [question for question in assignment.questions if question.name not in finished]
    tests = [test for question in finished.values() for test in _tests(question)]
    tests += [
        {"name": each.name, "score": 0, "max_score": each.points, "output": "Not graded."}
        for each in waiting
    ]
    unfinished = "Grading did not get to the end. Please tell your instructor." if waiting else ""
    # Nobody is asked about a held score here, so the student is told at once.
    held = [
        f"{each.name}: {each.hold.explanation} Change that, and upload again."
        for each in result.questions
        if each.hold
    ]
    paragraphs = [result.reason or unfinished, *held, *result.all_notes]
    return {
        "score": sum(question.score or 0 for question in finished.values()),
        "output": "\n\n".join(filter(None, paragraphs)),
        # Students' text stays text.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _tests(question: QuestionResult) -> Iterator[dict[str, Any]]:
    for hidden in (False, True):
        cases = [case for case in question.cases if case.hidden == hidden]
        lines = [_line(case) for case in cases]
        if question.hint and not all(case.passed for case in cases):
            lines.append(f"Hint: {question.hint}")
        if hidden and (example := question.example):
            lines.append(f"It goes wrong on:\n{example.call}\n{example.problem}")
        elif hidden and question.summary:
            lines.append(question.summary)
        if question.carried_from and hidden:
            earlier = ", ".join(question.carried_from)
            lines.append(
                f"Graded with the course's own {earlier}, so that one bug costs only once."
            )
        if cases:
            yield {
                "name": f"{question.name}: {'hidden' if hidden else 'public'} cases",
                # A question that is all or nothing earns nothing by the cases that it passes.
                "score": sum(c.points for c in cases if c.passed) if question.score else 0,
                "max_score": sum(case.points for case in cases),
                "output": "\n".join(lines),
                "visibility": "after_published" if hidden else "visible",
            }


def _line(case: CaseResult) -> str:
    return f"{'✓' if case.passed else '✗'} {case.name}\n{case.message}".strip()
