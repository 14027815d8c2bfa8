"""Every hold of a hand, with its cards in their places and what it can draw to."""

from typing import NamedTuple

from vpanalyzer.api.ev import EvResult, Hold
from vpanalyzer.quantities import percent_text
from vpanalyzer.render.pages.ev import hold_columns
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.web.views.faces import spoken


class DrawnTo(NamedTuple):
    row: str
    draws: str
    chance: str
    one_in: str


class ListedHold(NamedTuple):
    is_best: bool
    cards: list[tuple[str, bool]]  # each card dealt, and whether it is held
    spoken: str
    figures: dict[str, str]  # under the headings of `vpa ev`
    share: float  # of the best hold's value
    outcomes: list[DrawnTo]


def held_places(hand: tuple[str, ...], hold: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Of two jokers, the first is the one that is held."""
    return [(card, hand[: at + 1].count(card) <= hold.count(card)) for at, card in enumerate(hand)]


def _outcomes(hold: Hold) -> list[DrawnTo]:
    return [
        DrawnTo(
            row, f"{draws:,}", percent_text(draws / hold.draws, 4), f"{hold.draws / draws:,.1f}"
        )
        for row, draws in hold.outcomes.items()
        if draws
    ]


def listed_holds(result: EvResult) -> list[ListedHold]:
    columns = hold_columns(result, result.holds, PageStyle())
    return [
        ListedHold(
            is_best=hold.rank == 1,
            cards=held_places(result.hand, hold.hold),
            spoken=spoken(hold.hold),
            figures={heading: cells[place] for heading, cells in columns.items()},
            share=max(0, hold.ev / result.best.ev) if result.best.ev > 0 else 0,
            outcomes=_outcomes(hold),
        )
        for place, hold in enumerate(result.holds)
    ]
