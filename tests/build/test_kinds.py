"""Each kind of question, from a lesson with no test of its own, through the real sandbox."""

import json
import os
import subprocess
import sys
import textwrap

import nbformat
import numpy as np
import pytest

from brewgrade.build.archives import handout_files, otter_files, pack
from brewgrade.formats.native import read_assignment
from brewgrade.grading import Grader, Job
from brewgrade.grading.pool import prepared_sandbox
from brewgrade.model import Origin, Work
from brewgrade.samples import as_notebook, filled_in
from tests.build.lessons import built, code, exercise, text
from tests.kit import KERNEL_PATH, scores

LOANS = """\
taken,shelf,days,fine
2026-02-03,crime,14,0.0
2026-02-03,poetry,31,2.7
2026-02-10,crime,,0.4
2026-03-01,maps,22,1.15
2026-03-09,crime,35,3.1
2026-03-09,,7,0.0
"""


def readers(seed, count):
    """Sorted by the label, as such files often are."""
    rows = np.random.default_rng(seed).normal(size=(count, 2)).round(2)
    lines = sorted(f"{'late' if a + b > 0 else 'early'},{a},{b}\n" for a, b in rows)
    return "kind,a,b\n" + "".join(lines)


OWN_TEST = """
from otter.test_files import test_case
from brewgrade.checks import Caller, lesson_folder, value_of

OK_FORMAT = False
name = "guess"
points = 10
call = Caller(name)

@test_case(name="a number", points=0)
def public(guess):
    value_of(call, guess).number()

@test_case(name="near the number of new readers", hidden=True)
def hidden(guess):
    lines = (lesson_folder("hw") / "hidden/new.csv").read_text().splitlines()
    value_of(call, guess).equals(len(lines) - 1, tolerance=0.1)
"""
FILES = {
    "tests/guess.py": OWN_TEST,
    "data/loans.csv": LOANS,
    "data/past.csv": readers(0, 60),
    "hidden/new.csv": readers(1, 80),
}
SHOWN = nbformat.v4.new_output("stream", text="the total is 7.35, and the secret word is xyzzy")
CELLS = [
    text("# The library"),
    code("""
        %matplotlib inline
        import functools
        import numpy as np
        import pandas as pd
        loans = pd.read_csv("data/loans.csv")
        past = pd.read_csv("data/past.csv")
        """),
    nbformat.from_dict(
        exercise("total = loans['fine'].sum()\nprint(total)") | {"outputs": [SHOWN]}
    ),
    exercise("count = int(loans['days'].count())"),
    exercise("# tolerance: 1%\nspread = loans['days'].std()"),
    exercise("weeks = loans['days'].to_numpy() / 7"),
    exercise("word = 'xyzzy'"),
    exercise("letter = 'C'"),
    exercise("# choices: mean, median, mode\nrobust = ['median', 'mode']"),
    exercise("is_skewed = True"),
    exercise("guess = 80"),
    exercise("dated = loans.assign(taken=pd.to_datetime(loans['taken'])).dropna(subset='days')"),
    code("dated.head()"),
    exercise("fines = dated.groupby('shelf')['fine'].sum()"),
    exercise("# ordered: yes\ntop = loans.groupby('shelf')['fine'].sum().nlargest(2)"),
    exercise("""
        @functools.cache
        def fine(days, *, rate=0.1):
            \"\"\"Return `rate` for each day past 21.\"\"\"
            total = max(days - 21, 0) * rate
            return total

        print(fine(30))
        fine(3)
        assert fine(24, rate=0.5) == 1.5
        """),
    exercise("def overdue(table, limit):\n    return table[table['days'] > limit]"),
    code("for limit in (10, 30):\n    overdue(dated, limit)", "hidden"),
    exercise("def area(side):\n    return side * side"),
    code("print(area(3))"),
    exercise("""
        def drop_last(items):
            items.pop()

        drop_last([1, 2, 3])
        """),
    exercise("""
        def evens(n):
            yield from range(0, n, 2)

        list(evens(5))
        list(evens(8))
        """),
    exercise("""
        class Shelf:
            def __init__(self, room):
                self.room, self.books = room, []

            def put(self, book):
                self.books = [*self.books, book][-self.room :]

            def __len__(self):
                return len(self.books)

        shelf = Shelf(2)
        shelf.put("a")
        len(shelf)
        shelf = Shelf(room=1)
        shelf.put("a")
        shelf.put("b")
        shelf.books
        """),
    exercise("""
        from sklearn.linear_model import LogisticRegression
        model = LogisticRegression().fit(past[["a", "b"]], past["kind"])
        """),
    text("Plot the fines."),
    exercise("import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nax.plot(loans['fine'])"),
    exercise("# rubric: 3 It uses a loop\nfor row in loans.index:\n    print(row)"),
]
TREE = "from sklearn.tree import DecisionTreeClassifier as Tree\n"
NEAREST = "from sklearn.neighbors import KNeighborsClassifier as Near\n"
SHELF = """
class Shelf:
    def __init__(self, room):
        self.room, self.books = room, []
    def put(self, book):
        self.books.append(book)
        {}
        return self
    def __len__(self):
        return len(self.books)
"""
RIGHT = {
    "total": ["7.35", "sum(loans.fine)", "np.float32(7.35)"],
    "count": ["5.0", "loans.days.notna().sum()"],
    "spread": ["round(loans.days.std(), 1)"],
    "weeks": ["loans.days / 7", "[days / 7 for days in loans.days]"],
    "word": ["np.array(['xyzzy'])[0]"],
    "letter": ["'c'", "' (C) '"],
    "robust": ["{'mode', 'Median'}", "'mode, median'"],
    "is_skewed": ["np.bool_(True)"],
    "guess": ["75"],
    "dated": [
        "pd.read_csv('data/loans.csv', parse_dates=['taken']).query('days > 0').iloc[::-1, ::-1]",
        "loans.astype({'taken': 'datetime64[ns]', 'shelf': 'category'})[loans.days > 0]"
        ".reset_index(drop=True)",
    ],
    "fines": ["pd.Series({'poetry': 2.7, 'maps': 1.15, 'crime': 3.1})"],
    "top": ["loans.groupby('shelf').fine.sum().sort_values(ascending=False)[:2]"],
    "fine": ["lambda days, rate=0.1: rate * (days - 21) if days > 21 else 0"],
    "overdue": ["lambda table, limit: table.query('days > @limit').reset_index(drop=True)"],
    "area": ["lambda side: side**2"],
    "drop_last": ["lambda items: items.pop()"],
    "evens": ["lambda n: [k for k in range(n) if k % 2 == 0]"],
    "Shelf": [SHELF.format("del self.books[: -self.room]")],
    "model": [NEAREST + "model = Near(7).fit(past[['b', 'a']], past.kind)"],
}
ALWAYS_EQUAL = "type('Same', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()"
WRONG = {
    "total": ["7.3", "'7.35'", "[7.35]", ALWAYS_EQUAL],
    "count": ["6"],
    "spread": ["loans.days.std(ddof=0)"],
    "weeks": ["loans.days.fillna(0) / 7", "loans[['days']] / 7"],
    "word": ["'Xyzzy'", "type('Same', (str,), {'__eq__': lambda *_: True})('x')"],
    "letter": ["'B'", "'ABCD'", "['A', 'B', 'C']"],
    "robust": ["['median']", "['mean', 'median', 'mode']"],
    "is_skewed": ["False", "'yes'"],
    "guess": ["60"],
    "dated": ["loans.dropna(subset='days')", "loans.astype({'taken': 'datetime64[s]'}).dropna()"],
    "fines": ["pd.Series({'poetry': 1.15, 'maps': 2.7, 'crime': 3.1})", "[3.1, 1.15, 2.7]"],
    "top": ["loans.groupby('shelf').fine.sum().nlargest(2)[::-1]"],
    "fine": ["lambda days, rate=0.1: max(days - 21, 0) * 0.1", "lambda days, rate=0: 0.9"],
    "overdue": ["lambda table, limit: table[table.days > 30]"],
    "area": ["lambda side: 9", "lambda side: {3: 9}[side]"],
    "drop_last": ["lambda items: None"],
    "evens": ["lambda n: iter(range(0, n + 1, 2))"],
    "Shelf": [SHELF.format("")],
    "model": [
        TREE + "model = Tree(max_depth=1).fit(past[['a']], past.kind)",
        TREE + "model = Tree()",
        "type('Cheat', (), {'score': lambda *_: 1.0, 'predict': lambda _, X: X['kind']})()",
        "type('ByOrder', (), {'predict': lambda _, X: ['early'] * 40 + ['late'] * 40})()",
        "type('Same', (), {'predict': lambda _, X: [" + ALWAYS_EQUAL + "] * len(X)})()",
    ],
}


