"""The practice machine, for play money or in a tournament."""

import re
from hashlib import sha256

from vpanalyzer.api.tournament.contests import parse_contest
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.features import options_of
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.render.pages.tournament_play import (
    result_sentence,
    standing_text,
    worth_name,
    worth_text,
)
from vpanalyzer.render.pages.train import verdict_sentences
from vpanalyzer.results import Progress
from vpanalyzer.training.coach import history_name
from vpanalyzer.training.practice import PracticeMachine
from vpanalyzer.training.seat import Coins, Seat
from vpanalyzer.training.tournament import TournamentMachine
from vpanalyzer.web.answers.tournament import CONTEST_FIELDS
from vpanalyzer.web.events import Events, Kept, Summary
from vpanalyzer.web.machine import ChosenMachine, chosen_machine, known_game
from vpanalyzer.web.parts import part, sentence
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.sitting import Sitting
from vpanalyzer.web.views.screen import announcement, screen_of

FIELDS = ("advice", "level", "versus", "seed")
TOURNAMENT_FIELDS = ("advice", "seed", *CONTEST_FIELDS)
_MOVE = r"(?P<button>deal|draw|review|credits) (?P<deal>\d{1,9}) (?P<hold>\d\d?)"


def _machine_keys(query: Query) -> tuple[str, str]:
    """Of its credits and of its seat, however its game is named, and at any bet and advice."""
    try:
        game, _, scenario = chosen_machine(query.without("coins"))
    except VpaError:  # a feature that cannot be played may still be left unbought
        game, _, scenario = chosen_machine(query)
    known = known_game(query)
    named = (history_name(scenario), game.pays, scenario.stake.lines, known and known.id)
    rest = query.with_cells([]).without(
        "game", "feature", "lines", "versus", "coins", "advice", "level"
    )
    # A form gives the fields in another order than an address, and with other line ends.
    typed = sorted((name, text.split()) for name, text in rest.pairs)
    return history_name(scenario), sha256(repr((named, typed)).encode()).hexdigest()


def _after(machine: PracticeMachine, seat: Seat, typed: str, *, warns: bool) -> Seat:
    move = re.fullmatch(_MOVE, typed)
    if move is None or int(move["hold"]) > HOLD_ALL:
        raise VpaError(f"the machine has no move {quoted(typed)}")
    if int(move["deal"]) != seat.deals:
        raise VpaError("that hand is no longer on the machine; this is how it stands now")
    if move["button"] != "draw":
        buttons = {"deal": machine.deal, "review": machine.review, "credits": machine.add_credits}
        return buttons[move["button"]](seat)
    hold = int(move["hold"])
    insists = seat.verdict is not None and seat.held == hold | seat.fixed
    if warns and not insists and (checked := machine.check(seat, hold)).verdict:
        return checked
    return machine.draw(seat, hold)


def _is_at(seat: Seat, scenario: Scenario) -> bool:
    return (seat.game, seat.coins) == (history_name(scenario), scenario.stake.coins)


def _at_its_bet(query: Query, seat: Seat | None) -> tuple[Query, ChosenMachine, bool]:
    """A round ends at the bet that it began with. The flag says whether a new bet waits."""
    chosen = chosen_machine(query)
    if seat is None or not seat.in_round or _is_at(seat, chosen.scenario):
        return query, chosen, False
    # A seat's coins leave out those that buy a feature, whose bet is the default.
    for bet in ([("coins", str(seat.coins))], []):
        query = Query([*query.without("coins").pairs, *bet])
        chosen = chosen_machine(query)
        if _is_at(seat, chosen.scenario):
            break
    return query, chosen, True


def _moved(
    machine: PracticeMachine, query: Query, seat: Seat | None, sitting: Sitting, purse: str = ""
) -> tuple[Seat, str]:
    """With any refusal of the move, which the machine shows itself, staying on the page.

    The credits are kept in the records under the name `purse`, if there is one.
    """
    seat = machine.resume(seat or machine.new_seat(seed=query.value("seed")))
    records = sitting.records if purse else None
    if records and (credits := records.credits(purse)) is not None:
        seat = seat._replace(credits=credits)
    if sitting.move is None:
        return seat, ""
    try:
        after = _after(
            machine, seat, sitting.move.text, warns=query.value("advice") in (None, "warn")
        )
        if records and after.credits != seat.credits:
            records.add_credits(purse, seat.credits, after.credits - seat.credits)
    except VpaError as error:
        return seat, sentence(error)
    return after, ""


def answer(query: Query, progress: Progress, sitting: Sitting) -> Events:
    purse, key = _machine_keys(query)
    seat = sitting.seats.get(key)
    asked = chosen_machine(query)
    query, (game, _, scenario), bet_waits = _at_its_bet(query, seat)
    with blaming(next((name for name in ("versus", "level") if name in query), "feature")):
        machine = PracticeMachine(
            scenario,
            query.value("level"),
            history=sitting.records,
            progress=progress,
            versus=known_game(query),
        )
    (seat, trouble), advice = _moved(machine, query, seat, sitting, purse), query.value("advice")
    yield Kept(key, seat)
    said = verdict_sentences(seat) if advice != "none" else []
    hand = Query([*query.without(*FIELDS).pairs, ("hand", " ".join(seat.cards))])
    screen = screen_of(game, seat, machine.pays(seat), bet_is_fixed=bool(scenario.feature.name))
    bet: Coins = machine.bet
    if bet_waits and not seat.in_round:  # the hand just drawn is still shown at its own bet
        stake = asked.scenario.stake
        bet = stake.coins * stake.lines * stake.bets
        screen = screen._replace(next_bet=screen.next_bet and stake.coins % game.max_coins + 1)
    yield part(
        "answer",
        "cabinet.html",
        game=game,
        machine=machine,
        seat=seat,
        screen=screen,
        bet=bet,
        said=said,
        advises=advice != "none",
        bet_waits=bet_waits,
        trouble=trouble,
        has_history=sitting.records is not None,
        # The Hand page could not be told every state that a feature may be in.
        hand_query=None if seat.state_text or options_of(game, scenario.feature.name) else hand,
    )
    yield Summary(trouble or " ".join([announcement(seat), *said]))


def tournament_answer(query: Query, progress: Progress, sitting: Sitting) -> Events:
    _, key = _machine_keys(query)
    seat = sitting.seats.get(key)
    query, (game, _, scenario), bet_waits = _at_its_bet(query, seat)
    contest, _ = parse_contest(**query.terms(*CONTEST_FIELDS))
    machine = TournamentMachine(scenario, contest, progress)
    seat, trouble = _moved(machine, query, seat, sitting)
    yield Kept(key, seat)
    standing, advises = machine.standing(seat), query.value("advice") != "none"
    said = verdict_sentences(seat, standing) if advises else []
    ending = result_sentence(standing) if standing.is_over else ""
    yield part(
        "answer",
        "tournament_cabinet.html",
        game=game,
        machine=machine,
        seat=seat,
        screen=screen_of(game, seat, machine.pays(seat), bet_is_fixed=False),
        said=said,
        advises=advises,
        bet_waits=bet_waits,
        trouble=trouble,
        has_history=False,
        hand_query=None,
        standing=standing,
        ending=ending,
        worth_name=worth_name(standing),
        worth=worth_text(standing, standing.value),
        cost=worth_text(standing, seat.cost),
        contest_query=query.without("advice", "seed"),
    )
    news = announcement(seat, ending or f"{standing_text(standing)}.")
    yield Summary(trouble or " ".join([news, *said]))
