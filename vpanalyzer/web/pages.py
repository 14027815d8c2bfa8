"""The pages and documents: where each is, what it asks, and what answers it.

A page is only its form, and its answer comes as events. Neither needs a server.
"""

from collections.abc import Callable, Iterable
from inspect import signature
from typing import NamedTuple

from vpanalyzer.api.games import games
from vpanalyzer.errors import VpaError, in_shell, worded
from vpanalyzer.features import feature_names
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.names.feature_names import feature_title, kind_named
from vpanalyzer.readers.names.name_parts import name_parts
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.web import limits
from vpanalyzer.web.answers import (
    api,
    card,
    game,
    hand,
    money,
    my_machines,
    play,
    progress as your_progress,
    tournament,
)
from vpanalyzer.web.events import Events, Refusal
from vpanalyzer.web.machine import (
    FEATURE_FIELDS,
    MACHINE_FIELDS,
    PAY_FIELDS,
    STATE_FIELDS,
    machine_bar,
    named_game,
    shorthand_in_words,
)
from vpanalyzer.web.parts import beside_buttons, html, sentence
from vpanalyzer.web.query import CELL, Query
from vpanalyzer.web.sitting import Sitting
from vpanalyzer.web.views.glass import families_by_glass


class Route(NamedTuple):
    answer: Callable[..., Events]  # takes the query, a function for progress, and any sitting
    fields: tuple[str, ...]  # beside the machine's
    section: str = ""  # the rest is for pages
    title: str = ""
    template: str = ""


PAGES = {
    "/": Route(game.answer, game.FIELDS, "Game", "Game", "game"),
    "/machines": Route(
        my_machines.answer, my_machines.FIELDS, "Game", "My machines", "my_machines"
    ),
    "/hand": Route(hand.answer, hand.FIELDS, "Hand", "Hand", "hand"),
    "/play": Route(play.answer, play.FIELDS, "Play", "Machine", "play"),
    "/play/tournament": Route(
        play.tournament_answer, play.TOURNAMENT_FIELDS, "Play", "Tournament", "play_tournament"
    ),
    "/play/progress": Route(your_progress.answer, (), "Play", "Your progress", "progress"),
    "/card": Route(card.answer, card.FIELDS, "Card", "Strategy card", "card"),
    "/card/yours": Route(card.chart_answer, card.CHART_FIELDS, "Card", "Price your chart", "chart"),
    "/card/changes": Route(
        card.changes_answer, card.CHANGES_FIELDS, "Card", "What differs", "changes"
    ),
    "/money": Route(money.trip_answer, money.TRIP_FIELDS, "Money", "Trip", "trip"),
    "/money/progressive": Route(
        money.progressive_answer, money.PROGRESSIVE_FIELDS, "Money", "Progressive", "progressive"
    ),
    "/money/compare": Route(
        money.compare_answer, money.COMPARE_FIELDS, "Money", "Side by side", "compare"
    ),
    "/money/tournament": Route(
        tournament.answer, tournament.FIELDS, "Money", "Tournament", "tournament"
    ),
}
DOCUMENTS = {
    "/api/rtp": Route(api.rtp_json, (*api.PAY_CHANGES, *api.RTP_TERMS)),
    "/api/ev": Route(api.ev_json, (*api.PAY_CHANGES, *api.EV_TERMS)),
    "/download/paytable": Route(game.paytable_file, game.FIELDS),
    "/download/csv": Route(game.csv_file, game.FIELDS),
    "/download/machines": Route(my_machines.csv_file, ()),
    "/download/history": Route(your_progress.history_file, ()),
    "/card/print": Route(card.printable, (*card.FIELDS, "chart", "versus")),
    "/money/tournament/print": Route(tournament.printable, tournament.CONTEST_FIELDS),
}
_DEFAULTS = {  # for an address that has none of its page's fields
    "/machines": {"denom": "0.25"},
    "/money": {"denom": "0.25", "bankroll": "300", "hours": "4"},
    "/money/progressive": {"denom": "0.25"},
    "/money/compare": {"denom": "0.25", "game2": "8/5 Bonus Poker", "game3": "Not So Ugly Deuces"},
    "/money/tournament": {"hands": "20", "target": "200"},
    "/play/tournament": {"hands": "20", "target": "120"},
}


def _carried(source: Route, target: Route) -> list[str]:
    """The fields that a link takes along, beside the machine: a meter, and the stake."""
    names: tuple[str, ...] = PAY_FIELDS if target.section == "Card" else ()
    if source.section == target.section == "Money":
        names = (*PAY_FIELDS, *money.STAKE)
    return [name for name in names if name in source.fields and name in target.fields]


def page(path: str) -> str:
    """The HTML of one of `PAGES`. It is the same for every question."""
    features = {name: feature_title(name) for name in sorted(feature_names(), key=feature_title)}
    return html(
        f"pages/{PAGES[path].template}.html",
        path=path,
        tabs=PAGES,
        default_game=named_game(DEFAULT_GAME).name,
        machine_fields=MACHINE_FIELDS,
        of_machine=" ".join((*STATE_FIELDS, "meter", "row", "pay")),  # forgotten with it
        carried={link: _carried(PAGES[path], route) for link, route in PAGES.items()},
        defaults=_DEFAULTS,
        pay_fields=PAY_FIELDS,
        feature_fields=FEATURE_FIELDS,
        rarer_terms=money.RARER_TERMS,
        catalog=games(),
        families=families_by_glass(),
        features=features,
        single_features={name: features[name] for name in features if not kind_named(name).parts},
        others=money.OTHERS,
        most_bytes=limits.MOST_BYTES,
    )


def respond(
    path: str,
    fields: Iterable[tuple[str, str]],
    progress: Progress = no_progress,
    sitting: Sitting | None = None,
) -> Events:
    """The answer to one of `PAGES`, part by part, or one of `DOCUMENTS`. Bad input is a Refusal.

    `sitting` hands some pages the player's records and seats; `Seats` keeps track of those.
    """
    route, query = (PAGES | DOCUMENTS)[path], Query(fields)
    known = (*MACHINE_FIELDS, *route.fields)
    seated = [sitting or Sitting()] if "sitting" in signature(route.answer).parameters else []
    try:
        if path in PAGES:
            query = yield from machine_bar(query, known)
        else:
            query.refuse_others(known)
        yield from route.answer(query, progress, *seated)
    except VpaError as error:
        field = next((name for name in error.terms if name in known or CELL.fullmatch(name)), "")
        if path.startswith("/api/"):  # it gives what the commands print
            yield Refusal(worded(error, in_shell))
        elif error.choices and field.startswith("game") and path in PAGES:
            parts = name_parts(query.text(field))
            names = [parts.with_game(named_game(each).name) for each in error.choices]
            meanings = [shorthand_in_words(each) for each in error.choices]
            yield Refusal(sentence(error, beside_buttons), field, names, meanings)
        else:
            yield Refusal(sentence(error), field)
