"""After grading: the wait for the next answer to mark, and for the reports and an export."""

import csv
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Playwright, sync_playwright

from benchmarks.timing import BREWGRADE, print_table, run
from brewgrade import model
from brewgrade.gradebook import Gradebook

STUDENTS = 2_000
DELAY_MS = 200
ANSWERS = 100
READING_MS = 150  # Far less than a person needs.
ANSWER = r"Student {0} says that the step $\eta = {0}$ is **too large**, so the loss diverges. " * 4

# From pressing Enter to the frame after the one that draws the next answer.
TIME_ENTER = """() => new Promise((resolve) => {
  const started = performance.now();
  const position = document.getElementById("position");
  const drawn = () => setTimeout(() => resolve(performance.now() - started));
  new MutationObserver((_, observer) => {
    if (position.textContent.startsWith("Loading")) return;
    observer.disconnect();
    requestAnimationFrame(drawn);
  }).observe(position, { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
})"""


def main(results: Path | None = None, grading_seconds: float = 0) -> None:
    """With `results`, which holds one graded assignment, its reports and export are timed too."""
    with tempfile.TemporaryDirectory() as name:
        make_class(Path(name))
        waits = next_answer_milliseconds(Path(name))
    title = f"Next answer to mark ({STUDENTS:,} students, {DELAY_MS} ms of delay)"
    rows = [
        [f"{title}, median of {len(waits)}", f"{median(waits):.0f} ms"],
        ["Next answer to mark, slowest", f"{max(waits):.0f} ms"],
    ]
    if results:
        with tempfile.TemporaryDirectory() as name:
            shutil.copy(results / "gradebook.sqlite", name)
            report, export = report_and_export_seconds(Path(name))
        rows += [
            ["`brewgrade report`, writing every file", f"{report:.2f} s"],
            ["`brewgrade export`, filling a sheet", f"{export:.2f} s"],
            ["Both, as a share of the grading time", f"{(report + export) / grading_seconds:.3f}"],
        ]
    print_table(["After grading", "Time"], rows)


def make_class(out: Path) -> None:
    rubric = (model.RubricItem("Names the step size", 1), model.RubricItem("Says why", 1))
    question = model.WrittenQuestion("why", "Why does the loss grow?", "It overshoots.", rubric)
    with Gradebook.open(out, create=True) as book:
        book.put_assignment(model.Assignment("steps", "Steps", (), (question,)))
        for number in range(STUDENTS):
            student, written = model.Student(f"student-{number}"), {"why": ANSWER.format(number)}
            book.put_submission(
                model.Submission("steps", student, "", model.Work(()), written=written)
            )
            book.put_result("steps", student.key, model.Result(model.Status.GRADED), ())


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
    line = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with sync_playwright() as playwright:
                page = launch_chromium(playwright).new_page()
                devtools = page.context.new_cdp_session(page)
                devtools.send("Network.enable")
                devtools.send("Network.emulateNetworkConditions", line)
                page.goto(server.stdout.readline().split()[-1])
                page.locator("#answer p").wait_for()
                waits = []
                for _ in range(ANSWERS):
                    page.wait_for_timeout(READING_MS)
                    page.keyboard.press("1")
                    waits.append(page.evaluate(TIME_ENTER))
                page.get_by_text(f"{ANSWERS} of {STUDENTS} marked").wait_for()
                return waits
        finally:
            server.kill()


if __name__ == "__main__":
    main()
