"""What is refused before anything is graded, and what counts as this machine's fault."""

import pickle
import zipfile

import pytest

from brewgrade.errors import UserError
from brewgrade.formats import otter
from brewgrade.grading.grader import Job
from brewgrade.grading.libraries import survey
from brewgrade.model import Origin
from tests.kit import scores
from tests.otter_format.cafe import FULL, altered, grader_of, read, work

NEEDS = {"environment.yml": "dependencies: [python=3.12, {pip: [no-such-beans>=2, gspread]}]"}


def for_class(archive, *works):
    return grader_of(archive, works=works)


def points(assignment):
    return [(question.name, question.points) for question in assignment.questions]


def test_questions_are_read_in_order_without_running_anything(either_zip):
    (assignment,) = otter.read(Origin("otter", str(either_zip)))
    assert points(assignment) == list(FULL.items())


@pytest.mark.parametrize(
    ("entries", "config", "cause"),
    [
        ({}, {"lang": "r"}, "R assignments"),
        ({}, {"plugins": [{"otter.plugins.builtin.RateLimiting": {}}]}, "RateLimiting"),
        ({}, {"plugins": 5}, "plugins are not supported"),
        ({}, {"grade_from_log": True}, "grade_from_log"),
        ({}, {"points_possible": "ten"}, "points_possible"),
        ({"otter_config.json": "{"}, {}, "line 1"),
        ({"files/../x": ""}, {}, "leaves its folder"),
        ({"tests/again.py": "OK_FORMAT = False\nname = 'q1'"}, {}, "2 tests are named q1"),
    ],
)
def test_an_unsupported_zip_is_refused_by_name(ok_zip, tmp_path, entries, config, cause):
    with pytest.raises(UserError, match=cause):
        read(altered(ok_zip, tmp_path / "a.zip", entries, **config))


def test_a_file_that_is_no_zip_is_refused(ok_zip):
    with pytest.raises(UserError, match="not a zip"):
        grader_of(ok_zip.with_name("prices.csv"))


def test_a_zip_whose_member_runs_past_its_end_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("tests/q1.py", "x")
        archive.infolist()[0].file_size = archive.infolist()[0].compress_size = 5000
    with pytest.raises(UserError, match="Cannot grade with"):
        grader_of(path)


@pytest.mark.parametrize("limit", ["seconds=3", "threads=0", "case_seconds=inf", "files"])
def test_a_bad_limit_is_refused(ok_zip, limit):
    with pytest.raises(UserError, match="case_seconds, question_seconds"):
        grader_of(ok_zip, [limit])


@pytest.mark.parametrize("source", ["def (", "x = 1", "while True: pass", "open({outside!r}, 'w')"])
def test_tests_load_in_confinement_or_are_refused(ok_zip, otter_sandbox, tmp_path, source):
    entries = {"tests/q2.py": source.format(outside=str(tmp_path / "outside"))}
    archive = altered(ok_zip, tmp_path / "a.zip", entries)
    with pytest.raises(UserError, match=r"tests/q2\.py does not load"):
        grader_of(archive, ["case_seconds=.3"]).prepare(otter_sandbox, ["cafe"])
    assert not (tmp_path / "outside").exists()


def test_points_that_a_test_computes_are_found(ok_zip, tmp_path):
    source = """OK_FORMAT = True
cases = [{'code': '>>> 1\\n1', 'points': 2} for line in open('prices.csv')]
test = {'name': 'q2', 'suites': [{'cases': cases}]}"""
    assert ("q2", 8) in points(read(altered(ok_zip, tmp_path / "a.zip", {"tests/q2.py": source})))


def test_a_grader_carries_its_zip(ok_zip, otter_sandbox, tmp_path):
    copy = altered(ok_zip, tmp_path / "a.zip")
    packed = pickle.dumps(grader_of(copy))
    copy.unlink()
    assert scores(pickle.loads(packed).grade(otter_sandbox, Job("cafe", work()))) == FULL


def test_the_basis_follows_tests_data_seed_and_limits(ok_zip, tmp_path):
    def basis(entries=None, limits=(), **config):
        archive = altered(ok_zip, tmp_path / "a.zip", entries, **config)
        return [question.basis for question in read(archive, limits).questions]

    assert basis() == basis(token="new")
    edited = basis({"tests/q2.py": "OK_FORMAT = False\nname = 'q2'"})
    assert [old == new for old, new in zip(basis(), edited, strict=True)] == [
        True,
        False,
        True,
        True,
    ]
    others = [basis({"files/prices.csv": ""}), basis(seed=1)]
    assert basis() not in [*others, basis(limits=["threads=9"])]


def test_a_missing_library_is_refused_if_it_is_required_and_used(ok_zip, tmp_path):
    archive = altered(ok_zip, tmp_path / "a.zip", NEEDS)
    for_class(archive, work())
    with pytest.raises(UserError, match="imports no-such-beans,"):
        for_class(archive, work(), work(), work(before=["import os, no_such_beans as b"]))


def test_a_missing_library_is_refused_if_the_tests_or_most_of_the_class_use_it(ok_zip, tmp_path):
    stray = work(before=["from no_such_beans import roast", "from google.colab import drive"])
    for_class(ok_zip, stray, work(), work())
    with pytest.raises(UserError, match="imports no_such_beans, which"):
        for_class(ok_zip, stray, stray, work())
    case = {"code": ">>> 1\n1\n>>> import no_such_beans\n"}
    source = f"test = { {'name': 'q2', 'suites': [{'cases': [case]}]} }"
    with pytest.raises(UserError, match="no_such_beans"):
        for_class(altered(ok_zip, tmp_path / "a.zip", {"tests/q2.py": source}), *[work()] * 3)


def test_only_known_libraries_are_preloaded(ok_zip):
    imports = ["from sklearn import tree", "import this", "import numpy.f2py.__main__"]
    preload = survey(read(ok_zip), [work(before=imports)])
    assert set(preload) == {"numpy", "pandas", "sklearn", "sklearn.tree"}


def holds(result):
    return {question.name: question.hold.cause for question in result.questions if question.hold}


def test_a_library_that_is_missed_later_holds_only_the_answer_that_needs_it(grade):
    result = grade(work(q1="double = abs", q2="import no_such_beans\ntakings = 12"))
    assert scores(result)["q1"] < FULL["q1"]
    assert holds(result) == {"q2": "missing-library:no_such_beans"}


def test_an_answer_that_needs_another_program_is_held(grade):
    needy = work(q2="import subprocess\nsubprocess.run(['true'])\ntakings = 12")
    assert holds(grade(needy)) == {"q2": "network"}


def test_marks_lost_under_another_version_than_the_pinned_one_are_held(grade, ok_zip, tmp_path):
    def pinned(pin):
        entries = {"environment.yml": f"dependencies: [python=3.9, {{pip: ['{pin}']}}]"}
        return altered(ok_zip, tmp_path / "a.zip", entries)

    wrong = work(q2="takings = 0")
    assert holds(grade(wrong, pinned("pandas==0.9"))) == {"q2": "pinned-version:pandas==0.9"}
    assert not holds(grade(work(), pinned("pandas==0.9")))
    assert not holds(grade(wrong, pinned("pandas>=0.9")))
    assert not holds(grade(wrong, pinned("flask==0.9")))
