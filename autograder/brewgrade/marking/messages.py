"""What the pages send."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Json = dict[str, object]
Name = Annotated[str, Field(min_length=1, max_length=64)]


class PageMessage(BaseModel):
    model_config = ConfigDict(
        strict=True, str_max_length=100_000, allow_inf_nan=False, alias_generator=to_camel
    )


class AboutQuestion(PageMessage):
    assignment: str
    question: str


class Save(AboutQuestion):
    """A mark, with the answer, the rubric and the earlier mark that its marker was looking at."""

    alias: str
    fingerprint: str
    replaces: str
    visit: Name
    revision: int
    ticks: dict[str, bool]
    part_points: float
    decided: bool
    comment: str


class Sync(AboutQuestion):
    """A page's one request while marking. It is safe to send again."""

    tab: Name
    number: int = 0  # Counts the tab's requests, which a bad line may deliver out of order.
    saves: list[Save] = []
    viewing: str | None = None
    visit: str = ""
    holding: list[str] = []  # The answers that it will show next.
    after: str = ""  # Dealing goes on from this answer.
    reviewing: bool = False  # It wants marks made before a rubric change, not unmarked answers.
    resting: bool = False  # Nobody is looking at it, so it needs nothing ahead.
    # What it has already, and need not be sent: fingerprints by alias, and the question's edition.
    rendered: dict[str, str] = {}
    edition: str = ""


class ItemChange(PageMessage):
    was: str  # Empty for a new item.
    text: str  # Empty to remove it.
    points: float


class RubricChange(AboutQuestion):
    seen: list[tuple[str, float]]
    items: list[ItemChange] = Field(max_length=50)


class ScoreChange(AboutQuestion):
    student: str
    seen: str  # The score that the page showed.
    score: float | None  # None goes back to the score without the change.
    comment: str
