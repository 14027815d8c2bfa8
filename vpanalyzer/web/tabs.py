"""The pages: where each is, what it asks, and what answers it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from vpanalyzer.web.answers import card, game, hand, money, play
from vpanalyzer.web.events import Events


class Tab(NamedTuple):
    section: str
    title: str
    template: str
    answer: Callable[..., Events]  # takes the query, and then a function for progress
    fields: tuple[str, ...]  # beside the machine's
    is_slow: bool = False
    needs_sitting: bool = False  # as its answer's last argument
    defaults: Mapping[str, str] = {}  # for an address that has none of its fields


_QUARTERS = {"denom": "0.25"}
TABS = {
    "/": Tab("Game", "Game", "game.html", game.answer, game.FIELDS),
    "/hand": Tab("Hand", "Hand", "hand.html", hand.answer, hand.FIELDS),
    "/play": Tab("Play", "Machine", "play.html", play.answer, play.FIELDS, needs_sitting=True),
    "/play/progress": Tab(
        "Play", "Your progress", "progress.html", play.progress_answer, (), needs_sitting=True
    ),
    "/card": Tab("Card", "Strategy card", "card.html", card.answer, card.FIELDS, is_slow=True),
    "/card/yours": Tab(
        "Card", "Price your chart", "chart.html", card.chart_answer, card.CHART_FIELDS, is_slow=True
    ),
    "/money": Tab(
        "Money",
        "Trip",
        "trip.html",
        money.trip_answer,
        money.TRIP_FIELDS,
        is_slow=True,
        defaults=_QUARTERS | {"bankroll": "300", "hours": "4"},
    ),
    "/money/progressive": Tab(
        "Money",
        "Progressive",
        "progressive.html",
        money.progressive_answer,
        money.PROGRESSIVE_FIELDS,
        is_slow=True,
        defaults=_QUARTERS,
    ),
    "/money/compare": Tab(
        "Money",
        "Side by side",
        "compare.html",
        money.compare_answer,
        money.COMPARE_FIELDS,
        is_slow=True,
        defaults=_QUARTERS | {"game2": "8/5 Bonus Poker", "game3": "Not So Ugly Deuces"},
    ),
}
