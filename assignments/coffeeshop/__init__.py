"""The coffee shop's data, the plots of the lessons, and the comparisons that the checks use."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def once_written() -> Iterator[None]:
    """Run an experiment, or say in one line which exercise it is waiting for."""
    try:
        yield
    except NotImplementedError as error:
        step = error.__traceback__
        while step and step.tb_next:
            step = step.tb_next
        name = step.tb_frame.f_code.co_name if step else "An exercise"
        print(f"{name} is not written yet. Run this cell again when it is.")
