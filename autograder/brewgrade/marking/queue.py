"""One written question's answers across the class, under aliases."""

import hashlib
from collections import Counter, defaultdict
from typing import Any

from pydantic import BaseModel

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook, Mark
from brewgrade.model import WrittenQuestion
from brewgrade.reports.markup import course_markdown, markdown
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import show
from brewgrade.scoring.written import Answer, answer_of

CHANGED = "A regrade has changed this answer or its rubric. Reload the page."


class Verdict(BaseModel, strict=True, str_max_length=20_000):
    """What the page sends. It names the answer and rubric that the marker was looking at."""

    fingerprint: str
    rubric: list[str]
    ticks: list[bool]
    decided: bool
    comment: str


class Queue:
    """Built once from the whole class. After that, a request reads only its own answer."""

    def __init__(self, book: Gradebook, grades: ClassGrades, question: WrittenQuestion) -> None:
        self._book, self._assignment, self._question = book, grades.assignment, question
        self._students: dict[str, list[str]] = defaultdict(list)
        self._pending: set[str] = set()
        self._comments: Counter[str] = Counter()
        self._blanks = 0
        for key, grade in grades.grades.items():
            answer = grade.answers.get(question.name)
            if answer is None or question.name in grade.adjustments:
                continue
            if answer.blank:
                self._blanks += 1
                continue
            # A group's shared answer is marked once. Sorting by alias shuffles the class.
            group = grade.summary.submission.group
            owner = (group, answer.fingerprint) if group else key
            alias = hashlib.sha256(ascii((question.name, owner)).encode()).hexdigest()[:16]
            self._students[alias].append(key)
            self._comments.update(filter(None, answer.comment.splitlines()))
            if answer.score is None:
                self._pending.add(alias)

    def overview(self) -> dict[str, Any]:
        return {
            "assignment": self._assignment.name,
            "title": self._assignment.title,
            "name": self._question.name,
            "prompt": course_markdown(self._question.prompt),
            "modelAnswer": course_markdown(self._question.model_answer),
            "points": show(self._question.points),
            "rubric": [
                {"text": item.text, "html": course_markdown(item.text), "points": show(item.points)}
                for item in self._question.rubric
            ],
            "aliases": sorted(self._students),
            "pending": sorted(self._pending),
            "blanks": self._blanks,
            "comments": [line for line, _ in self._comments.most_common()],
        }

    def show(self, alias: str) -> dict[str, Any]:
        answers = self._answers(alias).values()
        answer = next((each for each in answers if each.score is None), next(iter(answers)))
        earlier = answer.earlier and {
            "html": markdown(answer.earlier.answer or ""),
            "ticked": [text for text, tick in answer.earlier.ticks.items() if tick],
            "comment": answer.earlier.comment,
        }
        return {
            "html": None if answer.text is None else markdown(answer.text),
            "fingerprint": answer.fingerprint,
            "ticks": answer.ticks,
            "decided": answer.score is not None,
            "score": show(answer.score),
            "comment": answer.comment,
            "rubricGrew": answer.to_review,
            "earlier": earlier,
        }

    def save(self, alias: str, verdict: Verdict) -> dict[str, str]:
        answers = self._answers(alias)
        rubric = [item.text for item in self._question.rubric]
        if (
            {answer.fingerprint for answer in answers.values()} != {verdict.fingerprint}
            or verdict.rubric != rubric
            or len(verdict.ticks) != len(rubric)
        ):
            raise UserError(CHANGED)
        ticks = dict(zip(rubric, verdict.ticks, strict=True))
        for key, answer in answers.items():
            decision = (ticks, verdict.decided, verdict.comment.strip())
            mark = Mark(key, self._question.name, answer.fingerprint, answer.text, *decision)
            self._book.add_mark(self._assignment.name, mark)
        return {"score": show(next(iter(self._answers(alias).values())).score)}

    def reveal(self, alias: str) -> dict[str, str]:
        """For an answer that has to be read in the notebook itself."""
        submission = self._book.summary(self._assignment.name, self._keys(alias)[0]).submission
        return {
            "student": submission.student.name or submission.student.key,
            "file": submission.source,
        }

    def _keys(self, alias: str) -> list[str]:
        if alias not in self._students:
            raise UserError(CHANGED)
        return self._students[alias]

    def _answers(self, alias: str) -> dict[str, Answer]:
        name, answers = self._assignment.name, {}
        if self._question not in self._book.assignment(name).written:
            raise UserError(CHANGED)
        for key in self._keys(alias):
            marks = self._book.marks(name, self._question.name, key)
            answer = answer_of(self._question, self._book.summary(name, key), marks)
            if answer is None:
                raise UserError(CHANGED)
            answers[key] = answer
        return answers
