"""Every link between the pages of the manual leads somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ +(.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.strip().lower()).replace(" ", "-") for each in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    assert not list(broken_links(page))


def test_a_missing_page_and_a_missing_heading_are_both_found(tmp_path):
    text = "# Held `scores`\n[a](#held-scores) [b](page.md#limits) ![c](gone.png)\n"
    (page := tmp_path / "page.md").write_text(text, encoding="utf-8")
    assert list(broken_links(page)) == ["page.md#limits", "gone.png"]
