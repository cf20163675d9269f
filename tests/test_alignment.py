from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.alignment import align
from brewgrade.model import Assignment, Cell, Origin, WrittenQuestion

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEMPLATE = (
    Cell("markdown", "# Counting cups", id="title"),
    Cell("code", "cups = [3, 1, 2]\nprice = 2", role="locked", id="data"),
    Cell("code", f"def total(cups):\n    {STUB}", role="answer", question="total", id="total"),
    Cell("code", "assert total([1, 1]) == 2", True, ("sums",), "locked", id="sums"),
    Cell("code", "print(total(cups) * price)", skipped=True, id="try"),
    Cell("markdown", "Plot the cups of each day.", id="ask"),
    Cell("code", STUB, role="answer", question="plot", id="plot"),
    Cell("markdown", "What is the most in a day?", id="ask-most"),
    Cell("code", STUB, role="answer", question="most", id="most"),
    Cell("code", "assert most > 0", True, ("top",), "locked", id="top"),
)
PLOT = WrittenQuestion("plot", "", "", (), "figure", STUB)
CUPS = Assignment("cups", "Cups", (), (PLOT,), TEMPLATE, origin=Origin("nbgrader"))
ANSWERS = {
    "total": "def total(cups):\n    return sum(cups)",
    "plot": "bar(cups)",
    "most": "most = 3",
}
SOLVED = [replace(cell, source=ANSWERS.get(cell.id, cell.source)) for cell in TEMPLATE]


def saved(cells, ids=True):
    return [Cell(cell.kind, cell.source, id=cell.id if ids else "") for cell in cells]


def parts(cells):
    return [(c.kind, c.source, c.role, c.question, c.skipped, c.checks) for c in cells]


each_way = pytest.mark.parametrize("ids", [True, False], ids=["with ids", "without"])


@each_way
@pytest.mark.parametrize("deleted", [(), (1,), (3,), (9,), (1, 3, 9)])
def test_cells_get_their_parts_and_locked_ones_come_back(ids, deleted):
    cells = [cell for number, cell in enumerate(SOLVED) if number not in deleted]
    assert parts(align(CUPS, saved(cells, ids))) == parts(SOLVED)


@pytest.mark.parametrize("number", [1, 3, 9])
@pytest.mark.parametrize("change", [{"source": "pass"}, {"kind": "markdown"}, {"source": ""}])
def test_a_changed_locked_cell_is_overwritten(number, change):
    cells = [replace(cell, **change) if n == number else cell for n, cell in enumerate(SOLVED)]
    assert parts(align(CUPS, saved(cells))) == parts(SOLVED)


def test_without_ids_a_changed_locked_cell_is_kept_and_followed_by_the_original():
    edited = Cell("code", "cups = [3, 1, 2]\nprice = 0")
    found = align(CUPS, saved([SOLVED[0], edited, *SOLVED[2:]], ids=False))
    assert parts(found) == parts([SOLVED[0], edited, *SOLVED[1:]])


@each_way
def test_a_test_that_was_moved_above_its_answer_goes_back(ids):
    cells = [*SOLVED[:2], SOLVED[3], SOLVED[2], *SOLVED[4:]]
    assert parts(align(CUPS, saved(cells, ids))) == parts(SOLVED)


@each_way
def test_an_answer_in_a_copy_of_a_test_cell_is_kept(ids):
    copy = replace(SOLVED[9], source="most = 3\nassert most > 0")
    found = align(CUPS, saved([*SOLVED[:8], TEMPLATE[8], copy, SOLVED[9]], ids))
    assert [(cell.source, cell.checks) for cell in found[-2:]] == [
        (copy.source, ()),
        (SOLVED[9].source, ("top",)),
    ]


def test_only_nbgrader_gives_an_answer_its_type_back():
    cells = saved([*SOLVED[:2], replace(SOLVED[2], kind="markdown"), *SOLVED[3:]])
    assert align(CUPS, cells)[2].kind == "code"
    assert align(replace(CUPS, origin=Origin()), cells)[2].kind == "markdown"


def test_a_skipped_cell_runs_once_its_code_is_changed():
    cells = [*SOLVED[:4], replace(SOLVED[4], source=f"x = 1\n{SOLVED[4].source}"), *SOLVED[5:]]
    assert not align(CUPS, saved(cells))[4].skipped


def test_ids_from_an_older_handout_give_way_to_content():
    cells = saved(SOLVED)
    cells[2] = replace(cells[2], id="ask")
    assert parts(align(CUPS, cells)) == parts(SOLVED)


@each_way
def test_a_plot_may_take_several_cells(ids):
    cells = [*SOLVED[:7], Cell("code", "title('Cups')"), *SOLVED[7:]]
    found = align(CUPS, saved(cells, ids))
    assert [c.source for c in found if c.question == "plot"] == ["bar(cups)", "title('Cups')"]


def test_a_notebook_that_was_not_handed_in_gets_no_cells():
    both = tuple(replace(cell, notebook=name) for name in "ab" for cell in TEMPLATE)
    found = align(replace(CUPS, template=both), [replace(c, notebook="b") for c in saved(SOLVED)])
    assert (parts(found), {cell.notebook for cell in found}) == (parts(SOLVED), {"b"})


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(saved(SOLVED) + saved(SOLVED, False)), min_size=1, max_size=14))
def test_whatever_the_order_each_test_runs_once_and_no_answer_is_lost(cells):
    found = align(CUPS, cells)
    assert sorted(name for cell in found for name in cell.checks) == ["sums", "top"]
    assert [c.source for c in found if c.source in ANSWERS.values()] == [
        c.source for c in cells if c.source in ANSWERS.values()
    ]
