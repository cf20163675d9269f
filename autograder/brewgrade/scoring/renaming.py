"""Rename or remove what an instructor names, and record it in the history."""

from dataclasses import replace

from brewgrade.errors import UserError, unknown
from brewgrade.gradebook import Event, Gradebook, Subject
from brewgrade.model import Assignment
from brewgrade.people import Directory
from brewgrade.scoring.policy import Policy


def question_names(assignment: Assignment) -> list[str]:
    return [each.name for group in (assignment.questions, assignment.written) for each in group]


def find(book: Gradebook, named: Subject) -> Subject:
    """What the instructor means, under the names that the gradebook has for it."""
    if named.question and named.student:
        raise UserError("Name a question or a student, and not both.")
    if named.student:
        name = named.assignment and book.assignment(named.assignment).name
        here = [each.submission.student for each in book.summaries(name).values()]
        directory = Directory(here if name else book.students(), book.aliases())
        return replace(named, student=directory.key_of(named.student))
    assignment = book.assignment(named.assignment or None)
    # A question that has left the assignment may still have marks or adjustments.
    known = {*question_names(assignment), *book.decided_questions(assignment.name)}
    if named.question and named.question not in known:
        raise UserError(unknown("question", named.question, sorted(known)))
    return replace(named, assignment=assignment.name)


def rename(book: Gradebook, subject: Subject, new: str) -> str:
    """Returns what was done."""
    old = subject.student or subject.question or subject.assignment
    if not new.strip() or new == old:
        raise UserError("Give the new name with --to.")
    if subject.student:
        subject = replace(subject, assignment="")
    if replace(subject, **{subject.kind: new}) in book.removed():
        raise UserError(f"{new} is the name of a removed {subject.kind}. Choose another.")
    done = f"Renamed {subject} to {new}"
    policy = Policy.of(book)
    terms = policy.assignments
    with book.transaction(flush=True):
        if subject.student:  # The policy finds them by their alias.
            if any(student.key == new for student in book.students()):
                done = f"Joined {subject} to {new}"
            book.rename_student(old, new)
        elif subject.question:
            name = subject.assignment
            if {old, new} <= set(question_names(book.assignment(name))):
                raise UserError(f"{name} has a question named {new} already.")
            book.rename_question(name, old, new)
            if name in terms:
                extra = terms[name].extra_credit
                extra[:] = (new if each == old else each for each in extra)
        else:
            if new in book.assignment_names():
                raise UserError(f"There is an assignment named {new} already.")
            book.rename_assignment(old, new)
            if old in terms:
                terms.setdefault(new, terms.pop(old))
            subject = replace(subject, assignment=new)
        if policy != Policy.of(book):
            book.put_policy(policy.model_dump_json())
        book.add_event(subject.assignment, Event(done, subject.student and new))
    return done


def remove(book: Gradebook, subject: Subject, reason: str) -> str:
    return _set_removed(book, subject, True, f"Removed {subject}", reason)


def restore(book: Gradebook, named: Subject, reason: str) -> str:
    removed = book.removed()
    # A question may be named without its assignment, as it may when it is removed.
    meant = [s for s in removed if named in (s, s.question and replace(s, assignment=""))]
    if len(meant) != 1:
        listed = "; ".join(sorted(each.options for each in removed)) or "nothing"
        raise UserError(f"Say what to bring back. What has been removed is: {listed}.")
    return _set_removed(book, meant[0], False, f"Brought back {meant[0]}", reason)


def _set_removed(book: Gradebook, subject: Subject, removed: bool, done: str, reason: str) -> str:
    with book.transaction(flush=True):
        book.set_removed(subject, removed)
        text = f"{done} ({reason})" if reason else done
        book.add_event(subject.assignment, Event(text, subject.student))
    return done
