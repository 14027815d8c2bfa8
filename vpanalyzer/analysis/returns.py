"""The return of a whole machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from vpanalyzer.analysis.machine import machine_for, mean, variance
from vpanalyzer.output.results import Result
from vpanalyzer.quantities import percent_text, plain_number
from vpanalyzer.rules.loading import Game, load

_PLAUSIBLE = (0.5, 1.5)


@dataclass(frozen=True)
class RtpRow:
    row: str
    pay: float  # per coin
    combinations: int
    probability: float
    one_in: float | None  # None for a row that never comes
    contribution: float  # pay times probability; these add up to the return
    share: float  # of the return; these add up to 1


@dataclass(frozen=True)
class RtpResult(Result):
    _listed = "rows"
    game: str
    name: str
    coins: int
    strategy: str
    rtp: float
    rtp_exact: Fraction
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float
    combinations: int
    rows: tuple[RtpRow, ...]
    notes: tuple[str, ...]


def _rows(
    names: Sequence[str], pays: Sequence[Fraction], counts: Sequence[int]
) -> tuple[RtpRow, ...]:
    total = sum(counts)
    paid = mean(counts, pays) * total
    return tuple(
        RtpRow(
            row=name,
            pay=plain_number(pay),
            combinations=count,
            probability=count / total,
            one_in=total / count if count else None,
            contribution=float(pay * count / total),
            share=float(pay * count / paid) if paid else 0.0,
        )
        for name, pay, count in zip(names, pays, counts, strict=True)
    )


def implausible(exact: Fraction) -> tuple[str, ...]:
    if _PLAUSIBLE[0] <= exact <= _PLAUSIBLE[1]:
        return ()
    return (
        f"Warning: a return of {percent_text(float(exact), 2)} is far from any real machine's. "
        "Check that the pays are per coin, and the wild cards, with `vpa show`.",
    )


def rtp(game: Game, *, coins: int | None = None, dealt: bool = False) -> RtpResult:
    """The exact return under optimal play, or with `dealt`, of the hands before the draw.

    >>> rtp("job-9-6").rtp_exact
    Fraction(1653526326983, 1661102543100)
    """
    paytable = load(game, coins=coins)
    machine = machine_for(paytable)
    counts = machine.dealt_counts if dealt else machine.optimal_counts
    exact = mean(counts, machine.pays)
    spread = float(variance(counts, machine.pays))
    return RtpResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        strategy="no draw" if dealt else "optimal",
        rtp=float(exact),
        rtp_exact=exact,
        house_edge=float(1 - exact),
        variance=spread,
        std_dev=sqrt(spread),
        hit_frequency=float(mean(counts, [Fraction(pay > 0) for pay in machine.pays])),
        combinations=sum(counts),
        rows=_rows(machine.rows, machine.pays, counts),
        notes=paytable.notes + machine.warnings + (() if dealt else implausible(exact)),
    )
