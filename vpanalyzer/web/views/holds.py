"""Every hold of a hand, with its cards in their places and what it can draw to."""

from collections.abc import Mapping
from typing import NamedTuple

from vpanalyzer.api.ev import EvResult
from vpanalyzer.render.pages.ev import hold_columns
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.web.views.faces import spoken


class ListedHold(NamedTuple):
    is_best: bool
    cards: list[tuple[str, bool]]  # each card dealt, and whether it is held
    spoken: str
    figures: dict[str, str]  # under the headings of `vpa ev`
    share: float  # of the best hold's value
    draws: int
    outcomes: Mapping[str, int]  # the draws that make each row


def held_places(hand: tuple[str, ...], hold: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Of two jokers, the first is the one that is held."""
    return [(card, hand[: at + 1].count(card) <= hold.count(card)) for at, card in enumerate(hand)]


def listed_holds(result: EvResult) -> list[ListedHold]:
    columns = hold_columns(result, result.holds, PageStyle())
    return [
        ListedHold(
            is_best=hold.rank == 1,
            cards=held_places(result.hand, hold.hold),
            spoken=spoken(hold.hold),
            figures={heading: cells[place] for heading, cells in columns.items()},
            share=max(0, hold.ev / result.best.ev) if result.best.ev > 0 else 0,
            draws=hold.draws,
            outcomes=hold.outcomes,
        )
        for place, hold in enumerate(result.holds)
    ]
