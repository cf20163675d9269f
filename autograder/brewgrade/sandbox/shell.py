"""An IPython shell that lets a notebook's magics and shell commands pass without effect."""

import sys
import tempfile
from functools import cache
from types import ModuleType
from typing import Any


def _do_nothing(*args: Any, **options: Any) -> None:
    return None


@cache
def shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config()
    config.HistoryManager.enabled = False
    with tempfile.TemporaryDirectory(prefix="brewgrade-") as profile:
        instance: Any = InteractiveShell.instance(config=config, ipython_dir=profile)
    instance.system = instance.enable_gui = instance.ask_exit = _do_nothing
    for magic in ("matplotlib", "pip", "conda", "uv", "load_ext", "autoreload"):
        instance.register_magic_function(_do_nothing, "line", magic)
    return instance


class _IdleNotebook:
    __init__ = _do_nothing

    def __getattr__(self, name: str) -> Any:
        return _do_nothing


def replace_otter() -> None:
    """The tests run elsewhere, so the notebook's `grader` is a stand-in with nothing to load."""
    stand_in: Any = ModuleType("otter")
    stand_in.Notebook = _IdleNotebook
    sys.modules["otter"] = stand_in
