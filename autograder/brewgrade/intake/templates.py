"""Compare a notebook with the course's templates: which it came from, and what has changed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from pathlib import PurePosixPath

from brewgrade.alignment import align
from brewgrade.intake import code
from brewgrade.intake.written_answers import AnswerFinder
from brewgrade.limits import MEGABYTE
from brewgrade.model import Assignment, Cell, Work

# Evidence is counted in characters of text that only one template has. This much is enough, and
# it is also what naming one of the questions is worth.
_ENOUGH = 200
_SHARE_OF_NOTEBOOK = 0.4  # Of its ids, its code or its text, for other tools' notebooks.
_NAMED = re.compile(
    r"^#? *(?:def|class) +(\w+)|^(\w+) *= *lambda|"
    r"""^grader\.check\(["'](\w+)|^from \w+ import (.+)""",
    re.M,
)
_STUB = re.compile(r'''def[^"]*:"""(?:(?!""").)*"""raiseNotImplementedError''')  # With no spaces.


class Template:
    """One assignment's template, prepared for comparing notebooks with it."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.is_native = assignment.origin.format == "native" and assignment.has_template
        self._shared = {cell: cell for cell in assignment.template}
        self.answers = AnswerFinder(assignment)
        cells = [cell for cell in assignment.template if cell.kind == "code"]
        self._sources = {cell.source for cell in cells}
        self._cells = {code.statements(cell.source): cell for cell in cells}
        self._statements = {statement for some in self._cells for statement in some}
        self._renamed = _under_any_name(self._statements, assignment.name)
        self._beginnings = {some[:n] for some in self._cells for n in range(1, len(some) + 1)}
        imports = re.findall(r"(?m)^(?:import|from) (\w+)", "\n".join(self._sources))
        # A student's module of one of these names is ignored, and the course's is used.
        self.modules = {"brewgrade", "tests", *(imports if self.is_native else ())}
        self._ids = {cell.id for cell in assignment.template}
        self._setup_ids = {cell.id for cell in cells if cell.role == "setup"} - {""}
        self._marked_by_hand = {question.name for question in assignment.written}
        self.notebooks = tuple(dict.fromkeys(cell.notebook for cell in assignment.template))
        # A course's header is the same in all its notebooks, so it tells nothing.
        telling = [cell for cell in assignment.template if cell.role != "setup"]
        each = {n: _features([c for c in telling if c.notebook == n]) for n in self.notebooks}
        uses = Counter(feature for kinds in each.values() for kind in kinds for feature in kind)
        self._features = {
            name: [{feature for feature in kind if uses[feature] == 1} for kind in kinds]
            for name, kinds in each.items()
        }

    def notebook_of(self, cells: Sequence[Cell], file_name: str = "") -> str | None:
        """Which of the assignment's notebooks this is, if any: by content, and then by name."""
        found = _features(cells)
        shares = {}
        for name, features in self._features.items():
            pairs = zip(found, features, strict=True)
            each = [len(own & given) / (len(given) or 1) for own, given in pairs]
            shares[name] = sum(each) if max(each) >= _SHARE_OF_NOTEBOOK else 0
        best = max(shares.values(), default=0)
        leaders = [name for name, share in shares.items() if share == best > 0]
        stem = _words(PurePosixPath(file_name).stem)
        named = [name for name in leaders or shares if name and f" {_words(name)} " in f" {stem} "]
        return next(iter(named or leaders), None)

    def tidy(self, work: Work, notebook: str) -> Iterator[Cell]:
        """The cells without what can affect no grade, so that saving again changes nothing."""
        keeps_marks = _follows_otter(self.assignment)
        for cell in self._restore(work.cells) if work.is_script else work.cells:
            is_given = cell.kind == "code" and cell.source in self._sources
            tidy = Cell(
                cell.kind,
                cell.source,
                cell.skipped and keeps_marks,
                cell.checks if keeps_marks else (),
                id=cell.id if cell.id in self._ids else "",
                notebook=notebook,
                pictures=() if is_given or not self._marked_by_hand else cell.pictures,
            )
            yield self._shared.setdefault(tidy, tidy)  # Equal cells are stored once for the class.

    def own_code(self, cells: Sequence[Cell]) -> Iterator[str]:
        """The statements that the template does not have."""
        if self.assignment.origin.format == "nbgrader":
            cells = align(self.assignment, cells)  # A change to a locked cell is undone.
        for cell in cells:
            if cell.kind == "code" and cell.source not in self._sources:
                added = (s for s in code.statements(cell.source) if s not in self._statements)
                yield from filterfalse(self._renamed.fullmatch, added)

    def has_new_code(self, cells: Sequence[Cell]) -> bool:
        """A handout of an earlier build may differ in its stubs and its set-up, and be blank."""
        if not self.is_native:
            return any(self.own_code(cells))
        names = {"*", *(question.name for question in self.assignment.questions)}
        could_answer = [
            cell
            for cell in cells
            if cell.id not in self._setup_ids or names & set(re.findall(r"\w+|\*", cell.source))
        ]
        return not all(map(_STUB.fullmatch, self.own_code(could_answer)))

    def _restore(self, cells: Sequence[Cell]) -> list[Cell]:
        """Put back the template's cells that an export cut up or reworded: graders skip some."""
        pieces = [code.statements(cell.source) if cell.kind == "code" else () for cell in cells]
        restored: list[Cell] = []
        start = 0
        while start < len(cells):
            cell, resume = cells[start], start + 1
            run: tuple[str, ...] = ()
            for end in range(start, len(cells)):
                run += pieces[end]
                if not pieces[end] or run not in self._beginnings:
                    break
                if run in self._cells:
                    cell, resume = Cell("code", self._cells[run].source), end + 1
            restored.append(cell)
            start = resume
        return restored


class Templates:
    """All the templates of a course. Tells which assignment a notebook belongs to."""

    def __init__(self, assignments: Sequence[Assignment]) -> None:
        self.assignments = assignments
        self._assignments = {assignment.name: assignment for assignment in assignments}
        self._templates: dict[str, Template] = {}
        # Otter grades any notebook or lone script, whether or not it came from the template.
        self.takes_any_notebook = any(map(_follows_otter, assignments))
        self._is_native = all(a.origin.format == "native" for a in assignments)
        self._weights = lru_cache(maxsize=256)(self._weigh)  # Most cells are the template's.

        lines = {
            a.name: {x for cell in a.template for x in _lines(cell.source)} for a in assignments
        }
        uses = Counter(line for some in lines.values() for line in some)
        self._owners = {x: name for name, some in lines.items() for x in some if uses[x] == 1}
        self._needed = {
            name: min(_ENOUGH, sum(len(line) for line in some if uses[line] == 1) // 4 or _ENOUGH)
            for name, some in lines.items()
        }
        self._by_question: dict[str, list[str]] = {}
        for assignment in assignments:
            for question in assignment.questions:
                self._by_question.setdefault(question.name, []).append(assignment.name)

    def __getitem__(self, name: str) -> Template:
        if name not in self._templates:
            self._templates[name] = Template(self._assignments[name])
        return self._templates[name]

    def recognise(self, cells: Sequence[Cell], file_name: str = "") -> list[str]:
        """The assignments that fit best: none, one, or several that fit equally."""
        if self.takes_any_notebook:
            return list(self._assignments)
        if not self._is_native:
            found = {n: self[n].notebook_of(cells, file_name) for n in self._assignments}
            return [name for name, notebook in found.items() if notebook is not None]
        evidence: dict[str, int] = dict.fromkeys(self._assignments, 0)
        for source in {cell.source for cell in cells}:
            for name, weight in self._weights(source).items():
                evidence[name] += weight
        best = max(evidence.values(), default=0)
        return [name for name, weight in evidence.items() if weight == best >= self._needed[name]]

    def trace(self, path: str, data: bytes = b"") -> str:
        """Guess a damaged file's assignment from its content, or else from its path."""
        text = data[: 5 * MEGABYTE].decode(errors="replace")
        named = set(re.findall(r"""(?:def |check\(\\?["'])(\w+)""", text))
        by_content = Counter(name for word in named for name in self._by_question.get(word, ()))
        by_content.update(n for n, a in self._assignments.items() if f"# {a.title}" in text)
        spaced = f" {_words(path)} "
        by_name = Counter({n: len(n) for n in self._assignments if f" {_words(n)} " in spaced})
        for counts in by_content, by_name:
            leaders = [name for name, count in counts.items() if count == max(counts.values())]
            if len(leaders) == 1:
                return leaders[0]
        return ""

    def _weigh(self, source: str) -> Counter[str]:
        evidence: Counter[str] = Counter()
        for line in self._owners.keys() & _lines(source):
            evidence[self._owners[line]] += len(line)
        for word in set(re.findall(r"\w+", " ".join(map("".join, _NAMED.findall(source))))):
            evidence.update(dict.fromkeys(self._by_question.get(word, ()), _ENOUGH))
        return evidence


def _under_any_name(statements: Iterable[str], name: str) -> re.Pattern[str]:
    """Matches those that quote the assignment's name, as a handout from before a renaming does."""
    quoted = re.compile(rf"""(?<=["'/]){re.escape(name)}(?=["'/.])""")
    pieces = (quoted.split(statement) for statement in statements if quoted.search(statement))
    return re.compile("|".join("""[^"'/]+""".join(map(re.escape, some)) for some in pieces))


def _follows_otter(assignment: Assignment) -> bool:
    return assignment.origin.format == "otter" or not assignment.has_template


def _lines(source: str) -> set[str]:
    """The lines that could tell notebooks apart, the same in a script as in Markdown."""
    lines = {line.strip("# \t") for line in source.split("\n")}
    return {line for line in lines if len(line) > 8 and not line.startswith(("import ", "from "))}


def _features(cells: Sequence[Cell]) -> tuple[set[str], set[str], set[str]]:
    """A notebook's ids, its lines of code and its lines of text."""
    code, text = (
        _lines("\n".join(cell.source for cell in cells if cell.kind == kind))
        for kind in ("code", "markdown")
    )
    stubs = {line for line in code if re.search('NotImplementedError|YOUR CODE|= ""$', line)}
    return {cell.id for cell in cells if cell.id}, code - stubs, text


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.casefold())
