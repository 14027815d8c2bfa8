"""Risk of ruin and bankroll."""

from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

from vpanalyzer.errors import hint
from vpanalyzer.quantities import (
    approximately,
    counted,
    decimal_text,
    money_text,
    percent_text,
    plus_minus,
)
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import (
    hand_pay_facts,
    heading,
    percentiles_grid,
    places_for,
    play_text,
)

if TYPE_CHECKING:
    from vpanalyzer.api.risk.risk import RiskResult

_RARE = 0.0005  # at each end of a table of counts
_MOST_COUNTS = 20


def _rounded_up(chance: float) -> str:
    return plus_minus(min(chance, 1), percent=True).removeprefix(" ± ") or "0%"


def _method(result: "RiskResult") -> str:
    error = _rounded_up(result.error)
    if result.method == "simulation":
        return f"simulation, seed {result.seed}; standard error up to {error}"
    is_seen = plus_minus(result.error, percent=True, places=places_for(None))
    return f"{result.method}; chances are within {error}" if is_seen else result.method


def _coin_in(result: "RiskResult") -> list[tuple[str, str]]:
    if result.mean_coin_in is None:
        return []
    mean = approximately(result.mean_coin_in, result.mean_coin_in_error, ",.2f")
    if result.coin_in is None:
        return [("Coin-in", f"{mean} on average")]
    text = f"{result.coin_in:,.2f}"
    if result.coin_in - result.mean_coin_in >= 0.005:
        text += f" if every hand is played; {mean} on average"
    return [("Coin-in", text)]


def _rarity(chance: float, error: float) -> str:
    if chance <= error:
        return f"under {_rounded_up(chance + error)}"
    shown = percent_text(chance, 4) if chance > 1e-5 else f"{100 * chance:.2g}%"
    shown += plus_minus(error if error > min(5e-7, chance / 100) else None, percent=True)
    trips = decimal_text(float(f"{1 / chance:.3g}"))
    return f"{shown} (1 in {trips} trips)" if 1e-6 < chance < 0.5 else shown


def _counts_page(result: "RiskResult") -> Page:
    if not result.counts:
        return []
    shares = accumulate(each.probability for each in result.counts)
    likely = [
        (each, share)
        for each, share in zip(result.counts, shares, strict=True)
        if each.hits == 0 or (share > _RARE and share - each.probability < 1 - _RARE)
    ]
    shown = likely[:1] + likely[1 :: ceil(len(likely) / _MOST_COUNTS)]
    rows = [
        [f"{each.hits:,}", percent_text(each.probability, 4), percent_text(min(share, 1), 4)]
        for each, share in shown
    ]
    more = (
        hint("CSV and JSON have every number.", page="Some numbers are left out.")
        if len(shown) < len(likely)
        else ""
    )
    return [
        f"Hits of {result.counted}:",
        Grid(["Hits", "Exactly", "That or fewer"], rows, ">"),
        more,
    ]


def risk_page(result: "RiskResult") -> Page:
    trip = result.hands is not None
    length, places = "forever", places_for(result.error)
    if (result.meter or result.goal) and result.mean_coin_in is not None:
        hours = result.mean_coin_in / result.bet / result.speed
        end = "the goal" if result.goal else f"the {result.meter} is hit"
        length = f"until {end}, or ruin: {hours:,.1f} hours on average"
    if result.hands:
        hours = round(result.hands / result.speed, 1)
        length = counted(result.hands, "hand") + (f" ({counted(hours, 'hour')})" if hours else "")
    bankroll = "no limit" if trip else "none is enough"
    if result.bankroll:
        bets = counted(round(result.bankroll / result.bet, 2), "bet")
        bankroll = f"{result.bankroll:,.2f} ({bets})"
    certain = (
        not (trip or result.meter or result.goal) and result.edge <= 0 and result.risk_of_ruin == 1
    )
    answer = [("Playing", length), *_coin_in(result), ("Bankroll", bankroll)]
    if result.bankroll or not trip:
        ruin = "100%: ruin is certain" if certain else percent_text(result.risk_of_ruin, places)
        answer.append(("Risk of ruin", ruin))
    if result.goal and result.chance_goal is not None:
        chance = percent_text(result.chance_goal, places)
        answer.append((f"Win {money_text(result.goal)} first", chance))
    if result.base_chance_goal is not None:
        answer.append(("  by the usual holds", percent_text(result.base_chance_goal, places)))
    if result.chance_hit is not None:
        answer.append(
            ("Hit the meter", approximately(result.chance_hit, result.chance_hit_error, ".4%"))
        )
    if result.chance_ahead is not None:
        answer.append(("End ahead", percent_text(result.chance_ahead, places)))
    if result.mean_result is not None:
        answer.append(
            ("Mean result", approximately(result.mean_result, result.mean_result_error, "+,.2f"))
        )
    if result.chance_at_most is not None:
        rarity = _rarity(result.chance_at_most, result.chance_at_most_error or 0)
        answer.append((f"{result.result:+,.2f} or worse", rarity))
    today = " today" if result.meter else ""
    hourly_error = (result.rtp_error or 0) * result.bet * result.speed
    hourly = approximately(result.per_hour, hourly_error, "+,.2f")
    answer += [
        ("Method", _method(result)),
        ("Play", play_text(result.strategy, result.feature)),
        (f"Edge{today}", approximately(result.edge, result.rtp_error, "+.4%")),
        (f"An hour{today}", f"{hourly} at {decimal_text(result.speed)} hands"),
        *hand_pay_facts(result.handpay_probability, result.handpay_error),
    ]
    if result.mean_handpays is not None:
        number = approximately(result.mean_handpays, result.mean_handpays_error, ",.2f")
        total = approximately(result.mean_handpay_total, result.mean_handpay_total_error, ",.2f")
        answer.append(
            (
                "  on this trip" if trip else "  on the way",
                f"{number} on average, paying {total} in all",
            )
        )
    if hands := result.hands_to_one_std_dev:
        # It is the variance over the edge squared, so their relative errors add up like this.
        share = (result.variance_error or 0) / result.std_dev**2
        share += 2 * (result.rtp_error or 0) / result.edge
        length = f"{hands:,.0f}{plus_minus(round(hands * share))} hands"
        answer.append(("Long run", f"{length} until the expected win is one standard deviation"))
    if result.kelly_bankroll:
        kelly = f"{result.kelly_bankroll:,.2f}{plus_minus(result.kelly_error)}"
        answer.append(("Kelly bankroll", kelly))
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        facts(*answer),
        percentiles_grid(result.percentiles) if result.percentiles else "",
        f"Percentiles are{plus_minus(result.percentile_error)}." if result.percentile_error else "",
        *_counts_page(result),
    ]
