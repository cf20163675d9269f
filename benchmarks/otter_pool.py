"""The peer: `otter.api.grade_submission` on all cores. Its own start-up is not counted."""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from otter.api import grade_submission

from brewgrade.grading.pool import usable_cores


def grade(autograder: str, notebook: str) -> dict[str, float]:
    results = grade_submission(notebook, autograder, quiet=True)
    return {name: results.get_score(name) for name in results.test_files}


def main(autograder: str, *notebooks: str) -> None:
    started = time.perf_counter()
    with ProcessPoolExecutor(usable_cores()) as pool:
        scores = list(pool.map(partial(grade, autograder), notebooks))
    print(json.dumps({"seconds": time.perf_counter() - started, "scores": scores}))


if __name__ == "__main__":
    main(*sys.argv[1:])
