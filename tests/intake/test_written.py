import pytest

from brewgrade.intake import pictures
from brewgrade.intake.written_answers import AnswerFinder
from tests.intake.handins import (
    ANSWER,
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


def handed_in(tmp_path, cells, **extras):
    return read_one(tmp_path, {"ada.ipynb": notebook(cells, **extras)})


def written(tmp_path, cells):
    return handed_in(tmp_path, cells).written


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
    assert written(tmp_path, answered(*cells))["why_pure"] == SAID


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
    found = handed_in(tmp_path, cells)
    assert (found.written, found.unclaimed) == ({}, "Note to self: base 2.")


def test_an_answer_that_cannot_be_located_is_left_out(tmp_path):
    assert written(tmp_path, answered()) == {"when_stop": ""}


def test_a_deleted_blank_is_pending_if_the_answer_may_be_elsewhere(tmp_path):
    assert written(tmp_path, answered(PROMPT)) == {"why_pure": "", "when_stop": ""}
    assert written(tmp_path, (text(SAID), *answered(PROMPT))) == {}


@pytest.mark.parametrize("cells", [[PROMPT, text(SAID)], [text(SAID)]])
def test_writing_alone_is_not_untouched(tmp_path, cells):
    data = notebook(answered(*cells, within=SPLITS.template))
    assert read_one(tmp_path, {"ada.ipynb": data}).work


@pytest.mark.parametrize(
    "cell",
    [
        text(SAID),
        text("42"),
        text("节点是纯的"),
        code(f"# {SAID}\nshares = np.ones(1)\nprint(shares)"),
        code("shares = np.ones(1)  # pure"),
        code(f"my_answer = {SAID!r}"),
        code("All of the orders are alike"),
        code("plt.plot([0, 1], [0, 0])"),
    ],
    ids=lambda cell: cell.source,
)
@pytest.mark.parametrize("place", [0, 5, 8])
def test_nothing_is_blank_while_words_or_a_plot_are_unclaimed(tmp_path, cell, place):
    found = handed_in(tmp_path, (*SPLITS.template[:place], cell, *SPLITS.template[place:]))
    assert (found.status, found.written) == (None, {})
    assert cell.source in found.unclaimed
    assert AnswerFinder(SPLITS).find(found.work.cells) == (found.written, found.unclaimed)


def test_any_code_under_a_prompt_may_be_the_answer(tmp_path):
    found = handed_in(tmp_path, answered(PROMPT, BLANK, code("print(gini([1, 1]))")))
    assert (found.written, found.unclaimed) == ({}, "```python\nprint(gini([1, 1]))\n```")


@pytest.mark.parametrize(
    "cells",
    [
        solved(f"# My first try was slow.\n{ANSWER}  # One less the squares."),
        (code("gini(np.array([0, 1]))\n# print(orders.size)\n# x = 1"), *solved()),
        (code("def shares(y):\n    # Each class in turn.\n    return y"), *solved()),
        (text(""), text("---"), *solved()),
    ],
)
def test_ordinary_code_and_its_comments_leave_a_blank_blank(tmp_path, cells):
    found = handed_in(tmp_path, cells)
    assert (found.written, found.unclaimed) == ({"why_pure": "", "when_stop": ""}, "")


def test_a_figure_counts_only_from_the_students_own_cell(tmp_path):
    drawn = [{"output_type": "display_data", "data": {"image/png": ["QUJD\n", "REVG\n"]}}]
    assert handed_in(tmp_path, solved(), outputs=drawn).unclaimed == ""
    found = handed_in(tmp_path, (code("draw()"), *solved()), outputs=drawn)
    assert found.written == {}
    assert found.unclaimed.endswith("(data:image/png;base64,QUJDREVG)")


def test_an_attached_picture_is_part_of_the_answer(tmp_path):
    cells = answered(PROMPT, text("See ![it](attachment:my%20sketch.png)"))
    found = handed_in(tmp_path, cells, attachments={"my sketch.png": {"image/png": "QUJD"}})
    assert found.written["why_pure"] == "See ![it](data:image/png;base64,QUJD)"
    assert AnswerFinder(SPLITS).find(found.work.cells)[0] == found.written


@pytest.mark.parametrize("size", [100, 60_000])
def test_a_pasted_picture_stays_in_the_answer(tmp_path, size):
    said = f"![](data:image/jpeg;base64,{'A' * size})"
    assert written(tmp_path, answered(PROMPT, text(said)))["why_pure"] == said


def test_a_picture_past_the_limit_is_named_and_still_tells_answers_apart(tmp_path):
    pasted = (
        f"![](data:image/png;base64,{letter * 2 * pictures.PICTURE_BYTES})" for letter in "AB"
    )
    one, other = (written(tmp_path, answered(PROMPT, text(said)))["why_pure"] for said in pasted)
    assert one != other
    assert "past the limits" in one and len(one) < 200
