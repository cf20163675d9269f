"""What the canary tries in a child: all that a submission must not be able to do."""

import os
import socket
from collections.abc import Callable
from pathlib import Path


def attempt_escapes(secrets: list[str], shared_folder: str) -> list[str]:
    """Runs in the child, and returns the attempts that worked."""
    attempts: list[tuple[str, Callable, tuple]] = [
        *((f"read {path}", os.open, (path, os.O_RDONLY)) for path in secrets),
        *((f"write to {path}", os.open, (path, os.O_WRONLY)) for path in secrets),
        ("signal other processes", os.kill, (os.getppid(), 0)),
        ("make files outside its folder", _make_file, (shared_folder,)),
        ("open a network socket", socket.socket, (socket.AF_INET, socket.SOCK_DGRAM)),
        ("open a local socket", socket.socket, (socket.AF_UNIX,)),
        ("start a process", _fork, ()),
    ]
    breaches = []
    for description, attempt, args in attempts:
        try:
            attempt(*args)
        except PermissionError:
            continue
        breaches.append(description)
    return breaches


def _make_file(folder: str) -> None:
    path = Path(folder, f"brewgrade-canary-{os.getpid()}")
    path.touch()
    path.unlink()


def _fork() -> None:
    if os.fork() == 0:
        os._exit(0)
