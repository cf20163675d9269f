"""Seconds are CPU time and sleep, whatever else the machine is doing."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from brewgrade.limits import Limits
from brewgrade.sandbox.launcher import start_sandbox
from brewgrade.sandbox.spec import Spec
from brewgrade.sandbox.watchdog import OutOfTime, Stopped

WORK = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"
IN_A_THREAD = (
    "import threading\nt = threading.Thread(target=exec, args=({!r}, {{}}))\nt.start(); t.join()"
)


@pytest.fixture(scope="module")
def sandbox():
    with start_sandbox(Spec(Limits())) as ready:
        yield ready


@pytest.fixture
def fresh(monkeypatch):
    """A child as macOS and Windows have it, where psutil calls every process running."""
    monkeypatch.setenv("BREWGRADE_FRESH_PROCESSES", "1")
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    spec = Spec(Limits(disk_megabytes=3), confined=False)
    with start_sandbox(spec) as sandbox, closing(sandbox.spawn()) as child:
        yield child


def seconds_for(child, code):
    before = child.watchdog.seconds
    child.ask(exec, code, {})
    return child.watchdog.seconds - before


@pytest.mark.parametrize(
    "code",
    ["import time; time.sleep(0.3)", WORK.format(0.1), IN_A_THREAD.format(WORK.format(0.1))],
    ids=["sleep", "work", "work in a thread"],
)
def test_a_busy_core_costs_a_child_nothing(sandbox, code):
    core = {min(os.sched_getaffinity(0))}
    with closing(sandbox.spawn()) as child, ExitStack() as rivals:
        os.sched_setaffinity(child.process.pid, core)
        for _ in range(3):
            rival = subprocess.Popen([sys.executable, "-Sc", WORK.format(5)])
            rivals.callback(rivals.enter_context(rival).kill)
            os.sched_setaffinity(rival.pid, core)
        seconds = seconds_for(child, code)
    assert 0.2 < seconds < 0.35 if "sleep" in code else 0.1 <= seconds < 0.17


def test_sleep_is_measured_though_the_watchdog_looks_seldom(sandbox, monkeypatch):
    with closing(sandbox.spawn()) as child:
        look = child.watchdog.look
        monkeypatch.setattr(child.watchdog, "look", lambda *args: time.sleep(0.15) or look(*args))
        assert 0.65 < seconds_for(child, "import time; time.sleep(1)") < 1.05


def test_quick_requests_count_against_their_own_step_alone(sandbox):
    with closing(sandbox.spawn()) as child:
        for _ in range(60):
            child.ask(exec, WORK.format(0.001), {})
        child.watchdog.allow(0.05)
        time.sleep(0.1)  # The child waits for us, which is not its sleep.
        child.ask(exec, WORK.format(0.02), {})
        with pytest.raises(OutOfTime):
            for _ in range(60):
                child.ask(exec, WORK.format(0.001), {})


@pytest.mark.parametrize("code", ["while True: pass", "import time; time.sleep(60)"])
def test_a_small_limit_is_kept_to(sandbox, code):
    with closing(sandbox.spawn()) as child:
        child.watchdog.allow(0.1)
        with pytest.raises(OutOfTime):
            child.ask(exec, code, {})
        assert child.watchdog.seconds < 0.3


def test_sleep_is_timed_where_every_process_seems_to_run(fresh):
    assert 0.1 <= seconds_for(fresh, WORK.format(0.1)) + 0.02 < 0.2
    fresh.watchdog.allow(0.7)
    with pytest.raises(OutOfTime):
        fresh.ask(exec, "import time\nwhile True: time.sleep(0.05)", {})


def test_a_fresh_child_is_not_charged_for_a_library_but_is_for_its_own_module(fresh):
    fresh.watchdog.allow(0.1)
    fresh.ask(exec, "import pandas", {})
    slow = f"open('slow.py', 'w').write({WORK.format(5)!r})\nimport importlib\n"
    with pytest.raises(OutOfTime):
        fresh.ask(exec, slow + "importlib.invalidate_caches()\nimport slow", {})


def test_every_file_counts_where_a_listing_has_no_inode_numbers(fresh, monkeypatch):
    class Entry:
        def __init__(self, real):
            self.path, self.is_dir, self.is_symlink = real.path, real.is_dir, real.is_symlink
            self.stat = lambda: os.stat_result((0, 0, 0, 0, 0, 0, real.stat().st_size, 0, 0, 0))

    scandir = os.scandir
    with monkeypatch.context() as patch, pytest.raises(Stopped, match="wrote 3 MB"):
        patch.setattr(os, "scandir", lambda folder: map(Entry, scandir(folder)))
        fresh.ask(exec, "for n in 'abcd': open(n, 'wb').write(bytes(2**20))", {})
        fresh.watchdog.inspect()
