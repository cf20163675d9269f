"""Match a student's cells to the template's: by id, then by content, and last by position."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from brewgrade.model import Assignment, Cell

_DEFINED = re.compile(r"^(?:def +|class +)(\w+)|^(\w+) *=(?!=)", re.M)


def align(assignment: Assignment, cells: Sequence[Cell]) -> list[Cell]:
    """The student's cells, each with its part in the template, and with locked cells put back.

    A notebook that was not handed in gets no cells.
    """
    if not assignment.has_template:
        return list(cells)
    marked_by_hand = {question.name for question in assignment.written}
    aligned = []
    templates = _by_notebook(assignment.template)
    handed_in = _by_notebook(cells)
    for name in handed_in.keys() - templates.keys():  # A notebook has been renamed or added since.
        own = handed_in[name]
        now = _likeliest_notebook(templates, own)
        handed_in.setdefault(now, tuple(replace(cell, notebook=now) for cell in own))
    for name, template in templates.items():
        if own := handed_in.get(name, ()):
            aligner = _Aligner(_index(template), own)
            # nbgrader gives a cell its type back. Elsewhere a Markdown cell is never run.
            labelled = aligner.labelled(retype=assignment.origin.format == "nbgrader")
            _extend_answers(labelled, set(aligner.places.values()), marked_by_hand)
            aligned += aligner.with_locked_cells(labelled)
    return aligned


def defined_names(source: str) -> list[str]:
    """The functions, classes and variables at a cell's top level, even if it does not parse."""
    return [definition or variable for definition, variable in _DEFINED.findall(source)]


def _likeliest_notebook(templates: dict[str, tuple[Cell, ...]], cells: Sequence[Cell]) -> str:
    clues = {clue for cell in cells for clue in _clues(cell.source)}
    return max(templates, key=lambda name: len(clues & _index(templates[name]).by_clue.keys()))


def _by_notebook(cells: Sequence[Cell]) -> dict[str, tuple[Cell, ...]]:
    names = dict.fromkeys(cell.notebook for cell in cells) or {"": None}
    return {name: tuple(cell for cell in cells if cell.notebook == name) for name in names}


@lru_cache(maxsize=4096)
def _content(source: str) -> str:
    """Equal for two cells that differ only in spacing, or in whole lines of comment."""
    lines = ["".join(line.split()) for line in source.split("\n")]
    return "\n".join(line for line in lines if line and line[0] != "#") or "".join(lines)


@lru_cache(maxsize=4096)
def _clues(source: str) -> frozenset[str]:
    """What may tell a cell from others: its longer lines, and the names that it defines."""
    lines = ("".join(line.split()) for line in source.split("\n"))
    names = (f"defines {name}" for name in defined_names(source))
    return frozenset({*(line for line in lines if len(line) > 8), *names})


class _Index:
    """One notebook of the template, arranged for looking up. Cells are known by their number."""

    def __init__(self, cells: tuple[Cell, ...]) -> None:
        self.cells = cells
        self.by_id = {cell.id: number for number, cell in enumerate(cells) if cell.id}
        self.by_content: dict[str, list[int]] = {}
        for number, cell in enumerate(cells):
            self.by_content.setdefault(_content(cell.source), []).append(number)
        uses = Counter(clue for cell in cells for clue in _clues(cell.source))
        self.by_clue = {
            clue: number
            for number, cell in enumerate(cells)
            for clue in _clues(cell.source)
            if uses[clue] == 1
        }
        self.origin = lru_cache(maxsize=4096)(self._origin)  # A class shares most of its cells.

    def _origin(self, cell_id: str, source: str) -> tuple[int | None, bool]:
        """The template's cell that this one seems to come from, and whether its id says so."""
        named = self.by_id.get(cell_id)
        same = self.by_content.get(_content(source), []) if source.strip() else []
        if named in same:
            return named, True
        if len(same) == 1 and (named is None or self.cells[same[0]].role != "locked"):
            return same[0], False
        votes: Counter[int] = Counter()
        for clue in self.by_clue.keys() & _clues(source):
            votes[self.by_clue[clue]] += len(clue)
        likeliest = min(
            votes, key=lambda n: (self.cells[n].role != "answer", -votes[n], n), default=None
        )
        if named is None:
            return likeliest, False
        if likeliest is None or named in votes or self.cells[named].role == "locked":
            return named, True
        # An id is wrong when a cell was pasted over, or the handout has been built again since.
        if self.cells[likeliest].role == "answer" or not self.cells[named].role:
            return likeliest, False
        return named, True


_index = lru_cache(maxsize=64)(_Index)


