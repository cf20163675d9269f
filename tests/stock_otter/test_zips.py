"""What is refused before anything is graded, and what counts as this machine's fault."""

import pickle
import zipfile

import pytest

from brewgrade.errors import UserError
from brewgrade.grading.grader import Job
from brewgrade.model import Question, Status, Student, Submission
from brewgrade.stock_otter import OtterGrader
from tests.kit import scores
from tests.stock_otter.cafe import FULL, altered, work

NEEDS = {"environment.yml": "dependencies: [python=3.12, {pip: [no-such-beans>=2, gspread]}]"}


def for_class(archive, *works):
    grader = OtterGrader.from_zip(archive)
    grader.learn_from_class([Submission("cafe", Student("synthetic"), work=w) for w in works])
    return grader


def test_questions_are_read_in_order_without_running_anything(either_zip):
    (assignment,) = OtterGrader.from_zip(either_zip).assignments()
    assert assignment.questions == tuple(Question(*pair) for pair in FULL.items())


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
        OtterGrader.from_zip(altered(ok_zip, tmp_path / "a.zip", entries, **config)).assignments()


def test_a_file_that_is_no_zip_is_refused(ok_zip):
    with pytest.raises(UserError, match="not a zip"):
        OtterGrader.from_zip(ok_zip.with_name("cafe.ipynb"))


def test_a_zip_whose_member_runs_past_its_end_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("tests/q1.py", "x")
        archive.infolist()[0].file_size = archive.infolist()[0].compress_size = 5000
    with pytest.raises(UserError, match="Cannot grade with"):
        OtterGrader.from_zip(path)


@pytest.mark.parametrize("limit", ["seconds=3", "threads=0", "case_seconds=inf", "files"])
def test_a_bad_limit_is_refused(ok_zip, limit):
    with pytest.raises(UserError, match="case_seconds, question_seconds"):
        OtterGrader.from_zip(ok_zip, [limit])


@pytest.mark.parametrize("source", ["def (", "x = 1", "while True: pass", "open({outside!r}, 'w')"])
def test_tests_load_in_confinement_or_are_refused(ok_zip, otter_sandbox, tmp_path, source):
    entries = {"tests/q2.py": source.format(outside=str(tmp_path / "outside"))}
    grader = OtterGrader.from_zip(altered(ok_zip, tmp_path / "a.zip", entries), ["case_seconds=.3"])
    with pytest.raises(UserError, match=r"tests/q2\.py does not load"):
        grader.prepare(otter_sandbox, ["cafe"])
    assert not (tmp_path / "outside").exists()


def test_points_that_a_test_computes_are_found(ok_zip, tmp_path):
    source = """OK_FORMAT = True
cases = [{'code': '>>> 1\\n1', 'points': 2} for line in open('prices.csv')]
test = {'name': 'q2', 'suites': [{'cases': cases}]}"""
    grader = OtterGrader.from_zip(altered(ok_zip, tmp_path / "a.zip", {"tests/q2.py": source}))
    assert Question("q2", 8) in grader.assignments()[0].questions


def test_a_grader_carries_its_zip(ok_zip, otter_sandbox, tmp_path):
    copy = altered(ok_zip, tmp_path / "a.zip")
    packed = pickle.dumps(OtterGrader.from_zip(copy))
    copy.unlink()
    assert scores(pickle.loads(packed).grade(otter_sandbox, Job("cafe", work()))) == FULL


def test_the_basis_follows_tests_data_seed_and_limits(ok_zip, tmp_path):
    def basis(entries=None, limits=(), **config):
        archive = altered(ok_zip, tmp_path / "a.zip", entries, **config)
        return OtterGrader.from_zip(archive, limits).basis("cafe")

    assert basis() == basis(token="new")
    others = [basis({"tests/q2.py": ""}), basis({"files/prices.csv": ""}), basis(seed=1)]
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
    source = r"test = {'code': '>>> 1\n1\n>>> import no_such_beans\n'}"
    with pytest.raises(UserError, match="no_such_beans"):
        for_class(altered(ok_zip, tmp_path / "a.zip", {"tests/q2.py": source}), *[work()] * 3)


def test_only_known_libraries_are_preloaded(ok_zip):
    imports = ["from sklearn import tree", "import this", "import numpy.f2py.__main__"]
    preload = for_class(ok_zip, work(before=imports)).preload
    assert set(preload) == {"numpy", "pandas", "sklearn", "sklearn.tree"}


def test_a_required_library_that_is_missed_later_leaves_no_zero(grade, ok_zip, tmp_path):
    attempt = work(q2="__import__('no_such_beans')")
    result = grade(attempt, altered(ok_zip, tmp_path / "a.zip", NEEDS))
    assert result.status == Status.ERROR and "no-such-beans" in result.reason
    assert scores(grade(attempt)) == FULL | {"q2": 0}


def test_an_assignment_that_needs_another_program_leaves_no_zero(ok_zip, otter_sandbox):
    needy = work(q2="import subprocess\nsubprocess.run(['true'])\ntakings = 12")
    job = Job("cafe", needy)
    result = for_class(ok_zip, needy, needy, work()).grade(otter_sandbox, job)
    assert result.status == Status.ERROR and "--unconfined" in result.reason
    assert (
        for_class(ok_zip, needy, work(), work()).grade(otter_sandbox, job).status == Status.GRADED
    )
