"""Retake these pictures from a synthetic class: `PYTHONPATH=. python docs/images/retake.py`."""

import csv
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.marking import launch_chromium
from benchmarks.timing import BREWGRADE, COURSE, run
from brewgrade.samples import write_class

ASSIGNMENTS = ["01-linear-regression", "02-gradient-descent", "03-splits"]
SHOWN = ASSIGNMENTS[-1]


def student_with_an_example(folder: Path) -> str:
    with (folder / "questions.csv").open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["mistake"] and row["example"]]
    return next(row["student"] for row in rows if row["question"] == "gini")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_class(COURSE, folder / "class", 40, ASSIGNMENTS)
        run(*BREWGRADE, "grade", "class", "--course", COURSE.root, cwd=folder)
        student = student_with_an_example(folder / "results" / SHOWN)
        paths = {
            "index": "index.html",
            "report": f"{SHOWN}/report.html",
            "feedback": f"{SHOWN}/feedback/{student}.html",
        }
        page = launch_chromium(playwright).new_page(viewport={"width": 1000, "height": 1100})
        for picture, path in paths.items():
            page.goto((folder / "results" / path).as_uri())
            page.screenshot(path=Path(__file__).with_name(f"{picture}.png"))


if __name__ == "__main__":
    main()
