"""Poker hands ranked, or their chances."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Page, by_columns
from vpanalyzer.render.pages.parts import PageStyle

if TYPE_CHECKING:
    from vpanalyzer.sidegames.rank import RankResult


def rank_page(result: "RankResult", style: PageStyle) -> Page:
    hands = result.hands
    words = {
        "#": [str(number + 1) for number in range(len(hands))],
        "Hand": [style.cards(hand.hand) for hand in hands],
    }
    figures = {}
    if hands[0].best:
        words["Best five"] = [style.cards(hand.best or ()) for hand in hands]
        if hands[0].plays_as:
            words["Plays as"] = ["".join(hand.plays_as or ()) for hand in hands]
        words["Name"] = [hand.name or "" for hand in hands]
        figures["Strength"] = [f"{hand.strength:,}" for hand in hands]
    if not result.winners:
        figures["Win"] = [percent_text(hand.win, 2) for hand in hands]
        figures["Tie"] = [percent_text(hand.tie, 2) for hand in hands]
    grid = by_columns(words | figures, "<" * len(words) + ">")
    verdict = f"Over all {counted(result.boards, 'board')}."
    if len(result.winners) > 1:
        verdict = f"Split between hands {' and '.join(map(str, result.winners))}."
    elif result.winners:
        verdict = f"Hand {result.winners[0]} wins." if len(hands) > 1 else ""
    return [f"Board: {style.cards(result.board)}" if result.board else "", grid, verdict]
