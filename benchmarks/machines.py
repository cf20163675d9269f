"""Times the ways of grading without confinement: on Linux, and as macOS and Windows must."""

import json
import resource
import sys
import tempfile
from os import pathsep
from pathlib import Path

from benchmarks.timing import BREWGRADE, COURSE, DESCENT, ENVIRONMENT, PYTHON, print_table, run
from brewgrade.samples import write_class

LARGE, SMALL, PEER_SAMPLE = 200, 40, 8


def grade(folder: Path, out: str, *options: str, pretend: str = "") -> tuple[float, float, bytes]:
    """Wall-clock seconds, CPU seconds of all processes, and the grades."""
    command = [*BREWGRADE, "grade", folder, "--out", folder.with_name(out), *options]
    before = _cpu_of_children()
    seconds = run(*(["env", f"{pretend}=1"] if pretend else []), *command)[0]
    grades = (folder.with_name(out) / DESCENT / "grades.csv").read_bytes()
    return seconds, _cpu_of_children() - before, grades


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    # Otter starts whichever `python` is first on the PATH as its kernel.
    ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{pathsep}{ENVIRONMENT['PATH']}"
    run(*PYTHON, "-m", "compileall", "-q", "autograder", "reference", COURSE.package)
    run(*BREWGRADE, "build", DESCENT)
    with tempfile.TemporaryDirectory() as name:
        large, small = Path(name, "large"), Path(name, "small")
        write_class(COURSE, large, LARGE, [DESCENT], 0, True)
        sample = write_class(COURSE, small, SMALL, [DESCENT], 1, True)[:PEER_SAMPLE]
        confined = grade(large, "confined")
        unconfined = grade(large, "unconfined", "--unconfined", pretend="BREWGRADE_NO_CONFINEMENT")
        forked = grade(small, "forked")
        fresh = grade(small, "fresh", "--unconfined", pretend="BREWGRADE_FRESH_PROCESSES")
        autograder = COURSE.root / "dist" / DESCENT / "otter.zip"
        peer = json.loads(run(*PYTHON, "-m", "benchmarks.otter_pool", autograder, *sample)[1])
    if confined[2] != unconfined[2] or forked[2] != fresh[2]:
        raise SystemExit("The grades depend on how the children were started.")
    each = peer["seconds"] / PEER_SAMPLE
    rows = [
        ("Confined", LARGE, confined),
        ("Linux without Landlock", LARGE, unconfined),
        ("Fresh processes, as on macOS and Windows", SMALL, fresh),
    ]
    print_table(
        ["Children", "Submissions", "Time", "CPU for each", "Times as fast as Otter's pool"],
        [
            [way, str(size), f"{s:.1f} s", f"{cpu / size * 1000:.0f} ms", f"{each * size / s:.1f}"]
            for way, size, (s, cpu, _) in rows
        ],
    )


if __name__ == "__main__":
    main()
