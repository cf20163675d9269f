"""Give each student a key that is the same in every download, and nobody else's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from brewgrade.intake.attempts import fingerprint
from brewgrade.model import Status, Submission

# Their ids mean nothing in a roster, and Moodle's change with every assignment.
_KNOWN_BY_NAME = ("moodle", "brightspace")


def by_name(submissions: Sequence[Submission], stored: Iterable[Submission]) -> list[Submission]:
    """Shorten `Name (id)` to the name where no namesake is known. A stored key is kept."""
    if not any(submission.student.platform in _KNOWN_BY_NAME for submission in submissions):
        return list(submissions)
    stored = [s for s in stored if s.student.upload_name]
    kept = {_identity(submission): submission.student.key for submission in stored}
    namesakes = defaultdict(list)
    for submission in (*stored, *submissions):
        namesakes[submission.student.name.casefold()].append(submission)

    def key(submission: Submission) -> str:
        student = submission.student
        if student.platform not in _KNOWN_BY_NAME or not student.name:
            return student.key
        is_shared = any(_differ(submission, other) for other in namesakes[student.name.casefold()])
        return kept.get(_identity(submission), student.key if is_shared else student.name)

    return [replace(s, student=replace(s.student, key=key(s))) for s in submissions]


def _identity(submission: Submission) -> tuple[str, str, str]:
    student = submission.student
    scope = submission.assignment if student.platform == "moodle" else ""
    return student.platform, scope, student.platform_id


def _differ(one: Submission, other: Submission) -> bool:
    """Whether two submissions under one name are known to be from two people."""
    if one.student.platform == "moodle" and (one.stray or other.stray):
        return False
    first, second = _identity(one), _identity(other)
    return first[:2] == second[:2] and first != second


def without_clashes(submissions: Sequence[Submission]) -> list[Submission]:
    """Keys that differ only in case may be one person or two, so neither is graded."""
    groups = defaultdict(list)
    for submission in submissions:
        groups[submission.assignment, submission.student.key.casefold()].append(submission)
    result = []
    for group in groups.values():
        if len(group) > 1:
            files = " and ".join(submission.source for submission in group[:5])
            reason = (
                f"{files} may or may not be from one student. "
                "Rename or remove one, or grade the one that counts alone."
            )
            both = fingerprint(submission.fingerprint for submission in group)
            group = [
                replace(
                    s,
                    work=None,
                    written={},
                    status=Status.AMBIGUOUS,
                    reason=reason,
                    fingerprint=both,
                )
                for s in {s.student.key: s for s in group}.values()
            ]
        result += group
    return result
