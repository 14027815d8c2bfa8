"""Risk of ruin and bankroll."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Page, facts
from vpanalyzer.render.pages.parts import (
    hand_pay_facts,
    heading,
    percentiles_grid,
    play_text,
    plus_minus,
)

if TYPE_CHECKING:
    from vpanalyzer.api.risk import RiskResult


def _method(result: "RiskResult") -> str:
    error = f"{100 * result.error:.2g}%"
    if result.method == "simulation":
        return f"simulation, seed {result.seed}; standard error up to {error}"
    return f"{result.method}; chances are within {error}" if result.error else result.method


def risk_page(result: "RiskResult") -> Page:
    trip = result.hands is not None
    length = "forever"
    if result.hands:
        length = f"{counted(result.hands, 'hand')} ({result.hands / result.speed:,.1f} hours)"
    bankroll = "no limit" if trip else "none is enough"
    if result.bankroll:
        bankroll = (
            f"{result.bankroll:,.2f} ({counted(round(result.bankroll / result.bet, 2), 'bet')})"
        )
    certain = not trip and result.edge <= 0 and result.risk_of_ruin == 1
    answer = [
        ("Playing", length),
        ("Bankroll", bankroll),
        (
            "Risk of ruin",
            "100%: ruin is certain" if certain else percent_text(result.risk_of_ruin, 4),
        ),
    ]
    if result.goal and result.chance_goal is not None:
        answer.append((f"Win {money_text(result.goal)} first", percent_text(result.chance_goal, 4)))
    if result.chance_ahead is not None:
        answer += [
            ("End ahead", percent_text(result.chance_ahead, 4)),
            ("Mean result", f"{result.mean_result:+,.2f}{plus_minus(result.mean_result_error)}"),
        ]
    hourly_error = plus_minus((result.rtp_error or 0) * result.bet * result.speed)
    answer += [
        ("Method", _method(result)),
        ("Play", play_text(result.strategy, result.feature)),
        ("Edge", f"{100 * result.edge:+.4f}%{plus_minus(result.rtp_error, percent=True)}"),
        ("An hour", f"{result.per_hour:+,.2f}{hourly_error} at {decimal_text(result.speed)} hands"),
        *hand_pay_facts(result.handpay_probability, result.handpay_error),
    ]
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
        heading(result.game, result.name, result.coins, result.stake),
        facts(*answer),
        percentiles_grid(result.percentiles) if result.percentiles else "",
        f"Percentiles are ± {result.percentile_error:,.2f}." if result.percentile_error else "",
    ]
