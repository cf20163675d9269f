"""Sets up the warm parent so that other people's notebooks find what Jupyter would give them."""

import concurrent.futures
import importlib
import mimetypes
import multiprocessing
import multiprocessing.dummy
import multiprocessing.pool
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.context import BaseContext
from typing import Any

from brewgrade.sandbox.shell import shell


def close_figures(*args: Any, **options: Any) -> None:
    """Jupyter closes them once shown. Tests can tell that, but not that none was ever drawn."""
    from matplotlib import pyplot

    if pyplot.get_fignums():
        pyplot.close("all")


def prepare(libraries: Sequence[str], confined: bool) -> None:
    from IPython.core.magics import ExtensionMagics
    from IPython.utils.text import SList
    from matplotlib import pyplot

    instance = shell()  # First, because libraries such as Plotly look for it as they load.
    instance.register_magics(ExtensionMagics)  # Here `%load_ext` is real, as for `%%sql`.
    pyplot.switch_backend("agg")
    pyplot.show = close_figures
    mimetypes.init()  # It reads files in /etc, which a child cannot.
    if confined:
        instance.getoutput = lambda *args, **options: SList()
        _threads_for_processes()
    else:
        instance.system = instance.system_piped
    for name in ("readline", *libraries):  # Each doctest starts a debugger, which wants readline.
        with suppress(Exception):  # It is no module, or the notebook will meet the same error.
            importlib.import_module(name)


def _threads_for_processes() -> None:
    """A child can start no process, and can make none of the locks that processes share.

    A pool gets one thread, so that its tasks meet the random numbers in the same order every time.
    """
    for name in ("Process", "Queue", "JoinableQueue", "Manager", "Pipe"):
        setattr(multiprocessing, name, getattr(multiprocessing.dummy, name))
    for name in ("Lock", "RLock", "Event", "Semaphore"):
        setattr(multiprocessing, name, getattr(threading, name))
        setattr(BaseContext, name, staticmethod(getattr(threading, name)))
    multiprocessing.Pool = BaseContext.Pool = _Pool  # type: ignore
    concurrent.futures.ProcessPoolExecutor = _Executor  # type: ignore


class _Pool(multiprocessing.pool.ThreadPool):
    def __init__(
        self, processes: Any = None, initializer: Any = None, initargs: Any = (), **options: Any
    ) -> None:
        super().__init__(1, initializer, initargs)


class _Executor(concurrent.futures.ThreadPoolExecutor):
    def __init__(
        self,
        max_workers: Any = None,
        mp_context: Any = None,
        initializer: Any = None,
        initargs: Any = (),
        **options: Any,
    ) -> None:
        super().__init__(1, "", initializer, initargs)
