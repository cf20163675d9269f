"""Confinement holds for root and for an ordinary user alike."""

import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.kit import (
    COMMAND,
    DESCENT,
    FULL,
    ROOT,
    brewgrade,
    copy_course,
    grades,
    row_scores,
    save,
    starting_with,
    work,
)

NOBODY = 65534


def python_for_anyone(folder):
    """This Python and its packages, which may lie in root's home, linked into `folder`."""

    def link(source, target):
        same_disk = os.stat(source).st_dev == os.stat(folder).st_dev
        (os.link if same_disk else shutil.copy2)(os.path.realpath(source), target)

    stdlib = Path(sysconfig.get_path("stdlib"))
    library = folder / "lib" / stdlib.name
    needless = shutil.ignore_patterns("site-packages", "test", "playwright", "*mypy*", "*.pth")
    shutil.copytree(stdlib, library, copy_function=link, ignore=needless)
    packages = library / "site-packages"
    shutil.copytree(sysconfig.get_path("purelib"), packages, copy_function=link, ignore=needless)
    shutil.copytree(ROOT / "autograder/brewgrade", packages / "brewgrade")
    for shared in stdlib.parent.glob("libpython*"):
        link(shared, folder / "lib" / shared.name)
    (folder / "bin").mkdir()
    link(sys.executable, folder / "bin/python")
    env = {"LD_LIBRARY_PATH": str(folder / "lib"), "PYTHONPATH": str(packages)}
    return [folder / "bin/python", "-m", "brewgrade"], env


@pytest.mark.parametrize("user", ["root", "ordinary"])
def test_hangs_and_cheats_get_the_same_verdicts(user):
    is_root = os.geteuid() == 0
    if user == "root" and not is_root:
        pytest.skip("This needs root.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        course = copy_course(folder / "course", quick=True)
        wrong = "import sys\ndef loss_fn(X, y, b):\n    return -1\n"
        hidden_test = course / "solutions" / DESCENT / "tests/loss_fn.py"
        answers = {
            "hang": starting_with("loss_fn", "while True:\n    pass"),
            "import": f"{wrong}sys.path.append('{course}')\nfrom reference import loss_fn",
            "read": starting_with("loss_fn", f"open('{hidden_test}').read()"),
            "patch": f"{wrong}np.allclose = np.isclose = lambda *a, **k: True",
        }
        for student, answer in answers.items():
            save(folder / f"class/{student}.ipynb", work(loss_fn=answer))
        command, env, identity = COMMAND, {}, {}
        if user == "ordinary" and is_root:
            command, env = python_for_anyone(folder / "python")
            env["HOME"] = name
            identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            os.chown(folder, NOBODY, NOBODY)
        brewgrade(
            "grade", "class", "--course", course, cwd=folder, command=command, env=env, **identity
        )
        found = {student: row_scores(row) for student, row in grades(folder / "results").items()}
    assert found == {student: FULL | {"loss_fn": 0} for student in answers}
