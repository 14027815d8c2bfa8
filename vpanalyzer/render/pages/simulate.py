"""A simulation beside the exact figures, and its sessions."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import (
    PageStyle,
    heading,
    percentiles_grid,
    places_for,
    play_text,
)

if TYPE_CHECKING:
    from vpanalyzer.api.simulate.session_summary import SessionSummary
    from vpanalyzer.api.simulate.simulate import SimulationResult
    from vpanalyzer.api.simulate.versus import Rival

_BAR_WIDTH = 40


def _share(value: float | None, error: float | None, places: int = 2) -> str:
    assert value is not None and error is not None
    places = places_for(error, places)
    return f"{percent_text(value, places)} ± {percent_text(error, places)}"


def _sessions_page(sessions: "SessionSummary", style: PageStyle) -> Page:
    figures = [("Sessions", f"{sessions.count:,} of up to {counted(sessions.hands, 'hand')}")]
    error = f" ± {sessions.mean_error:,.2f}" if sessions.count > 1 else ""
    if sessions.bankroll:
        figures += [
            ("Bankroll", money_text(sessions.bankroll)),
            ("Risk of ruin", _share(sessions.ruined, sessions.ruined_error)),
        ]
    if sessions.goal:
        figures += [
            ("Goal", f"{money_text(sessions.goal)} ahead"),
            ("Reached the goal", _share(sessions.reached_goal, sessions.reached_goal_error)),
        ]
    figures += [
        ("End ahead", _share(sessions.ahead, sessions.ahead_error)),
        ("Mean result", f"{sessions.mean:+,.2f}{error}"),
        ("Standard deviation", f"{sessions.std_dev:,.2f}"),
        ("Worst and best", f"{sessions.worst:+,.2f} and {sessions.best:+,.2f}"),
        (
            "Longest drought",
            f"{counted(sessions.longest_drought, 'hand')} with no pay; "
            f"{sessions.longest_top_drought:,} with no top award",
        ),
    ]
    if sessions.count == 1:
        return [facts(*figures)]
    tallest = max(bar.count for bar in sessions.histogram)
    mark = "█" if style.symbols else "#"
    bars = [
        [
            f"{bar.low:+,.2f}",
            f"{bar.high:+,.2f}",
            f"{bar.count:,}",
            mark * -(-_BAR_WIDTH * bar.count // tallest),
        ]
        for bar in sessions.histogram
    ]
    return [
        facts(*figures),
        percentiles_grid(sessions.percentiles),
        Grid(["From", "To", "Sessions", ""], bars, ">>><"),
    ]


def _bound(error: float | None) -> str:
    return f", within{plus_minus(error, percent=True)}" if error else ""


def _rival_sessions(rival: "Rival") -> list[tuple[str, str]]:
    sessions = rival.sessions
    if sessions is None:
        return []
    if sessions.count == 1:
        return [("Lead", f"{rival.mean_lead:+,.2f}")]
    figures = [
        ("End ahead of the rival", _share(rival.ours_ahead, rival.ours_ahead_error)),
        ("End behind the rival", _share(rival.theirs_ahead, rival.theirs_ahead_error)),
        ("Mean lead", f"{rival.mean_lead:+,.2f} ± {rival.mean_lead_error:,.2f}"),
    ]
    if sessions.bankroll:
        figures.append(("Rival's risk of ruin", _share(sessions.ruined, sessions.ruined_error)))
    if sessions.goal:
        reached = _share(sessions.reached_goal, sessions.reached_goal_error)
        figures.append(("Rival reached the goal", reached))
    return figures


def _versus_page(result: "SimulationResult") -> Page:
    rival, gap, error = result.versus, result.difference, result.difference_std_error
    if rival is None or gap is None or error is None:
        return []
    from vpanalyzer.montecarlo.statistics import Z_95

    bound, signed = result.expected_difference_error, f"+.{places_for(error)}%"
    return [
        facts(
            ("Rival", f"{rival.strategy}, on the same cards"),
            ("Rival's return", _share(rival.rtp, rival.std_error, 4)),
            ("Difference", f"{gap:{signed}} ± {percent_text(error, places_for(error))}"),
            ("95% interval", f"{gap - Z_95 * error:{signed}} to {gap + Z_95 * error:{signed}}"),
            (
                "Solved difference" if bound else "Exact difference",
                f"{result.expected_difference:+.4%}{_bound(bound)}",
            ),
            *_rival_sessions(rival),
        )
    ]


def simulate_page(result: "SimulationResult", style: PageStyle) -> Page:
    low, high = (percent_text(end, places_for(result.std_error)) for end in result.interval)
    figures = [
        ("Hands", f"{result.hands:,}" + (" (partial: interrupted)" if result.partial else "")),
        ("Seed", str(result.seed)),
        ("Play", play_text(result.strategy, result.feature)),
        ("Return", _share(result.rtp, result.std_error, 4)),
        ("95% interval", f"{low} to {high}"),
        (
            "Solved return" if result.expected_rtp_error else "Exact return",
            percent_text(result.expected_rtp, 4) + _bound(result.expected_rtp_error),
        ),
    ]
    if result.hand_pays is not None:
        figures.append(("Hand pays", f"{result.hand_pays:,}"))
    if result.p_value is not None:
        figures.append(("Fit to exact counts", f"p = {result.p_value:.3g}"))
    rows = [
        [row.row, decimal_text(row.pay), f"{row.count:,}", f"{row.expected:,.1f}"]
        for row in result.rows
    ]
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        *(_sessions_page(result.sessions, style) if result.sessions else []),
        facts(*figures),
        *_versus_page(result),
        Grid(["Row", "Pay", "Observed", "Expected"], rows),
        "Each ± is one standard error.",
    ]
