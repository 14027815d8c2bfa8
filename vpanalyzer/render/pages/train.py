"""A practice session: its opening, each deal and verdict, and the score."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Page
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.rules.paytable import Paytable
    from vpanalyzer.training.trainer import Score, Verdict


def opening_page(game: "Paytable", seed: int) -> Page:
    return [
        f"{heading(game.id, game.name, game.coins)}, seed {seed}\n"
        "Hold by position (1 3 4), by card (Ah Qh), all or none. q ends."
    ]


def deal_page(number: int, hand: Sequence[str], style: PageStyle) -> Page:
    cards = "  ".join(style.cards([card]) for card in hand)
    return [f"Hand {number}\n  {cards}\n  1   2   3   4   5"]


def verdict_page(verdict: "Verdict", coins: int, style: PageStyle) -> Page:
    yours, best = verdict.yours, verdict.best
    if yours.rank == 1:
        judgement = f"Right: {style.cards(yours.hold)}, EV {yours.ev:.4f}."
    else:
        judgement = (
            f"Best is {style.cards(best.hold)}, EV {best.ev:.4f}. Holding "
            f"{style.cards(yours.hold)} costs {yours.cost:.4f} of the bet "
            f"({counted(yours.cost * coins, 'coin')})."
        )
    lines = [judgement, f"Chart: {verdict.chart_line}"]
    if verdict.chart_hold is not None:
        held = style.cards(verdict.chart_hold)
        lines.append(f"This deal is an exception: the chart holds {held}.")
    return ["\n".join(f"  {line}" for line in lines)]


def score_page(score: "Score") -> Page:
    if score.hands == 0:
        return ["No hands played."]
    error = f" ± {percent_text(score.std_error, 2)}" if score.std_error else ""
    return [
        f"Accuracy: {score.right} of {counted(score.hands, 'hand')} right "
        f"({percent_text(score.right / score.hands, 0)}).\n"
        f"Playing like this would return about {percent_text(score.rtp, 2)}{error}; "
        f"optimal play returns {percent_text(score.optimal_rtp, 2)}."
    ]
