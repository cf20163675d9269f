"""What can be told of a notebook's statements without running them."""

import builtins
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from brewgrade.checks.cells import Statement
from brewgrade.checks.names import reachable

_LONGEST_CODE = 20_000


class Outline:
    def __init__(self, statements: Sequence[Statement], answers: Collection[str] | None) -> None:
        """`answers` are the names that tests can reach, or None if they can reach any."""
        self.statements, self._answers = statements, answers
        self._links = [(set(each.binds), set(each.uses)) for each in statements]
        self.end = len(statements)

    def names_behind(self, names: Iterable[str]) -> set[str]:
        """These names, and all that they depend on."""
        return reachable(names, self._links)

    def positions_behind(self, names: Iterable[str]) -> list[int]:
        """Of the statements that define these names, or anything that they use."""
        needed = self.names_behind(names)
        return [position for position, (binds, _) in enumerate(self._links) if binds & needed]

    @cached_property
    def needed(self) -> set[int]:
        """The positions of the statements that an answer depends on."""
        if self._answers is None:
            return set(range(self.end))
        return set(self.positions_behind(self._answers))

    def is_dispensable(self, position: int) -> bool:
        """Whether no answer can need it, since they are built of definitions and imports alone."""
        return position not in self.needed and not self._has_state(self.needed)

    def may_remember(self, name: str) -> bool:
        """Whether an answer could keep something from one call to the next."""
        positions = self.positions_behind([name])
        behind = [self.statements[position] for position in positions]
        functions = {bound for each in behind if each.source[:4] == "def " for bound in each.binds}
        code = "\n".join(each.source for each in behind)
        uses_attributes = functions.intersection(re.findall(r"(\w+)\.\w", code)) or "attr(" in code
        is_plain = not uses_attributes and not re.search(r"(?m)^\s*global ", code)
        return not is_plain or self.is_imported(name) or self._has_state(positions)

    def _has_state(self, positions: Iterable[int]) -> bool:
        return any(self.statements[each].kind in ("data", "other") for each in positions)

    def checkpoints(self, name: str) -> list[int]:
        """Where an answer stood as the student last saw it, if the end could differ from that.

        That is at its last check. A definition that no check follows counts as checked in its cell.
        """
        statements = self.statements
        written = [p for p, s in enumerate(statements) if name in s.binds and s.kind != "stub"]
        checks = [p for p, s in enumerate(statements) if name in s.checks]
        defined = [p for p in written if statements[p].source.startswith(("def", "class", "@"))]
        stops = [position + 1 for position in checks[-1:]]
        if (last := defined[-1:] or written[:1]) and last > checks[-1:]:
            cell = statements[last[0]].cell
            stops.append(max(p for p, s in enumerate(statements) if s.cell == cell) + 1)
        changed = self._last_change(self.names_behind([name]))
        return [stop for stop in stops if stop <= changed]

    def _last_change(self, names: set[str]) -> int:
        """The position of the last statement that could change what these names stand for."""
        sources = dict.fromkeys(vars(builtins), "")
        last = -1
        for position, each in enumerate(self.statements):
            for name in each.binds if each.kind not in ("stub", "invalid") else ():
                is_rebound = sources.setdefault(name, each.source) != each.source
                if name == "*" or (is_rebound and name in names):
                    last, sources[name] = position, each.source
            if each.kind == "other":
                last = position
        return last

    def reused_after(self, name: str, stop: int) -> list[str]:
        """The names behind an answer that a statement from `stop` on binds again."""
        later = {bound for each in self.statements[stop:] for bound in each.binds}
        return sorted(later & reachable([name], self._links[:stop]))

    def is_imported(self, name: str) -> bool:
        """Whether the answer may come from another file, where we cannot see what it uses."""
        kinds = {each.kind for each in self.statements if name in each.binds}
        hidden = any("*" in each.binds or "'run'" in each.source for each in self.statements)
        return "import" in kinds or (hidden and kinds <= {"stub"})

    def code(self, name: str, stop: int) -> str:
        """An answer's last definition before `stop`, with those of its own helpers."""
        latest: dict[str, int] = {}
        for position, each in enumerate(self.statements[:stop]):
            for bound in each.binds:
                if each.kind != "stub" or bound not in latest:
                    latest[bound] = position
        others = set(self._answers or ()) - {name}
        links = [self._links[p] for bound, p in latest.items() if bound not in others]
        own = sorted({latest[each] for each in (reachable([name], links) - others) & latest.keys()})
        shown = (self.statements[p] for p in own)
        code = (s.source for s in shown if name in s.binds or s.kind in ("definition", "data"))
        return "\n\n\n".join(code)[:_LONGEST_CODE]
