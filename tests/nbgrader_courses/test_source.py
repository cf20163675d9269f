"""Reading an assignment's source folder, and the notebooks that students hand in for it."""

import jupytext
import pytest

from brewgrade.errors import UserError
from brewgrade.formats import nbgrader
from brewgrade.intake import read_class
from brewgrade.model import Origin, Status
from tests.nbgrader_courses import tearoom
from tests.nbgrader_courses.tearoom import POTS, PRICES, answered, blank, cell, graded, save


def read(course, notebooks=tearoom.NOTEBOOKS, limits=()):
    folder = tearoom.write_source(course, notebooks)
    return nbgrader.read(Origin("nbgrader", str(folder), limits))[0]


def handed_in(course, **notebooks):
    assignment = read(course)
    for name, cells in notebooks.items():
        save(course / "submitted" / "ada" / "tea" / f"{name}.ipynb", cells)
    (submission,) = read_class(course / "submitted", [assignment]).submissions
    return submission


def test_the_template_is_what_students_were_given(tmp_path):
    assignment = read(tmp_path)
    assert [c.source for c in assignment.template] == [c["source"] for c in blank(POTS + PRICES)]
    assert {question.name: question.points for question in assignment.questions} == tearoom.FULL
    assert [(q.name, q.kind, q.points, q.model_answer) for q in assignment.written] == [
        ("why", "text", 2, "Or someone gets no tea."),
        ("listing", "code", 1, "```python\nprint(sorted(prices))\n```"),
        ("tidy", "text", 1, "Clear names"),
    ]
    assert assignment.written[0].prompt == "Why must the number of pots be rounded up?"
    assert set(assignment.execution.files) == {"prices.txt"}


def test_the_courses_settings_are_read_and_not_run(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(
        "raise SystemExit\nc.ClearSolutions.code_stub = {'python': 'todo()'}\n"
        "c.ClearHiddenTests.begin_test_delimeter = 'GEHEIM'\nc.Execute.timeout = 90\n"
        "c.IncludeHeaderFooter.header = os.path.join('source', 'header.ipynb')\n"
    )
    save(tmp_path / "source" / "header.ipynb", blank([tearoom.text("Work alone.")]))
    secret = graded("t", 1, "a\n# GEHEIM\nb\n# END HIDDEN TESTS")
    assignment = read(tmp_path, {"one": [POTS[5], secret]}, ("statement_seconds=5",))
    assert [c.source for c in assignment.template] == ["Work alone.", "todo()", "a"]
    limits = assignment.execution.sandbox.limits
    assert (limits.case_seconds, limits.statement_seconds) == (90, 5)


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        (cell("### BEGIN SOLUTION\nx = 1\n### END SOLUTION"), "not marked as an answer"),
        (cell("### BEGIN SOLUTION\nx = 1", name="x", solution=True), "has no END SOLUTION"),
        (cell("### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS"), "not marked as a test"),
        (graded("pots", 1, "pass"), "also that of .*cell 3"),
        (graded("new", "two", "pass"), "must be a number"),
    ],
)
def test_bad_source_is_refused_with_its_cell(tmp_path, bad, problem):
    with pytest.raises(UserError, match=rf"pots.ipynb, cell 4: .*{problem}"):
        read(tmp_path, {"pots": [*POTS[:3], bad]})


def test_the_folder_of_all_sources_gets_a_hint(tmp_path):
    tearoom.write_source(tmp_path)
    with pytest.raises(UserError, match=r"such as .*tea"):
        nbgrader.read(Origin("nbgrader", str(tmp_path / "source")))


def test_a_students_notebooks_become_one_work_whatever_their_names(tmp_path):
    found = handed_in(tmp_path, b=answered(POTS, why="Thirst."), a=answered(PRICES))
    assert list(dict.fromkeys(c.notebook for c in found.work.cells)) == ["pots", "prices"]
    assert found.written["why"] == "Thirst."
    assert found.written["listing"] == "```python\nprint(sorted(prices))\n```"
    assert "def mean" in found.written["tidy"]


def test_two_notebooks_may_come_as_scripts(tmp_path):
    assignment, folder = read(tmp_path), tmp_path / "submitted" / "ada" / "tea"
    for name, cells in {"a": answered(POTS, why="Thirst."), "b": answered(PRICES)}.items():
        notebook = jupytext.read(save(tmp_path / "exported.ipynb", cells))
        folder.mkdir(parents=True, exist_ok=True)
        jupytext.write(notebook, folder / f"{name}.py", fmt="py:percent")
    (found,) = read_class(tmp_path / "submitted", [assignment]).submissions
    assert (found.written["why"], "sorted" in found.written["listing"]) == ("Thirst.", True)


def test_manual_answers_are_found_without_metadata(tmp_path):
    cells = [each | {"metadata": {}} for each in answered(POTS, why="Thirst.")]
    assert handed_in(tmp_path, pots=cells).written == {"why": "Thirst."}


def test_the_handout_is_untouched_even_with_a_test_edited(tmp_path):
    pots = blank(POTS)
    pots[3]["source"] = "assert True"
    assert handed_in(tmp_path, pots=pots, prices=blank(PRICES)).status is Status.UNTOUCHED


def test_words_in_one_notebook_keep_a_blank_in_another_pending(tmp_path):
    prices = [*blank([tearoom.text("On pots: or someone goes thirsty.")]), *blank(PRICES)]
    found = handed_in(tmp_path, pots=blank(POTS), prices=prices)
    assert "why" not in found.written
    assert (found.status, found.unclaimed) == (None, "On pots: or someone goes thirsty.")


def test_a_name_filled_in_at_the_top_leaves_a_blank_blank(tmp_path):
    cells = [cell('NAME = ""'), *POTS]
    save(tmp_path / "class" / "ada.ipynb", blank([cell('NAME = "Ada B. Example"'), *POTS]))
    (found,) = read_class(tmp_path / "class", [read(tmp_path, {"pots": cells})]).submissions
    assert (found.written, found.unclaimed) == ({"why": ""}, "")


def test_another_assignment_beside_it_is_passed_over(tmp_path):
    save(tmp_path / "submitted" / "ada" / "cakes" / "pots.ipynb", answered(POTS, why="Other."))
    assert handed_in(tmp_path, pots=answered(POTS, why="Thirst.")).written["why"] == "Thirst."
