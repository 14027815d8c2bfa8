"""The cards that `ev` is asked about, as the game deals them."""

from collections.abc import Iterable

from vpanalyzer.cards import Hand, card_names, parse_cards, parse_hand
from vpanalyzer.errors import VpaError
from vpanalyzer.model.machine import deck_of
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.readers.bare_ranks import read_ranks, with_unlike_suits
from vpanalyzer.rules.paytable import schedule_of


def parse_deal(hand: Hand, scenario: Scenario) -> tuple[list[int], bool]:
    """The cards, and whether their suits were assumed."""
    feature, jokers = scenario.feature, scenario.paytable.jokers
    if isinstance(hand, Iterable) and not isinstance(hand, str | bytes):
        hand = list(hand)
    suited = _with_suits(hand, scenario)
    hand = suited or hand
    if feature.deals_five:
        return parse_hand(hand, jokers), bool(suited)
    cards = parse_cards(hand, jokers)
    if len(cards) != 4:
        raise VpaError(
            f"{feature.title} shows 4 cards, not {len(cards)}: give the two that are kept, then "
            "the two to pick from"
        )
    return cards, bool(suited)


def _with_suits(hand: Hand, scenario: Scenario) -> tuple[str, ...] | None:
    """Cards for a hand of ranks alone. Numbers are not ranks: in arrays they are whole cards."""
    if not isinstance(hand, str | list) or not all(isinstance(word, str) for word in hand):
        return None
    size = scenario.feature.cards_shown
    ranks = read_ranks(hand if isinstance(hand, str) else " ".join(hand), size)
    if ranks is None:
        return None
    if len(ranks) != size:
        raise VpaError(f"a hand has {size} cards, not {len(ranks)}; give a rank for each")
    schedule = schedule_of(scenario.paytable)
    if any(deck_of(schedule).suit_groups):
        raise VpaError(
            "this game's rows or wild cards tell the suits apart, so ranks alone are not enough; "
            "write each card as rank and suit, like As Td"
        )
    return card_names(with_unlike_suits(ranks, schedule.wild))
