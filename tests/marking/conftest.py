import shlex
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.marking import launch_chromium
from tests.gradebook.synthetic import book, out  # noqa: F401
from tests.marking.serving import serve

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)]
)
def browser(request, tmp_path_factory):
    if request.param == "firefox" and not FIREFOX:
        pytest.skip("Firefox is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if request.param == "firefox":
            relay = [sys.executable, str(Path(__file__).with_name("firefox.py")), FIREFOX]
            script = tmp_path_factory.mktemp("firefox") / "start"
            script.write_text(f'#!/bin/sh\nexec {shlex.join(relay)} "$@"\n', encoding="utf-8")
            script.chmod(0o700)
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=script)
        else:
            yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Opens an address as a marker on another machine would: with storage of its own."""
    contexts, errors = [], []

    def new_page(address, script=None):
        contexts.append(browser.new_context())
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
    assert not [error for error in errors if "favicon" not in error.message]


@pytest.fixture
def links(book, out):  # noqa: F811
    """The links of the markers Ann and Ben, to a running server."""
    with serve(out, "Ann", "Ben") as links:
        yield links
