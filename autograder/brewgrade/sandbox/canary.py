"""Proves that confinement holds, by having a child try what a submission must not be able to do."""

import os
import socket
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.launcher import Sandbox
from brewgrade.sandbox.watchdog import SandboxFault, Stopped


def prove_confinement(sandbox: Sandbox, secrets: Sequence[Path]) -> None:
    """Raise unless a child is kept from `secrets`, other files, the network and other processes."""
    if not sandbox.spec.confined:
        return
    try:
        with closing(sandbox.spawn()) as child:
            breaches = child.ask(attempt_escapes, list(map(str, secrets)), tempfile.gettempdir())
    except (SandboxFault, Stopped, Raised) as fault:
        raise UserError(f"Confinement could not be proved, so nothing is graded: {fault}") from None
    if sandbox.spec.user:  # A container may offer no more than another user's identity.
        breaches = [breach for breach in breaches if breach.startswith(("read", "write", "signal"))]
    if breaches:
        able = "; ".join(breaches)
        raise UserError(f"Confinement does not hold: a submission could {able}. Nothing is graded.")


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
