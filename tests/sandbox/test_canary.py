from dataclasses import replace

import pytest

from brewgrade.errors import UserError
from brewgrade.limits import Limits
from brewgrade.sandbox.canary import prove_confinement
from brewgrade.sandbox.launcher import start_sandbox
from brewgrade.sandbox.spec import Spec

SPEC = Spec(Limits())


def test_the_canary_reports_every_breach_of_an_unconfined_child(tmp_path):
    secret = tmp_path / "secret.py"
    secret.touch()
    with start_sandbox(replace(SPEC, confined=False)) as open_, pytest.raises(UserError) as refusal:
        prove_confinement(replace(open_, spec=SPEC), [secret])
    for breach in ("read", "write to", "signal", "make files", "network", "start a process"):
        assert breach in str(refusal.value)


def test_a_private_folder_inside_a_readable_one_stays_unreadable(tmp_path):
    public = tmp_path / "public"
    (public / "private").mkdir(parents=True)
    (public / "__init__.py").touch()
    (secret := public / "private" / "answers.txt").touch()
    spec = replace(SPEC, packages=(public,))
    with start_sandbox(replace(spec, private=(secret.parent,))) as sandbox:
        prove_confinement(sandbox, [secret])
    with start_sandbox(spec) as sandbox, pytest.raises(UserError, match="could read"):
        prove_confinement(sandbox, [secret])
