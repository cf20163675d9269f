"""Marking servers for tests, and what a marker does on their pages."""

import subprocess
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import expect

from brewgrade.gradebook import Gradebook
from brewgrade.marking.app import create_app
from brewgrade.marking.links import Links
from brewgrade.marking.report_writer import ReportWriter
from brewgrade.marking.server import Address, listening
from tests import kit

# While `window.line` is a promise, requests wait for it. While it is "down", they fail.
SWITCHED_LINE = """{
  const send = fetch;
  window.fetch = async (...request) => {
    if ((await window.line) === "down") throw new TypeError("down");
    return send(...request);
  };
}"""


@contextmanager
def serve(out, *markers, **address):
    """In this process. Yields the markers' links by name."""
    links = Links(out)
    for name in markers:
        links.add(name)
    with (
        Gradebook.open(out) as book,
        ReportWriter(out) as outputs,
        listening(create_app(book, out, links, outputs), Address(**address), links) as (
            server,
            url,
        ),
    ):
        server.expiration_interval = 0.02  # How long stopping takes.
        Thread(target=server.serve, daemon=True).start()
        yield {name: f"{url}/{token}/" for name, token in links.read().tokens.items()}


@contextmanager
def command(out, *markers):
    """The real command. Yields its process, and the links that it printed."""
    options = [f"--marker={name}" for name in markers]
    arguments = [*kit.COMMAND, "mark", "--out", out, "--no-browser", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, [server.stdout.readline().split()[-1] for _ in range(len(markers) + 1)]
        finally:
            server.terminate()
            server.communicate(timeout=60)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shown(page):
    """The answer in view, once there is one."""
    expect(page.locator("#position")).to_contain_text("Answer ")
    return page.locator("#answer").inner_text().strip()


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def find(page, name):
    expect(page.locator("#progress")).to_contain_text("marked")
    press(page, "/")
    page.keyboard.type(name)
    press(page, "Enter")
    expect(page.locator("#find-dialog")).to_be_hidden()
    expect(page.locator("#position")).not_to_contain_text("Loading")
