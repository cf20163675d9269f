"""All that the pages ask of the gradebook. The server lets in one request at a time."""

import math
from collections.abc import Callable

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.marking import student_work
from brewgrade.marking.dealing import deal, hand_of
from brewgrade.marking.messages import Json, RubricChange, Save, ScoreChange, Sync
from brewgrade.marking.queue import AnswerQueue
from brewgrade.marking.rubric_edits import edit_rubric
from brewgrade.scoring.grades import ClassGrades

GONE = "A regrade has removed this answer."
REPLY_CHARACTERS = 1_000_000  # Past this, answers wait for the next reply, so saves stay quick.


class MarkingService:
    def __init__(self, book: Gradebook, on_change: Callable[[str], None]) -> None:
        """`on_change` is told the name of each assignment whose grades have changed."""
        self._book, self._on_change = book, on_change
        self._queues: dict[str, dict[str, AnswerQueue]] = {}
        self._changes_seen = book.outside_changes()
        # By tab. A request can arrive after a later one, or after the tab's goodbye.
        self._latest_request: dict[str, float] = {}

    def _grades(self, assignment: str) -> ClassGrades:
        return ClassGrades(self._book, self._book.assignment(assignment))

    def _queues_of(self, assignment: str) -> dict[str, AnswerQueue]:
        if (changes := self._book.outside_changes()) != self._changes_seen:  # Such as a regrade.
            self._queues, self._changes_seen = {}, changes
        if assignment not in self._queues:
            with self._book.snapshot():
                grades = self._grades(assignment)
                self._queues[assignment] = {
                    question.name: AnswerQueue(self._book, grades, question)
                    for question in grades.assignment.written
                }
        return self._queues[assignment]

    def _queue(self, assignment: str, question: str) -> AnswerQueue:
        if queue := self._queues_of(assignment).get(question):
            return queue
        raise UserError(f"{assignment} no longer has the question {question}. Reload the page.")

    def questions(self) -> list[Json]:
        names = [name for name, each in self._book.assignments().items() if each.written]
        return [queue.heading() for name in names for queue in self._queues_of(name).values()]

    def sync(self, page: Sync, marker: str) -> Json:
        """Store a page's marks, deal it more answers, and tell it how things stand."""
        refusals = [self._save(save, marker) for save in page.saves]
        queue, place = self._queue(page.assignment, page.question), (page.assignment, page.question)
        others = [hand for hand in self._book.hands(*place) if hand.tab != page.tab]
        waiting = queue.to_review if page.reviewing else queue.pending
        dealt = deal(queue.order, waiting, others, page)
        answers = _answers(queue, page, dealt)
        dealt = [alias for alias in dealt if alias in answers]
        if page.number >= self._latest_request.get(page.tab, 0):
            self._latest_request[page.tab] = page.number
            self._book.put_hand(*place, hand_of(page, marker, dealt, others))
        comments = queue.comments({page.visit, *(hand.visit for hand in others)})
        details = {} if page.edition == queue.edition else queue.details()
        return {
            "refusals": refusals,
            "question": queue.heading() | details,
            "hand": dealt,
            "questions": None if page.viewing or dealt else self.questions(),
            "answers": list(answers.values()),
            "alsoWith": [hand.marker for hand in others if page.viewing in hand.aliases],
            "present": sorted({hand.marker for hand in others}),
            "markedBy": queue.marked_by(),
            "ownComments": [line for line, by in comments if by == marker][:100],
            "otherComments": [line for line, by in comments if by != marker][:100],
        }

    def _save(self, save: Save, marker: str) -> Json | None:
        """None once it is stored. A refusal comes with the answer and mark that stand instead."""
        exists = save.assignment in self._book.assignment_names()
        queue = self._queues_of(save.assignment).get(save.question) if exists else None
        if queue is None or save.alias not in queue.answers:
            return {"reason": GONE, "answer": None}
        if reason := queue.save(save, marker):
            answer = queue.current_mark(save.alias) | queue.content(save.alias)
            return {"reason": reason, "answer": answer}
        self._on_change(save.assignment)
        return None

    def leave(self, tab: str) -> None:
        self._latest_request[tab] = math.inf
        self._book.drop_hand(tab)

    def edit_rubric(self, change: RubricChange, marker: str) -> None:
        edit_rubric(self._book, self._queue(change.assignment, change.question), change, marker)
        self._changed(change.assignment)

    def names(self, assignment: str, question: str) -> list[Json]:
        """Whose each answer is. The page asks only when a marker looks for a student."""
        queue = self._queue(assignment, question)
        aliases = {key: alias for alias, keys in queue.students.items() for key in keys}
        return [
            {"key": key, "name": str(summary.submission.student), "alias": aliases.get(key)}
            for key, summary in self._book.summaries(assignment).items()
        ]

    def notebook(self, assignment: str, question: str, alias: str) -> Json:
        if keys := self._queue(assignment, question).students.get(alias):
            return {"html": student_work.notebook(self._book, assignment, keys[0])}
        raise UserError(GONE)

    def everyone(self) -> list[Json]:
        return [
            {"assignment": name, "title": each.title, "key": key, "name": str(s.submission.student)}
            for name, each in self._book.assignments().items()
            for key, s in self._book.summaries(name).items()
        ]

    def scores(self, assignment: str, key: str) -> Json:
        scores = student_work.scores(self._book, self._grades(assignment), key)
        return scores | {"notebook": student_work.notebook(self._book, assignment, key)}

    def change_score(self, change: ScoreChange, marker: str) -> None:
        student_work.change_score(self._book, self._grades(change.assignment), change, marker)
        self._changed(change.assignment)

    def _changed(self, assignment: str) -> None:
        self._queues.pop(assignment, None)
        self._on_change(assignment)


def _answers(queue: AnswerQueue, page: Sync, dealt: list[str]) -> dict[str, Json]:
    """By alias: each one's mark, and its content unless the page has that already."""
    answers, room = {}, REPLY_CHARACTERS
    for alias in (page.viewing, *dealt):
        if alias not in queue.answers:
            continue
        if page.rendered.get(alias) == queue.answers[alias].fingerprint:
            answers[alias] = queue.current_mark(alias)
        elif room > 0:
            answers[alias] = queue.current_mark(alias) | queue.content(alias)
            room -= len(str(answers[alias]))
    return answers
