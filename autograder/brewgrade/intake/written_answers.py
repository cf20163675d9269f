"""Find the answers that a person marks, and the student's words that none of them accounts for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from brewgrade.alignment import align
from brewgrade.intake import code
from brewgrade.intake.pictures import with_pictures
from brewgrade.intake.unclaimed import Additions, as_markdown
from brewgrade.model import Assignment, Cell, WrittenQuestion

_HEADING = re.compile(r"[#*_ ]{0,9}Your answer[*_ ]{0,9}\(`?([^`()]+)`?\)\**:?", re.I)
_END_OF_ANSWER = Cell("code", "")  # Stands in for a cell that is accounted for.


def _lines(text: str) -> list[str]:
    return [stripped for line in text.split("\n") if (stripped := line.strip())]


class AnswerFinder:
    """Finds one assignment's written answers in a notebook."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._additions = Additions(assignment)
        self._questions = {question.name: question for question in assignment.written}
        # A question either has cells of its own in the template, or the usual heading.
        self._blanks: dict[str, set[str]] = defaultdict(set)
        self._tasks = set()  # These have a cell that asks, and none for the answer.
        for cell in assignment.template:
            question = self._questions.get(cell.question)
            if question and (question.placeholder or question.kind != "text"):
                if cell.role == "answer":
                    self._blanks[cell.question] |= {"", _squeezed(cell.source)}
                else:
                    self._tasks.add(cell.question)
        self._tasks -= self._blanks.keys()
        in_cells = self._tasks | self._blanks.keys()
        headed = [question for question in assignment.written if question.name not in in_cells]
        self._headed = _HeadedAnswers(assignment.template, headed)

    def find(self, cells: Sequence[Cell]) -> tuple[dict[str, str], str]:
        """The answers, and what no question claimed. If any is, no answer counts as blank."""
        if not self._assignment.has_template:
            return {}, ""
        cells = align(self._assignment, cells)
        located = [cell for cell in cells if cell.question in self._blanks]
        rest = [
            _END_OF_ANSWER if cell.question in self._blanks or cell.role == "locked" else cell
            for cell in cells
        ]
        answers, left_over = self._headed.find(rest)
        for name in {cell.question for cell in located if cell.role == "answer"}:
            own = (c for c in located if c.question == name and c.role == "answer")
            changed = [cell for cell in own if _squeezed(cell.source) not in self._blanks[name]]
            answers[name] = "\n\n".join(map(as_markdown, changed))
        # Nothing is blank in a notebook that seems absent, since it may have gone unrecognised.
        handed_in = {cell.notebook for cell in cells}
        tasks = (name for name in self._tasks if self._questions[name].notebook in handed_in)
        answers |= {name: self._work_on(name, cells) for name in tasks}

        unclaimed = "\n\n".join(filter(None, (self._additions.of(*each) for each in left_over)))
        found = {name: text for name, text in sorted(answers.items()) if text or not unclaimed}
        return found, unclaimed

    def _work_on(self, task: str, cells: Sequence[Cell]) -> str:
        """What the student wrote between a task and the next one, or else anywhere."""
        below, anywhere = [], []
        current = ""
        for cell in cells:
            if cell.question in self._tasks:
                current = cell.question
            if cell.notebook == self._questions[task].notebook and self._additions.has_any(cell):
                anywhere.append(cell)
                below += [cell] if current == task else []
        return "\n\n".join(map(as_markdown, below or anywhere))


def _squeezed(text: str) -> str:
    return "".join(text.split())


class _HeadedAnswers:
    """An answer runs from its prompt or heading to the next thing that the template says."""

    def __init__(self, template: Sequence[Cell], written: Sequence[WrittenQuestion]) -> None:
        before = {cell.source.strip(): above.source for above, cell in pairwise(template)}
        prompts = {q.name: before.get(q.blank, q.prompt) for q in written}
        self._prompts = {name: _lines(prompt) for name, prompt in prompts.items()}
        blanks = "|".join({re.escape(_lines(q.blank)[-1].strip("*")) for q in written})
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
        asking = {*prompts.values(), *(question.blank for question in written)}
        self._others = {cell.source for cell in template if cell.source.strip()} - asking
        openings = (_lines(cell.source)[:1] for cell in template if cell.kind == "markdown")
        self._openings = {line for some in openings for line in some if re.search(r"\w{3}", line)}

    def find(self, cells: Sequence[Cell]) -> tuple[dict[str, str], list[tuple[Cell, bool]]]:
        """The answers that could be located, and the cells or parts of cells that are left over.

        With each of those comes whether it stands where an answer belongs.
        """
        found: dict[str, list[str]] = defaultdict(list)
        in_code: dict[str, list[Cell]] = defaultdict(list)
        left_over = []
        current = ""
        for cell in cells:
            if cell is _END_OF_ANSWER or cell.source in self._others:
                current = ""
            elif cell.kind == "markdown" or _HEADING.match(cell.source):
                parts: dict[str, list[str]] = defaultdict(list)
                for name, line in self._read(cell.source, current):
                    parts[name].append(line)
                    current = name
                spare = "\n".join(parts.pop("", ()))
                left_over.append((Cell("markdown", spare, pictures=cell.pictures), False))
                for name, lines in parts.items():
                    found[name].append(with_pictures("\n".join(lines), cell.pictures))
            else:
                if not self._given.isdisjoint(_lines(cell.source)):
                    current = ""
                if current and code.is_prose(cell.source):
                    in_code[current].append(cell)
                else:
                    left_over.append((cell, bool(current)))

        answers = {}
        for name, lines in found.items():
            answers[name] = self._tidy("\n".join(lines))
            if answers[name]:
                left_over += [(cell, True) for cell in in_code[name]]
            else:
                comments = (code.uncomment(cell.source) for cell in in_code[name])
                answers[name] = self._tidy("\n\n".join(comments))
        return answers, left_over

    def _read(self, source: str, current: str) -> Iterator[tuple[str, str]]:
        """Each line of a cell, but for prompts, with the question that it answers, if any."""
        in_prompt = False
        for number, line in enumerate(source.split("\n")):
            text = line.strip()
            is_asked = text in self._prompts.get(current, ())
            if heading := _HEADING.search(line):  # Its question may have been renamed since.
                current, in_prompt = heading[1] if heading[1] in self._prompts else current, False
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
            yield current, line
        yield current, ""

    def _tidy(self, text: str) -> str:
        """The answer without the template's placeholder."""
        text = self._placeholder.sub("", text)
        return re.sub(r"\n{3,}", "\n\n", text).strip() if text.strip("*_ \t\n") else ""
