"""The Money pages: a trip, a progressive, and machines side by side."""

from fractions import Fraction

from vpanalyzer.api.compare import TripLength, rank_entrants
from vpanalyzer.api.compare_list import Entrant
from vpanalyzer.api.progressive import progressive
from vpanalyzer.api.risk.risk import risk, trip_length
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.errors import VpaError
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.terms import MoneyTerms, speed_in, terms_in
from vpanalyzer.quantities import decimal_text, parse_positive
from vpanalyzer.render.pages.compare import compare_page
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.render.pages.progressive import progressive_page
from vpanalyzer.render.pages.risk import risk_page
from vpanalyzer.results import Progress
from vpanalyzer.web import limits
from vpanalyzer.web.events import Events, Summary
from vpanalyzer.web.machine import chosen_machine, meter_row, named_game, promoted, with_meter
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.views.key_figures import progressive_figures, spoken_figures, trip_figures
from vpanalyzer.web.views.svg_plots import svg_plots

STAKE = tuple(terms_in(MoneyTerms))
RARER_TERMS = ("pay", *(name for name in STAKE if name not in ("denom", "cashback")))
_PLAY = (*STAKE, "strategy", "speed")
_TRIP_TERMS = (*_PLAY, "hours", "bankroll", "ruin", "goal", "result", "seed")
TRIP_FIELDS = (*_TRIP_TERMS, "pay", "row", "meter")
PROGRESSIVE_FIELDS = (*_PLAY, "pay", "row", "meter", "rise")

_OWN_TERMS = ("denom", "lines", "cashback")  # that each machine of a list may have
OTHERS = range(2, limits.MOST_MACHINES + 1)
COMPARE_FIELDS = (
    *_PLAY,
    *("pay", *TripLength._fields, "bankroll", "seed"),
    *(f"{name}{number}" for number in OTHERS for name in ("game", *_OWN_TERMS)),
)


def _speed(query: Query) -> Fraction:
    return speed_in(query.terms("speed"))


def _check_hands(hands: Fraction | int) -> None:
    if hands > limits.MOST_TRIP_HANDS:
        raise VpaError(
            f"a trip here has at most {limits.MOST_TRIP_HANDS:,} hands; the command line "
            "takes longer ones"
        )


def _trip_hands(query: Query) -> int | None:
    if "hours" not in query:
        return None
    with blaming("hours", only=True):
        _check_hands(parse_positive(query.value("hours"), "hours") * _speed(query))
    return trip_length(None, query.value("hours"), _speed(query))


def trip_answer(query: Query, progress: Progress) -> Events:
    game, terms, _ = chosen_machine(query)
    yield part("rows", "row_list.html", rows=game.pays)
    game = with_meter(game, query)
    if _trip_hands(query) is None and "bankroll" not in query and "ruin" not in query:
        raise VpaError("give a bankroll, the hours of a trip, or both", blame="bankroll")
    with blaming("bankroll"):
        result = risk(game, progress=progress, **terms, **query.terms(*_TRIP_TERMS))
    figures, plots = trip_figures(result), svg_plots(result)
    _heading, *page = risk_page(result)
    yield part("answer", "money.html", result=result, figures=figures, plots=plots, page=page)
    yield Summary(spoken_figures(figures))


def progressive_answer(query: Query, progress: Progress) -> Events:
    game, terms, _ = chosen_machine(query)
    yield part("rows", "row_list.html", rows=game.pays)
    row = meter_row(game, query)
    game = with_meter(game, query) if "meter" in query else game
    with blaming("row"):
        result = progressive(
            game, row=row, progress=progress, **terms, **query.terms(*_PLAY, "rise")
        )
    figures, plots = progressive_figures(result), svg_plots(result)
    _heading, *page = progressive_page(result, PageStyle(symbols=True))
    yield part("answer", "money.html", result=result, figures=figures, plots=plots, page=page)
    yield Summary(spoken_figures(figures))


def _others_given(query: Query) -> list[int]:
    names = ("game", *_OWN_TERMS)
    return [number for number in OTHERS if any(f"{name}{number}" in query for name in names)]


def _cash_back(scenario: Scenario) -> dict[str, str]:
    return {"Cash back": f"{decimal_text(100 * scenario.stake.cashback)}%"}


def compare_answer(query: Query, progress: Progress) -> Events:
    game, terms, _ = chosen_machine(query)
    stake, length = query.terms(*STAKE), query.terms(*TripLength._fields)
    with blaming("game"):
        scenarios = [make_scenario(game, **terms, **stake)]
    for number in _others_given(query):
        own = {name: query.value(f"{name}{number}") for name in _OWN_TERMS}
        with blaming(f"game{number}", only=True):
            if f"game{number}" not in query:
                raise VpaError("the game is missing")
            other = named_game(query.text(f"game{number}"))
            given = {name: value for name, value in own.items() if value is not None}
            other = promoted(other, query, (stake | given).get("denom"))
            scenarios.append(make_scenario(other, **stake | given))
    source = StrategySource(query.value("strategy")) if "strategy" in query else None
    differ = len({each.stake.cashback for each in scenarios}) > 1
    entrants = [
        Entrant(
            each, source, _speed(query), each.paytable.name, _cash_back(each) if differ else None
        )
        for each in scenarios
    ]
    trip, speed = TripLength(**length), _speed(query)
    with blaming(next(iter(length), "bankroll")):
        question = trip.question(query.value("bankroll"), None, query.value("seed"), speed)
        _check_hands(max(trip.rounds(each.stake.bet, speed) or 0 for each in scenarios))
    with blaming("bankroll" if "bankroll" in query else "strategy"):
        ranking = rank_entrants(entrants, question, trip, progress, in_money=True)
    yield part("answer", "ranking.html", result=ranking, page=compare_page(ranking))
    yield Summary(f"The best of these is {ranking[0].name}.")
