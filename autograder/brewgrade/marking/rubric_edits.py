"""Check and store what a marker has changed in a rubric."""

from collections import Counter

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.gradebook.marks import ItemInForce, RubricEdit
from brewgrade.marking.messages import RubricChange
from brewgrade.marking.queue import AnswerQueue
from brewgrade.scoring.points import show
from brewgrade.scoring.rubric import reworded


def edit_rubric(book: Gradebook, queue: AnswerQueue, change: RubricChange, marker: str) -> None:
    if change.seen != [(item.text, item.points) for item in queue.rubric]:
        raise UserError(
            "The rubric has just been changed elsewhere. Close this, and edit it again."
        )
    before, worth = {item.text: item for item in queue.rubric}, queue.question.points
    items = []
    for asked in change.items:
        was = before.get(asked.was)
        if text := asked.text if asked.text == asked.was else asked.text.strip():
            if abs(asked.points) > worth:
                raise UserError(f"An item can give or take at most {show(worth)} points.")
            items.append(
                reworded(was, text, asked.points) if was else ItemInForce(text, asked.points)
            )
    if not items:
        raise UserError("A rubric needs at least one item.")

    # A mark names its items by their wording, so a wording can belong to only one.
    [(wording, uses)] = Counter(w for i in items for w in {i.text, *i.earlier}).most_common(1)
    if uses > 1:
        raise UserError(f"Another item has, or once had, the wording “{wording}”.")
    kept = {asked.was for asked in change.items if asked.text.strip()}
    for place, item in enumerate(queue.rubric):
        if item.text not in kept and any(a.ticks[place] for a in queue.answers.values()):
            raise UserError(f"“{item.text}” is ticked in some marks. Give it 0 points instead.")
    edit = RubricEdit(queue.question.rubric, tuple(items), marker)
    book.add_rubric_edit(queue.assignment.name, queue.question.name, edit)
