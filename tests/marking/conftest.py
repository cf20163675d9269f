import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.marking import launch_chromium
from tests.gradebook.synthetic import book, out  # noqa: F401
from tests.marking.serving import serve

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Stock Firefox cannot pretend to have these settings, so Playwright must not ask it to.
NO_PRETENCE = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)]
)
def browser(request):
    if request.param == "firefox" and not FIREFOX:
        pytest.skip("Firefox is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if request.param == "firefox":
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Opens an address as a marker on another machine would: with storage of its own."""
    contexts, errors = [], []

    def new_page(address, script=None):
        contexts.append(browser.new_context(**NO_PRETENCE))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        if script:
            page.add_init_script(script)
        page.goto(address)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def links(book, out):  # noqa: F811
    """The links of the markers Ann and Ben, to a running server."""
    with serve(out, "Ann", "Ben") as links:
        yield links
