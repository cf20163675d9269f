"""Grade again from the stored submissions, with each assignment as it now stands."""

from collections import defaultdict
from dataclasses import replace

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.grading import load
from brewgrade.model import Assignment, Origin
from brewgrade.workflow import guards
from brewgrade.workflow.runs import Options, RunSummary, finish, require_confinement
from brewgrade.workflow.updating import update

_OPTIONS = {"native": "--course", "otter": "--otter", "nbgrader": "--nbgrader"}


def regrade(only: str | None, moved: Origin, options: Options) -> RunSummary:
    """`moved` holds what the instructor gave in place of the stored path or limits."""
    require_confinement(options)
    changes, done = RunSummary(), []
    with Gradebook.open(options.out) as book, book.grading_lock():
        by_origin = defaultdict(list)
        for each in book.chosen(only):
            summaries = book.summaries(each.name).values()
            if any(summary.work for summary in summaries):
                by_origin[each.origin].append(each)
            elif any(summary.scores for summary in summaries):
                notice = "No notebooks were stored, so grade the download again: {}."
                changes.notices.setdefault(notice, []).append(each.name)
        elsewhere = load(moved, options.confined, ()) if moved.path else []
        if elsewhere and not {each.name for each in elsewhere} & book.assignments().keys():
            raise UserError(f"{moved.path} holds none of the assignments in {options.out}.")

        for origin, stored in by_origin.items():
            if {each.name for each in elsewhere} & {each.name for each in stored}:
                origin = replace(origin, format=moved.format, path=moved.path)
            elif elsewhere:
                continue
            if moved.limits and origin.format != "native":
                origin = replace(origin, limits=(*origin.limits, *moved.limits))
            try:
                assignments = _reload(book, origin, stored, options, is_named=bool(only))
                update(book, assignments, options, changes)
                done += [each.name for each in assignments]
            except UserError as error:  # Last month's zip may be gone, and this week's is not.
                changes.failures.append(str(error))
        is_own_course = any(origin.format == "native" and origin.path for origin in by_origin)
        if done and is_own_course and not changes.graded:
            notice = (
                "Nothing had changed in {}. After editing a lesson, run `brewgrade build` first."
            )
            changes.notices[notice] = sorted(done)
        return finish(book, sorted(done), changes, done)


def _reload(
    book: Gradebook, origin: Origin, stored: list[Assignment], options: Options, is_named: bool
) -> list[Assignment]:
    names = [each.name for each in stored]
    try:
        found = {each.name: each for each in load(origin, options.confined, names)}
    except UserError as error:
        advice = f"If it has moved, say where with {_OPTIONS[origin.format]}."
        raise UserError(f"{', '.join(names)} could not be read again. {error} {advice}") from error
    for name in names:
        if name not in found:
            raise UserError(guards.where_is(book, name, origin, found))
        if not is_named:
            guards.refuse_namesake(book, found[name], trust_path=True)
        guards.refuse_lost_questions(book, found[name])
    return [found[name] for name in names]
