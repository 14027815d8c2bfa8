"""The few figures that lead each page, in large type."""

from typing import NamedTuple

from vpanalyzer.api.compare import PricedMachine
from vpanalyzer.api.progressive import ProgressiveResult
from vpanalyzer.api.risk.risk import RiskResult
from vpanalyzer.api.rtp import RtpResult
from vpanalyzer.api.strategy import StrategyResult
from vpanalyzer.api.tournament.results import TournamentResult
from vpanalyzer.quantities import percent_text, plus_minus
from vpanalyzer.render.pages.tournament import value_text
from vpanalyzer.training.progress import TrainingStats


class KeyFigure(NamedTuple):
    label: str
    value: str
    error: str = ""
    is_good: bool = False  # whether it says that the player has the edge


def spoken_figures(figures: list[KeyFigure]) -> str:
    return " ".join(f"{each.label}: {each.value}{each.error}." for each in figures)


def _percent(label: str, share: float, error: float | None, decimals: int = 4) -> KeyFigure:
    shown = plus_minus(error, percent=True, places=decimals)
    return KeyFigure(label, percent_text(share, decimals), shown)


def _return(label: str, rtp: float, error: float | None) -> KeyFigure:
    return _percent(label, rtp, error)._replace(is_good=rtp > 1)


def return_figures(result: RtpResult) -> list[KeyFigure]:
    rtp = _return("Return", result.rtp, result.rtp_error)
    if result.variance is None or result.hit_frequency is None:
        return [rtp]
    return [
        rtp,
        KeyFigure(
            "Variance", f"{result.variance:,.2f}", plus_minus(result.variance_error, places=2)
        ),
        _percent("Hit frequency", result.hit_frequency, None, 2),
    ]


def machine_figures(machine: PricedMachine) -> list[KeyFigure]:
    error = plus_minus((machine.rtp_error or 0) * machine.coin_in_per_hour, places=2)
    figures = [
        KeyFigure("An hour", f"{machine.per_hour:+,.2f}", error, is_good=machine.per_hour > 0),
        _return("Return", machine.rtp, machine.rtp_error),
    ]
    return figures + [KeyFigure("Sampled with seed", str(machine.seed))] * (
        machine.seed is not None
    )


def chart_figures(result: StrategyResult) -> list[KeyFigure]:
    error = result.rtp_error
    label = "Return by your old holds" if result.versus else "Return by this chart"
    label = "Return with perfect play elsewhere" if result.assumes else label
    counted_as, listed = (
        ("Changes", result.changes) if result.versus else ("Rules", result.chart_lines)
    )
    figures = [
        _return(label, result.rtp, error),
        _return((result.best_play or "perfect play").capitalize(), result.optimal_rtp, error),
        _percent("Cost", result.cost, error and 2 * error, 6),
        KeyFigure(counted_as, str(len(listed or ()))),
    ]
    if result.bankroll_saved is not None:
        figures.append(_percent("Bankroll saved", result.bankroll_saved, None, 2))
    return figures


def tournament_figures(result: TournamentResult) -> list[KeyFigure]:
    worth = "Mean prize" if result.field else "Chance"
    values = {
        f"{worth} {'before this deal, ' * bool(result.holds)}by the best holds": result.value,
        "By the plan": result.plan_value,
        "By the usual holds": result.base_value,
        "Usual holds, 10% faster": result.faster_value,
    }
    return [
        KeyFigure(label, value_text(result, value))
        for label, value in values.items()
        if value is not None
    ]


def trip_figures(result: RiskResult) -> list[KeyFigure]:
    figures = []
    if result.bankroll or result.hands is None:
        figures.append(_percent("Risk of ruin", result.risk_of_ruin, result.error, 2))
        bankroll = f"{result.bankroll:,.2f}" if result.bankroll else "none is enough"
        figures.append(KeyFigure("Bankroll", bankroll))
    if result.chance_goal is not None:
        figures.append(_percent("Reach the goal", result.chance_goal, result.error, 2))
    if result.chance_hit is not None:
        figures.append(_percent("Hit the meter", result.chance_hit, result.chance_hit_error, 2))
    if result.chance_ahead is not None:
        figures.append(_percent("End ahead", result.chance_ahead, result.error, 2))
    if (mean := result.mean_result) is not None:
        error = plus_minus(result.mean_result_error, places=2)
        figures.append(KeyFigure("Mean result", f"{mean:+,.2f}", error, is_good=mean > 0))
    if result.seed is not None:
        figures.append(KeyFigure("Simulated with seed", str(result.seed)))
    return figures


def progressive_figures(result: ProgressiveResult) -> list[KeyFigure]:
    error = plus_minus(result.break_even_error)
    figures = [KeyFigure("Break-even meter", f"{result.break_even_money:,.2f}", error)]
    if result.today:
        figures.append(_return("Return today", result.today.rtp, result.today.rtp_error))
    return figures


def progress_figures(stats: TrainingStats) -> list[KeyFigure]:
    if stats.accuracy is None:
        return []
    return [
        _percent("Accuracy", stats.accuracy, None, 1),
        KeyFigure("Hands", f"{stats.hands:,}"),
        KeyFigure("Mistakes cost", f"{stats.cost:,.2f}"),
        KeyFigure("Due for review", f"{stats.due:,}"),
    ]
