"""The new Python that runs a saved notebook for `before_handing_in`, by the grader's rules."""

import _thread
import json
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from brewgrade.checks.cells import Interpreter
from brewgrade.checks.manifest import read_manifest


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _failure(path: Path, names: dict[str, Any], seconds: float) -> str:
    """Why a question's public cases do not pass, or nothing."""
    from otter.test_files import ExceptionTestFile

    test = ExceptionTestFile.from_file(str(path))
    try:
        with _interrupted_after(seconds):
            for case in test.test_cases:
                case.body.call_func(names)
    except KeyboardInterrupt:
        return "its check does not finish."
    except Exception as error:
        lines = [line.strip() for line in str(error).split("\n") if line.strip()]
        raised = next((line for line in lines if line.startswith("raised ")), "")
        return f"it {raised}" if raised else next(iter(lines), "its check fails.")
    return ""


def main(assignment: str, folder: Path) -> None:
    manifest = read_manifest(assignment)
    assert manifest
    saved = enumerate(json.loads((folder / "cells.json").read_bytes()), 1)
    given = manifest.setup + manifest.skipped
    cells = [(0, source) for source in manifest.setup]
    cells += [(n, source) for n, (kind, source) in saved if kind == "code" and source not in given]
    interpreter, seconds = Interpreter(source for _, source in cells), manifest.statement_seconds
    tests = {name: folder / "tests" / assignment / f"{name}.py" for name in manifest.code}
    at_check, errors = {}, []
    for position, statement in enumerate(interpreter.statements):
        number = cells[statement.cell][0]
        if statement.kind != "check":
            # The set-up loads the libraries, which the grader has ready.
            with _interrupted_after(seconds if number and statement.kind != "import" else 600):
                error = interpreter.run(position)[1]
            if error == "KeyboardInterrupt":
                error = f"It takes more than {seconds:g} s, and grading will leave it out."
            if error and not error.startswith("NotImplementedError"):
                errors.append(f"In cell {number}, `{statement.line}` fails. {error}")
        for name in tests.keys() & statement.checks:
            at_check[name] = _failure(tests[name], interpreter.names, seconds)
    # An answer counts as it stood at its last check or at the end, whichever is better.
    unproved = [name for name in tests if at_check.get(name, "not checked")]
    at_end = {name: _failure(tests[name], interpreter.names, seconds) for name in unproved}
    outcome = {"open": {name: why for name, why in at_end.items() if why}, "errors": errors[:5]}
    (folder / "outcome.json").write_text(json.dumps(outcome), encoding="ascii")


if __name__ == "__main__":
    main(sys.argv[1], Path.cwd())
    os._exit(0)  # Whatever threads the notebook has left.
