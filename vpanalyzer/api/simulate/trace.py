"""A simulation's estimate as the run went on."""

from dataclasses import dataclass

from vpanalyzer.montecarlo.runs import Run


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
