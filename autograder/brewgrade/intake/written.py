"""Find the written answers in a notebook by its text alone, since metadata gets lost."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from brewgrade.intake import code
from brewgrade.model import Assignment, Cell

_HEADING = re.compile(r"[#*_ ]{0,9}Your answer[*_ ]{0,9}\(`?([^`()]+)`?\)\**:?", re.I)


def _lines(text: str) -> list[str]:
    return [stripped for line in text.split("\n") if (stripped := line.strip())]


class AnswerFinder:
    """An answer runs from its prompt or heading to the next thing that the template says."""

    def __init__(self, assignment: Assignment) -> None:
        template = assignment.template
        before = {cell.source.strip(): above.source for above, cell in pairwise(template)}
        prompts = {q.name: before.get(q.blank, q.prompt) for q in assignment.written}
        self._prompts = {name: _lines(prompt) for name, prompt in prompts.items()}
        blanks = "|".join({re.escape(_lines(q.blank)[-1].strip("*")) for q in assignment.written})
        self._placeholder = re.compile(rf"\*(?:{blanks})\*|{blanks}")
        uses = Counter(line for cell in template for line in _lines(cell.source))
        self._given = set(uses)
        self._cues = {
            line: name
            for name, lines in self._prompts.items()
            for line in lines
            if uses[line] <= 1 and (len(line) > 20 or line == max(lines, key=len))
        }
        self._cue_starts = tuple(self._cues)
        asking = {*prompts.values(), *(question.blank for question in assignment.written)}
        self._others = {cell.source for cell in template if cell.source.strip()} - asking
        openings = (_lines(cell.source)[:1] for cell in template if cell.kind == "markdown")
        self._openings = {line for some in openings for line in some if re.search(r"\w{3}", line)}

    def find(self, cells: Sequence[Cell]) -> tuple[dict[str, str], bool]:
        """The answers that could be located, and whether any text of the student's is left over."""
        if not self._prompts:
            return {}, False
        found: dict[str, list[str]] = defaultdict(list)  # Under "" is what answers nothing.
        in_code: dict[str, list[str]] = defaultdict(list)
        current = ""
        for cell in cells:
            if cell.source in self._others:
                current = ""
            elif cell.kind == "markdown" or _HEADING.match(cell.source):
                current = self._read(cell.source, current, found)
            elif current and not self._given.isdisjoint(_lines(cell.source)):
                current = ""
            elif current and _is_prose(cell.source):
                in_code[current].append(code.uncomment(cell.source))

        left_over = not self._given.issuperset(_lines("\n".join(found[""])))
        answers = {}
        for name in self._prompts.keys() & found.keys():
            text = "\n".join(found[name])
            answer = self._tidy(text) or self._tidy("\n\n".join(in_code[name]))
            # An answer that seems blank may be the text left over, unless its blank is intact.
            if answer or not left_over or self._placeholder.search(text):
                answers[name] = answer
        return dict(sorted(answers.items())), left_over

    def _read(self, source: str, current: str, found: dict[str, list[str]]) -> str:
        """File each line of a cell under its question, and return the question that it ends in."""
        in_prompt = False
        for number, line in enumerate(source.split("\n")):
            text = line.strip()
            is_asked = text in self._prompts.get(current, ())
            if (heading := _HEADING.search(line)) and heading[1] in self._prompts:
                current, in_prompt = heading[1], False
                line = line.replace(heading[0], " ", 1).strip()
            elif text.startswith(self._cue_starts):
                cue = max((cue for cue in self._cues if text.startswith(cue)), key=len)
                current, line = self._cues[cue], text.removeprefix(cue).strip()
                in_prompt = not line
            elif is_asked and (in_prompt or text in self._openings):
                continue
            elif text in self._openings and (number == 0 or len(text) > 20 or text[0] == "#"):
                current = ""
            elif text:
                in_prompt = False
            found[current].append(line)
        found[current].append("")
        return current

    def _tidy(self, text: str) -> str:
        text = self._placeholder.sub("", text)
        return re.sub(r"\n{3,}", "\n\n", text).strip() if text.strip("*_ \t\n") else ""


def _is_prose(source: str) -> bool:
    """Whether a code cell holds only words: bare, in comments, in a string, or printed."""
    if re.search(r"^(def |class |import |from \S+ import |[%!])", source, re.M):
        return False
    tree = code.parse(source)
    return tree is None or all(
        isinstance(node, ast.Expr) and _is_words(node.value) for node in tree.body
    )


def _is_words(value: ast.expr) -> bool:
    match value:
        case ast.Call(func=ast.Name("print"), args=[ast.Constant()]):
            return True
    # A short sentence such as "it is pure" happens to be a comparison.
    return isinstance(value, ast.Constant | ast.Name | ast.Compare)
