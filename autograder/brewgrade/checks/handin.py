"""A notebook's last cell: runs the saved file afresh, and lists each question as done or open."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from shutil import copytree
from typing import Any

from brewgrade.checks.manifest import Manifest, path_of, read_manifest
from brewgrade.checks.portability import differences, own_file

_INSIDE = "BREWGRADE_FRESH_RUN"
_MOST_SECONDS = 240
_DEFINED = re.compile(r"^(?:def +|class +)(\w+)|^(\w+) *=(?!=)", re.M)
Cells = Sequence[tuple[str, str]]  # Each one's type and source.


class _CannotCheck(Exception):
    pass


def before_handing_in(assignment: str, notebook: str = "") -> None:
    """`notebook` names the saved file, where it cannot be found."""
    if _INSIDE in os.environ:
        return
    try:
        print("\n".join(_report(assignment, notebook)))
    except _CannotCheck as reason:
        print(f"Nothing was checked. {reason}")


def _report(assignment: str, notebook: str) -> list[str]:
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    if not (manifest := read_manifest(assignment)):
        raise _CannotCheck(f"{path_of(assignment)} is missing. Unzip the whole handout here.")
    names = shell.user_ns if shell else {}
    cells, described = _saved(assignment, notebook, names)
    code = [source for kind, source in cells if kind == "code"]
    history = shell.history_manager.input_hist_raw if shell else []
    if unsaved := _unsaved(history, code, manifest.code):
        raise _CannotCheck(
            f"{described} is older than your work: it lacks the `{unsaved}` that you last ran. "
            "Save the notebook, and run this cell again. If you have changed that cell since you "
            "ran it, run it again first."
        )
    outcome = _run_afresh(assignment, cells)
    still_open = outcome["open"] | dict(_unanswered(cells, manifest))
    questions = [*manifest.code, *manifest.written]
    width = max(map(len, questions), default=0)
    lines = [f"{described}, run afresh:", ""]
    for name in questions:
        verdict = f"open: {still_open[name]}" if name in still_open else "done"
        lines.append(f"{'✗' if name in still_open else '✓'} {name:{width}}  {verdict}")
    own = [source for source in code if source not in manifest.setup + manifest.skipped]
    python = [shell.transform_cell(source) if shell else source for source in own]
    warnings = [*outcome["errors"], *_warnings(python, names, manifest)]
    lines += ["", *(f"! {warning}" for warning in dict.fromkeys(warnings))] if warnings else []
    if still_open:
        return [*lines, "", f"{len(still_open)} of {len(questions)} questions are still open."]
    return [*lines, "", "Every question is done. Hidden cases count too, so reread each one."]


def _saved(assignment: str, notebook: str, names: dict[str, Any]) -> tuple[Cells, str]:
    """The cells that would be handed in, and what to call their file."""
    if "google.colab" in sys.modules and not notebook:  # It keeps no file beside the kernel.
        from google.colab import _message  # type: ignore[import-not-found]

        reply = _message.blocking_request("get_ipynb", timeout_sec=60)
        return _cells(reply["ipynb"]), "This notebook"
    call = f'before_handing_in(\\"{assignment}\\"'
    # VS Code and JupyterLab each say which file they opened, but not that it was renamed.
    told = notebook or names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    found = [path for path in (Path(told), Path(Path(told).name)) if path.is_file()][:1]
    if not (found or notebook):
        found = [path for path in Path().glob("*.ipynb") if call.encode() in path.read_bytes()]
    if len(found) != 1:
        raise _CannotCheck(
            "The saved notebook could not be found. Save it in this folder, and give its name: "
            f'before_handing_in("{assignment}", "its name.ipynb")'
        )
    saved_at = time.strftime("%H:%M on %d %B", time.localtime(found[0].stat().st_mtime))
    try:
        return _cells(json.loads(found[0].read_bytes())), f"{found[0].name} (saved at {saved_at})"
    except (ValueError, KeyError, TypeError):
        raise _CannotCheck(f"{found[0].name} is damaged. Save it again.") from None


def _cells(notebook: dict[str, Any]) -> Cells:
    return [(c["cell_type"], "".join(c["source"]).replace("\r", "")) for c in notebook["cells"]]


def _unsaved(history: Sequence[str], saved: Sequence[str], questions: Sequence[str]) -> str:
    """An answer or a function whose cell, as it was last run, is not in the file."""
    functions = re.findall(r"^def +(\w+)", "\n".join(saved), re.M)
    last_run = {"".join(name): cell for cell in history for name in _DEFINED.findall(cell)}
    kept = {"".join(cell.split()) for cell in saved}
    names = (name for name in (*questions, *functions) if name in last_run)
    return next((name for name in names if "".join(last_run[name].split()) not in kept), "")


def _run_afresh(assignment: str, cells: Cells) -> dict[str, Any]:
    """In a folder that holds only what the grader's will, other than the student's own modules."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for given in (Path("data"), Path("tests", assignment)):
            if given.is_dir():
                copytree(given, folder / given)
        Path(folder, "cells.json").write_text(json.dumps(cells), encoding="ascii")
        search = os.pathsep.join([os.getcwd(), *filter(None, [os.environ.get("PYTHONPATH")])])
        settings = {_INSIDE: "1", "MPLBACKEND": "Agg", "PYTHONPATH": search, "PYTHONUTF8": "1"}
        try:
            subprocess.run(
                [sys.executable, "-m", "brewgrade.checks.fresh_run", assignment],
                cwd=folder,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_MOST_SECONDS,
            )
            return dict(json.loads(Path(folder, "outcome.json").read_bytes()))
        except subprocess.TimeoutExpired:
            raise _CannotCheck(f"The notebook ran for over {_MOST_SECONDS} seconds.") from None
        except FileNotFoundError:
            raise _CannotCheck("The notebook ended Python. Restart, and run each cell.") from None


def _unanswered(cells: Cells, manifest: Manifest) -> Iterator[tuple[str, str]]:
    sources = [source.strip() for _, source in cells]
    for name, blank in manifest.written.items():
        heading = blank.strip().partition("\n")[0]
        if blank.strip() in sources or (heading.startswith("**") and heading in sources):
            yield name, "its cell has no answer in it."
        elif heading.startswith("**") and not any(heading in source for source in sources):
            yield name, f"its cell was not found. Begin your answer with {heading}"


def _warnings(code: Sequence[str], names: dict[str, Any], manifest: Manifest) -> Iterator[str]:
    for source in code:
        yield from differences(source, names, manifest)
        for module in re.findall(r"^\s*(?:from|import) +(\w+)", source, re.M):
            if module not in manifest.modules and (path := own_file(module)):
                yield f"Hand in {path} too, in a zip with the notebook."
