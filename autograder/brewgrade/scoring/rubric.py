"""The rubric in force: the author's, merged with what markers have changed on the page."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from brewgrade.gradebook.marks import ItemInForce, RubricEdit
from brewgrade.model import RubricItem

Rubric = tuple[ItemInForce, ...]


def rubric_in_force(authored: Sequence[RubricItem], edit: RubricEdit | None) -> Rubric:
    """Where both sides changed an item's wording, or both its points, the later change counts."""
    today = tuple(ItemInForce(item.text, item.points, origin=item.text) for item in authored)
    if edit is None:
        return today
    base = {item.text: item for item in edit.base}
    unmerged, merged = list(edit.items), []
    for item, source in zip(today, counterparts(today, tuple(base)), strict=True):
        # Equal text finds an edit that the author has since copied into the course.
        edited = next((i for i in unmerged if i.origin == source or i.text == item.text), None)
        if edited is None:
            if source is None or base[source] != RubricItem(item.text, item.points):
                merged.append(item)  # Otherwise a marker removed it, and the author let it be.
            continue
        unmerged.remove(edited)
        was = base.get(edited.origin)
        text = edited.text if was and item.text == was.text else item.text
        points = edited.points if was and item.points == was.points else item.points
        merged.append(replace(reworded(edited, text, points), origin=item.text))
    return (*merged, *(item for item in unmerged if not item.origin))


def reworded(item: ItemInForce, text: str, points: float) -> ItemInForce:
    earlier = tuple(wording for wording in (item.text, *item.earlier) if wording != text)
    return ItemInForce(text, points, item.origin, earlier)


@lru_cache(maxsize=256)
def counterparts(today: Rubric, then: tuple[str, ...]) -> tuple[str | None, ...]:
    """For each of today's items, its text in an older rubric, or None if it was not there."""
    found: list[str | None] = [item.text if item.text in then else None for item in today]
    # First the wordings that we know of, then those that an author has changed lightly.
    for exact in (True, False):
        for place, item in enumerate(today):
            if found[place] is None:
                gone = [text for text in then if text not in found]
                if exact:
                    matches = [text for text in item.earlier if text in gone]
                else:
                    matches = get_close_matches(item.origin, gone, n=1, cutoff=0.85)
                found[place] = matches[0] if matches else None
    return tuple(found)
