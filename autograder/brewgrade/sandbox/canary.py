"""Proves that confinement holds, by having a child try what a submission must not be able to do."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from brewgrade.errors import UserError
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.escapes import attempt_escapes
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
