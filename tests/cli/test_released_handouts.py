"""Students may still hold the first release's handouts, which come from Git's history."""

import subprocess

import pytest

from benchmarks.released import COMMIT
from tests.kit import COURSE, ROOT, brewgrade, grades


def released(path):
    found = subprocess.run(["git", "show", f"{COMMIT}:{path}"], cwd=ROOT, capture_output=True)
    if found.returncode:
        pytest.skip("This clone lacks the release's history.")
    return found.stdout


@pytest.mark.slow
def test_a_blank_one_is_untouched_and_a_solved_one_earns_full_marks(tmp_path):
    names = COURSE.names()[:9]
    for name in names:
        paths = {"blank": f"assignments/{name}.ipynb", "solved": f"solutions/{name}/solution.ipynb"}
        for student, path in paths.items():
            (tmp_path / "class" / student).mkdir(parents=True, exist_ok=True)
            (tmp_path / "class" / student / f"{name}.ipynb").write_bytes(released(path))
    brewgrade("grade", tmp_path / "class", "--out", tmp_path / "out", "--course", ROOT)
    for name in names:
        rows, full = grades(tmp_path / "out", name), 10 * len(COURSE.assignment(name).questions)
        assert (rows["blank"]["status"], float(rows["solved"]["total"])) == ("untouched", full)
