"""What a class's results say about what to teach next."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from brewgrade.model import CaseResult, QuestionResult, Result, Status
from brewgrade.scoring.grades import ClassGrades, Grade

LOW_PERCENT = 50
FEWEST_FOR_STATISTICS = 8
STRONG_SHARE = 0.25
NEARLY_ALL = 0.8
EXAMPLES_SHOWN = 6


def current_results(grade: Grade, result: Result) -> dict[str, QuestionResult]:
    """By question, without those that have changed since they were graded."""
    questions = result.questions if result.status == Status.GRADED else ()
    return {each.name: each for each in questions if each.name not in grade.out_of_date}


@dataclass
class FailingCall:
    """An example that the feedback showed, with everyone who got it."""

    question: str
    call: str
    problems: Counter[str] = field(default_factory=Counter)
    members: list[Grade] = field(default_factory=list)


@dataclass
class MistakeGroup:
    """Students whose answers to one question go wrong in the same way."""

    example: QuestionResult
    example_by: Grade
    members: list[Grade] = field(default_factory=list)

    @property
    def failures(self) -> list[CaseResult]:
        return [case for case in self.example.cases if not case.passed]

    @property
    def gist(self) -> str:
        if self.example.summary:
            return self.example.summary
        first, *others = self.failures
        if first.message and "\n" not in first.message and len(first.message) < 120:
            return first.message  # One sentence, such as that the function is not written yet.
        return f"fails “{first.name}”" + (f" and {len(others)} more" if others else "")


@dataclass(frozen=True)
class QuestionStatistics:
    name: str
    count: int
    mean_share: float | None
    full_share: float | None
    discrimination: float | None


@dataclass(frozen=True)
class SuspectCase:
    question: str
    case: str
    failing: int
    strong: int


class Analysis:
    """Takes the results one at a time, and keeps only counts and one example of each kind."""

    def __init__(self, grades: ClassGrades) -> None:
        self.grades = grades
        self.graded = 0
        self.out_of_time: list[Grade] = []
        self._autograded = [question.name for question in grades.assignment.questions]
        self._percents = {
            key: percent
            for key, grade in grades.grades.items()
            if (percent := grade.code_percent) is not None
        }
        # In the questions' own points, which Otter's settings may scale in the total.
        self._sums = {
            key: float(sum(grades.grades[key].scores[name] or 0 for name in self._autograded))
            for key in self._percents
        }
        self._groups: dict[object, MistakeGroup] = {}
        self._calls: dict[tuple[str, str], FailingCall] = {}
        self._failed: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._case_points: dict[tuple[str, str], float] = {}

    def add(self, grade: Grade, result: Result) -> None:
        key = grade.student.key
        if result.status != Status.GRADED or grade.total is None:
            return
        self.graded += 1
        if any(case.timed_out for question in result.questions for case in question.cases):
            self.out_of_time.append(grade)
        for question in result.questions:
            failures = [case for case in question.cases if not case.passed]
            for case in failures:
                self._failed[question.name, case.name].add(key)
                self._case_points[question.name, case.name] = case.points
            if failures or question.mistake:
                self._group(grade, question)
            if example := question.example:
                call = question.name, example.call
                failing = self._calls.setdefault(call, FailingCall(*call))
                failing.problems[example.problem] += 1
                failing.members.append(grade)

    def _group(self, grade: Grade, question: QuestionResult) -> None:
        symptoms = tuple((case.name, case.symptom) for case in question.cases if not case.passed)
        way = question.name, question.mistake or question.fingerprint or symptoms
        group = self._groups.setdefault(way, MistakeGroup(question, grade))
        group.members.append(grade)
        if 0 < len(question.code) < len(group.example.code) or not group.example.code:
            group.example, group.example_by = question, grade  # The shortest reads best.

    def commonest_examples(self) -> list[FailingCall]:
        return sorted(self._calls.values(), key=lambda call: -len(call.members))[:EXAMPLES_SHOWN]

    def averages(self) -> dict[str, Decimal]:
        """Of the code scores, as percentages. Empty while none counts."""
        known = self._percents.values()
        return {"median": statistics.median(known), "mean": statistics.mean(known)} if known else {}

    def low_scorers(self) -> list[Grade]:
        """Lowest first."""
        ranked = sorted(self._percents, key=self._percents.__getitem__)
        return [self.grades.grades[key] for key in ranked if self._percents[key] < LOW_PERCENT]

    def histogram(self) -> list[int]:
        """How many scored in the 0s, 10s, ... 90s, and how many earned full marks."""
        counts = [0] * 11
        for percent in self._percents.values():
            counts[min(10, int(percent / 10))] += 1
        return counts

    def named_mistakes(self) -> list[MistakeGroup]:
        return [group for group in self._largest_first() if group.example.mistake]

    def unnamed_groups(self) -> list[MistakeGroup]:
        groups = self._largest_first()
        return [group for group in groups if not group.example.mistake and len(group.members) > 1]

    def _largest_first(self) -> list[MistakeGroup]:
        return sorted(self._groups.values(), key=lambda group: -len(group.members))

    def questions(self) -> list[QuestionStatistics]:
        return [self._statistics(name) for name in self.grades.points]

    def _statistics(self, name: str) -> QuestionStatistics:
        """Discrimination is the correlation with the score on the other autograded questions."""
        points = float(self.grades.points[name])
        in_total = name in self._autograded
        scores, others = [], []
        for key, total in self._sums.items():
            grade = self.grades.grades[key]
            if (score := grade.scores[name]) is not None:
                scores.append(float(score))
                others.append(round(total - in_total * float(score), 2))
        # Blanks are scored at once, so figures of a half-marked question would be too low.
        if not scores or not points or len(scores) < len(self._sums):
            return QuestionStatistics(name, len(scores), None, None, None)
        telling = len(scores) >= FEWEST_FOR_STATISTICS and len({*scores}) > 1 and len({*others}) > 1
        return QuestionStatistics(
            name,
            len(scores),
            mean_share=statistics.fmean(scores) / points,
            full_share=sum(score >= points for score in scores) / len(scores),
            discrimination=statistics.correlation(scores, others) if telling else None,
        )

    def suspect_cases(self) -> list[SuspectCase]:
        """Cases that nearly all fail among those who did best on everything else."""
        if len(self._sums) < FEWEST_FOR_STATISTICS:
            return []
        possible = float(sum(self.grades.points[name] for name in self._autograded))
        suspects = []
        for case, failing in self._failed.items():
            points = self._case_points[case]
            rest = {key: total - points * (key not in failing) for key, total in self._sums.items()}
            ranked = sorted(rest.values(), reverse=True)
            cutoff = ranked[max(3, int(len(ranked) * STRONG_SHARE) - 1)]
            # Whoever has under half is not strong, however the rest of the class did.
            cutoff = max(cutoff, (possible - points) / 2) - 0.01
            strong = {key for key, score in rest.items() if score >= cutoff}
            if len(strong) >= 4 and len(strong & failing) >= NEARLY_ALL * len(strong):
                suspects.append(SuspectCase(*case, len(strong & failing), len(strong)))
        return suspects
