"""Share out a question's answers, so that no two open pages are given the same one."""

from bisect import bisect_right
from itertools import islice

from brewgrade.gradebook.marks import Hand
from brewgrade.marking.messages import Sync

MOST_AHEAD = 8  # A page loads these in advance, so that the next answer needs no request.


def deal(order: list[str], waiting: set[str], others: list[Hand], page: Sync) -> list[str]:
    """The answers that a page should show next. Hands shrink as the answers run out."""
    size = min(MOST_AHEAD, len(waiting) // (2 * len(others) + 2)) if others else MOST_AHEAD
    if page.viewing is None:
        size = max(size, 1)
    elif page.resting:
        size = 0
    free = waiting.difference([page.viewing], *(hand.aliases for hand in others))
    kept = [alias for alias in page.holding if alias in free]
    free.difference_update(kept)
    start = bisect_right(order, kept[-1] if kept else page.after)
    new = (alias for alias in order[start:] + order[:start] if alias in free)
    return [*kept, *islice(new, size)][:size]


def hand_of(page: Sync, marker: str, dealt: list[str], others: list[Hand]) -> Hand:
    """What to reserve for a page: the answers just dealt, and all that it still holds."""
    taken = {alias for hand in others for alias in hand.aliases}
    aliases = [alias for alias in (*page.holding, *dealt) if alias not in taken]
    if page.viewing:
        aliases.append(page.viewing)
    return Hand(page.tab, marker, list(dict.fromkeys(aliases)), page.viewing, page.visit)
