"""`brewgrade quiz`, in a course of one notebook with no reference."""

import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from brewgrade.build.archives import handout_files
from brewgrade.checking.course import check_course
from brewgrade.cli import main
from brewgrade.formats.native import find_course
from brewgrade.formats.native.assignment import read_assignment
from tests.build.lessons import built, exercise, text
from tests.quiz.printed import read_key, read_questions, words

FILES = ("moodle.xml", "canvas.zip", "papers.html", "key.csv")
CHANGE = '''
def change(paid, price):
    """Return what is left of the payment."""
    return paid - price


change(5, 3)
change(10, 2.5)
'''
MISTAKES = "".join(
    f'def mistake_{name}(paid, price):\n    """{name}.\n\n    Is `{name}` <right> & $fair?\n'
    f'    """\n    return {result}\n\n\n'
    for name, result in {
        "Under": "paid - price - price % 7 - 1",
        "Further": "paid - price - price % 5 - 9",
        "Over": "paid - price + paid % 7 + 1",
        "Beyond": "paid - price + paid % 5 + 9",
        "Raises": "paid / 0",
    }.items()
)
PAYMENTS = "inputs=lambda rng: (rng.integers(70, 99), rng.integers(11, 40))"
CHOICE = f'Ask("change", "Pay ${{paid}} for ${{price}}. What is left?", {PAYMENTS}, decimals=0)'
# Its wrong values all lie below the right one, so as choices they would give it away.
NUMBER = (
    'Ask("change", r"What is $\\alpha$, a thousandth of the change?", decimals=3,'
    "inputs=lambda rng: (rng.integers(1, 20) * 1000 + 1, rng.integers(1, 20) * 1000),"
    'table=lambda paid, price: {"Paid": [paid], "Price": [price]},'
    "answer=lambda result, paid, price: min(result, paid - price) / 1000)"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    cells = [text("# Change & <i>tips</i>"), exercise(CHANGE), exercise("dearest = 4.5")]
    return built(tmp_path_factory.mktemp("course"), cells, {"answers/change.py": MISTAKES}).root


@pytest.fixture
def course(original, tmp_path):
    root = shutil.copytree(original, tmp_path / "course")
    set_seed(root, 1)
    set_questions(root, CHOICE, NUMBER)
    return root


def set_seed(course, seed):
    (course / "solutions/.private").mkdir(exist_ok=True)
    (course / "solutions/.private/seed").write_text(str(seed), encoding="ascii")


def set_questions(course, *asks):
    source = f"from brewgrade.quiz import Ask\nQUESTIONS = [{', '.join(asks)}]\n"
    (course / "solutions/hw/quiz.py").write_text(source, encoding="utf-8")


def quiz(course, *options, to="quiz", fails=False):
    """The folder, or the message of a failure."""
    folder = course.parent / to
    arguments = ["quiz", "hw", "--course", course, "--to", folder, *options]
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output if fails else folder


def contents(folder):
    return [(folder / name).read_bytes() for name in FILES]


def by_bank(folder):
    pairs = zip(read_questions(folder), read_key(folder), strict=True)
    return sorted(pairs, key=lambda pair: pair[1]["number"])


def test_the_key_holds_the_model_answer_to_its_last_decimal(course):
    versions = by_bank(quiz(course))
    assert len(versions) == 60
    for printed, row in versions[:30]:
        paid, price = printed.numbers
        assert float(printed.choices["ABCD".index(row["answer"])]) == paid - price
    for printed, row in versions[30:]:
        (paid,), (price,) = printed.rows
        assert row["answer"] == f"{(paid - price) / 1000:.3f}"
        assert printed.instruction == "Answer to 3 decimal places."


def test_moodle_has_a_category_for_each_question_and_agrees_with_the_papers(course):
    folder = quiz(course, "--versions", 5)
    root = ElementTree.parse(folder / "moodle.xml").getroot()
    kinds = ["category", *["multichoice"] * 5, "category", *["numerical"] * 5]
    assert [each.get("type") for each in root] == kinds
    paths = [each.text for each in root.findall("question/category/text")]
    assert paths == ["$course$/top/hw/change", "$course$/top/hw/change-2"]
    for question, (printed, row) in zip(root.findall("*[name]"), by_bank(folder), strict=True):
        shown = words(question.findtext("questiontext/text"))
        assert shown == f"{printed.text} {printed.instruction}"
        (right,) = question.findall("answer[@fraction='100']")
        assert right.findtext("text") == row["value"]
        assert right.findtext("tolerance") == (None if printed.choices else "0.0014")
        for wrong in question.findall("answer[@fraction='0']"):
            title, _, hint = words(wrong.findtext("feedback/text")).partition(". ")
            assert hint.startswith(f"Is {title} <right> & $fair?")
            value = wrong.findtext("text")
            label = "ABCD"[printed.choices.index(value)] if printed.choices else f"If {value}"
            assert f"{label}: {title}" in row["mistakes"]


def test_canvas_picks_one_from_each_group_and_agrees_with_the_papers(course):
    folder = quiz(course, "--versions", 5)
    with zipfile.ZipFile(folder / "canvas.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        root = ElementTree.fromstring(package.read(manifest.find(".//{*}file").get("href")))
    groups = root.findall(".//{*}section/{*}section")
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1", "1"]
    items = [item for group in groups for item in group.findall("{*}item")]
    for item, (printed, row) in zip(items, by_bank(folder), strict=True):
        shown = words(item.findtext("{*}presentation/{*}material/{*}mattext"))
        assert shown == f"{printed.text} {printed.instruction}"
        (scoring,) = item.findall(".//{*}respcondition[{*}setvar]")
        if printed.choices:
            labels = item.findall(".//{*}response_label")
            choices = {each.get("ident"): words(each.findtext(".//{*}mattext")) for each in labels}
            assert choices[scoring.findtext(".//{*}varequal")] == row["value"]
            hints = [words(each.text) for each in item.findall("{*}itemfeedback//{*}mattext")]
            assert sum("<right> & $fair?" in hint for hint in hints) == len(choices) - 1
        else:
            low, high = (float(scoring.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte"))
            assert (f"{low:z.3f}", f"{high:z.3f}") == (row["lowest"], row["highest"])


def test_the_files_repeat_exactly_until_the_private_seed_changes(course):
    first = contents(quiz(course))
    assert contents(quiz(course, to="again")) == first
    set_seed(course, 2)
    assert not set(contents(quiz(course))) & set(first)


def test_the_key_of_papers_that_may_be_in_print_is_kept(course):
    folder = quiz(course, "--versions", 2)
    key, edition = (folder / "key.csv").read_bytes(), read_key(folder)[0]["edition"]
    assert f"edition {edition}" in (folder / "papers.html").read_text(encoding="utf-8")
    assert read_key(quiz(course, "--versions", 3))[0]["edition"] != edition
    quiz(course, "--versions", 3)
    assert [path.read_bytes() for path in (folder / "earlier").iterdir()] == [key]


def test_a_roster_names_the_papers_and_its_names_stay_text(course):
    roster = course / "roster.csv"
    names = ["=1+1", "<b>Zoë</b>", *(f"Student {letter}" for letter in "ABCDE")]
    lines = ["ID,Name", *(f"s{number},{name}" for number, name in enumerate(names))]
    roster.write_text("\n".join(lines), encoding="utf-8")
    folder = quiz(course, "--roster", roster, "--versions", 3)
    assert [row["name"] for row in read_key(folder)[::2]] == ["'=1+1", *names[1:]]
    assert "&lt;b&gt;Zoë&lt;/b&gt; (s1)" in (folder / "papers.html").read_text(encoding="utf-8")
    for printed, row in by_bank(folder)[:7]:  # Versions serve again, and the key follows them.
        assert float(row["value"]) == printed.numbers[0] - printed.numbers[1]
    spare = read_key(quiz(course, "--roster", roster, "--versions", 9))[::2]
    assert [bool(row["student"]) for row in spare] == [True] * 7 + [False] * 2
    assert len({row["version"] for row in read_key(quiz(course, "--roster", roster))}) == 7


def test_someone_elses_file_stops_all_writing(course):
    (folder := course.parent / "quiz").mkdir()
    (folder / "key.csv").write_text("mine", encoding="utf-8")
    assert "key.csv was not written by brewgrade" in quiz(course, fails=True)
    assert [(path.name, path.read_bytes()) for path in folder.iterdir()] == [("key.csv", b"mine")]


def test_the_quiz_stays_out_of_handouts_and_of_scores(course):
    before = read_assignment(find_course(course), "hw").questions
    set_questions(course, CHOICE)
    assert read_assignment(find_course(course), "hw").questions == before
    assert not any(b"What is left?" in f for f in handout_files(find_course(course), "hw").values())
    for inside in ("course/assignments/quiz", "course/solutions/hw/data"):
        assert "Choose a folder outside" in quiz(course, to=inside, fails=True)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ('Ask("change", "{paid} {price}")', "Its test has no generator"),
        (
            'Ask("change", "{paid} {price}", inputs=lambda rng: (9, rng.integers(4)))',
            "too few distinct versions: 4, where 30 are needed",
        ),
        ('Ask("change", "{paid} {price}", inputs=lambda rng: (9, 1 / 3))', "No input would do"),
        (f'Ask("change", "{{paid}}", {PAYMENTS})', "`price` differs between versions"),
        (f'Ask("change", "{{cost}}", {PAYMENTS})', "No input is named `cost`"),
        (CHOICE.replace("decimals=0", "answer=lambda result: [result]"), "must be one number"),
        ('Ask("chnage", "")', "Did you mean 'change'?"),
        ('Ask("dearest", "")', "can only ask about a function"),
        ('Ask("change", "", inputs=lambda rng: 1 / 0)', "quiz.py:2: Question 1 (`change`): Zero"),
        ('Ask("change", "", decimals=7)', "`decimals` must be"),
        ("", "needs a list such as"),
    ],
)
def test_a_faulty_question_is_explained(course, ask, message):
    set_questions(course, ask)
    assert message in quiz(course, fails=True)
    assert not (course.parent / "quiz").exists()


def test_an_assignment_with_no_quiz_is_told_how_to_start(course):
    (course / "solutions/hw/quiz.py").unlink()
    assert "from brewgrade.quiz import Ask" in quiz(course, fails=True)


def test_check_finds_a_broken_quiz(course):
    def problems():
        (finding,) = check_course(find_course(course), ["hw"], False, 1)
        return [problem for problem in finding.problems if "quiz.py" in problem]

    assert problems() == []
    set_questions(course, CHOICE, 'Ask("gone", "What is {x}?")')
    (problem,) = problems()
    assert "Question 2 (`gone`): There is no exercise named 'gone'" in problem
