"""An IPython shell that lets a notebook's magics and shell commands pass without effect.

Most notebooks never use it, and IPython is slow to load, so it is made on first use.
"""

import builtins
import sys
import tempfile
from functools import cache
from types import ModuleType
from typing import Any

_last_output: object = ""


def do_nothing(*args: object, **options: object) -> None:
    return None


@cache
def notebook_module() -> ModuleType:
    """Where a notebook's names live. It starts with those that Jupyter provides."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__builtins__=builtins, exit=do_nothing, quit=do_nothing, In=[""], Out={})
    vars(builtins).update(get_ipython=shell, display=do_nothing, __IPYTHON__=True)
    return module


def remember_output(value: object) -> None:
    """Name a cell's last value `_`, unless the notebook has a `_` of its own."""
    global _last_output
    names = vars(notebook_module())
    if shell.cache_info().currsize:
        shell().displayhook.update_user_ns(value)
    elif names.get("_", _last_output) is _last_output:
        names["_"] = _last_output = value


@cache
def shell() -> Any:
    from IPython import InteractiveShell
    from traitlets.config import Config

    config = Config()
    config.HistoryManager.enabled = False
    module = notebook_module()
    own = {name: value for name, value in vars(module).items() if name not in ("In", "Out")}
    with tempfile.TemporaryDirectory(prefix="brewgrade-") as profile:
        instance: Any = InteractiveShell.instance(
            config=config, ipython_dir=profile, user_module=module
        )
    vars(module).update(own)
    instance.system = instance.enable_gui = instance.ask_exit = do_nothing
    instance.builtin_trap.activate()
    for magic in ("matplotlib", "pip", "conda", "uv", "load_ext", "autoreload"):
        instance.register_magic_function(do_nothing, "line", magic)
    return instance
