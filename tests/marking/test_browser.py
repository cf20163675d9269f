"""The marking page in a real browser."""

import base64
import random
import re
import time
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from brewgrade.model import Cell, RubricItem, Student, Work
from tests.gradebook.synthetic import SPLITS, WHY, grades, mark, put, read_table, run
from tests.marking.serving import SWITCHED_LINE, command, find, press, saved, shown

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="parent.ran = 1">'
SVG += b'<image href="pixel.png"/></svg>'
HOSTILE = (
    "<script>window.ran = 1</script> <img src=pixel.png onerror='window.ran = 1'> ![](pixel.png) "
    "<p style='background: url(pixel.png)' id=score>$\\text{<img src=pixel.png>}$</p>\n\n"
    f"![](data:image/svg+xml;base64,{base64.b64encode(SVG).decode()})"
)


def enrol(book, *keys):
    for key in keys:
        put(book, key, why=key)


def answers(book):
    return {key: grade.answers["why"] for key, grade in grades(book).items()}


def test_one_person_marks_a_class_with_the_keys(new_page, book, out, links):
    enrol(book, "ada", "bo", "cy")
    put(book, "di", why="")
    page = new_page(links["Ann"])
    skipped = shown(page)
    expect(page.locator("#progress")).to_have_text("0 of 3 marked, 1 blank")
    press(page, "Enter")
    full = shown(page)
    press(page, "1", "2", "c")
    page.keyboard.type("See part 1.", delay=30)
    press(page, "Enter")
    half = shown(page)
    press(page, "1", "2", "1", "q")
    saved(page)
    page.reload()
    assert shown(page) == half
    expect(page.locator("#score")).to_have_text("0.5 / 2")
    expect(page.locator("#comment")).to_have_value("See part 1.")
    press(page, "Enter")
    assert shown(page) == skipped
    press(page, "Enter")
    expect(page.locator("#error")).to_contain_text("your last unmarked answer")
    press(page, "0", "q", "Enter")
    expect(page.locator("#finished-title")).to_have_text("All marked")
    assert [(each.student, each.comment) for each in book.marks("splits", "why")] == [
        (key, "See part 1.") for key in (full, half, skipped)
    ]

    press(page, "ArrowLeft")
    assert shown(page) == skipped
    press(page, "+", ".", "7", "5", "Enter")
    wanted, deadline = {full: "2", half: "0.5", skipped: "0.75", "di": "0"}, time.time() + 30
    while written_column(out) != wanted and time.time() < deadline:
        page.wait_for_timeout(100)
    assert written_column(out) == wanted


def written_column(out):
    path = out / "splits/grades.csv"
    return path.exists() and {key: row["written:why"] for key, row in read_table(path).items()}


def test_typing_is_never_a_shortcut_and_undo_goes_back(new_page, book, links):
    enrol(book, "ada", "bo", "cy")
    page = new_page(links["Ann"])
    first = shown(page)
    press(page, "1", "c")
    page.keyboard.type("Good.")
    press(page, "Enter")
    second = shown(page)
    page.locator("#comments button").click()
    page.keyboard.type(" Quite 2 words")
    expect(page.locator("#comment")).to_have_value("Good. Quite 2 words")
    press(page, "Enter")
    shown(page)
    page.keyboard.type("quoted 1 rule")  # Without pressing C, though Q is a comment's key.
    expect(page.locator("#comment")).to_have_value("quoted 1 rule")
    expect(page.locator("#score")).to_have_text("pending")

    press(page, "Escape", "+", "2", "5", "Enter")
    expect(page.locator("#error")).to_contain_text("from −2 to 2")
    press(page, "Escape")
    while shown(page) != first:
        press(page, "Control+z")
    saved(page)
    now = answers(book)
    assert (now[first].score, now[first].comment, now[second].comment) == (1.5, "", "")
    assert [key for key, answer in now.items() if answer.score is not None] == [first]


