"""An assignment read from `otter assign`'s source notebook, or from its output folder."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell
from otter.assign import main as assign

from brewgrade.errors import UserError
from brewgrade.grading import Grader, Job, load
from brewgrade.intake import read_class
from brewgrade.model import Cell, Origin, Status, Work
from tests.otter_format import cafe

TEXT_STUB = "_Type your answer here, replacing this text._"


def question(settings, prompt, answer, test=""):
    shown = [new_output("execute_result", {"text/plain": "True"}, execution_count=1)]
    tests = [new_raw_cell("# BEGIN TESTS"), new_code_cell(test, outputs=shown)]
    return [
        new_raw_cell(f"# BEGIN QUESTION\n{settings}"),
        new_markdown_cell(prompt),
        new_raw_cell("# BEGIN SOLUTION"),
        answer,
        new_raw_cell("# END SOLUTION"),
        *([*tests, new_raw_cell("# END TESTS")] if test else []),
        new_raw_cell("# END QUESTION"),
    ]


def write_master(folder, config="", extra=()):
    total = new_code_cell("total = sum(map(int, open('sold.txt')))  # SOLUTION")
    cells = [
        new_raw_cell(f"# ASSIGNMENT CONFIG\nname: buns\nfiles: [sold.txt]\n{config}"),
        *question("name: q1\npoints: 5", "How many buns were sold?", total, "total == 12"),
        *question(
            "name: q2\nmanual: true\npoints: 3", "Why so few?", new_markdown_cell("It rained.")
        ),
        *question(
            "name: q3\nmanual: true\npoints: 2",
            "Print the average of a day.",
            new_code_cell("print(total / 3)  # SOLUTION"),
        ),
        *extra,
    ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / "hw.ipynb")
    (folder / "sold.txt").write_text("3\n4\n5\n")
    return folder / "hw.ipynb"


def built(folder, config=""):
    assign(str(write_master(folder, config)), str(folder / "dist"), no_run_tests=True)
    return folder


def read(path):
    return load(Origin("otter", str(path)))[0]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built(tmp_path_factory.mktemp("buns"))


@pytest.fixture(params=["hw.ipynb", "dist"])
def buns(course, request):
    return read(course / request.param)


def handed_in(course, folder, assignment, answers, keep_metadata=True):
    notebook = nbformat.read(course / "dist" / "student" / "hw.ipynb", 4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.source, cell.source)
        if not keep_metadata:
            cell.metadata, cell.id = {}, f"x{cell.id}"
    nbformat.write(notebook, folder / "ada.ipynb")
    return read_class(folder, [assignment]).submissions[0]


def test_the_manual_questions_count_towards_the_total(buns, otter_sandbox):
    assert [(q.name, q.points) for q in buns.questions] == [("q1", 5)]
    assert [(q.name, q.points, q.kind, q.prompt) for q in buns.written] == [
        ("q2", 3, "text", "Why so few?"),
        ("q3", 2, "code", "Print the average of a day."),
    ]
    assert buns.written[0].model_answer == "It rained."
    Grader([buns]).prepare(otter_sandbox, ["buns"])


def test_reading_the_source_again_makes_no_score_out_of_date(course):
    assert read(course / "hw.ipynb") == read(course / "hw.ipynb")


@pytest.mark.parametrize("keep_metadata", [True, False])
def test_answers_are_found_and_graded(buns, course, tmp_path, otter_sandbox, keep_metadata):
    answers = {"total = ...": "total = 12", TEXT_STUB: "A holiday.", "...": "print(4)"}
    found = handed_in(course, tmp_path, buns, answers, keep_metadata)
    assert found.written == {"q2": "A holiday.", "q3": "```python\nprint(4)\n```"}
    assert found.unclaimed == ""
    assert Grader([buns]).grade(otter_sandbox, Job("buns", found.work)).questions[0].score == 5


def test_the_handout_is_untouched_and_its_answers_blank(buns, course, tmp_path):
    found = handed_in(course, tmp_path, buns, {})
    assert (found.status, found.written) == (Status.UNTOUCHED, {"q2": "", "q3": ""})


def test_a_scratch_notebook_does_not_compete_with_the_work(course, tmp_path):
    (tmp_path / "ada").mkdir()
    shutil.copy(course / "dist" / "autograder" / "hw.ipynb", tmp_path / "ada")
    nbformat.write(new_notebook(cells=[new_code_cell("x = 1")]), tmp_path / "ada" / "try.ipynb")
    (found,) = read_class(tmp_path, [read(course / "hw.ipynb")]).submissions
    assert (found.status, found.source) == (None, "ada/hw.ipynb")


def test_a_folder_without_its_source_needs_points_that_are_shown(course, tmp_path):
    alone = shutil.copytree(course / "dist", tmp_path / "a" / "b" / "dist")
    with pytest.raises(UserError, match="does not say what they are worth"):
        read(alone)
    (built(tmp_path, "show_question_points: true") / "hw.ipynb").unlink()
    written = read(tmp_path / "dist").written
    assert [(q.name, q.points, q.model_answer) for q in written] == [
        ("manual_1", 3, "It rained."),
        ("manual_2", 2, "```python\nprint(total / 3)  # SOLUTION\n```"),
    ]


@pytest.mark.parametrize("given", ["hw.ipynb", "dist"])
def test_a_students_own_file_is_not_replaced_by_the_solutions(tmp_path, otter_sandbox, given):
    (tmp_path / "mine.txt").write_text("model")
    extra = question(
        "name: q4", "Edit it.", new_code_cell("a = 1"), "'o' in open('mine.txt').read()"
    )
    master = write_master(tmp_path, "student_files: [mine.txt]", extra)
    assign(str(master), str(tmp_path / "dist"), no_run_tests=True)
    grader = Grader([read(tmp_path / given)])
    grader.prepare(otter_sandbox, ["buns"])
    work = Work((Cell("code", "total = 12"),), {"mine.txt": b"unlike it"})
    assert [q.score for q in grader.grade(otter_sandbox, Job("buns", work)).questions] == [5, 0]


@pytest.mark.parametrize(
    ("config", "extra", "problem"),
    [
        ("", question("name: q1", "Again?", new_code_cell("1")), "cell 23 is the second named q1"),
        ("", [new_raw_cell("# END TESTS")], "cell number 23"),
        ("autograder_files: [absent.csv]", [], "absent.csv"),
    ],
)
def test_bad_source_is_refused_with_its_cause(tmp_path, config, extra, problem):
    with pytest.raises(UserError, match=problem):
        read(write_master(tmp_path, config, extra))


def test_with_a_zip_alone_a_notebook_of_placeholders_is_untouched(grade):
    blanks = {
        "q1": "def double(x):\n    ...",
        "q2": "takings = ...",
        "q3": "tip = ...",
        "q10": "...",
    }
    assert grade(cafe.work(**blanks)).status is Status.UNTOUCHED
    assert grade(cafe.work(**blanks, checks=False)).status is Status.UNTOUCHED
    assert grade(cafe.work(**blanks | {"q2": "takings = 0"})).status is Status.GRADED
    assert grade(Work((Cell("code", "x = 1"),))).status is Status.GRADED


def test_marks_lost_under_an_unmet_pin_are_held(grade, ok_zip, tmp_path):
    pinned = cafe.altered(ok_zip, tmp_path / "pinned.zip", {"requirements.txt": "numpy==1.3.0"})
    right, wrong = grade(cafe.work(q2="takings = np.int64(13)"), pinned).questions[:2]
    assert (right.hold, wrong.hold.cause) == (None, "pinned-version:numpy==1.3.0")
