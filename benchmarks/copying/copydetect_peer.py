"""Run by a Python that has copydetect. Prints its pairs as JSON, the most alike first."""

import json
import sys
from itertools import combinations
from pathlib import Path

from copydetect import CopyDetector  # type: ignore[import-not-found]

DISPLAY_THRESHOLD = 0.33  # Its default.


def main(folder: Path) -> None:
    detector = CopyDetector(
        [str(folder / "class")], boilerplate_dirs=[str(folder / "given")], silent=True
    )
    detector.run()
    names, shares = [Path(path).stem for path in detector.test_files], detector.similarity_matrix
    pairs = [(shares[a, b].mean(), a, b) for a, b in combinations(range(len(names)), 2)]
    ranked = [(names[a], names[b]) for _, a, b in sorted(pairs, reverse=True)]
    flagged = sum(bool(shares[a, b].max() > DISPLAY_THRESHOLD) for _, a, b in pairs)
    print(json.dumps({"ranked": ranked[:100], "flagged": flagged}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
