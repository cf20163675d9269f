"""Keep grades.csv and the pages in step with the marks, without making a marker wait."""

import time
from pathlib import Path
from threading import Event, Lock, Thread

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.reports import write_reports

PAUSE_SECONDS = 1.0


class ReportWriter:
    def __init__(self, out: Path) -> None:
        self.problem = ""  # Why the files are behind, such as grades.csv being open in Excel.
        self._out = out
        self._stale: set[str] = set()
        self._turn, self._stopping = Lock(), Event()
        self._thread = Thread(target=self._follow, daemon=True)

    def changed(self, assignment: str) -> None:
        self._stale.add(assignment)

    def update(self) -> None:
        with self._turn:
            names = [self._stale.pop() for _ in range(len(self._stale))]
            if not names:
                return
            try:
                with Gradebook.open(self._out) as book:  # Its own connection, so marking goes on.
                    write_reports(book, names)
                self.problem = ""
            except UserError as error:
                self.problem = str(error)
                self._stale.update(names)

    def _follow(self) -> None:
        pause = PAUSE_SECONDS
        while not self._stopping.wait(pause):
            started = time.thread_time()
            self.update()
            # A large class is written less often, so that most of the time is left for markers.
            pause = max(PAUSE_SECONDS, 3 * (time.thread_time() - started))

    def __enter__(self) -> "ReportWriter":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
