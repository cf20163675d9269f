"""The course's TOML files: its settings, and the rubrics of written questions."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from brewgrade.errors import UserError
from brewgrade.limits import Limits
from brewgrade.model import RubricItem

Shape = TypeVar("Shape")

_REQUIREMENTS = (
    *("jupyterlab", "otter-grader>=7,<8"),
    *("matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "seaborn", "tqdm"),
)
_SKLEARN = "ensemble linear_model metrics model_selection neighbors pipeline preprocessing tree"
# The largest come last, since the sandbox starts on those.
_USUAL_MODULES = (
    *("numpy", "tqdm.auto", "matplotlib.pyplot", "pandas", "scipy.stats", "seaborn"),
    *(f"sklearn.{module}" for module in _SKLEARN.split()),
)


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Settings:
    package: str = ""
    requirements: tuple[str, ...] = _REQUIREMENTS
    preload: tuple[str, ...] = ()
    preload_if_imported: tuple[str, ...] = ()  # An older name for the same.
    warm_up: str = ""
    seed: int = 0  # With 0, the course makes a private one.
    strict: bool = False  # Whether `check` insists on tests, mistakes and other right answers.
    limits: Limits = Limits()  # noqa: RUF009 (it is frozen)

    @property
    def modules(self) -> tuple[str, ...]:
        """What the sandbox has ready, each only for code that imports its package."""
        return tuple(dict.fromkeys([*_USUAL_MODULES, *self.preload, *self.preload_if_imported]))


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class MarkingGuide:
    model_answer: str
    rubric: tuple[RubricItem, ...]

    def __post_init__(self) -> None:
        # A mark stores its ticks by each item's text.
        if len({item.text for item in self.rubric}) < len(self.rubric):
            raise ValueError("each rubric item needs a text of its own")


_SETTINGS = TypeAdapter(Settings)
_GUIDES = TypeAdapter(dict[str, MarkingGuide])


def read_settings(path: Path) -> Settings:
    return _read(path, _SETTINGS)


def read_marking_guides(path: Path) -> dict[str, MarkingGuide]:
    return _read(path, _GUIDES) if path.exists() else {}


def _read(path: Path, shape: TypeAdapter[Shape]) -> Shape:
    try:
        return shape.validate_python(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path}: {error}") from None
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise UserError(f"{path}: {'; '.join(problems)}") from None
