"""Runs in threads what a notebook would run in other processes."""

import concurrent.futures
import multiprocessing
import multiprocessing.dummy
import multiprocessing.pool
import threading
from multiprocessing.context import BaseContext
from typing import Any


def replace_processes() -> None:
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
