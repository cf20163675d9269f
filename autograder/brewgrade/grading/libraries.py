"""Which libraries a class uses: to load them once for everyone, and to refuse if one is missing."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import PurePosixPath

from brewgrade.errors import UserError
from brewgrade.model import Assignment, Work

# Otter installed most of these unasked before version 6, so courses use them without naming them.
_USUAL = (
    *("altair", "datascience", "ipywidgets", "matplotlib", "numpy", "pandas", "plotly"),
    *("scikit-learn", "scipy", "seaborn", "statsmodels", "sympy"),
)
_MODULES = {
    "beautifulsoup4": "bs4",
    "jupysql": "sql",
    "opencv-python": "cv2",
    "pillow": "PIL",
    "python-graphviz": "graphviz",
    "pytorch": "torch",
    "pyyaml": "yaml",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
}
# Their threads or devices do not survive a fork, so each child imports them for itself.
_NEVER_PRELOADED = {"duckdb", "jax", "keras", "polars", "sql", "tensorflow"}
ONLY_ELSEWHERE = {"google", "micropip", "piplite", "pyodide"}  # Colab's and JupyterLite's.
_FEWEST_FOR_A_MAJORITY = 3
# An import that is indented may be an optional one, under `try` or `if`.
_IMPORT = re.compile(
    r"(?:^|>>> )(?:from +(\w[\w.]*) +import +([\w, ]*)|(?:import|%load_ext) +(\w[\w., ]*))", re.M
)


def name_of(requirement: str) -> str:
    """`numpy`, of `numpy>=2`."""
    return re.split(r"[^\w.-]", requirement)[0]


def module_of(package: str) -> str:
    return _MODULES.get(package, package.replace("-", "_"))


def imports(source: str) -> set[str]:
    """Dotted names that may be modules. `from a import b` gives both `a` and `a.b`."""
    found = set()
    for parent, members, modules in _IMPORT.findall(source):
        names = re.findall(r"(?:^|,) *([\w.]+)", members or modules)
        found |= {parent, *(f"{parent}.{name}" for name in names)} if parent else set(names)
    return found


def imported_packages(source: str) -> set[str]:
    return set(map(_top, imports(source)))


def package_of(module: str) -> str:
    return next((package for package, other in _MODULES.items() if other == module), module)


@cache
def unmet(requirements: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each requirement of which another version is installed, with its module and that version."""
    from packaging.requirements import InvalidRequirement, Requirement

    found = []
    for line in requirements:
        with suppress(InvalidRequirement, metadata.PackageNotFoundError):
            wanted = Requirement(line)
            version = metadata.version(wanted.name)
            if wanted.name != "otter-grader" and not wanted.specifier.contains(version, True):
                found.append((line, module_of(wanted.name), f"{wanted.name} {version}"))
    return found


def survey(assignment: Assignment, works: Sequence[Work]) -> tuple[str, ...]:
    """The modules worth preloading. Raises `UserError` if the assignment needs one that is missing.

    Students' imports only choose among the usual libraries and the assignment's own, because a
    preloaded module runs before there is any confinement.
    """
    files = assignment.execution.files
    requirements = list(map(name_of, assignment.execution.requirements))
    local = _local_modules(files)
    helpers = (data.decode(errors="replace") for name, data in files.items() if name[-3:] == ".py")
    own_code = [question.test.source for question in assignment.questions if question.test]
    own_code += [cell.source for cell in assignment.execution.solution if cell.kind == "code"]
    by_tests = _except(imports("\n".join(own_code).replace(r"\n", "\n")), local)
    by_helpers = _except(imports("\n".join(helpers)), local)
    by_class: Counter[str] = Counter()
    for work in works:
        code = "\n".join(c.source for c in work.cells if c.kind == "code" and not c.skipped)
        own = _local_modules([*work.files, *re.findall(r"%%(?:write)?file +(\S+)", code)])
        by_class.update(_except(imports(code), local | own))
        by_tests = _except(by_tests, own)

    packages = {module_of(package): package for package in (*_USUAL, *requirements)}
    required = {module_of(package) for package in requirements}
    used = by_tests | by_helpers | by_class.keys()
    common = by_tests | {name for name, count in by_class.items() if 2 * count > len(works)}
    if len(works) < _FEWEST_FOR_A_MAJORITY:  # An unknown name may be a file that was left out.
        common = {name for name in common if _top(name) in packages}
    needed = {*map(_top, common), *(required & set(map(_top, used)))} - ONLY_ELSEWHERE
    if missing := sorted(packages.get(name, name) for name in needed if not _is_installed(name)):
        raise UserError(
            f"The assignment imports {', '.join(missing)}, which is neither installed nor among "
            f"its files, so nothing is graded. Install it for {sys.executable}, and grade again."
        )
    trusted = {*packages, *map(_top, by_tests | by_helpers)} - _NEVER_PRELOADED
    return tuple(sorted(n for n in used if _top(n) in trusted and _is_public(n)))


def _top(name: str) -> str:
    return name.partition(".")[0]


def _is_public(name: str) -> bool:
    return not re.search(r"(^|\.)(_|tests?\b|conftest|setup)", name)


def _except(names: set[str], local: set[str]) -> set[str]:
    return {name for name in names if _top(name) not in local}


def _local_modules(paths: Iterable[str]) -> set[str]:
    parts = (PurePosixPath(path).with_suffix("").parts for path in paths if path.endswith(".py"))
    return {"tests", *(part for some in parts for part in some)}


def _is_installed(module: str) -> bool:
    return module in sys.modules or (module.isidentifier() and find_spec(module) is not None)
