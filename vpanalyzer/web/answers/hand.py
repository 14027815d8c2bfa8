"""The Hand page: every hold of a hand."""

from collections.abc import Sequence

from vpanalyzer.api.ev import Hold, ev
from vpanalyzer.errors import VpaError
from vpanalyzer.model.terms import HoldTerms
from vpanalyzer.render.pages.ev import dealt_text, hold_columns
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Events, Part, Summary
from vpanalyzer.web.machine import ChosenMachine, chosen_machine, state_fields
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.views.faces import deck_rows, spoken, wild_cards

FIELDS = ("hand", *state_fields(HoldTerms))


def _picked(query: Query, machine: ChosenMachine) -> tuple[str, ...] | None:
    """None where the text is not a list of cards, and `ev` must read it or say what is wrong."""
    try:
        return machine.game.pack.names(machine.game.pack.parse(query.text("hand")))
    except VpaError:
        return None


def _picker(machine: ChosenMachine, cards: tuple[str, ...], best: Sequence[Hold] = ()) -> Part:
    """The first of the `best` holds is marked on the cards."""
    game, size = machine.game, machine.scenario.feature.deal.cards
    deck = deck_rows(game.pack)
    return part(
        "picker",
        "picker.html",
        cards=cards[:size],
        size=size,
        deck=deck,
        wild=wild_cards(game),
        best=best,
    )


def answer(query: Query, progress: Progress) -> Events:
    machine = chosen_machine(query)
    picked = _picked(query, machine)
    missing = machine.scenario.feature.deal.cards - len(picked or ())
    if picked is not None and missing > 0:
        yield _picker(machine, picked)
        yield part("answer", "unfinished_hand.html", missing=missing)
        return
    try:
        with blaming("hand"):
            result = ev(query.text("hand"), machine.game, progress=progress, **machine.terms)
    except VpaError:
        yield _picker(machine, picked or ())
        raise
    yield _picker(machine, result.hand, [hold for hold in result.holds if hold.rank == 1])
    yield part(
        "answer",
        "holds.html",
        result=result,
        dealt=dealt_text(result, PageStyle(symbols=True)),
        columns=hold_columns(result, result.holds, PageStyle()),
        wild=wild_cards(machine.game),
    )
    yield Summary(f"The best hold is {spoken(result.best.hold)}, worth {result.best.ev:.4f}.")