def test_on_a_slow_or_dead_line_nothing_is_lost_or_lands_on_another_student(new_page, book, links):
    enrol(book, *(f"student {n}" for n in range(10)))
    page = new_page(links["Ann"], SWITCHED_LINE)
    shown(page)
    page.evaluate("void (window.line = new Promise((resolve) => (window.release = resolve)))")
    marked = []
    while "Loading" not in page.locator("#position").text_content():
        marked.append(shown(page))
        press(page, "1", "Enter")
    assert len(marked) > 1
    press(page, "2", "c")
    page.keyboard.type("For the next")
    page.evaluate("release()")
    last = shown(page)
    page.keyboard.type(" one")
    saved(page)
    assert {key: (a.score, a.comment) for key, a in answers(book).items() if a.mark} == {
        last: (None, "For the next one"),
        **dict.fromkeys(marked, (1.5, "")),
    }

    page.evaluate("window.line = 'down'")
    press(page, "Escape", "2")
    expect(page.locator("#error")).to_contain_text("Not saved yet: 1 mark")
    page.set_viewport_size({"width": 640, "height": 320})
    expect(page.locator("#error")).to_be_in_viewport()
    assert answers(book)[last].score is None
    page.reload()
    expect(page.locator("#progress")).to_have_text(f"{len(marked) + 1} of 10 marked")
    assert answers(book)[last].score == 0.5


def test_two_markers_are_dealt_different_answers_and_see_a_conflict(new_page, book, links):
    enrol(book, "ada", "bo")
    ann = new_page(links["Ann"])
    key = shown(ann)
    ben = new_page(links["Ben"])
    assert shown(ben) != key
    find(ben, key)
    expect(ben.locator("#notices")).to_contain_text("also with Ann")
    press(ann, "1", "c", "A")
    saved(ann)
    press(ben, "2")
    expect(ben.locator("#error")).to_contain_text("Not saved. Ann has marked this answer too.")
    expect(ben.locator("#notices")).to_contain_text(re.compile("one share is 1.*Comment: A", re.S))
    expect(ben.locator("#team")).to_have_text("· Ben 0 · Ann (here now) 1")
    assert answers(book)[key].score == 1.5
    ben.get_by_role("button", name="Use my mark").click()
    saved(ben)
    assert answers(book)[key].score == 0.5
    history = [(each.made_by, each.comment) for each in book.marks("splits", "why")]
    assert history == [("Ann", "A"), ("Ben", "")]
    expect(ann.locator("#notices")).to_contain_text("Ben has marked this since you opened it")


@pytest.mark.slow
def test_the_rubric_is_edited_half_way_and_earlier_marks_are_reviewed(new_page, book, links):
    enrol(book, "ada", "bo")
    mark(book, "ada", True, True)
    page = new_page(links["Ann"])
    assert shown(page) == "bo"
    page.locator("#edit-rubric").click()
    page.get_by_label("Item 1", exact=True).fill("Names the single class")
    page.locator("#add-item").click()
    page.keyboard.type("Off by 1")
    press(page, "Tab")
    page.keyboard.type("-0,25\n")
    expect(page.locator("#review")).to_contain_text("1 mark from before")
    assert (answers(book)["ada"].score, answers(book)["bo"].mark) == (2, None)
    page.locator("#toggle-review").click()
    expect(page.locator("#answer")).to_have_text("ada")
    press(page, "3", "Enter")
    expect(page.locator("#finished-title")).to_have_text("This question is reviewed")
    assert answers(book)["ada"].score == 1.75
    press(page, "Enter")
    assert shown(page) == "bo"


@pytest.mark.slow
def test_a_regrade_request_is_answered_beside_the_notebook(new_page, book, out, links):
    work = Work((Cell("code", "def gini(labels): ..."), Cell("markdown", HOSTILE)))
    student = Student("17", "Zoë <i>Sample")
    put(book, student, gini=1, why=None, unclaimed=f"Stray words {HOSTILE}", work=work)
    enrol(book, "ada")
    run("adjust", "--out", out, "--student=ada", "--question=why", "--score=1", "--reason=Oral")
    page, requests = new_page(links["Ann"]), []
    page.on("request", lambda request: requests.append(request.url))
    find(page, "ada")
    expect(page.locator("#notices")).to_contain_text("set this score by hand, to 1")
    press(page, "1")
    expect(page.locator("#rubric input:checked")).to_have_count(0)

    assert "Sample" not in page.locator("main").inner_html()
    find(page, "sample zoe")
    expect(page.locator("#unclaimed-text")).to_contain_text("Stray words <script>")
    expect(page.locator("#unclaimed-text img")).to_be_visible()
    page.locator("#toggle-notebook").click()
    expect(page.locator("#notebook")).to_contain_text("def gini(labels)")
    notebook, answer = (page.locator(part).bounding_box() for part in ("#notebook", "#reading"))
    assert notebook["y"] == answer["y"]
    page.locator("#reveal").click()
    assert page.evaluate("window.ran") is None
    page.get_by_role("link", name="All scores").click()
    expect(page.locator("#who")).to_have_text("17 (Zoë <i>Sample)")
    press(page, "Tab", "Enter", "Tab", "3", "Tab")
    page.keyboard.type("Your tie rule is fine.")
    press(page, "Tab", "Enter")
    expect(page.locator("#scores summary").first).to_contain_text("changed by Ann, from 1")
    assert grades(book)["17"].scores["gini"] == 3
    assert_accessible(page)
    page.goto(f"{links['Ann']}results/splits/feedback/17.html")
    expect(page.locator("main")).to_contain_text("Your tie rule is fine.")
    assert not [url for url in requests if "pixel" in url and not url.startswith("data:")]


