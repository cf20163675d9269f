"""Runs and times whole commands."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from brewgrade.formats.native import find_course
from brewgrade.sandbox.launcher import ONE_THREAD

COURSE = find_course(Path(__file__).parents[1])
DESCENT = "02-gradient-descent"
PYTHON = [sys.executable]
BREWGRADE = [str(Path(sys.executable).with_name("brewgrade"))]
# Every contender has compiled bytecode, and one thread for each process.
ENVIRONMENT = os.environ | ONE_THREAD | {"PYTHONDONTWRITEBYTECODE": ""}


def run(*command: object, cwd: Path = COURSE.root) -> tuple[float, str]:
    """The command's wall-clock seconds, and what it printed."""
    started = time.perf_counter()
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(words[:4])} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started, done.stdout


def run_with_memory(*command: object) -> tuple[float, float]:
    """Seconds, and the peak proportional set size of all its processes together, in MB."""
    started, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = psutil.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=quiet, stderr=quiet)
    while True:
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.25):
                raise SystemExit(f"{command} failed.")
            return time.perf_counter() - started, peak / 2**20
        peak = max(peak, sum(map(_proportional_size, [process, *process.children(recursive=True)])))


def _proportional_size(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_full_info().pss)
    return 0


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
