"""One written question's answers across the class. Each has an alias, so marking is blind."""

from collections import Counter, defaultdict

from brewgrade.digests import digest
from brewgrade.gradebook import Gradebook, Mark
from brewgrade.marking.messages import Json, Save
from brewgrade.model import WrittenQuestion
from brewgrade.reports.markup import course_markdown, markdown, picture
from brewgrade.scoring.grades import ClassGrades
from brewgrade.scoring.points import show
from brewgrade.scoring.written import WrittenAnswer


class AnswerQueue:
    """Built once from the whole class. After that, a save reads only its own answer."""

    def __init__(self, book: Gradebook, grades: ClassGrades, question: WrittenQuestion) -> None:
        self._book, self._grades = book, grades.grades
        self.assignment, self.question = grades.assignment, question
        self._marks = grades.marks[question.name]
        self.rubric = self._marks.rubric
        self.students: dict[str, list[str]] = defaultdict(list)  # By alias.
        self.answers: dict[str, WrittenAnswer] = {}
        self.pending: set[str] = set()
        self.to_review: set[str] = set()
        for key, grade in self._grades.items():
            if answer := grade.answers.get(question.name):
                # A group's shared answer is marked once.
                group = question.name not in grade.adjustments and grade.summary.submission.group
                owner = (group, answer.fingerprint) if group else key
                self.students[digest((question.name, owner))].append(key)
        self.students = dict(self.students)
        for alias in self.students:
            self._refresh(alias)
        # Sorting by alias shuffles the class. A blank answer is reached only by its student's name.
        self.order = sorted(alias for alias, answer in self.answers.items() if not answer.blank)
        self.edition = digest((question, self.rubric, self.order))
        self._comments = {
            mark.visit or f"{mark.student} {mark.fingerprint}": (mark.comment, mark.made_by)
            for mark in book.marks(self.assignment.name, question.name)
        }

    def _refresh(self, alias: str) -> None:
        keys = self.students[alias]
        found = [self._marks.answer(key, self._grades[key].summary) for key in keys]
        answer = min(filter(None, found), key=lambda each: each.score is not None)
        self.answers[alias] = answer
        self.pending.discard(alias)
        self.to_review.discard(alias)
        if self.question.name not in self._grades[keys[0]].adjustments:
            if answer.score is None:
                self.pending.add(alias)
            elif answer.to_review:
                self.to_review.add(alias)

    def heading(self) -> Json:
        return {
            "assignment": self.assignment.name,
            "title": self.assignment.title,
            "name": self.question.name,
            "answers": len(self.order),
            "blanks": len(self.answers) - len(self.order),
            "pending": len(self.pending),
            "toReview": len(self.to_review),
        }

    def details(self) -> Json:
        """The question and its rubric. A page needs them again only when `edition` changes."""
        return {
            "edition": self.edition,
            "prompt": course_markdown(self.question.prompt),
            "modelAnswer": course_markdown(self.question.model_answer),
            "points": self.question.points,
            "rubric": [vars(item) | {"html": course_markdown(item.text)} for item in self.rubric],
            "order": self.order,
        }

    def marked_by(self) -> Counter[str]:
        return Counter(a.mark.made_by for a in self.answers.values() if a.mark and a.marked)

    def comments(self, open_visits: set[str]) -> list[tuple[str, str]]:
        """The comments' lines with their authors, to offer for reuse.

        The oldest come first, so that each keeps its shortcut. Unfinished ones are left out.
        """
        said = dict.fromkeys(pair for at, pair in self._comments.items() if at not in open_visits)
        lines = ((line.strip(), by) for comment, by in said for line in comment.splitlines())
        return [pair for pair in dict.fromkeys(lines) if pair[0]]

    def current_mark(self, alias: str) -> Json:
        """An answer's mark as it is now."""
        answer, keys = self.answers[alias], self.students[alias]
        adjustment = self._grades[keys[0]].adjustments.get(self.question.name)
        last = self._book.marks(self.assignment.name, self.question.name, *keys)[-1:]
        return {
            "alias": alias,
            "fingerprint": answer.fingerprint,
            "version": last[0].version if last else "",
            "ticked": [i.text for i, tick in zip(self.rubric, answer.ticks, strict=True) if tick],
            "partPoints": answer.part_points,
            "decided": answer.marked,
            "comment": answer.comment,
            "by": answer.mark and answer.mark.made_by,
            "tickedBefore": _ticked(answer.mark) if answer.mark and answer.to_review else None,
            "adjusted": adjustment and {"score": show(adjustment.score), "by": adjustment.made_by},
        }

    def content(self, alias: str) -> Json:
        answer, key = self.answers[alias], self.students[alias][0]
        figures = self._book.result(self.assignment.name, key).figures.get(self.question.name, ())
        unclaimed = self._grades[key].summary.submission.unclaimed
        earlier = answer.earlier and {
            "html": markdown(answer.earlier.answer or ""),
            "ticked": _ticked(answer.earlier),
            "partPoints": answer.earlier.part_points,
            "comment": answer.earlier.comment,
        }
        return {
            "html": answer.text and markdown(answer.text),
            "figures": "".join(map(picture, figures)),
            "unclaimed": unclaimed and markdown(unclaimed),
            "earlier": earlier,
        }

    def save(self, save: Save, marker: str) -> str:
        """Returns why the mark was not stored, or nothing."""
        answer, keys = self.answers[save.alias], self.students[save.alias]
        name = self.question.name
        if name in self._grades[keys[0]].adjustments:
            return "This score has since been set by hand."
        if save.fingerprint != answer.fingerprint:
            return "The student has since handed in another answer."
        marks = [
            Mark(
                *(key, name, answer.fingerprint, answer.text, save.ticks, save.decided),
                comment=save.comment.strip(),
                made_by=marker,
                part_points=save.part_points,
                visit=save.visit,
                revision=save.revision,
            )
            for key in keys
        ]
        stored = self._book.save_marks(self.assignment.name, marks, save.replaces)
        for key in keys:
            self._marks.by_student[key] = self._book.marks(self.assignment.name, name, key)
        self._refresh(save.alias)
        if stored:
            self._comments[save.visit] = (marks[0].comment, marker)
            return ""
        theirs = self.answers[save.alias].mark
        other = theirs.made_by if theirs and theirs.made_by != marker else "Another page"
        return f"{other} has marked this answer too."


def _ticked(mark: Mark) -> list[str]:
    return [text for text, tick in mark.ticks.items() if tick]
