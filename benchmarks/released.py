"""The first release, taken from Git's history, so that it can be timed beside today's code."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timing import PYTHON, run

COMMIT = "6fe40ea"


class Released:
    def __init__(self, folder: Path) -> None:
        self._root = folder / COMMIT
        self._root.mkdir()
        run("git", "archive", "--output", folder / "released.tar", COMMIT)
        run("tar", "-xf", folder / "released.tar", cwd=self._root)
        run(*PYTHON, "-m", "compileall", "-q", ".", cwd=self._root)

    def seconds(self, *arguments: object) -> float:
        source = f"PYTHONPATH={self._root / 'autograder'}"
        return run("env", source, *PYTHON, "-m", "brewgrade", *arguments, cwd=self._root)[0]

    def same_class(self, name: str, notebooks: Sequence[Path], folder: Path) -> Path | None:
        """The same answers in that release's handout, if it had this assignment."""
        if not (template := self._root / "assignments" / f"{name}.ipynb").exists():
            return None
        for notebook in notebooks:
            old, new = (json.loads(path.read_bytes()) for path in (template, notebook))
            for blank, filled in zip(_exercises(old), _exercises(new), strict=True):
                blank["source"] = filled["source"]
            (folder / notebook.parent.name).mkdir(parents=True)
            (folder / notebook.parent.name / notebook.name).write_text(json.dumps(old), "ascii")
        return folder


def _exercises(notebook: dict) -> list[dict]:
    return [cell for cell in notebook["cells"] if "exercise" in cell["metadata"].get("tags", ())]
