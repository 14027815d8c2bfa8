"""The cards that `ev` is asked about, as the game deals them."""

from collections.abc import Callable, Iterable

from vpanalyzer.cards import (
    ACE,
    JOKER_RANK,
    Hand,
    card_names,
    with_plain_quotes,
)
from vpanalyzer.errors import VpaError
from vpanalyzer.machine import deck_of
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.readers.records.bare_ranks import (
    BareRanks,
    read_ranks,
    suited_deals,
    with_unlike_suits,
)

_SUITS_CHOSEN = (
    "ranks in quotes are read as suited, and the others as unsuited; vpa chose the suits."
)


def parse_deal(hand: Hand, scenario: Scenario) -> tuple[list[int], bool]:
    """The cards, and whether their suits were assumed."""
    feature, pack = scenario.feature, scenario.paytable.pack
    if isinstance(hand, Iterable) and not isinstance(hand, str | bytes):
        hand = list(hand)
    suited = _with_suits(hand, scenario)
    hand = suited or hand
    if feature.deal.cards == 5:
        return pack.parse_hand(hand), bool(suited)
    cards = pack.parse(hand)
    if len(cards) != (deal := feature.deal).cards:
        raise VpaError(
            f"{feature.title} shows {deal.cards} cards, not {len(cards)}: {deal.how_to_give}"
        )
    return cards, bool(suited)


def hand_reader(scenario: Scenario, notes: list[str]) -> Callable[[Hand], list[int]]:
    """For many hands, whose suits must be given: on each card, or by quotes."""

    def read(hand: Hand) -> list[int]:
        bare = (
            read_ranks(hand, 5)
            if isinstance(hand, str) and "'" in with_plain_quotes(hand)
            else None
        )
        if bare is None or not bare.suited:
            return scenario.paytable.pack.parse_hand(hand)
        if _SUITS_CHOSEN not in notes:
            notes.append(_SUITS_CHOSEN)
        return assumed_cards(bare, scenario)

    return read


def _with_suits(hand: Hand, scenario: Scenario) -> tuple[str, ...] | None:
    """Cards for a hand of ranks alone. Numbers are not ranks: in arrays they are whole cards."""
    if not isinstance(hand, str | list) or not all(isinstance(word, str) for word in hand):
        return None
    bare = read_ranks(
        hand if isinstance(hand, str) else " ".join(hand), scenario.feature.deal.cards
    )
    if bare and bare.ranks == [ACE] * 5 and scenario.paytable.fifth_ace:
        return scenario.paytable.pack.every_name[-5:]
    return None if bare is None else card_names(assumed_cards(bare, scenario))


def assumed_cards(hand: BareRanks, scenario: Scenario) -> list[int]:
    """The cards as far from a flush as any quotes allow."""
    schedule = scenario.paytable.schedule
    if any(deck_of(schedule).suit_groups):
        raise VpaError(
            "this game's rows or wild cards tell the suits apart, so ranks alone are not enough; "
            "write each card as rank and suit, like As Td"
        )
    if JOKER_RANK in hand.ranks:
        schedule.pack.parse("Jk")  # or its number would pass for the fifth ace's
    if not hand.suited:
        return with_unlike_suits(hand.ranks, schedule.wild)
    first, *others = (schedule.pack.parse(card_names(deal)) for deal in suited_deals(hand))
    for other in others:
        if _best_play(other, scenario) != _best_play(first, scenario):
            one, two = (" ".join(card_names(deal)) for deal in (first, other))
            raise VpaError(
                f"the suits outside the quotes change the answer: {one} is not {two}. "
                "Write each card as rank and suit"
            )
    return first


def _best_play(cards: list[int], scenario: Scenario) -> tuple[int, int]:
    solution = scenario.solve()
    priced = solution.hand_values(cards, solution.state_asked)
    return priced.order[0], priced.totals[priced.order[0]]
