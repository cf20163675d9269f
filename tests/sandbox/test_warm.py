"""The warm parent: what it loads for whom, and what it leaves behind."""

import os
import shutil
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from brewgrade.limits import Limits
from brewgrade.sandbox.child import Raised
from brewgrade.sandbox.launcher import start_sandbox
from brewgrade.sandbox.serve import notify
from brewgrade.sandbox.spec import Spec
from brewgrade.sandbox.watchdog import Crashed, NeedsLibrary, SandboxFault
from tests.kit import wait_until

SPEC = Spec(Limits(), preload=("wave", "sched", "cmd", "colorsys", "netrc"))
LOADED = "sorted({'wave', 'sched', 'cmd', 'colorsys', 'netrc'} & set(__import__('sys').modules))"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    (package := tmp_path_factory.mktemp("public") / "lessons").mkdir()
    (package / "__init__.py").touch()
    (package / "data.py").write_text("ROWS = 3")
    (package / "sounds.py").write_text("import wave\nVOLUME = 11")
    with start_sandbox(replace(SPEC, packages=(package,))) as ready:
        evaluate(ready, "1")
        shutil.rmtree(package)  # As on Gradescope, where the student's user cannot reach it.
        yield ready


def evaluate(sandbox, expression, before=""):
    with closing(sandbox.spawn()) as child:
        return child.ask(eval, f"exec({before!r}, globals()) or {expression}", {})


def test_a_child_has_the_libraries_that_its_code_imports(sandbox):
    def loaded(code):
        return evaluate(sandbox.suited_to([code]), LOADED)

    assert loaded("import wave") == ["wave"]
    assert loaded("from netrc import *") == ["netrc"]
    assert loaded("import wave, sched") == ["sched", "wave"]
    assert loaded("wave = 1") == []


def test_a_course_module_asks_for_its_library_only_when_it_is_used(sandbox):
    imports = "from lessons import data, sounds"
    assert evaluate(sandbox, "data.ROWS", imports) == 3
    with pytest.raises(NeedsLibrary) as need:
        evaluate(sandbox, "sounds.VOLUME", imports)
    assert evaluate(sandbox.having([need.value.package]), "sounds.VOLUME", imports) == 11


@pytest.mark.parametrize(
    "notice", [("importing",), ("imported", 9.0), ("needs", "wave"), ("needs", "this")]
)
def test_a_confined_child_gains_no_time_or_restart_by_a_false_notice(sandbox, notice):
    with closing(sandbox.having(["wave"]).spawn()) as child, pytest.raises(Crashed):
        child.ask(notify, *notice)


def test_a_full_disk_is_our_fault(sandbox, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(SandboxFault, match="disk is full"):
        sandbox.spawn()


def test_the_parent_outlives_a_folder_that_cannot_be_made(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with start_sandbox(SPEC) as sandbox:
        assert evaluate(sandbox, "1") == 1
        wait_until(lambda: not any(temporary.iterdir()))
        temporary.rmdir()
        with pytest.raises(SandboxFault, match="No such file"):
            sandbox.spawn()
        temporary.mkdir()
        assert evaluate(sandbox, "1") == 1


def test_unconfined_children_are_forked_and_their_processes_end_with_them():
    start = "import subprocess as s; p = s.Popen(['sleep', '60'], start_new_session=True)"
    with start_sandbox(replace(SPEC, confined=False)) as sandbox:
        parents = {evaluate(sandbox, "os.getppid()", "import os") for _ in range(2)}
        assert len(parents - {os.getpid()}) == 1
        pid = evaluate(sandbox, "p.pid", start)
        wait_until(lambda: not psutil.pid_exists(pid), 20)


def test_a_library_installed_as_links_can_be_read_but_no_other_link(tmp_path, monkeypatch):
    packages, cache = tmp_path / "site-packages", tmp_path / "cache"
    for name in ("linked/__init__.py", "linked-1.dist-info/METADATA"):
        for folder in (packages, cache):
            (folder / name).parent.mkdir(parents=True)
        (cache / name).write_text("VALUE = 7")
        (packages / name).symlink_to(cache / name)
    (tmp_path / "secret.py").touch()
    (packages / "stray.py").symlink_to(tmp_path / "secret.py")
    monkeypatch.setenv("PYTHONPATH", str(packages))
    with start_sandbox(SPEC) as sandbox:
        assert evaluate(sandbox, "linked.VALUE", "import linked") == 7
        with pytest.raises(Raised, match="PermissionError"):
            evaluate(sandbox, "1", "import stray")


def test_descriptors_are_closed_without_pythons_slow_closerange():
    with start_sandbox(replace(SPEC, warm_up="import os; del os.closerange")) as sandbox:
        count = evaluate(sandbox.having(["netrc"]), "len(os.listdir('/proc/self/fd'))", "import os")
    assert count == 5  # The standard streams, the channel, and the listing's own.
