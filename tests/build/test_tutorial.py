"""The tutorial, followed to the letter."""

import re
import shlex
import shutil

from tests.kit import ROOT, brewgrade, grades


def follow_tutorial(folder):
    """Save each file and run each command. Returns the course, and what the commands printed."""
    text, said = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), ""
    for before, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", text, re.DOTALL):
        if language != "sh":
            path = folder / re.findall(r"`(solutions/[^`]+)`", before)[-1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block, encoding="utf-8")
            continue
        for command, *words in map(shlex.split, block.splitlines()):
            if command == "cd":
                folder /= words[0]
            elif command == "mkdir":
                (folder / words[0]).mkdir()
            elif command == "cp":
                shutil.copy(folder / words[0], folder / words[1])
            else:
                assert command == "brewgrade"
                said += brewgrade(*words, cwd=folder)
    return folder, said


def test_the_tutorial_goes_from_an_empty_folder_to_a_graded_class(tmp_path):
    course, said = follow_tutorial(tmp_path)
    assert "bikes: ok" in said
    assert "make " not in said
    for kind in ("value", "function", "class", "model", "figure, marked by eye", "text, marked"):
        assert f"  {kind}" in said
    rows = grades(course / "results", "bikes")
    assert (rows["ada"]["total"], rows["ben"]["status"]) == ("82", "untouched")
    assert (course / "results/index.html").exists()
    assert not (course / "reference").exists()
