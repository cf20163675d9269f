"""A child that starts as a fresh, unconfined process, as it must on macOS and Windows.

It loads a library only when the code imports it, and the student's clock stops meanwhile.
"""

import gc
import importlib
import os
import pickle
import shutil
import socket
import sys
import threading
import time
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, NoReturn

from brewgrade.checks.shell import shell
from brewgrade.sandbox.preload import load_basics
from brewgrade.sandbox.serve import HOME_VARIABLES, notify, serve, settle


def main() -> NoReturn:
    gc.disable()  # Imports make many objects and little garbage.
    spec, port, token = pickle.load(sys.stdin.buffer)
    load_basics(spec, is_warm=False)
    gc.freeze()
    gc.enable()
    try:
        channel = socket.create_connection(("127.0.0.1", port))
        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        channel.sendall(token)
        scratch = Path(pickle.load(sys.stdin.buffer))
    except (OSError, EOFError):  # It was started ahead, and turned out not to be needed.
        os._exit(0)
    lifeline, imports = os.dup(0), _UntimedImports(scratch)
    settle(scratch)
    threading.Thread(target=_end_with_grader, args=(lifeline, scratch)).start()
    imports.install()
    try:
        serve(channel, scratch)
    finally:
        _end(scratch)


class _UntimedImports:
    """Tells the grader when a library starts to load, and what it cost."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._is_importing = str(scratch), False
        self._home = {name: os.environ[name] for name in HOME_VARIABLES if name in os.environ}

    def install(self) -> None:
        # Python offers no public hook around a whole import. Every new module passes through this.
        machinery: Any = importlib._bootstrap
        self._load: Callable[..., object] = machinery._find_and_load
        machinery._find_and_load = self

    def __call__(self, name: str, *args: object) -> object:
        if self._is_importing or name in sys.modules or not self._is_library(name):
            return self._load_as_in_jupyter(name, *args)
        self._is_importing, started = True, time.process_time()
        notify("importing")
        own_home = {name: os.environ.get(name, self._scratch) for name in self._home}
        os.environ.update(self._home)  # Or Matplotlib would list the machine's fonts every time.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return self._load_as_in_jupyter(name, *args)
        finally:
            if was_collecting:
                gc.enable()
            os.environ.update(own_home)
            self._is_importing = False
            notify("imported", time.process_time() - started)

    def _load_as_in_jupyter(self, name: str, *args: object) -> object:
        is_first_use = name == "IPython" and name not in sys.modules
        module = self._load(name, *args)
        if is_first_use:  # Without a shell, a library such as Plotly would open a browser.
            shell()
        return module

    def _is_library(self, name: str) -> bool:
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or os.getpid() != _PID:  # Only one writer may use the channel.
            return False
        folders = [folder for folder in sys.path if folder not in _PYTHON_FOLDERS]
        return not PathFinder.find_spec(name.partition(".")[0], folders)


_PID = os.getpid()
_PYTHON_FOLDERS = set(sys.path)  # Before a notebook adds any of its own.


def _end_with_grader(lifeline: int, scratch: Path) -> None:
    os.read(lifeline, 1)  # Returns when the grader's end of the pipe closes.
    _end(scratch)


def _end(scratch: Path) -> NoReturn:
    os.chdir(scratch.parent)  # Windows cannot remove a folder that a process is in.
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
