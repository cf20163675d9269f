"""The cells of a notebook that was exported as a .py file."""

import re
from collections.abc import Iterator
from importlib.util import decode_source
from itertools import pairwise

from brewgrade.intake import code, limits
from brewgrade.intake.limits import Rejected, enforce
from brewgrade.intake.notebooks import within_limits
from brewgrade.model import Cell

# From Jupytext, VS Code, Spyder and PyCharm; nbconvert; IPython; Databricks.
MARKER = re.compile(
    r"^(# ?%%(?: .*)?|# In ?\[[ \d*]*\]:? *|# <\w+cell> *|# COMMAND -{5,} *)$", re.M
)
_PROSE_MARKER = re.compile(r"\[(markdown|md|raw)\]|%% (md|raw)\b|<(markdown|raw)cell>")
_LIGHT_MARKER = re.compile(r"^# (\+( .*=.*| \[\w+\].*)?|-)$", re.M)
_COLAB_CELL_MAGIC = re.compile(r"^# Commented out IPython magic.*\n# %%\w.*\n((?:#.*\n)+)", re.M)
_STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


def read_script(data: bytes) -> tuple[Cell, ...]:
    enforce(len(data), limits.CODE_CHARACTERS, "The amount of code")
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise Rejected("The script is not UTF-8 text.") from None
    text = _COLAB_CELL_MAGIC.sub(lambda found: code.uncomment(found[1]), text)
    first, *rest = MARKER.split(text)
    cells = [cell for piece in _unmarked(first) for cell in _code_and_prose(piece)]
    for marker, body in zip(rest[::2], rest[1::2], strict=True):
        if _PROSE_MARKER.search(marker):
            cells.append(Cell("markdown", _quoted(body) or code.uncomment(body).strip()))
        elif "%%" in marker:
            cells.append(Cell("code", body.strip("\n")))
        else:
            cells.extend(_code_and_prose(body))
    enforce(len(cells), limits.CELLS, "The number of cells")
    return within_limits([cell for cell in cells if cell.source.strip()])


def _unmarked(text: str) -> list[str]:
    """Without markers, as from Colab, each top-level statement is a cell."""
    text = _LIGHT_MARKER.sub("", text)
    lines = text.split("\n")
    if tree := code.parse(text):
        nodes = [[node, *getattr(node, "decorator_list", [])] for node in tree.body]
        starts = {min(n.lineno for n in some) - 1 for some in nodes if some[0].col_offset == 0}
    else:
        masked = code.STRING_OR_COMMENT.sub(lambda s: s[0].replace("\n", "\n "), text).split("\n")
        starts = {
            number
            for number, (above, line) in enumerate(pairwise(["", *masked]))
            if _STATEMENT_START.match(line) and not above.startswith("@")
            if line.startswith(("def ", "class ", "@")) or not above.endswith(tuple(",([{\\"))
        }
    edges = {0, len(lines)}
    for start in starts:
        while start and lines[start - 1].startswith("#"):
            start -= 1
        edges.add(start)
    return ["\n".join(lines[start:end]) for start, end in pairwise(sorted(edges))]


def _code_and_prose(piece: str) -> Iterator[Cell]:
    """Markdown is exported as a bare string, or as comments that stand apart after the code."""
    lines = piece.strip("\n").split("\n")
    end = len(lines)
    while end and (lines[end - 1].startswith("#") or not lines[end - 1].strip()):
        end -= 1
    while 0 < end < len(lines) and lines[end].strip():
        end += 1
    source = "\n".join(lines[:end])
    yield Cell("markdown", prose) if (prose := _quoted(source)) else Cell("code", source)
    yield Cell("markdown", code.uncomment("\n".join(lines[end:])).strip())


def _quoted(text: str) -> str:
    found = re.fullmatch(r'(?:#[^\n]*\n)*r?"""((?:(?!""").)*+)"""', text.strip(), re.S)
    return found[1].strip() if found else ""
