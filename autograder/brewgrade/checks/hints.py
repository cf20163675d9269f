"""Recognises a known mistake: by its wrong values, or else by where it goes wrong."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

Mistake = TypeVar("Mistake", bound=Hashable)
# For each failed case, how it failed. A sweep's symptom is its kind, and a sign for each input.
Symptoms = Mapping[str, str]

PASSED = "-"
_MOST = 0.8  # What counts as nearly all failures.


class _Place(NamedTuple):
    kind: str  # Of the sweep, or empty for a case that is written by hand.
    case: str
    position: int
    of: int


Signs = dict[_Place, str]  # A letter for the kind of failure, then a digest of the wrong value.


def diagnose(symptoms: Symptoms, mistakes: Mapping[Mistake, Symptoms]) -> Mistake | None:
    """The one known mistake that explains these failures, if there is one.

    Mistakes with the same `title` are spellings of one mistake.
    """
    seen = _signs(symptoms)
    if not seen:
        return None
    spellings: dict[object, list[Signs]] = {}
    first: dict[object, Mistake] = {}
    for mistake, known in mistakes.items():
        title = mistake if isinstance(mistake, str) else getattr(mistake, "title", mistake)
        first.setdefault(title, mistake)
        spellings.setdefault(title, []).append(_signs(known))
    alike = {title: max(_likeness(seen, s) for s in each) for title, each in spellings.items()}
    if most := max(alike.values(), default=0):
        fitting = [title for title in alike if alike[title] == most]
    else:
        fitting = [title for title, each in spellings.items() if _same_places(seen, each)]
        if fitting and not _is_known_by_place(spellings[fitting[0]], PASSED in symptoms.values()):
            return None
    return first[fitting[0]] if len(fitting) == 1 else None


def could_fit(symptoms: Symptoms, spellings: Sequence[Symptoms]) -> bool:
    """Whether `diagnose` could still consider a mistake, from the ordinary sweep alone."""
    seen, known = _signs(symptoms), [_signs(each) for each in spellings]
    return any(not (seen or s) or _likeness(seen, s) for s in known) or _same_places(seen, known)


def _signs(symptoms: Symptoms) -> Signs:
    found = {}
    for case, symptom in symptoms.items():
        kind, _, signs = symptom.rpartition(":")
        each = signs.split(" ") if kind else [signs]
        for position, sign in enumerate(each):
            if sign != PASSED:
                found[_Place(kind, case, position, len(each))] = sign
    return found


def _only(kind: str, signs: Signs) -> Signs:
    return {place: sign for place, sign in signs.items() if place.kind == kind}


def _likeness(seen: Signs, known: Signs) -> float:
    """Above 0 if the answer gives the mistake's wrong values. It may slip at an edge besides."""
    same = {place for place, sign in seen.items() if len(sign) > 1 and known.get(place) == sign}
    if ordinary := _only("ordinary", seen | known).keys():
        fits = len(same & ordinary) >= _MOST * len(ordinary)
    else:
        fits = known.keys() <= seen.keys() and len(same) >= max(len(seen) / 2, 1)
    return len(same) / len(seen | known) if fits else 0


def _same_places(seen: Signs, spellings: Sequence[Signs]) -> bool:
    """Whether the answer fails wherever all the spellings do, and nowhere that none does."""
    for kind in ("ordinary", "edge", ""):
        if any(_only(kind, signs) for signs in (seen, *spellings)):
            break
    seen, spellings = _only(kind, seen), [_only(kind, signs) for signs in spellings]
    always = set.intersection(*map(set, spellings))
    fails_alike = all(
        any(signs.get(place, PASSED)[:1] == sign[:1] for signs in spellings)
        for place, sign in seen.items()
    )
    return bool(always) and always <= seen.keys() and fails_alike


def _is_known_by_place(spellings: Sequence[Signs], passes_some: bool) -> bool:
    """Whether the inputs that fail are enough to name the mistake, whatever the values.

    Edge inputs are. Others are only if several spellings fail on them, and some inputs pass.
    """
    failed = {place: "" for signs in spellings for place in signs}
    if ordinary := _only("ordinary", failed):
        return len(spellings) > 1 and len(ordinary) <= _MOST * next(iter(ordinary)).of
    return bool(_only("edge", failed)) or (len(spellings) > 1 and passes_some)
