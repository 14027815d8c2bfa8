"""Risk of ruin and bankroll."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Page, facts
from vpanalyzer.render.pages.parts import hand_pay_facts, heading, percentiles_grid, play_text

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
            ("Mean result", f"{result.mean_result:+,.2f}"),
        ]
    answer += [
        ("Method", _method(result)),
        ("Play", play_text(result.strategy, result.feature)),
        ("Edge", f"{100 * result.edge:+.4f}%"),
        ("An hour", f"{result.per_hour:+,.2f} at {decimal_text(result.speed)} hands"),
        *hand_pay_facts(result.handpay_probability),
    ]
    if hands := result.hands_to_one_std_dev:
        answer.append(
            ("Long run", f"{hands:,.0f} hands until the expected win is one standard deviation")
        )
    if result.kelly_bankroll:
        answer.append(("Kelly bankroll", f"{result.kelly_bankroll:,.2f}"))
    return [
        heading(result.game, result.name, result.coins, result.stake),
        facts(*answer),
        percentiles_grid(result.percentiles) if result.percentiles else "",
        f"Percentiles are ± {result.percentile_error:,.2f}." if result.percentile_error else "",
    ]
