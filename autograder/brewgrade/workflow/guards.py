"""Stop before a run would count an assignment twice, drop marks, or use another course's tests."""

import shlex
from collections.abc import Collection, Sequence

from brewgrade.digests import digest_of_all
from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.model import Assignment, Origin, Submission
from brewgrade.scoring.renaming import question_names

_SAMPLE = 5  # Students whose notebooks are compared.


def tests_digest(assignment: Assignment) -> str:
    """Unlike a question's basis, this does not change with the engine or the libraries."""
    sources = [source.encode() for source in _tests(assignment)]
    files = [data for _, data in sorted(assignment.execution.files.items())]
    return digest_of_all([*sources, *files])


def refuse_lost_questions(book: Gradebook, new: Assignment) -> None:
    """A question that has gone would take its marks and adjustments out of the grades."""
    if not (old := book.assignments().get(new.name)):
        return
    before, now = question_names(old), question_names(new)
    if lost := sorted(book.decided_questions(new.name).intersection(before).difference(now)):
        gone = [name for name in before if name not in now]
        added = [name for name in now if name not in before]
        to = added[gone.index(lost[0])] if len(added) == len(gone) else "NAME"
        named = ("--assignment", new.name, "--question", lost[0])
        raise UserError(
            f"{new.name} no longer has {', '.join(lost)}, for which there are marks or "
            f"adjustments. If it was renamed, run `{book.command('rename', *named, '--to', to)}`. "
            f"If it was dropped, run `{book.command('remove', *named)}`. Then grade again."
        )


def refuse_second_name(
    book: Gradebook, new: Assignment, course: Sequence[Assignment], arrivals: Sequence[Submission]
) -> None:
    """Refuse a new assignment that looks like a stored one under another name."""
    stored = book.assignments()
    if new.name in stored:
        return
    for name in sorted(stored.keys() - {each.name for each in course}):
        # In other formats every assignment may have a q1.
        is_native = new.origin.format == "native" and stored[name].origin.format == "native"
        shared = set(question_names(new)) & set(question_names(stored[name]))
        entries = book.summaries(name)
        both = [s for s in arrivals if s.assignment == new.name and s.student.key in entries]
        same = [book.has_code(name, s.student.key, s.work) for s in both if s.work][:_SAMPLE]
        if (is_native and 2 * len(shared) > len(question_names(new))) or 2 * sum(same) > len(same):
            rename = book.command("rename", "--assignment", name, "--to", new.name)
            raise UserError(
                f"{new.name} looks like {name}, which the gradebook has, and both would count. "
                f"If it was renamed, run `{rename}` and grade again. If it is another "
                "assignment, add --new."
            )


def where_is(book: Gradebook, name: str, origin: Origin, found: Collection[str]) -> str:
    """What to ask about an assignment that is no longer where it was read from."""
    unused = set(found).difference(book.assignment_names())
    to = unused.pop() if len(unused) == 1 else "NAME"
    return (
        f"{origin.path or 'The bundled course'} no longer has {name}. If it was renamed, run "
        f"`{book.command('rename', '--assignment', name, '--to', to)}`. If it should not count, "
        f"run `{book.command('remove', '--assignment', name)}`."
    )


def refuse_namesake(book: Gradebook, new: Assignment, trust_path: bool = False) -> None:
    """Refuse an Otter zip that has a stored assignment's file name, but other tests.

    With `trust_path`, one unchanged test is enough to show that it is the same assignment.
    """
    old = book.assignments().get(new.name)
    if not old or new.origin.format != "otter" or new.execution.required_name:
        return
    if trust_path:
        differs = len(_tests(old)) > 1 and not set(_tests(old)) & set(_tests(new))
    elif earlier := book.tests_digest(new.name):
        differs = earlier != tests_digest(new)
    else:  # Format 1 kept no tests.
        differs = question_names(old) != question_names(new)
    if differs:
        raise UserError(
            f"{book.folder} has scores for {new.name} from different tests. If "
            f"{new.origin.path} is another assignment, rename it. If it is a new version, "
            f"add --assignment {shlex.quote(new.name)} to replace those scores."
        )


def refuse_bundled(book: Gradebook, new: Assignment, root: str) -> None:
    """Being in the wrong folder must not regrade a class with the bundled course's tests."""
    if not (old := book.assignments().get(new.name)):
        return
    # Format 1 did not say which course it was.
    differs = not book.tests_digest(new.name) and question_names(old) != question_names(new)
    if differs or old.origin.path not in ("", root):
        raise UserError(
            f"{book.folder} has scores from other tests than the bundled course's. Run this "
            f"in your course's folder, or name it with --course. The bundled one is {root}."
        )


def _tests(assignment: Assignment) -> list[str]:
    return [question.test.source for question in assignment.questions if question.test]
