"""The return of a whole machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt

from vpanalyzer.errors import VpaError
from vpanalyzer.model.machine import mean, variance
from vpanalyzer.model.multi_strike import (
    FreeRide,
    chances_of_reaching,
    parse_free_ride,
    solve_levels,
)
from vpanalyzer.model.player import Player, Strategy
from vpanalyzer.model.stake import Stake, parse_stake
from vpanalyzer.quantities import Number, parse_lines, percent_text, plain_number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Result, no_progress

_PLAUSIBLE = (0.5, 1.5)


@dataclass(frozen=True)
class RtpRow:
    row: str
    pay: float  # per coin
    combinations: int | None  # None in Multi-Strike, whose levels are weighted by chances
    probability: float
    one_in: float | None  # None for a row that never comes
    contribution: float  # these add up to the return
    share: float  # of the return; these add up to 1


@dataclass(frozen=True)
class StrikeLevel:
    level: int
    multiplier: int
    free_ride: float
    chance_reached: float
    value: float  # of this level and those above to one who reaches it, in one level's bets
    contribution: float


@dataclass(frozen=True)
class RtpResult(Result):
    _listed = "rows"
    game: str
    name: str
    coins: int
    strategy: str
    rtp: float
    rtp_exact: Fraction | None  # None only with tax or tips on several lines; see rtp_error
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float
    combinations: int
    rows: tuple[RtpRow, ...]
    notes: tuple[str, ...]
    lines: int | None = None
    deal_variance: float | None = None  # with draw_variance, this adds up to variance
    draw_variance: float | None = None
    std_dev_per_line: float | None = None
    levels: tuple[StrikeLevel, ...] | None = None
    # With cash back or hand pays, the figures above are net, and the rows are before cash back.
    stake: str | None = None
    gross_rtp: float | None = None
    rtp_error: float | None = None
    handpay_probability: float | None = None
    handpay_error: float | None = None


def _rows(
    player: Player,
    chances: Sequence[Fraction],
    contributions: Sequence[Fraction],
    counts: Sequence[int | None],
) -> tuple[RtpRow, ...]:
    total = sum(contributions)
    columns = zip(
        player.machine.rows, player.machine.pays, chances, contributions, counts, strict=True
    )
    return tuple(
        RtpRow(
            row=name,
            pay=plain_number(pay),
            combinations=count,
            probability=float(chance),
            one_in=float(1 / chance) if chance else None,
            contribution=float(contribution),
            share=float(contribution / total) if total else 0.0,
        )
        for name, pay, chance, contribution, count in columns
    )


def implausible(exact: Fraction) -> tuple[str, ...]:
    if _PLAUSIBLE[0] <= exact <= _PLAUSIBLE[1]:
        return ()
    return (
        f"Warning: a return of {percent_text(float(exact), 2)} is far from any real machine's. "
        "Check that the pays are per coin, and the wild cards, with `vpa show`.",
    )


def _with_moments(result: RtpResult, exact: Fraction, spread: Fraction) -> RtpResult:
    return replace(
        result,
        rtp=float(exact),
        rtp_exact=exact,
        house_edge=float(1 - exact),
        variance=float(spread),
        std_dev=sqrt(spread),
    )


def one_line(player: Player, counts: list[int]) -> RtpResult:
    game, pays = player.game, player.values
    exact, spread = mean(counts, pays), variance(counts, pays)
    chances = [Fraction(count, sum(counts)) for count in counts]
    return RtpResult(
        game=game.id,
        name=game.name,
        coins=game.coins,
        strategy=player.strategy,
        rtp=float(exact),
        rtp_exact=exact,
        house_edge=float(1 - exact),
        variance=float(spread),
        std_dev=sqrt(spread),
        hit_frequency=float(mean(counts, [Fraction(pay > 0) for pay in player.machine.pays])),
        combinations=sum(counts),
        rows=_rows(
            player, chances, [c * pay for c, pay in zip(chances, pays, strict=True)], counts
        ),
        notes=player.notes,
    )


def _multi_play(result: RtpResult, player: Player, lines: int) -> RtpResult:
    deal, draw = player.variance_parts(lines)
    return replace(
        _with_moments(result, mean(player.counts, player.values), deal + draw),
        lines=lines,
        deal_variance=float(deal),
        draw_variance=float(draw),
        std_dev_per_line=sqrt(lines * (deal + draw)),
    )


def _multi_strike(result: RtpResult, player: Player, rates: list[Fraction]) -> RtpResult:
    levels = solve_levels(player, rates)
    reached = chances_of_reaching(levels)
    pays, bets = player.machine.pays, len(levels)
    hands = [
        [reach * c for c in level.chances] for reach, level in zip(reached, levels, strict=True)
    ]
    paid = [
        [count * pay * level.multiplier / bets for count, pay in zip(counts, pays, strict=True)]
        for counts, level in zip(hands, levels, strict=True)
    ]
    # A round pays nothing if it ends on a loss, after losing with a Free Ride on each level below.
    loses = 1 - mean(player.counts, [Fraction(pay > 0) for pay in pays])
    blank = Fraction(1)
    for level in reversed(levels):
        blank = 1 - level.moves_up + level.free_ride * loses * blank
    exact = levels[0].value / bets
    return replace(
        _with_moments(result, exact, levels[0].square / bets**2 - exact**2),
        hit_frequency=float(1 - blank),
        rows=_rows(
            player,
            [Fraction(sum(row), sum(reached)) for row in zip(*hands, strict=True)],
            [Fraction(sum(row)) for row in zip(*paid, strict=True)],
            [None] * len(pays),
        ),
        levels=tuple(
            StrikeLevel(
                place + 1,
                level.multiplier,
                float(level.free_ride),
                float(reached[place]),
                float(level.value),
                float(sum(paid[place])),
            )
            for place, level in enumerate(levels)
        ),
    )


def _net(result: RtpResult, player: Player, stake: Stake) -> RtpResult:
    gross = result.rtp if result.levels else float(mean(player.counts, player.machine.pays))
    result = replace(result, stake=str(stake), gross_rtp=gross)
    if stake.handpay is None:
        exact = (result.rtp_exact or 0) + stake.cashback
        return replace(result, rtp=float(exact), rtp_exact=exact, house_edge=float(1 - exact))

    from vpanalyzer.model.payouts import payout

    paid = payout(player, stake)
    if paid.rtp_exact is None:  # tax on the total has no part that is the deal's or the draw's
        result = replace(result, deal_variance=None, draw_variance=None, rtp_error=paid.rtp_error)
    return replace(
        result,
        rtp=paid.rtp,
        rtp_exact=paid.rtp_exact,
        house_edge=float(1 - (paid.rtp_exact or paid.rtp)),
        variance=paid.variance,
        std_dev=sqrt(paid.variance),
        std_dev_per_line=sqrt(stake.lines * paid.variance) if result.lines else None,
        handpay_probability=paid.hand_pay,
        handpay_error=paid.hand_pay_error or None,
    )


def exact_return(
    player: Player, stake: Stake, rates: list[Fraction] | None, *, by_line: bool = False
) -> RtpResult:
    result = one_line(player, player.counts)
    result = replace(
        result, notes=result.notes + implausible(mean(player.counts, player.machine.pays))
    )
    if rates:
        result = _multi_strike(result, player, rates)
    elif by_line:
        result = _multi_play(result, player, stake.lines)
    return _net(result, player, stake) if stake.handpay or stake.cashback else result


def rtp(
    game: Game,
    *,
    coins: int | None = None,
    dealt: bool = False,
    strategy: Strategy = None,
    lines: int | None = None,
    multi_strike: bool = False,
    free_ride: FreeRide = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    progress: Progress = no_progress,
) -> RtpResult:
    """The exact return under optimal play or a `strategy`; with `dealt`, before the draw.

    >>> rtp("job-9-6").rtp_exact
    Fraction(1653526326983, 1661102543100)
    """
    line_count = parse_lines(lines)
    rates = parse_free_ride(free_ride, multi_strike=multi_strike, lines=line_count)
    if dealt and (rates or any(each is not None for each in (lines, strategy, handpay, cashback))):
        raise VpaError("--dealt counts one hand before the draw; drop the options about play")
    paytable = load(game, coins=coins)
    levels = len(rates or ()) + 1
    stake = parse_stake(
        paytable, denom, handpay, tax, tip, cashback, lines=line_count, levels=levels
    )
    player = Player(paytable, strategy, progress, stake)
    if dealt:
        return replace(one_line(player, player.machine.dealt_counts), strategy="no draw")
    result = exact_return(player, stake, rates, by_line=lines is not None)
    return replace(result, stake=str(stake)) if denom is not None else result