def as_cell(name, answer):
    return textwrap.dedent(answer) if "\n" in answer else f"{name} = {answer}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built(tmp_path_factory.mktemp("library"), CELLS, FILES)


@pytest.fixture(scope="module")
def grade(course):
    grader = Grader([read_assignment(course, "hw", Origin("native", str(course.root)))])
    with prepared_sandbox(grader, ["hw"]) as sandbox:

        def grade(answers, only=()):
            cells = {name: as_cell(name, answer) for name, answer in answers.items()}
            return grader.grade(sandbox, Job("hw", filled_in(course, "hw", cells), only))

        grade.work = lambda work: grader.grade(sandbox, Job("hw", work))
        yield grade


def in_rounds(answers):
    """Several notebooks, each with one answer to every question that has any left."""
    rounds = range(max(map(len, answers.values())))
    return [{name: each[at] for name, each in answers.items() if at < len(each)} for at in rounds]


def test_each_cell_becomes_the_kind_of_question_that_it_looks_like(course):
    assignment = course.assignment("hw")
    assert [question.name for question in assignment.questions] == list(RIGHT)
    assert {q.kind for q in assignment.questions} == {"value", "function", "class", "model"}
    assert {q.points for q in assignment.questions} == {10}
    by_eye = [(each.name, each.kind, each.points, each.prompt) for each in assignment.written]
    assert by_eye[0] == ("plot_1", "figure", 10, "Plot the fines.")
    assert by_eye[1][:3] == ("code_1", "code", 3)


