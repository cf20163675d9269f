import re
import shlex
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.model import (
    CaseResult,
    Example,
    FileNote,
    Hold,
    Picture,
    QuestionResult,
    RubricItem,
    Status,
    Student,
)
from brewgrade.reports import markup, write_reports
from brewgrade.reports.analysis import Analysis
from brewgrade.reports.pages import feedback_page
from brewgrade.scoring.adjusting import adjust
from brewgrade.scoring.grades import ClassGrades
from tests.gradebook.synthetic import SPLITS, WHY, mark, put, question, run

MARKUP = "</pre></title><script>alert(1)</script><img src=x onerror=alert(1)>\"'"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(str(source))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def pages(book, out):
    write_reports(book)
    return {path.stem: path.read_text("utf-8") for path in out.rglob("*.html")}


def analyse(book, assignment=SPLITS):
    analysis = Analysis(ClassGrades(book, assignment))
    for key, grade in analysis.grades.grades.items():
        analysis.add(grade, book.result("splits", key))
    return analysis


def test_feedback_teaches_and_keeps_the_secrets(book, out):
    cases = (
        CaseResult("three drinks", False, 1, False, "expected 0.67", "SECRET 1"),
        CaseResult("an empty node", True, 3, False, "", "SECRET 2"),
    )
    gini = QuestionResult("gini", 0, cases, "my_gini = 1", "Two classes", "Count `every` class.")
    put(book, "ada", gini, question("best_split", carried_from=("gini",)))
    put(book, "bo", QuestionResult("gini", None, reason="SECRET 3"))
    put(book, "cy", status=Status.ERROR, reason="SECRET 4")
    put(book, "di", status=Status.AMBIGUOUS, reason="SECRET 5")
    written = pages(book, out)
    text = Page(written["ada"]).text
    for expected in ("4 / 8", "expected 0.67", "an empty node", "my_gini = 1", "Count every class"):
        assert expected in text
    assert "graded with the course's own gini" in text
    assert "awaiting marking" in text
    assert WHY.rubric[0].text not in text
    assert {name for name, page in written.items() if "SECRET" in page} == {"report", "index"}
    assert not re.search(r'<script|<a href="[^#]', written["ada"])

    mark(book, "ada", True, False, comment="Show the sum.")
    text = Page(pages(book, out)["ada"]).text
    for expected in ("5.5 / 10", WHY.rubric[0].text, "Show the sum."):
        assert expected in text
    assert "One class has" not in text


def test_markup_stays_text_on_every_page(book, out):
    case = CaseResult(MARKUP, False, 4, False, MARKUP, MARKUP)
    code, example = f"'{MARKUP}' # {MARKUP}\n{MARKUP}", Example(MARKUP, MARKUP)
    wrong = QuestionResult("gini", 0, (case,), code, example=example)
    for key in ("ada", MARKUP):
        put(book, Student(key, MARKUP), wrong, replace(wrong, name="best_split"), why=MARKUP)
    mark(book, "ada", True, True, comment=MARKUP)
    put(book, "bo", status=Status.UNREADABLE, reason=MARKUP)
    book.put_files([FileNote(MARKUP, "reported", MARKUP)])
    written = pages(book, out)
    assert len(written) == 5
    for name, source in written.items():
        assert source.count("<script") == (name in ("index", "report"))
        assert "onerror" not in dict(Page(source).attributes)
        assert "alert(1)" in Page(source).text
    for path in (out / "index.html", out / "splits/report.html"):
        links = [value for name, value in Page(written[path.stem]).attributes if name == "href"]
        links.remove("data:,")  # The empty icon.
        assert all((path.parent / unquote(link.partition("#")[0])).exists() for link in links)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"'\"#<&\\\n 1", '"""', "def", "<b>"])).map("".join))
def test_colouring_changes_no_character_of_the_code(source):
    page = Page(markup.python(source))
    assert (page.text, page.tags - {"span"}) == (source, set())


