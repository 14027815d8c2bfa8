"""A simulation's estimate as the run went on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vpanalyzer.montecarlo.runs import Run
from vpanalyzer.montecarlo.statistics import Z_95
from vpanalyzer.plots.marks import RED, Curve, Level, Panel, Ribbon
from vpanalyzer.quantities import Estimate, plus_minus


@dataclass(frozen=True)
class TracePoint:
    """A simulation's figures after its first rounds.

    Attributes:
        hands: The rounds played so far.
        rtp: The return seen in them.
        std_error: Its standard error.
        difference: With `versus`, our return less that strategy's.
        difference_std_error: The standard error of that paired difference.
    """

    hands: int
    rtp: float
    std_error: float
    difference: float | None = None
    difference_std_error: float | None = None


def trace_of(run: Run, cashback: float) -> tuple[TracePoint, ...]:
    earlier = [score for score in run.trace if score.ours.rounds < run.score.ours.rounds]
    return tuple(
        TracePoint(
            hands=score.ours.rounds,
            rtp=score.ours.mean + cashback,
            std_error=run.spread.error(score),
            difference=score.gap.mean if score.gap.rounds else None,
            difference_std_error=run.spread.gap_error(score.gap) if score.gap.rounds else None,
        )
        for score in (*earlier, run.score)
    )


def closing_in(
    title: str, what: str, points: Sequence[tuple[int, float | None, float | None]], true: Estimate
) -> Panel:
    """An estimate as it nears the true figure. A point is its hands, value and standard error."""
    hands, values, errors = (np.array(points, float) * (1, 100, 100)).T
    margins, level = Z_95 * errors, 100 * true.value
    # The first points swing so widely that fitting them in would flatten the last.
    reach = 1.1 * (np.abs(values - level) + margins)[hands >= hands[-1] / 1000].max()
    estimate = f"estimate: {values[-1]:.4f}%, standard error {errors[-1]:.4f}%"
    figure = f"{true.value:.4%}{plus_minus(true.error, percent=True)}"
    marks = (
        Ribbon(list(zip(hands, values - margins, values + margins, strict=True)), "95% interval"),
        Curve(list(zip(hands, values, strict=True)), label=estimate, style="marked"),
        Level(level, RED, f"{'solved' if true.error else 'exact'}: {figure}"),
    )
    y_range = (level - reach, level + reach) if reach else (None, None)
    return Panel(title, "Hands", f"{what}, %", marks, y_range=y_range, log_x=True)
