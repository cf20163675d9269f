"""The marking page in a real browser, served by the real command."""

import re
import subprocess
from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.marking import launch_chromium
from brewgrade.model import Cell, RubricItem, Work
from tests import kit
from tests.gradebook.synthetic import SPLITS, WHY, grades, mark, put

ATTACK = (
    "<script>window.ran = 1</script> <img src=x onerror='window.ran = 1'> "
    "![](pixel.png) $\\text{<img src=x onerror='window.ran = 1'>}$"
)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@contextmanager
def marking(page, out):
    command = [*kit.COMMAND, "mark", "--out", out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            page.goto(address)
            expect(page.locator("#answer")).not_to_be_empty()
            yield server
        finally:
            server.terminate()
            server.communicate(timeout=60)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def move_on(page):
    shown = page.url
    press(page, "Enter")
    expect(page).not_to_have_url(shown)


def hand_in(folder, student, text):
    """A solved notebook with no metadata. It answers the first written question only."""
    assignment = kit.COURSE.assignment(kit.DESCENT)
    cells = list(kit.work().cells)
    for question in assignment.written:
        answer = f"{question.heading}\n\n{text}"
        is_answered = text and question == assignment.written[0]
        place = assignment.template.index(Cell("markdown", question.blank))
        cells[place] = Cell("markdown", answer if is_answered else question.blank)
    kit.save(folder / f"{student}.ipynb", Work(tuple(cells)))


def test_a_class_is_marked_by_keyboard_and_every_mark_survives(page, tmp_path, out):
    question = kit.COURSE.assignment(kit.DESCENT).written[0]
    first, second = (item.points for item in question.rubric[:2])
    folder, column = tmp_path / "class", f"written:{question.name}"
    answers = {"ada-s": r"Good: $\hat\beta \ne \beta$", "bo-s": "Partial", "cy-s": f"Bad {ATTACK}"}
    for student, text in (answers | {"di-s": ""}).items():
        hand_in(folder, student, text)
    kit.brewgrade("grade", folder, "--out", out, "--jobs", 1)
    assert [row[column] for row in kit.grades(out).values()] == ["", "", "", "0"]

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with marking(page, out) as server:
        expect(page.locator("#progress")).to_have_text("0 of 3 marked, 1 blank")
        for number in range(3):
            assert not [student for student in answers if student in page.content()]
            kind = re.match(r"\w+", page.locator("#answer").inner_text())[0]
            press(page, *{"Good": "12", "Partial": "121", "Bad": "10"}[kind])
            if number == 0:
                press(page, "c")
                page.keyboard.type("See part 1.")
            else:
                press(page, "q")
            expect(page.locator("#comment")).to_have_value("See part 1.")
            expect(page.locator("#saved")).to_have_text("Saved")
            if kind == "Good":
                expect(page.locator("#answer math")).to_be_visible()
                page.reload()
                expect(page.locator("#rubric input:checked")).to_have_count(2)
                expect(page.locator("#comment")).to_have_value("See part 1.")
            if kind == "Bad":
                expect(page.locator("#answer")).to_contain_text("<script>window.ran = 1</script>")
                assert page.locator("#answer :is(img, script)").count() == 0
                assert page.evaluate("window.ran") is None
            move_on(page)
        expect(page.locator("#reports")).to_contain_text("up to date")
        assert kit.grades(out)["bo-s"]["pending"] == "0"
        address = page.url.partition("#")[0]
        assert all(url.startswith(address) and "pixel" not in url for url in requests)

        # The regrade runs while the page is open, and runs every notebook again.
        hand_in(folder, "ed-s", "A late arrival")
        said = kit.brewgrade("grade", folder, "--out", out, "--jobs", 1, "--no-carry-forward")
        assert "0 unchanged" in said
        page.reload()
        expect(page.locator("#answer")).to_have_text("A late arrival")
        press(page, "2", "q")
        expect(page.locator("#comment")).to_have_value("See part 1.")
        expect(page.locator("#saved")).to_have_text("Saved")
    assert server.returncode == 0

    rows = kit.grades(out)
    for student, points in {
        "ada-s": first + second,
        "bo-s": second,
        "cy-s": 0,
        "ed-s": second,
    }.items():
        final = sum(kit.FULL.values()) + points
        assert (float(rows[student][column]), float(rows[student]["final"])) == (points, final)
        page.goto((out / kit.DESCENT / "feedback" / f"{student}.html").as_uri())
        expect(page.locator(".figure")).to_have_text(
            f"{final:g} / {rows[student]['final_possible']}"
        )
        card = page.locator(f"#q-{question.name}")
        expect(card.locator(".pill")).to_have_text(f"{points:g} / {question.points:g}")
        expect(card).to_contain_text("See part 1.")
        assert page.evaluate("window.ran") is None


def test_skipping_fast_keys_and_a_server_that_dies(page, book, out):
    for key in ("ada", "bo", "cy"):
        put(book, key, why=key)
    with marking(page, out) as server:
        skipped = page.locator("#answer").inner_text().strip()
        press(page, "Enter", "1", "Enter", "2", "Enter")
        expect(page.locator("#progress")).to_have_text("2 of 3 marked")
        expect(page.locator("#answer")).to_have_text(skipped)
        server.kill()
        server.wait()
        press(page, "1", "Enter")
        expect(page.locator("#error")).to_contain_text("Not saved")
        expect(page.locator("#answer")).to_have_text(skipped)
    scores = {key: grade.scores["why"] for key, grade in grades(book).items()}
    assert scores.pop(skipped) is None
    assert sorted(scores.values()) == [0.5, 1.5]


def test_changed_answers_and_rubrics_come_back_with_the_old_mark(page, book, out):
    put(book, "ada", why="First try")
    mark(book, "ada", True, False, comment="Nearly.")
    put(book, "ada", why="Second try")
    with marking(page, out):
        page.locator("#earlier summary").click()
        expect(page.locator("#earlier")).to_contain_text(re.compile("First try.*Nearly", re.S))
        page.locator("#rubric input").nth(1).click()
        move_on(page)
        assert grades(book)["ada"].final == 8.5

        longer = replace(WHY, rubric=(*WHY.rubric, RubricItem("Gives an example", 1)))
        book.put_assignment(replace(SPLITS, written=(longer,)))
        page.reload()
        expect(page.locator("#rubric-grew")).to_be_visible()
        assert grades(book)["ada"].final is None
        move_on(page)
    assert grades(book)["ada"].final == 8.5
