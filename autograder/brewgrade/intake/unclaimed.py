"""Tell a student's own words and figures from the template's, and from ordinary code."""

import re

from brewgrade.alignment import defined_names
from brewgrade.intake import code, pictures
from brewgrade.model import Assignment, Cell

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_SENTENCE = re.compile(r"[^\W\d_][,.:;]? +[^\W_]+[,.:;]? +[^\W_]|[^\W\x00-\u024f]{4}")
_DRAWS = re.compile(r"\b(plt|sns|px|plots|ax)\.\w+\(|\.(plot|hist|scatter|bar|imshow)\b")
_COLAB_BADGE = re.compile(r'<a href="https://colab\.research\.google\.com/.*colab-badge\.svg.*</a>')


def as_markdown(cell: Cell) -> str:
    if cell.kind == "markdown":
        return pictures.with_pictures(cell.source.strip(), cell.pictures)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", cell.source))])
    return f"{fence}python\n{cell.source.strip(chr(10))}\n{fence}"


class Additions:
    """Finds what a student has added to the template."""

    def __init__(self, assignment: Assignment) -> None:
        text = "\n".join(cell.source for cell in assignment.template)
        lines = pictures.PictureReader().in_markdown(text, None)[0].split("\n")
        self._given = {"", *map(_bare, lines)}
        self._autograded = {question.name for question in assignment.questions}

    def has_any(self, cell: Cell) -> bool:
        return bool(self._new_lines(cell))

    def of(self, cell: Cell, under_a_prompt: bool) -> str:
        """What the cell adds that could be a written answer, as Markdown."""
        if cell.kind == "code" and self._is_autograded(cell):
            return ""
        added = "\n".join(line for line in self._new_lines(cell) if not self._fills_a_form(line))
        if cell.kind == "markdown":
            added = _COLAB_BADGE.sub("", added) if len(added) < 1000 else added
            has_words = _LETTER_OR_DIGIT.search(added)
            return pictures.with_pictures(added, cell.pictures) if has_words else ""
        if not added:
            return ""
        is_in_place = under_a_prompt and code.statements(cell.source)
        if is_in_place or cell.pictures or _DRAWS.search(added) or self._has_words(cell, added):
            return f"{as_markdown(cell)}\n\n{pictures.as_markdown(cell.pictures)}".strip()
        return ""

    def _new_lines(self, cell: Cell) -> list[str]:
        return [line for line in cell.source.split("\n") if _bare(line) not in self._given]

    def _fills_a_form(self, line: str) -> bool:
        """Whether the line only fills in a blank of the template's, such as `NAME = ''`."""
        field = re.fullmatch(r"""(\w+) *= *["'].{0,80}["'] *""", line)
        blanks = [f'{field[1]}=""', f"{field[1]}=''"] if field else []
        return not self._given.isdisjoint(blanks)

    def _is_autograded(self, cell: Cell) -> bool:
        return cell.role == "answer" or not self._autograded.isdisjoint(defined_names(cell.source))

    def _has_words(self, cell: Cell, added: str) -> bool:
        if re.search(r"^(def|class) ", cell.source, re.M):  # A helper's own comments are ordinary.
            added = "\n".join(line for line in added.split("\n") if not line[0].isspace())
        for token in code.STRING_OR_COMMENT.findall(added):
            if token[0] != "#":
                if _SENTENCE.search(token):
                    return True
            elif _LETTER_OR_DIGIT.search(token) and code.is_prose(token.lstrip("# ")):
                return True
        return bool(_SENTENCE.search(added)) and code.is_prose(cell.source)


def _bare(line: str) -> str:
    """The same for a line that was only indented, spaced or commented out."""
    return "".join(line.split()).lstrip("#")
