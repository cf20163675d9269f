"""Which part of a plain file's or folder's name says whose it is."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from brewgrade.intake import file_names
from brewgrade.model import Assignment
from brewgrade.people import People

# Words that anyone might put in a name, so that they tell nobody apart.
_FILLER = re.compile(
    r"(all|assignments?|class|copy|downloads?|draft|ex|exercises?|final|homework|hw|ipynb|lab|my|new"
    r"|notebooks?|of|old|part|problem|ps|pset|section|solutions?|submissions?|submitted|untitled"
    r"|v|version|week|work)?\d{0,2}|[a-z]"
)
_COPY = re.compile(r"^copy of |\bcopy\b|\(\d+\)|-checkpoint|_\d{4}_\d\d_\d\dT[\d_]+", re.I)
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 20


class Owners:
    def __init__(self, assignments: Sequence[Assignment], roster: People | None) -> None:
        self._roster = roster
        titles = {title for each in assignments for title in _titles(each)}
        spellings = (r"[\W_]*".join(_WORD.findall(title)) for title in titles)
        either = "|".join(sorted(filter(None, spellings), key=len, reverse=True))
        self._title = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.I)

    def is_listed(self, name: str) -> bool:
        return bool(self._roster and self._roster.lists(name))

    def is_title(self, name: str) -> bool:
        """Whether it is an assignment's name, or a copy's: `Copy of 03_splits (1)`."""
        return bool(self._title.search(name)) and self.names_nobody(name)

    def names_nobody(self, name: str) -> bool:
        """Whether two students' files could well have this very name."""
        has_time = file_names.OTTER_EXPORT.search(f"{name}.zip")
        # An instructor tries out the solution under its own name.
        return self.is_generic(name) and not has_time and len(name) > 1 and name != "solution"

    def is_generic(self, name: str) -> bool:
        """Whether anyone might use this name, like `hw2 final` and unlike `ada` or `104`."""
        words = _WORD.findall(_COPY.sub(" ", self._title.sub(" ", name)).casefold())
        is_general = all(_FILLER.fullmatch(word) for word in words) and not name.isdigit()
        return is_general and not self.is_listed(name)

    def keys(self, entries: Collection[str]) -> dict[str, str]:
        """For each name in one folder, the part of it that is the student's."""
        uses = Counter(word for name in entries for word in set(_WORD.findall(name.casefold())))
        shared = {word for word, count in uses.items() if count > max(1, len(entries) / 2)}
        return {name: self._key(name, shared) for name in entries}

    def _key(self, name: str, shared: set[str]) -> str:
        # Google Forms adds " - Ada Example" to whatever the student called the file.
        parts = [part for part in name.split(" - ") if not self.is_generic(part)]
        parts = [part for part in parts if set(_WORD.findall(part.casefold())) - shared] or parts
        own = self._title.sub("", parts[0] if len(parts) == 1 else name).strip(" -_.")
        if self._roster:
            for candidate in (name, *parts[::-1], *_trimmed(own, shared)):
                if self.is_listed(candidate):
                    return candidate
        return own if own and parts else name


def _titles(assignment: Assignment) -> set[str]:
    notebooks = {cell.notebook for cell in assignment.template if cell.notebook}
    return {assignment.name, *map(file_names.stem, notebooks)}


def _trimmed(name: str, shared: set[str]) -> Iterator[str]:
    """The name, and then ever shorter parts of it, as generic words are cut from its ends."""
    words = list(_WORD.finditer(name))
    spare = [
        word[0].casefold() in shared or _FILLER.fullmatch(word[0].casefold()) for word in words
    ]
    for length in range(len(words) if len(words) <= _MOST_WORDS else 0, 0, -1):
        for start in range(len(words) - length + 1):
            part = name[words[start].start() : words[start + length - 1].end()]
            is_filler = _FILLER.fullmatch(part.casefold())  # The 2 of "hw 2" is nobody's id.
            if all(spare[:start] + spare[start + length :]) and not is_filler:
                yield part
