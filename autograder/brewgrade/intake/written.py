"""Find the written answers in a notebook by its text alone, since metadata gets lost."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from brewgrade.intake import code
from brewgrade.records import Assignment, Cell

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
        self._placeholders = {_lines(q.blank)[-1].strip("*") for q in assignment.written}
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
        self._openings = {line for cell in template for line in _lines(cell.source)[:1]}

    def find(self, cells: Sequence[Cell]) -> tuple[dict[str, str], bool]:
        """The answers that could be located, and whether any text of the student's is left over."""
        if not self._prompts:
            return {}, False
        found: dict[str | None, list[str]] = defaultdict(list)
        in_code: dict[str, str] = {}
        headed = set()
        current = None
        for cell in cells:
            if cell.source in self._others:
                current = None
                continue
            is_retyped = "Your answer" in cell.source and _HEADING.match(cell.source)
            if cell.kind == "code" and not is_retyped:
                if current and not self._given.isdisjoint(_lines(cell.source)):
                    current = None
                elif current and _is_prose(cell.source):
                    in_code[current] = (
                        f"{in_code.get(current, '')}\n\n{code.uncomment(cell.source)}"
                    )
                continue
            for number, line in enumerate(cell.source.split("\n")):
                text = line.strip()
                if (heading := _HEADING.search(line)) and heading[1] in self._prompts:
                    current = heading[1]
                    headed.add(current)
                    line = line.replace(heading[0], " ", 1).strip()
                elif text.startswith(self._cue_starts):
                    cue = max((cue for cue in self._cues if text.startswith(cue)), key=len)
                    current, line = self._cues[cue], text.removeprefix(cue).strip()
                elif current and current not in headed and self._is_prompt(text, current, found):
                    continue
                elif text in self._openings and (number == 0 or len(text) > 20 or text[0] == "#"):
                    current = None
                found[current].append(line)
            found[current].append("")

        left_over = any(line not in self._given for line in _lines("\n".join(found.pop(None, []))))
        answers = {}
        for name in self._prompts:
            answer = self._tidy(found.get(name, [])) or in_code.get(name, "").strip()
            # With its heading gone, an answer that seems blank may be the text left over.
            if answer or name in headed or (name in found and not left_over):
                answers[name] = answer
        return answers, left_over

    def _is_prompt(self, text: str, name: str, found: dict[str | None, list[str]]) -> bool:
        return text in self._prompts[name] and not any(found[name][-50:])

    def _tidy(self, lines: list[str]) -> str:
        text = "\n".join(lines)
        for placeholder in self._placeholders:
            text = text.replace(f"*{placeholder}*", "").replace(placeholder, "")
        return re.sub(r"\n{3,}", "\n\n", text).strip() if text.strip("*_ \t\n") else ""


def _is_prose(source: str) -> bool:
    """Whether a code cell holds only words: bare, in comments, in a string, or printed."""
    if re.search(r"^(def |class |import |from \S+ import |[%!])", source, re.M):
        return False
    tree = code.parse(source)
    return tree is None or all(
        isinstance(node, ast.Expr) and re.match(r"""(print\()?['"]|\w+$""", ast.unparse(node))
        for node in tree.body
    )
