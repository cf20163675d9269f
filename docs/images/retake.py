"""Retake these pictures from a synthetic class: `PYTHONPATH=. python docs/images/retake.py`."""

import csv
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.marking import launch_chromium
from benchmarks.timing import BREWGRADE, COURSE, run
from brewgrade.samples import write_class

ASSIGNMENTS = ["01-linear-regression", "02-gradient-descent", "03-splits"]
SHOWN = ASSIGNMENTS[-1]
POLICY = f"[assignments.{ASSIGNMENTS[0]}]\npercent_per_day = 10\n"


def student_with_an_example(folder: Path) -> str:
    with (folder / "questions.csv").open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["mistake"] and row["example"]]
    return next(row["student"] for row in rows if row["question"] == "gini")


def take_held(folder: Path, page: Page) -> None:
    """Two notebooks from Canvas: one needs a library that is not installed, and one is late."""
    first = ASSIGNMENTS[0]
    solution = COURSE.solution_path(first)
    (download := folder / "canvas").mkdir()
    shutil.copy(solution, download / "samplebo_LATE_102_9002_hw.ipynb")
    asked = f"def {COURSE.assignment(first).questions[-1].name}("
    text = solution.read_text(encoding="utf-8")
    text = text.replace(asked, f"import polars\\n@polars.StringCache()\\n{asked}")
    (download / "sampleada_101_9001_hw.ipynb").write_text(text, encoding="utf-8")
    (folder / "policy.toml").write_text(POLICY, encoding="utf-8")
    options = ("--course", COURSE.root, "--policy", "policy.toml")
    run(*BREWGRADE, "grade", download, *options, cwd=folder)
    page.goto((folder / "results" / first / "report.html").as_uri())
    top = {"x": 0, "y": 0, "width": 1000, "height": 660}
    page.screenshot(path=Path(__file__).with_name("held.png"), clip=top)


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
        (folder / "held").mkdir()
        take_held(folder / "held", page)


if __name__ == "__main__":
    main()