def test_question_statistics_and_distribution(book):
    for number, scores in enumerate([(4, 4)] * 4 + [(0, 0)] * 2 + [(4, 0), (0, 4)]):
        put(book, f"s{number}", *scores)
    put(book, "bare", 0, 0, status=Status.UNTOUCHED, why="")
    analysis = analyse(book)
    gini, _, why = analysis.questions()
    assert (gini.count, gini.mean_share, gini.full_share) == (8, 5 / 8, 5 / 8)
    assert gini.discrimination == pytest.approx(7 / 15)  # Phi of the table 4, 1, 1, 2.
    assert why.mean_share is None
    assert analysis.histogram() == [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 4]


def test_both_pages_leave_held_and_excused_scores_out_of_the_averages(book, out):
    held = question("gini", 0, hold=Hold("python", "Another Python."))
    put(book, "held", held, 0)
    assert "median" not in pages(book, out)["report"]
    for key, gini in (("a", 0), ("b", 4), ("c", 4), ("ill", 0)):
        put(book, key, gini, 4)
    book.put_policy('{"assignments": {"splits": {"excused": ["ill"]}}}')
    written = {name: Page(source).text for name, source in pages(book, out).items()}
    assert re.search(r"5 / 5graded\s*100%median\s*83%mean", written["report"])
    assert re.search(r"Median on code.*Splits.*5\s*100%", written["index"], re.S)
    assert analyse(book).histogram() == [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2]
    assert analyse(book).questions()[0].mean_share == pytest.approx(2 / 3)


def test_mistakes_are_counted_and_unnamed_failures_grouped(book, out):
    answers = (
        [question("gini", 1, mistake="Rare")]
        + [question("gini", passed, mistake="Common") for passed in (1, 2, 2)]
        + [question("gini", 2, "too small", code=code) for code in ("longer_code", "short")]
        + [question("gini", 2, "too large")]
    )
    for number, answer in enumerate(answers):
        put(book, f"s{number}", answer)
    analysis = analyse(book)
    counts = [(group.example.mistake, len(group.members)) for group in analysis.named_mistakes()]
    assert counts == [("Common", 3), ("Rare", 1)]
    [group] = analysis.unnamed_groups()
    assert ([grade.student.key for grade in group.members], group.example.code) == (
        ["s4", "s5"],
        "short",
    )
    assert re.search(
        r"Common.*Rare.*Failing in the same way.*short", pages(book, out)["report"], re.S
    )


@pytest.mark.parametrize(("best_gini", "suspects"), [(3, ["case 3"]), (4, [])])
def test_a_case_is_suspect_only_when_the_strong_fail_it(book, out, best_gini, suspects):
    for number in range(20):
        put(book, f"s{number}", *((best_gini, 4) if number < 6 else (1, number % 3)))
    assert [suspect.case for suspect in analyse(book).suspect_cases()] == suspects
    assert ("failed by 6 of the 6 strongest" in pages(book, out)["report"]) == bool(suspects)


@pytest.mark.parametrize("scaling", [{"scaled_to": 1}, {"scaled_to": 100}, {"pass_share": 0.5}])
def test_scaling_the_total_changes_no_statistic_of_a_question_or_case(book, scaling):
    for number in range(20):
        put(book, f"s{number}", *((3, 4) if number < 6 else (1, number % 3)))
    plain, scaled = analyse(book), analyse(book, replace(SPLITS, **scaling))
    assert scaled.questions() == plain.questions()
    assert scaled.suspect_cases() == plain.suspect_cases()


def test_the_report_opens_with_what_needs_attention(book, out):
    assert "Every grade is settled" in pages(book, out)["report"]
    put(book, "a", status=Status.UNREADABLE, reason="Cut off at line 3.", why=None)
    put(book, "b", status=Status.UNTOUCHED, why="")
    put(book, "c", QuestionResult("gini", 0, (CaseResult("x", True, 4, False, timed_out=True),)))
    top = Page(pages(book, out)["report"]).text.partition("Scores")[0]
    assert re.search(r"Unreadable.*line 3.*Untouched.*1\s*Written.*out of time", top, re.S)


