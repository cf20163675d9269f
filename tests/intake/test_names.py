from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brewgrade.intake import file_names, read_class
from brewgrade.intake.times import read_time
from tests.intake.handins import COURSE, GOOD, zipped

fuzz = settings(derandomize=True, max_examples=80, deadline=None)
NAMES = st.text("abzé作", min_size=1, max_size=6)
IDS = st.integers(100, 10**9).map(str)
FILES = st.sampled_from(["hw.ipynb", "03_splits.ipynb", "20261234_7_hw.zip", "a - b_LATE_1_2_.py"])
TIMES = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1))
FRAGMENTS = st.sampled_from(
    [
        *["_", "/", "..", "\\", " - ", "7", "101", "_LATE", "anon_", "ada", "Ada", ".zip", ".txt"],
        *[
            "_assignsubmission_file_",
            "_attempt_2026-13-40-00-00-00",
            "_attempt_2026-01-01-00-00-00",
        ],
        *["1-2 - ", " - Sep 31, 2026 1399 PM", "ada_101_202_", "submissions/", "\n", "é", "٣"],
    ]
)
PATHS = st.lists(FRAGMENTS, min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize(
    ("entry", "user", "file", "late"),
    [
        ("ada_2_101_9001_hw.ipynb", "101", "hw.ipynb", False),
        ("ada_007_LATE_101_9001_hw.ipynb", "101", "hw.ipynb", True),
        ("ada_101_9001_20261234_hw.ipynb", "101", "20261234_hw.ipynb", False),
        ("ada_2026_9001_hw.ipynb", "2026", "hw.ipynb", False),
        ("anon_x7Kq2_9001_hw.ipynb", "x7Kq2", "hw.ipynb", False),
        ("LATE_anon_101_9001_hw.ipynb", "101", "hw.ipynb", True),
    ],
)
def test_awkward_canvas_names(entry, user, file, late):
    label = file_names.canvas(entry)
    assert (label.student.key, label.file, label.late) == (user, file, late)


@pytest.mark.parametrize(
    "when",
    ["Oct 7, 2026 905 PM", "7 October, 2026 0905 PM", "7 octobre 2026 2105", "2026-10-07 2105"],
)
@pytest.mark.parametrize("who", ["Ada Ex-Ample ", "Ada Ex-Ample", "S0042 - Ada Ex-Ample"])
def test_a_brightspace_name_in_any_locale(when, who):
    label = file_names.brightspace(f"55-900 - {who}- {when} - week 2026 1030.ipynb")
    assert (label.student.name, label.file) == ("Ada Ex-Ample", "week 2026 1030.ipynb")
    assert label.submitted_at == datetime(2026, 10, 7, 21, 5)


@pytest.mark.parametrize(
    "text",
    [
        "Wednesday, 14 April 2027, 4:05 PM",
        "Mittwoch, 14. April 2027, 16:05",
        "14 Nisan 2027, Çarşamba, 4:05 ÖS",
        "2027年 04月 14日(水曜日) 16:05",
        "14/04/2027 16:05",
        "4/14/27, 4:05 PM",
    ],
)
def test_a_time_in_any_language(text):
    assert read_time(text) == datetime(2027, 4, 14, 16, 5)


@pytest.mark.parametrize("text", ["03/04/2027 16:05", "-", "", "16:05", "14 April 2027"])
def test_a_time_is_never_guessed(text):
    assert read_time(text) is None


@fuzz
@given(st.lists(NAMES, min_size=1, max_size=3), IDS, IDS, FILES, st.booleans(), TIMES)
def test_every_platforms_names_read_back(words, user, upload, file, late, time):
    joined, spaced = "_".join(words), " ".join(words)
    label = file_names.canvas(f"{joined}{'_LATE' * late}_{user}_{upload}_{file}")
    assert (label.student.name, label.student.key, label.late) == (joined, user, late)
    assert (label.file, label.upload) == (file, int(upload))

    label = file_names.moodle(f"{spaced}_{user}_assignsubmission_file_{file}")
    assert (label.student.name, label.student.platform_id, label.file) == (spaced, user, file)

    label = file_names.blackboard(
        f"Week_3_{joined}_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}", ["Week_3"]
    )
    assert (label.student.key, label.file) == (joined, file)
    assert label.submitted_at == time.replace(microsecond=0)

    when = f"{time:%b} {time.day}, {time.year} {int(f'{time:%I}')}{time:%M %p}"
    label = file_names.brightspace(f"{user}-{upload} - {spaced} - {when} - {file}")
    assert (label.student.name, label.file) == (spaced, file)
    assert label.submitted_at == time.replace(second=0, microsecond=0)


@fuzz
@given(st.sets(PATHS, min_size=1, max_size=4))
def test_whatever_the_names_every_file_is_accounted_for(tmp_path_factory, stems):
    path = tmp_path_factory.getbasetemp() / "fuzzed.zip"
    path.write_bytes(zipped({f"{stem}.ipynb": GOOD for stem in stems}))
    intake = read_class(path, COURSE)
    assert len(intake.files) == len(stems)
    keys = [submission.student.key for submission in intake.submissions]
    assert all(keys)
    assert len(set(keys)) == len(keys)
    graded = {note.path for note in intake.files if note.fate == "graded"}
    assert graded == {s.source for s in intake.submissions if s.work}
