"""The nine lessons' quizzes: every key is right, and no guess by looks pays."""

from collections import Counter, defaultdict
from dataclasses import replace
from statistics import mean

import pytest

from brewgrade.quiz.outputs import write_quiz
from tests.kit import COURSE
from tests.quiz import by_hand
from tests.quiz.printed import read_key, read_questions

LESSONS = [name for name in COURSE.names() if name < "10"]
LOOKS = {
    "value": lambda choice, _: float(choice),
    "size": lambda choice, _: abs(float(choice)),
    "length": lambda choice, _: len(choice),
    "sign": lambda choice, _: choice.startswith("-"),
    "roundness": lambda choice, _: len(choice) - len(choice.rstrip("0.")),
    "middle": lambda choice, all_: min(map(float, all_)) < float(choice) < max(map(float, all_)),
    "place": lambda choice, all_: all_.index(choice),
}


def quiz_of(lesson, folder, seed, versions=30):
    """By question, each printed version with its row of the key."""
    course = replace(COURSE)
    vars(course)["seed"] = seed
    write_quiz(course, lesson, folder, versions)
    questions = defaultdict(list)
    for printed, row in zip(read_questions(folder), read_key(folder), strict=True):
        questions[row["question"]].append((printed, row))
    return questions


def check_key(name, printed, row):
    exact = getattr(by_hand, name)(*printed.numbers, *printed.rows)
    decimals = len(row["value"].partition(".")[2])
    assert row["value"] == f"{exact:z.{decimals}f}", printed.text
    if printed.choices:
        assert printed.choices["ABCD".index(row["answer"])] == row["value"]
        others = [float(choice) for choice in printed.choices if choice != row["value"]]
        assert len(set(others)) == len(printed.choices) - 1 >= 2
        assert all(abs(other - exact) > 0.5 * 10**-decimals for other in others)
    else:
        assert row["answer"] == row["value"]
        assert float(row["lowest"]) - 1e-9 <= exact <= float(row["highest"]) + 1e-9


def chance_of_guess(printed, row, look, end):
    seen = {choice: look(choice, printed.choices) for choice in printed.choices}
    picked = [choice for choice in seen if seen[choice] == end(seen.values())]
    return (row["value"] in picked) / len(picked)


def check_lesson(questions):
    assert len(questions) >= 3
    for name, versions in questions.items():
        assert len({printed.text for printed, _ in versions}) == len(versions) == 30
        for printed, row in versions:
            check_key(name, printed, row)
        assert max(Counter(row["value"] for _, row in versions).values()) <= 10, name
        (choices,) = {len(printed.choices) for printed, _ in versions}
        for what, look in LOOKS.items() if choices else ():
            for end in (min, max):
                score = mean(chance_of_guess(*version, look, end) for version in versions)
                assert abs(score - 1 / choices) < 0.1, (name, what)


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_key_follows_from_the_page_and_looks_do_not_give_it_away(lesson, tmp_path):
    check_lesson(quiz_of(lesson, tmp_path, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_so_it_does_under_other_seeds(lesson, tmp_path):
    for seed in (2, 3):
        check_lesson(quiz_of(lesson, tmp_path / str(seed), seed))