def assert_accessible(page):
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_the_page_is_accessible_and_fits_a_small_window(new_page, book, links):
    enrol(book, "ada")
    mark(book, "ada", True, False, comment="Nearly.")
    put(book, "ada", why="Second try. " * 2_000)
    longer = replace(
        WHY, prompt="A long question. " * 40, rubric=(*WHY.rubric, RubricItem("X", -1))
    )
    book.put_assignment(replace(SPLITS, written=(longer,)))
    page = new_page("about:blank")
    page.set_viewport_size({"width": 640, "height": 320})  # A laptop's window at 200%.
    page.goto(links["Ann"])
    shown(page)
    expect(page.locator("#position")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("#earlier summary").click()
    expect(page.locator("#earlier")).to_contain_text(re.compile("ada.*Nearly", re.S))
    press(page, "1", "3")
    assert_accessible(page)
    page.locator("#choose-question").click()
    expect(page.locator("#questions button")).to_be_focused()
    press(page, "2", "Escape")
    expect(page.locator("#score")).to_have_text("0.5 / 2")


# Delays every request, drops some on the way there or back, and lets some arrive long afterwards.
BAD_LINE = """{
  const send = fetch;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const wait = (most) => new Promise((resolve) => setTimeout(resolve, most * random()));
  window.fetch = async (...request) => {
    const fate = random();
    await wait(100);
    if (fate < 0.05) wait(2000).then(() => send(...request)).catch(() => {});
    if (fate < 0.1) throw new TypeError("dropped");
    const response = await send(...request);
    await wait(100);
    if (fate < 0.2) throw new TypeError("dropped");
    return response;
  };
}"""
LOOK = """() => ["answer", "saved", "finished-title"].map((id) => {
  return document.getElementById(id).textContent.trim();
})"""


@pytest.mark.parametrize("students", [16, pytest.param(300, marks=pytest.mark.slow)])
def test_four_markers_finish_a_question_over_a_bad_line(new_page, book, out, students):
    enrol(book, *(f"student {n}" for n in range(students)))
    names, choose = ["Ann", "Ben", "Cat", "Dev"], random.Random(0).choice
    given, called_saved = {}, set()

    def mark_until(is_done):
        deadline = time.time() + 60 + students
        while not is_done(looks := [page.evaluate(LOOK) for page in pages]):
            assert time.time() < deadline
            for name, page, (key, status, _) in zip(names, pages, looks, strict=True):
                if status == "Saved":
                    called_saved.update(key for key, (by, _) in given.items() if by == name)
                if key:
                    assert key not in given
                    keys, score = choose([("1", "1.5"), ("2", "0.5"), ("12", "2"), ("0", "0")])
                    given[key] = (name, score)
                    if len(given) % 5 == 0:  # Now and then, a marker watches a mark being saved.
                        press(page, *keys)
                        saved(page)
                        called_saved.add(key)
                        keys = ""
                    press(page, *keys, "Enter")
            pages[0].wait_for_timeout(50)

    with command(out, *names) as (server, links):
        pages = [
            new_page(link, f"let seed = {7919 * n};{BAD_LINE}")
            for n, link in enumerate(links[1:], 1)
        ]
        mark_until(lambda _: len(given) >= students / 2)
        server.kill()
        server.wait()
    assert called_saved
    assert called_saved <= {key for key, answer in answers(book).items() if answer.marked}

    with command(out, *names) as (server, again):
        assert again[1:] == links[1:]
        mark_until(lambda looks: all(title == "All marked" for *_, title in looks))
    assert server.returncode == 0
    assert written_column(out) == {key: score for key, (_, score) in given.items()}
    history = sorted((each.student, each.made_by) for each in book.marks("splits", "why"))
    assert history == sorted((key, name) for key, (name, _) in given.items())
    assert len(history) == students
    assert {name for _, name in history} == set(names)
