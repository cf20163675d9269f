"""An IPython shell that lets a notebook's magics and shell commands pass without effect."""

import tempfile
from functools import cache
from typing import Any


def do_nothing(*args: object, **options: object) -> None:
    return None


@cache
def shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config()
    config.HistoryManager.enabled = False
    with tempfile.TemporaryDirectory(prefix="brewgrade-") as profile:
        instance: Any = InteractiveShell.instance(config=config, ipython_dir=profile)
    instance.system = instance.enable_gui = instance.ask_exit = do_nothing
    instance.builtin_trap.activate()
    for magic in ("matplotlib", "pip", "conda", "uv", "load_ext", "autoreload"):
        instance.register_magic_function(do_nothing, "line", magic)
    return instance
