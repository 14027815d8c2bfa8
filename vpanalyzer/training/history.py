"""A history: every answer that a player has given, wherever it is kept."""

from typing import NamedTuple, Protocol


class SavedAnswer(NamedTuple):
    answered_at: str  # ISO 8601, with the offset from UTC
    game: str
    state: str  # the feature's, as JSON
    deal: str  # the same for hands that play alike
    hand: str
    hold: str
    rule: str  # that decides the deal; empty where there is no chart
    is_right: bool
    had_hint: bool
    cost: float  # of a wrong hold, in money


class History(Protocol):
    def create(self) -> None:
        """Get ready to take answers, or refuse."""

    def add(self, answer: SavedAnswer) -> None: ...

    def answers(self, game: str | None = None) -> list[SavedAnswer]:
        """In the order given; for every game if none is named."""
