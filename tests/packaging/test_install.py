"""An installed copy, in a clean environment outside the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.kit import DESCENT, FULL, ROOT, brewgrade, grades, row_scores, save, work

UV = Path(sys.executable).with_name("uv")
SEARCH = """
    import pathlib, site
    bundled = pathlib.Path(site.getsitepackages()[0], "brewgrade", "bundled")
    assert bundled.is_dir()
    for path in bundled.parents[1].glob("brewgrade*/**/*"):
        try:
            text = path.read_text()
        except (OSError, ValueError):
            continue
        assert "def loss_fn" not in text and "hidden=True" not in text, path
    import wave, sklearn.svm  # Libraries that were not preloaded can still be read.
"""


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def wheel(source):
    run(UV, "build", "--quiet", "--wheel", "--python", sys.executable, cwd=source)
    (built,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(built) as archive:
        claimed = {name.partition("/")[0].partition("-")[0] for name in archive.namelist()}
    assert claimed == {"brewgrade"}
    return built


def git_url(source):
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "--quiet", "--no-gpg-sign", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_grades_and_keeps_its_answers(tmp_path, origin):
    source = tmp_path / "source"
    for folder in ("autograder", "assignments", "reference", "solutions"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    run(UV, "venv", "--quiet", "--python", sys.executable, cwd=tmp_path)
    install = [UV, "pip", "install", "--quiet", "--python", ".venv", "-c", ROOT / "constraints.txt"]
    run(*install, origin(source), cwd=tmp_path)
    shutil.rmtree(source)

    def installed(*args, cwd=tmp_path):
        command = [tmp_path / ".venv/bin/brewgrade"]
        return brewgrade(*args, cwd=cwd, command=command, env={"PYTHONDONTWRITEBYTECODE": ""})

    save(tmp_path / "class/searcher.ipynb", work(after=SEARCH))
    save(
        tmp_path / "class/importer.ipynb",
        work(loss_fn="from brewgrade.bundled.reference.descent import loss_fn"),
    )
    installed("grade", "class")
    rows = grades(tmp_path / "results")
    assert row_scores(rows["searcher"]) == FULL
    assert " raised " not in (tmp_path / "results" / DESCENT / "feedback/searcher.html").read_text()
    assert rows["importer"]["loss_fn"] == "0"

    if origin is wheel:
        installed("init", "mine")
        installed("new", "10-bills", cwd=tmp_path / "mine")
        assert "10-bills: ok" in installed("check", "10-bills", "--mutants", cwd=tmp_path / "mine")
        installed("grade", "mine/solutions/10-bills/solution.ipynb", "--course", "mine")
        assert grades(tmp_path / "results", "10-bills")["solution"]["total"] == "10"
