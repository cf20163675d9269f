"""The pages in a real browser, opened as files."""

import random
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from benchmarks.marking import launch_chromium
from brewgrade.gradebook import Gradebook
from brewgrade.model import Example, Question, Status, Student
from brewgrade.reports import write_reports
from brewgrade.similarity import write_leads
from tests.gradebook.synthetic import SPLITS, mark, put, question

PAGES = ["index.html", "index.html#student-zoe"]
PAGES += [f"splits/{name}.html" for name in ("report", "feedback/zoe", "similar")]
COPIED = " ".join(f"word{number}" for number in range(60))
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 700}
ZOOMED = {"width": 640, "height": 360}  # The laptop at 200%.
A4 = {"width": 718, "height": 1047}  # Within margins of 1 cm.


def write_term(out, size):
    rng = random.Random(0)
    extra = tuple(Question(f"a_long_question_name_{number}", 1) for number in range(40))
    with Gradebook.open(out, create=True) as book:
        book.put_assignment(SPLITS)
        book.put_assignment(replace(SPLITS, name="wide", questions=SPLITS.questions + extra))
        for number in range(size):
            student = Student(f"s{number:03}", f"Sample {number}")
            put(
                book, student, rng.randint(1, 4), rng.randint(0, 4), COPIED if number < 2 else "So."
            )
            put(book, student, assignment="wide")
        wrong = question("gini", 0, example=Example("gini([1, 1])", "Not 0."), hint="Square them.")
        put(book, Student("zoe", "Zoë O'Sample"), wrong, 0)
        mark(book, "zoe", True, False, comment="Show the sum.")
        put(book, "broken", status=Status.UNREADABLE, reason="Cut off.", why=None)
        assert write_leads(book, SPLITS).startswith("1 lead")
        write_reports(book)
    return out


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return write_term(tmp_path_factory.mktemp("small"), 4).as_uri()


@pytest.fixture(scope="module", params=[30, pytest.param(298, marks=pytest.mark.slow)])
def large(request, tmp_path_factory):
    return write_term(tmp_path_factory.mktemp("large"), request.param).as_uri()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_every_page_is_accessible_and_fits_a_narrow_window(page, small, scheme):
    page.emulate_media(color_scheme=scheme)
    for path in PAGES:
        page.goto(f"{small}/{path}")
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for size in (ZOOMED, PHONE):
            page.set_viewport_size(size)
            assert not overflows(page), path
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert "light-dark(#" not in page.content()


def test_a_student_is_found_by_name_and_followed_by_keyboard_alone(page, large):
    page.goto(f"{large}/splits/report.html")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/index.html")
    for key in ("Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("o'sample, ZOE")
    expect(page.locator("#found")).to_contain_text("1 of")
    page.keyboard.press("Enter")
    expect(page.locator("h1:visible")).to_have_text("Zoë O'Sample")
    expect(page.locator("h1:visible")).to_be_in_viewport()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".call")).to_have_text("gini([1, 1])")


def test_sorting_is_by_number_and_leaves_unknown_scores_last(page, large):
    page.goto(f"{large}/splits/report.html")
    for descending in (False, True):
        page.locator("#class thead button").nth(2).press("Enter")
        *known, last = page.locator("#class tbody tr > :nth-child(3)").all_text_contents()
        assert (known, last) == (sorted(known, key=float, reverse=descending), "–")


@pytest.mark.parametrize("size", [LAPTOP, ZOOMED, PHONE], ids=["laptop", "zoomed", "phone"])
def test_names_headers_and_totals_stay_in_view(page, large, size):
    page.set_viewport_size(size)
    page.goto(f"{large}/wide/report.html")
    page.locator(".frame").evaluate("frame => (frame.scrollIntoView(), frame.scrollTo(1e5, 1e5))")
    for row in (page.locator("#class thead tr"), page.locator("#class tbody tr").last):
        for column in (0, 1, 2, -1):
            expect(row.locator("> *").nth(column)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("path", ["index.html", "splits/report.html", "wide/report.html"])
def test_tables_print_whole(page, large, path):
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    page.goto(f"{large}/{path}")
    assert not overflows(page)
    clipped = "f => f.scrollHeight > f.clientHeight || f.scrollWidth > f.clientWidth"
    assert not page.locator(".frame").evaluate(clipped)