class _Aligner:
    """Pairs one notebook's cells with the template's.

    A `number` is a cell's index in the template, and a `place` is one in the student's notebook.
    """

    def __init__(self, index: _Index, cells: Sequence[Cell]) -> None:
        self.template, self.cells = index.cells, cells
        self.places: dict[int, int] = {}  # Where each of the template's cells is in the student's.
        self.origins = [index.origin(cell.id, cell.source) for cell in cells]
        versions: dict[int, list[int]] = defaultdict(list)
        for place, (number, _) in enumerate(self.origins):
            if number is not None:
                versions[number].append(place)
        for number, places in versions.items():
            versions[number] = [place for place in places if self.origins[place][1]] or places
            if len(versions[number]) == 1:
                self.places[number] = versions[number][0]
        for number in sorted(versions.keys() - self.places.keys()):
            self.places[number] = self._best_copy(number, versions[number])
        self._match_by_position()

    def _is_unchanged(self, number: int, place: int) -> bool:
        return _content(self.template[number].source) == _content(self.cells[place].source)

    def _gap(self, number: int) -> range:
        """Where this cell belongs among the student's: between its neighbours that were found."""
        above = (self.places[n] for n in range(number - 1, -1, -1) if n in self.places)
        start = next(above, -1) + 1
        below = (self.places.get(n, -1) for n in range(number + 1, len(self.template)))
        return range(start, next((place for place in below if place >= start), len(self.cells)))

    def _best_copy(self, number: int, places: list[int]) -> int:
        """Of several copies of one cell, prefer the edited answer or the untouched given cell."""
        gap = self._gap(number)
        if self.template[number].role == "answer":
            return min(places, key=lambda p: (p not in gap, self._is_unchanged(number, p), p))
        return max(places, key=lambda p: (self._is_unchanged(number, p), p in gap, p))

    def _match_by_position(self) -> None:
        missing = [number for number in range(len(self.template)) if number not in self.places]
        taken = set(self.places.values())
        for number in sorted(missing, key=lambda n: self.template[n].role == "answer"):
            given = self.template[number]
            free = [place for place in self._gap(number) if place not in taken]
            if given.role == "answer":
                fitting = [p for p in free if self.cells[p].kind == given.kind] or free
                fitting = [p for p in fitting if self.cells[p].source.strip()] or fitting
                fitting = [p for p in fitting if self._may_hold(number, p)]
            else:
                fitting = [place for place in free if self._is_unchanged(number, place)]
            if fitting:
                self.places[number] = fitting[0]
                taken.add(fitting[0])

    def _may_hold(self, number: int, place: int) -> bool:
        """Whether this cell can be the missing answer. One of another type must quote the stub."""
        given, cell = self.template[number], self.cells[place]
        return cell.kind == given.kind or bool(_clues(given.source) & _clues(cell.source))

    def labelled(self, retype: bool) -> list[Cell]:
        """Each of the student's cells, with what the template says of it."""
        numbers = {place: number for number, place in self.places.items()}
        labelled = list(self.cells)
        for place, cell in enumerate(self.cells):
            number = numbers.get(place, self.origins[place][0])
            if number is not None and (place in numbers or self._is_unchanged(number, place)):
                labelled[place] = _labelled(cell, self.template[number], retype)
        return labelled

    def with_locked_cells(self, labelled: list[Cell]) -> list[Cell]:
        """The cells, with the template's locked ones put back where they were changed or lost."""
        before: dict[int, list[Cell]] = defaultdict(list)  # What to put above each place.
        replaced = set()
        answer = last = -1  # Where the latest answer is, and the latest locked cell.
        for number, given in enumerate(self.template):
            place = self.places.get(number)
            if given.role == "answer" and place is not None:
                answer = place
            if given.role != "locked":
                continue
            if place is None:
                place = max(self._gap(number).stop, last if given.checks else 0)
            elif self.origins[place][1] or self._is_unchanged(number, place):
                replaced.add(place)
            else:
                place += 1  # It only looks like the locked cell, and may hold an answer too.
            last = max(place, answer + 1) if given.checks else place
            before[last].append(given)
        restored = []
        for place, cell in enumerate(labelled):
            restored += before[place] if place in replaced else [*before[place], cell]
        return restored + before[len(labelled)]


@lru_cache(maxsize=512)
def _labelled(cell: Cell, given: Cell, retype: bool) -> Cell:
    if given.role == "locked":  # The template's own cell takes its place.
        return cell
    return replace(
        cell,
        kind=given.kind if retype and given.role == "answer" else cell.kind,
        role=given.role,
        question=given.question,
        skipped=cell.skipped or (given.skipped and _content(given.source) == _content(cell.source)),
        checks=cell.checks or given.checks,
    )


def _extend_answers(cells: list[Cell], matched: set[int], marked_by_hand: set[str]) -> None:
    """An answer that a person marks runs on into the new cells of its type below it."""
    for start in sorted(matched):
        first = cells[start]
        if first.role == "answer" and first.question in marked_by_hand:
            end = next((p for p in range(start + 1, len(cells)) if p in matched), len(cells))
            below = cells[end] if end < len(cells) else first
            if below.role == "answer" and below.question != first.question:
                continue  # They may as well be the next answer.
            for place in range(start + 1, end):
                if cells[place].kind == first.kind and not cells[place].role:
                    cells[place] = replace(cells[place], role="answer", question=first.question)
