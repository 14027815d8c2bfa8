"""Poker hands ranked, or their chances."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle

if TYPE_CHECKING:
    from vpanalyzer.sidegames.rank import RankResult


def rank_page(result: "RankResult", style: PageStyle) -> Page:
    header = ["#", "Hand", "Best five", "Name", "Strength", "Win", "Tie"]
    rows = [
        [
            str(number),
            style.cards(hand.hand),
            style.cards(hand.best) if hand.best else "",
            hand.name or "",
            f"{hand.strength:,}" if hand.strength else "",
            percent_text(hand.win, 2),
            percent_text(hand.tie, 2),
        ]
        for number, hand in enumerate(result.hands, 1)
    ]
    shown = [at for at, cell in enumerate(rows[0][: 5 if result.winners else 7]) if cell]
    grid = Grid(
        [header[at] for at in shown],
        [[row[at] for at in shown] for row in rows],
        "".join("<" if at < 4 else ">" for at in shown),
    )
    verdict = f"Over all {counted(result.boards, 'board')}."
    if len(result.winners) > 1:
        verdict = f"Split between hands {' and '.join(map(str, result.winners))}."
    elif result.winners:
        verdict = f"Hand {result.winners[0]} wins." if len(rows) > 1 else ""
    return [f"Board: {style.cards(result.board)}" if result.board else "", grid, verdict]
