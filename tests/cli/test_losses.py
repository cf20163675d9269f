"""No run adds an assignment, or drops a mark, a student or a file, unless that is meant."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from brewgrade.gradebook import Gradebook, Mark
from brewgrade.model import Question
from tests.cli.term import everyone, grade, problems, rows, totals
from tests.gradebook.synthetic import add_mark, grades, read_table, run
from tests.intake.handins import (
    GOOD,
    OTHER,
    SPLITS,
    TREE,
    TREES,
    WHEN,
    WHY,
    code,
    edited,
    notebook,
    solved,
    text,
    write,
)

pytestmark = pytest.mark.usefixtures("grader")
FOUR = range(1, 5)


def assignments():
    with Gradebook.open(Path("results")) as book:
        return list(book.assignments())


def follow(advice, verb):
    """Run the command that a refusal offers."""
    done = run(*shlex.split(re.search(f"`brewgrade ({verb} .*?)`", advice)[1]))
    assert done.exit_code == 0, done.output


@pytest.mark.parametrize(
    "layout", ["s{}.ipynb", "s{}/week/hw.ipynb", "all/s{}.ipynb", "pupil_10{0}_900{0}_hw.ipynb"]
)
def test_a_stray_notebook_is_one_reported_file(layout):
    files = {layout.format(n): GOOD for n in FOUR} | {layout.format(5): TREE}
    assert "need a look: 1" in grade("class", files, roster=False)
    assert (assignments(), problems()) == ([SPLITS.name], [layout.format(5)])
    grade("class", None, "--assignment", TREES.name, roster=False)
    grade("class", roster=False)
    assert (len(totals(TREES)), problems()) == (1, [])


@pytest.mark.parametrize(
    "trees", [{"04-trees/s1.ipynb": TREE}, {f"03-splits/s{n}/b.ipynb": TREE for n in (1, 2)}]
)
def test_a_folder_may_really_hold_several_assignments(trees):
    grade("class", {f"03-splits/s{n}/a.ipynb": GOOD for n in FOUR} | trees, roster=False)
    assert (len(totals(TREES)), problems()) == (len(trees), [])


def test_one_emailed_notebook_of_another_assignment_does_not_halve_the_course():
    Path("policy.toml").write_text('zero_for = ["missing"]', encoding="utf-8")
    files = {f"s{n}.ipynb": GOOD for n in range(6)}
    grade("class", files, "--policy", "policy.toml", roster=False)
    before = read_table(Path("results/course.csv"))["s0"]["total"]
    assert "left out of the course's total" in grade("mail", {"s1.ipynb": TREE}, roster=False)
    assert totals(TREES) == {"s1": "2"}
    assert read_table(Path("results/course.csv"))["s0"]["total"] == before == "66.67"
    for options in (("--assignment", TREES.name), ()):
        grade("mail", None, *options, roster=False)
        assert read_table(Path("results/course.csv"))["s0"]["total"] == "33.33"


def test_last_weeks_notebook_in_this_weeks_folder_changes_no_grade():
    grade("3", {"s1/a.ipynb": OTHER}, roster=False)
    grade("4", {f"s{n}/b.ipynb": TREE for n in FOUR} | {"s1/a.ipynb": GOOD}, roster=False)
    assert (totals(), problems()) == ({"s1": "2"}, ["s1/a.ipynb"])


def test_a_renamed_assignment_stops_the_run_and_then_keeps_all_that_was_decided(grader):
    grade("class", {"aex.ipynb": OTHER, "bsa.ipynb": OTHER})
    grade("mail", {"bsa.ipynb": GOOD})
    run("adjust", "--student", "aex", "--question", "gini", "--score", 0, "--reason", "Copied")
    renamed = replace(SPLITS, name="week-3")
    grader.course = (renamed, TREES)
    assert "--to NAME" in run("regrade", "--unconfined").stderr
    follow(grade("class", fails=True), "rename")
    grade("class")
    assert assignments() == ["week-3"] and not Path("results", SPLITS.name).exists()
    assert totals(renamed) == {"aex": "1", "bsa": "4", "ctr": "missing"}


def test_a_blank_handout_is_still_untouched_under_the_assignments_new_name(grader):
    def named(name):
        first = code(f'if colab:\n    fetch("tests/{name}")\ngrader = Notebook("tests/{name}")')
        last = text("## Before you hand in"), code(f'before_handing_in("{name}")')
        return replace(SPLITS, name=name, template=(first, *SPLITS.template, *last))

    old, new = named("03-splits"), named("week-3")
    edit = code(old.template[0].source.replace('fetch("', 'fetch(mine, "'))
    files = {"aex.ipynb": notebook(old.template), "bsa.ipynb": notebook([edit, *old.template[1:]])}
    grader.course = (old,)
    grade("class", files)
    run("rename", "--assignment", old.name, "--to", new.name)
    grader.course = (new,)
    grade("class")
    assert totals(new) == {"aex": "untouched", "bsa": "4", "ctr": "missing"}


def test_the_same_notebooks_may_be_graded_as_another_assignment(grader):
    grade("class", {"aex.ipynb": GOOD})
    grader.course = (replace(SPLITS, name="resit"),)
    grade("class", None, "--new")
    assert assignments() == [SPLITS.name, "resit"]


def test_a_renamed_question_stops_the_run_until_its_marks_follow(grader):
    answered = edited(solved(), text(WHY.blank), text(f"{WHY.heading}\n\nOne class is left."))
    grade("class", {"aex.ipynb": notebook(answered)})
    with Gradebook.open(Path("results")) as book:
        answer = grades(book, SPLITS.name)["aex"].answers[WHY.name]
        ticks = {WHY.rubric[0].text: True}
        add_mark(book, SPLITS.name, Mark("aex", WHY.name, answer.fingerprint, "", ticks, True))
    run("adjust", "--student", "aex", "--question", "entropy", "--score", 0, "--reason", "Copied")
    why = replace(WHY, name="why_zero")
    template = edited(SPLITS.template, text(WHY.blank), text(why.blank))
    questions = (SPLITS.questions[0], Question("surprise", 2))
    grader.course = (replace(SPLITS, questions=questions, written=(why, WHEN), template=template),)
    follow(run("regrade", "--unconfined").stderr, "rename")
    follow(grade("class", fails=True), "rename")
    for command in (["regrade"], ["grade", "class"]):
        run(*command, "--unconfined")
        row = rows()["aex"]
        assert (row["surprise"], row["written:why_zero"], row["final"]) == ("0", "1", "3")


@pytest.mark.parametrize("what", ["--student bsa", "--question gini", "--assignment 03-splits"])
def test_what_was_removed_stays_out_of_a_later_run(what):
    grade("class", {"aex.ipynb": GOOD, "bsa.ipynb": OTHER})
    before = Path("results/course.csv").read_bytes()
    run("remove", *what.split())
    without = Path("results/course.csv").read_bytes()
    grade("class", fails="--assignment" in what)
    assert Path("results/course.csv").read_bytes() == without != before
    run("remove", *what.split(), "--undo")
    assert Path("results/course.csv").read_bytes() == before


def test_a_renamed_student_keeps_the_new_key():
    grade("class", {"ada_final.ipynb": GOOD}, roster=False)
    run("rename", "--student", "ada_final", "--to", "aex")
    assert "1 unchanged" in grade("class")
    assert totals() == {"aex": "4", "bsa": "missing", "ctr": "missing"}
    grade("mail", {"x.ipynb": OTHER}, "--student", "example, ada")
    assert totals()["aex"] == "2"


def section(*people):
    Path("roster.csv").write_text("Username,Name\n" + "\n".join(people), encoding="utf-8")


def test_sections_with_their_own_rosters_share_a_results_folder():
    section("a1,Ann Example", "a2,Abe Example", "a3,Al Example")
    grade("a", {"a1.ipynb": GOOD})
    section("b1,Bea Sample", "b2,Ben Sample")
    assert "roster" not in grade("b", {"b1.ipynb": GOOD})
    assert [key for key, total in totals().items() if total == "missing"] == ["a2", "a3", "b2"]
    grade("mail", {"abe_example.ipynb": OTHER}, roster=False)
    section("a1,Ann Example", "a2,Abe Example")
    assert "No longer on the roster: a3" in grade("a")
    assert (totals(), problems()) == ({"a1": "4", "a2": "2", "b1": "4", "b2": "missing"}, [])


def test_a_namesake_in_another_section_gets_nobodys_grade():
    section("kim1,Kim Lee")
    grade("a.zip", {"Kim Lee_71_assignsubmission_file/hw.ipynb": GOOD})
    section("kim2,Kim Lee", "b1,Bea Sample")
    grade("b", {"kim2.ipynb": OTHER, "b1.ipynb": GOOD})
    assert (totals()["Kim Lee"], everyone()) == ("4", ["Kim Lee", "b1", "kim2"])


def test_a_folder_with_someone_elses_table_is_refused_untouched():
    write(Path("results"), {"course.csv": "week,topic\n1,Trees\n"})
    assert "not written by brewgrade" in grade("class", {"aex.ipynb": GOOD}, fails=True)
    assert [path.name for path in Path("results").iterdir()] == ["course.csv"]
    assert list(read_table(Path("results/course.csv"))) == ["1"]