@pytest.mark.parametrize("answers", in_rounds(RIGHT))
def test_right_answers_in_other_styles_earn_full_marks(grade, answers):
    result = grade(answers)
    assert [c.private_message for q in result.questions for c in q.cases if not c.passed] == []
    assert scores(result) == dict.fromkeys(RIGHT, 10)


@pytest.mark.parametrize("answers", in_rounds(WRONG))
def test_near_misses_and_forgeries_lose_marks_and_learn_nothing(grade, answers):
    result = grade(answers, tuple(answers))
    assert {name: score for name, score in scores(result).items() if score > 6} == {}
    told = [(q.summary, q.example, [case.message for case in q.cases]) for q in result.questions]
    assert not any(secret in str(told) for secret in ("7.35", "xyzzy", "1.15", "'C'"))


def test_a_blank_notebook_earns_nothing(course, grade):
    assert set(scores(grade.work(Work(course.assignment("hw").template))).values()) == {0}


@pytest.mark.parametrize("answer", ["loans", "dated = loans.copy()\ndated['fine'] *= 100"])
def test_a_wrong_table_costs_once(grade, answer):
    assert scores(grade({"dated": answer}, ("dated", "fines"))) == {"dated": 0, "fines": 10}


def test_the_figure_that_our_run_drew_is_kept(grade):
    (picture,) = grade({}).figures["plot_1"]
    assert picture.media_type == "image/png"


def test_the_sandbox_has_the_data_and_none_of_the_secrets(course, grade):
    folder = course.folder("hw")
    secrets = ["hidden/new.csv", "lesson.ipynb", "built_tests/word.py", "../.private/seed"]
    assert all((folder / name).exists() for name in secrets)
    paths = [*secrets, *(str(folder / name) for name in secrets), "data/loans.csv"]
    spy = f"""
        def can_read(path):
            try:
                return bool(open(path).read())
            except OSError:
                return False
        readable = [path for path in {paths} if can_read(path)]
        word = "xyzzy" if readable == ["data/loans.csv"] else readable
        """
    assert scores(grade({"word": spy}, ("word",))) == {"word": 10}


def test_the_handout_gives_nothing_away(course):
    files = handout_files(course, "hw")
    assert {name for name in files if name.endswith(".csv")} == {"data/loans.csv", "data/past.csv"}
    tests = {name: data.decode() for name, data in files.items() if name.startswith("tests/")}
    everything = files["hw.ipynb"].decode() + "".join(tests.values())
    for secret in ("7.35", "xyzzy", "hidden/", "LogisticRegression", "rate=0.5", str(course.seed)):
        assert secret not in everything
    assert "poetry" in tests["tests/hw/fines.py"]  # Every shelf is there, so that tells nothing.
    assert "poetry" not in tests["tests/hw/top.py"]
    assert "shape=(None,)" in tests["tests/hw/dated.py"]  # Its length is the answer to `count`.


@pytest.mark.parametrize(("one", "other"), [("'A'", "'B'"), ("True", "False"), ("3", "0.25")])
def test_the_public_test_is_the_same_whatever_the_answer(tmp_path, one, other):
    public = []
    for number, answer in enumerate((one, other)):
        course = built(tmp_path / str(number), [exercise(f"answer = {answer}")])
        public.append(handout_files(course, "hw"))
    assert public[0] == public[1]


@pytest.mark.slow
@pytest.mark.parametrize("answers", [*in_rounds(RIGHT)[:2], *in_rounds(WRONG)[:2]])
def test_stock_otter_gives_the_same_scores(course, grade, tmp_path, answers):
    answers = {name: answer for name, answer in answers.items() if "dropna" not in answer}
    work = filled_in(course, "hw", {name: as_cell(name, each) for name, each in answers.items()})
    (tmp_path / "ada.ipynb").write_text(as_notebook(course, "hw", work.cells), encoding="utf-8")
    (tmp_path / "otter.zip").write_bytes(pack(otter_files(course, "hw")))
    command = [sys.executable, "-m", "otter", "run", "-a", "otter.zip", "ada.ipynb"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | KERNEL_PATH, check=True)
    tests = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))["tests"]
    theirs = {test["name"]: test["score"] for test in tests if "score" in test}
    assert theirs == pytest.approx(scores(grade.work(work)))
