"""A rebate's worth, and when to quit."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import approximately, percent_text, plus_minus
from vpanalyzer.render.formats import Page, by_columns, facts
from vpanalyzer.render.pages.parts import heading, play_text

if TYPE_CHECKING:
    from vpanalyzer.api.rebate import RebateResult


def rebate_page(result: "RebateResult") -> Page:
    from vpanalyzer.api.rebate import offer_text

    def point(money: float | None, otherwise: str) -> str:
        return otherwise if money is None else f"{money:,.2f}{plus_minus(result.quit_at_error)}"

    limits = result.limits or ()
    has_meters = any(each.meters_hit for each in limits)
    figures = [("Rebate", offer_text(result))]
    if result.mean_hands:
        at_start = " (at the start)" * bool(result.limits)
        no_amount = "no amount" if has_meters else "no amount: play every hand"
        chance = percent_text(result.chance_of_quitting_ahead, 2)
        figures += [
            ("Value", f"{result.value:+,.2f}{plus_minus(result.value_error)}"),
            ("Quit when ahead by", point(result.quit_at, no_amount) + at_start),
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
    columns = {}
    if has_meters:
        columns["Meters hit"] = [each.meters_hit or "none" for each in limits]
    if result.hands:
        columns["Hands left"] = [f"{each.hands_left:,}" for each in limits]
    columns["Quit ahead by"] = [point(each.quit_at, "never") for each in limits]
    columns["Quit behind by"] = [point(each.stop_loss, "broke") for each in limits]
    changes = len({(each.quit_at, each.stop_loss) for each in limits}) > 1
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        facts(*figures),
        by_columns(columns, "<>" if has_meters else ">") if changes else "",
    ]
