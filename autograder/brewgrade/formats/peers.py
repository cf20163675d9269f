"""What reading an assignment of nbgrader's and one of Otter's have in common."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from brewgrade.errors import UserError
from brewgrade.model import Cell, RubricItem, WrittenQuestion

_DRAWS = re.compile(r"\b(plt|sns|px|ax)\.\w+\(|\.(plot|hist|scatter|bar|imshow)\b")


@dataclass(frozen=True)
class SourceCell:
    """A cell of the instructor's, with the metadata that says what it is for."""

    cell: Cell
    metadata: dict[str, Any]
    place: str  # For messages, such as "ps1.ipynb, cell 4".

    @property
    def tags(self) -> list[str]:
        return list(self.metadata.get("tags") or ())

    def fault(self, problem: str) -> UserError:
        return UserError(f"{self.place}: {problem}")


def read_source(path: Path) -> list[SourceCell]:
    try:
        notebook = json.loads(path.read_bytes())
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        cells = [
            SourceCell(_cell(each), dict(each.get("metadata", {})), f"{path}, cell {number}")
            for number, each in enumerate(notebook["cells"], 1)
        ]
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{path} is damaged, or is not a Jupyter notebook of format 4.") from None
    if not str(language).lower().startswith("python"):
        raise UserError(f"{path} is written in {language}. Only Python can be graded.")
    return cells


def _cell(stored: dict[str, Any]) -> Cell:
    source, id = "".join(stored["source"]).replace("\r\n", "\n"), str(stored.get("id", ""))
    return Cell("code" if stored["cell_type"] == "code" else "markdown", source, id=id)


def cells_that_write(files: Mapping[str, bytes], notebooks: Iterable[str]) -> list[Cell]:
    """Cells that write these files for the solution, since each student brings their own."""
    code = f"from brewgrade.kernel.notebook import write_files\nwrite_files({dict(files)!r})"
    return [Cell("code", f"exec({code!r}, {{}})", notebook=name) for name in notebooks if files]


def manual_question(
    name: str, points: float, prompt: str, blank: Cell, model: Sequence[Cell]
) -> WrittenQuestion:
    """Neither tool keeps a rubric, so each question gets one that allows half marks."""
    rubric = (
        RubricItem("On the right track", points / 2),
        RubricItem("Complete and correct", points / 2),
    )
    parts = (f"```python\n{c.source}\n```" if c.kind == "code" else c.source for c in model)
    code = "\n".join(cell.source for cell in model if cell.kind == "code")
    return WrittenQuestion(
        name,
        prompt.strip(),
        "\n\n".join(parts).strip(),
        rubric,
        kind="figure" if _DRAWS.search(code) else "code" if code else "text",
        placeholder=blank.source or " ",
        notebook=blank.notebook,
    )