def test_held_scores_are_grouped_with_the_command_that_settles_them(book, out):
    library = Hold("missing-library:tqdm", "The grader lacks `tqdm`.", "Install it, and regrade.")
    for key in ("ada", "bo"):
        put(book, key, question("gini", 0, hold=library), why="")
    put(book, "cy", 4, question("best_split", 0, hold=Hold("python", "Another Python.")), why="")
    written = {name: Page(source).text for name, source in pages(book, out).items()}
    assert re.search(r"held. It is not a zero.*lacks tqdm.*No total yet", written["ada"], re.S)
    assert "Install" not in written["ada"] and "0 / 4" not in written["ada"]
    for name in ("report", "index"):
        group = r"2\s*Held: missing-library:tqdm.*Install.*?(brewgrade .*?results)ada gini.*bo"
        command = re.search(rf"{group}.*1\s*Held: python", written[name], re.S)[1]
        assert "To check by hand" not in written[name]
    run(*shlex.split(command)[1:])
    written = pages(book, out)
    assert "tqdm" not in written["index"] + written["ada"] and "Held: python" in written["index"]
    assert "4 / 10" in Page(written["ada"]).text


def test_deductions_and_a_comment_on_a_changed_score(book, out):
    rubric = (*WHY.rubric, RubricItem("Misnames it", -0.5), RubricItem("UNTICKED", -1))
    book.put_assignment(replace(SPLITS, written=(replace(WHY, rubric=rubric),)))
    put(book, "ada", gini=1)
    mark(book, "ada", True, False, True, False)
    adjust(book, ClassGrades(book, book.assignment("splits")), "ada", "gini", 3, "SECRET", "Fair.")
    text = Page(pages(book, out)["ada"]).text
    assert re.search(r"by hand. Fair.*Misnames it\s*−0.5", text, re.S)
    assert not re.search("SECRET|UNTICKED", text)


def test_low_scorers_need_attention_even_when_all_is_settled(book, out):
    for key, gini in (("nothing", 0), ("little", 3), ("half", 4)):
        put(book, key, gini, 0, why="")
    top = Page(pages(book, out)["report"]).text.partition("Needs attention")[2].split("Scores")[0]
    assert re.search(r"2\s*Under half marks.*nothing 0 / 8.*little 3 / 8", top, re.S)
    assert "half 4" not in top


def test_lost_marks_come_first_with_an_example_or_a_summary(book, out):
    example = Example("best_split([1, 2])", "Expected 1.5, and got 2.")
    put(book, "ada", 4, question("best_split", 1, example=example, summary="UNUSED", hint="Halve."))
    put(book, "bo", 4, question("best_split", 1, example=example))
    put(book, "cy", question("gini", 3, summary="Only large inputs fail."))
    written = pages(book, out)
    order = r"lost marks.*best_split\(\[1, 2\]\).*got 2.*Halve.*to come.*why.*Full marks.*gini"
    assert re.search(order, Page(written["ada"]).text, re.S)
    assert "UNUSED" not in written["ada"]
    assert "Only large inputs fail." in written["cy"]
    commonest = r"Commonest examples.*2\s*best_split.*best_split\(\[1, 2\]\).*got 2. \(2 st"
    assert re.search(commonest, Page(written["report"]).text, re.S)


@pytest.mark.parametrize("status", [status for status in Status if status != Status.GRADED])
def test_ungraded_work_is_told_what_to_do_now(book, out, status):
    put(book, "ada", status=status, why=None)
    assert re.search(r"What to do now\w+ \w+", Page(pages(book, out)["ada"]).text)


def test_a_figure_from_grading_is_shown_with_its_question(book):
    put(book, "ada")
    grades = ClassGrades(book, SPLITS)
    figures = {"why": (Picture("", "image/png", 'AAAA" onerror="x'),)}
    result = replace(book.result("splits", "ada"), figures=figures)
    attributes = dict(Page(feedback_page(grades, grades.grades["ada"], result)).attributes)
    assert attributes["src"].startswith("data:image/png;base64,AAAA")
    assert "onerror" not in attributes
