import pytest

from tests.intake.handins import (
    SPLITS,
    WHEN,
    WHY,
    code,
    edited,
    notebook,
    read_one,
    solved,
    text,
)

PROMPT, BLANK = text(WHY.prompt), text(WHY.blank)
SAID = "Every order is alike, so $p = 1$."


def written(tmp_path, cells):
    return read_one(tmp_path, {"ada.ipynb": notebook(cells)}).written


def answered(*cells, within=None):
    """The notebook with these cells in place of the first prompt and its blank."""
    return edited(edited(within or solved(), BLANK), PROMPT, *cells)


@pytest.mark.parametrize(
    "cells",
    [
        [PROMPT, text(f"{WHY.heading}\n\n{SAID}")],
        [PROMPT, text(f"{WHY.heading}: {SAID}")],
        [PROMPT, text(f"{WHY.blank}\n{SAID}")],
        [PROMPT, text(f"{SAID}\n\n{WHY.blank}")],
        [PROMPT, text(SAID)],
        [PROMPT, BLANK, text(SAID)],
        [PROMPT, text(SAID), BLANK],
        [PROMPT, BLANK, code("np.mean([1, 1])"), code(""), text(SAID)],
        [text(f"{WHY.prompt}\n\n{SAID}"), BLANK],
        [text(f"{WHY.prompt} {SAID}")],
        [text(f"{WHY.heading}\n\n{SAID}")],
        [PROMPT, BLANK, text(f"{WHY.heading}\n\n{SAID}")],
        [PROMPT, BLANK, code(f"# {SAID}")],
        [PROMPT, code(SAID)],
        [PROMPT, BLANK, text(f"### Why?\n\n{SAID}")],
        [PROMPT, code(f"{WHY.heading}\n\n{SAID}")],
    ],
)
def test_an_answer_is_found_wherever_it_was_typed(tmp_path, cells):
    assert written(tmp_path, answered(*cells)) == {"why_pure": SAID, "when_stop": ""}


def test_an_answer_may_be_a_raw_cell(tmp_path):
    data = notebook(answered(PROMPT, code("RAW"))).replace(
        b'"code",\n   "source": [\n    "RAW"', b'"raw", "source": ["f(p) = 0"'
    )
    assert read_one(tmp_path, {"ada.ipynb": data}).written["why_pure"] == "f(p) = 0"


def test_an_answer_may_run_over_several_cells(tmp_path):
    cells = answered(PROMPT, text("# First\n\n- one\n  - two"), text("Second."))
    assert written(tmp_path, cells)["why_pure"] == "# First\n\n- one\n  - two\n\nSecond."


def test_an_answer_is_found_by_its_heading_when_moved(tmp_path):
    cells = (text(f"{WHEN.heading}\n{SAID}"), *edited(solved(), text(WHEN.blank)))
    assert written(tmp_path, cells) == {"why_pure": "", "when_stop": SAID}


def test_the_next_section_is_no_answer_even_when_edited(tmp_path):
    section = SPLITS.template[7]
    cells = edited(solved(), section, text(f"{section.source}\n\nNote to self: base 2."))
    assert written(tmp_path, cells) == {"why_pure": "", "when_stop": ""}


def test_an_answer_that_cannot_be_located_is_left_out(tmp_path):
    assert written(tmp_path, answered()) == {"when_stop": ""}


def test_a_deleted_blank_is_pending_if_the_answer_may_be_elsewhere(tmp_path):
    assert written(tmp_path, answered(PROMPT)) == {"why_pure": "", "when_stop": ""}
    assert written(tmp_path, (text(SAID), *answered(PROMPT))) == {"when_stop": ""}


@pytest.mark.parametrize("cells", [[PROMPT, text(SAID)], [text(SAID)]])
def test_writing_alone_is_not_untouched(tmp_path, cells):
    data = notebook(answered(*cells, within=SPLITS.template))
    assert read_one(tmp_path, {"ada.ipynb": data}).work
