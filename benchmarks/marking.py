"""After grading: the wait for the next answer to mark, and for the reports and an export."""

import csv
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Playwright, sync_playwright

from benchmarks.timing import BREWGRADE, print_table, run
from brewgrade.gradebook import Gradebook

ANSWERS = 100

# From pressing Enter to the frame after the one that draws the next answer.
TIME_ENTER = """() => new Promise((resolve) => {
  const started = performance.now();
  const drawn = () => setTimeout(() => resolve(performance.now() - started));
  new MutationObserver((_, observer) => (observer.disconnect(), requestAnimationFrame(drawn)))
    .observe(document.getElementById("position"), { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
})"""


def main(results: Path, grading_seconds: float) -> None:
    """`results` holds one graded assignment. All work is done on a copy of its gradebook."""
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)
        shutil.copy(results / "gradebook.sqlite", out)
        report, export = report_and_export_seconds(out)
        waits = next_answer_milliseconds(out)
    print_table(
        ["After grading", "Time"],
        [
            [f"Next answer to mark, median of {len(waits)}", f"{median(waits):.0f} ms"],
            ["Next answer to mark, slowest", f"{max(waits):.0f} ms"],
            ["`brewgrade report`, writing every file", f"{report:.2f} s"],
            ["`brewgrade export`, filling a sheet", f"{export:.2f} s"],
            ["Both, as a share of the grading time", f"{(report + export) / grading_seconds:.3f}"],
        ],
    )


def report_and_export_seconds(out: Path) -> tuple[float, float]:
    sheet = out / "sheet.csv"
    with Gradebook.open(out) as book, sheet.open("w", newline="", encoding="utf-8") as file:
        rows = [[student.key, ""] for student in book.students()]
        csv.writer(file).writerows([["Username", "HW [Total Pts: 100 Score] |1"], *rows])
    options = ["--gradebook", sheet, "--column", "HW", "--to", out / "filled.csv"]
    return (
        run(*BREWGRADE, "report", "--out", out)[0],
        run(*BREWGRADE, "export", "--out", out, "--autograded-only", *options)[0],
    )


def launch_chromium(playwright: Playwright) -> Browser:
    """The system's own or, failing that, Playwright's."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path)


def next_answer_milliseconds(out: Path) -> list[float]:
    command = [*BREWGRADE, "mark", "--out", str(out), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with sync_playwright() as playwright:
                page = launch_chromium(playwright).new_page()
                page.goto(server.stdout.readline().split()[-1])
                answers = int(page.locator("#position:not(:empty)").inner_text().split()[-1])
                waits = []
                for _ in range(min(ANSWERS, answers - 1)):
                    page.keyboard.press("1")
                    waits.append(page.evaluate(TIME_ENTER))
                return waits
        finally:
            server.kill()
