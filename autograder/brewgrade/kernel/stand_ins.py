"""Sets up a process so that notebooks find what Jupyter would give them."""

import importlib
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

import brewgrade.checks  # noqa: F401 (a confined child cannot read it from disk)
from brewgrade.checks.shell import do_nothing, shell
from brewgrade.kernel.notebook import kernel

# Answers, or NumPy on their behalf, import these on first use, which each child would pay for.
_OFTEN_IMPORTED_LATE = ("fractions", "numpy.ma", "statistics", "timeit")


def for_tests_outside() -> None:
    """The tests run elsewhere, so the notebook's `grader` has nothing to load or do."""

    class Notebook:
        __init__ = do_nothing

        def __getattr__(self, name: str) -> Any:
            return do_nothing

    stand_in: Any = ModuleType("otter")
    stand_in.Notebook = Notebook
    sys.modules["otter"] = stand_in


def for_otter() -> None:
    """Otter's own mode silences `check_all`, `export` and `to_pdf`. Checks come to the kernel."""
    from otter import Notebook

    from brewgrade.kernel.beside_cases import as_otter_result

    def check(self: Any, question: str, global_env: dict[str, Any] | None = None) -> Any:
        names = sys._getframe(1).f_globals if global_env is None else global_env
        if (outcome := kernel.check(question, names)) is None:
            raise FileNotFoundError(f"Test {question} does not exist")
        return as_otter_result(*outcome)

    Notebook.init_grading_mode("./tests")
    # It then needs no file, so a renamed notebook works, as do the options of older versions.
    Notebook.__init__ = Notebook.run_plugin = do_nothing
    Notebook.check = check


def for_tests_beside(libraries: Sequence[str], confined: bool) -> None:
    from IPython.core.magics import ExtensionMagics

    import brewgrade.kernel.beside_cases  # noqa: F401 (a confined child cannot read it from disk)

    shell().register_magics(ExtensionMagics)  # Here `%load_ext` is real, as for `%%sql`.
    if not confined:
        shell().system = shell().system_piped
    for name in ("readline", *libraries):  # Each doctest starts a debugger, which wants readline.
        with suppress(Exception):  # It is no module, or the notebook will meet the same error.
            importlib.import_module(name)


def for_forked_children(confined: bool) -> None:
    import mimetypes

    from IPython.utils.text import SList

    from brewgrade.kernel.threads import replace_processes

    instance = shell()  # First, because libraries such as Plotly look for it as they load.
    for module in _OFTEN_IMPORTED_LATE:
        importlib.import_module(module)
    mimetypes.init()  # It reads files in /etc, which a child cannot.
    if confined:
        instance.getoutput = lambda *args, **options: SList()
        replace_processes()
