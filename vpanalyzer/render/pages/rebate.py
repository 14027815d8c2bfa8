"""A rebate's worth, and when to quit."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import approximately, percent_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import heading, play_text

if TYPE_CHECKING:
    from vpanalyzer.api.rebate import RebateResult


def rebate_page(result: "RebateResult") -> Page:
    from vpanalyzer.api.rebate import offer_text

    def point(money: float | None, otherwise: str) -> str:
        return otherwise if money is None else f"{money:,.2f}{plus_minus(result.quit_at_error)}"

    figures = [("Rebate", offer_text(result))]
    if result.mean_hands:
        at_start = " (at the start)" * bool(result.limits)
        chance = percent_text(result.chance_of_quitting_ahead, 2)
        figures += [
            ("Value", f"{result.value:+,.2f}{plus_minus(result.value_error)}"),
            ("Quit when ahead by", point(result.quit_at, "no amount: play every hand") + at_start),
            ("Quit when behind by", point(result.stop_loss, "the whole bankroll") + at_start),
            ("End ahead", chance + plus_minus(result.chance_error, percent=True)),
            ("Mean length", f"{result.mean_hands:,.0f}{plus_minus(result.mean_hands_error)} hands"),
        ]
    else:
        figures.append(("Value", "none: the best play is not to start"))
    figures += [
        ("Play", play_text(result.strategy, result.feature)),
        ("Return", approximately(result.rtp, result.rtp_error, ",.4%")),
    ]
    limits = [
        [f"{each.hands_left:,}", point(each.quit_at, "never"), point(each.stop_loss, "broke")]
        for each in result.limits or ()
    ]
    changes = len({tuple(row[1:]) for row in limits}) > 1
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        facts(*figures),
        Grid(["Hands left", "Quit ahead by", "Quit behind by"], limits, ">") if changes else "",
    ]
