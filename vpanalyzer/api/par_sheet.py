"""The figures of a PAR sheet: what a game's maker hands to an operator."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm, sqrt
from statistics import NormalDist
from typing import NamedTuple

from vpanalyzer.api.rtp import RtpResult, rtp
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.bankroll import lattice
from vpanalyzer.bankroll.endings import Trip
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.stages import Stages
from vpanalyzer.errors import VpaError
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.top_awards import top_awards
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.results import no_progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.schedule import Row

_MOST_SECONDS = 3
_MOST_ROUNDING = 0.02  # of a standard deviation of the return


class ReturnBand(NamedTuple):
    games: int
    # From the true distribution; None where the pays span too wide a range to follow, or
    # where rounds depend on each other.
    low: float | None
    high: float | None
    # The trade's formula, which takes results to be normal.
    usual_low: float
    usual_high: float


class Bet(NamedTuple):
    """One column of the machine's pays. Without figures, it says why."""

    title: str
    coins_paid: dict[str, Fraction] | None = None
    rtp: float | None = None
    why_not: str | None = None


class TopAwardByRound(NamedTuple):
    """In plain multi-play, the rounds to each that has the top award."""

    on_any_line: float
    on_every_line: float


class ParSheet(NamedTuple):
    game: Paytable
    result: RtpResult
    bets: list[Bet]
    top_award: str
    top_one_in: float  # hands
    confidence: float
    volatility_index: float
    bands: list[ReturnBand]
    one_more: dict[str, float]  # what one more unit a coin on each row adds to the return
    top_by_round: TopAwardByRound | None


def _rounding(pays: Distribution, per_bet: int) -> float:
    """The gap between the returns with pays rounded up and down. It never averages out."""
    down, up = (lattice.on_lattice(pays, per_bet, up=up) for up in (False, True))
    return float(pays.chances @ (up - down)) / per_bet


def _true_bound(pays: Distribution, denominator: int, games: int, share: float) -> float | None:
    """A quantile of the return over `games`. Any slight rounding of pays widens the band."""
    trip = Trip(games)
    spread = sqrt(pays.variance / games)
    grids = (
        size
        for size in (denominator, 100, 10, 1)
        if size <= denominator and _rounding(pays, size) <= _MOST_ROUNDING * spread
    )
    for per_bet in grids:
        gains = lattice.gains_on_lattice(Stages.of(pays), per_bet, up=share > 0.5)
        if lattice.seconds_needed(gains, per_bet, trip) < _MOST_SECONDS:
            results = lattice.follow(gains, per_bet, trip, no_progress).results
            return 1 + float(results.quantiles([share])[0]) / games
    return None


def _bands(
    scenario: Scenario, result: RtpResult, tail: float, index: float, lengths: Iterable[int]
) -> list[ReturnBand]:
    solution, stake = scenario.solve(), scenario.stake
    pays = solution.payout.net_pays if solution.has_round_pays else None
    denominator = lcm(*(pay.denominator for pay in solution.machine.pays))
    denominator *= stake.steps_per_bet
    return [
        ReturnBand(
            count,
            _true_bound(pays.low, denominator, count, tail) if pays else None,
            _true_bound(pays.high, denominator, count, 1 - tail) if pays else None,
            result.rtp - index / sqrt(count),
            result.rtp + index / sqrt(count),
        )
        for count in lengths
    ]


def _bets(game: Paytable) -> list[Bet]:
    """Every bet that the machine takes, whichever of them the sheet is for."""
    spec, most = game.feature_spec or game.unbought_feature, game.max_coins
    kind = kind_named(spec.kind if spec else None)
    free = kind_named(None) if kind.takes_extra_coins else kind  # a feature that every bet plays
    returns: dict[object, float] = {}  # the short bets mostly pay alike

    def priced(title: str, at_bet: Paytable) -> Bet:
        try:
            scenario = make_scenario(at_bet)
        except VpaError:
            why = "is played only on the largest bet" if free.name else "has no known settings here"
            return Bet(title, why_not=f"{kind.title} {why}")
        key = (at_bet.feature, *at_bet.pays.values())
        returns[key] = returns.get(key) or scenario.solve().payout.rtp.value
        return Bet(title, scenario.coins_paid, returns[key])

    def at(coins: int) -> Paytable:
        """A meter is for one bet only."""
        return (game if coins == game.coins else game.at_reset()).with_coins(coins)

    bets = []
    for coins in sorted({*range(1, most + 1), game.coins}):
        title = free.bet_text(coins)
        if coins < most and coins != game.coins and not game.origin.short_coin_known:
            bets.append(Bet(title, why_not="this game's short-coin pays are not known"))
        else:
            bets.append(priced(title, at(coins)))
    if kind.takes_extra_coins:
        bets.append(priced(kind.bet_text(most), at(most).with_feature(spec)))
    return bets


def _rtp_with_one_more(scenario: Scenario, row: Row) -> float:
    raised = scenario.with_pay(row.rule, row.per_coin(scenario.paytable.coins) + 1)
    return raised.solve().payout.rtp.value


def _top_by_round(scenario: Scenario, row: str) -> TopAwardByRound | None:
    """Given the deal, the lines are independent."""
    solution, lines = scenario.solve(), scenario.stake.lines
    if lines == 1 or scenario.feature.name:
        return None
    [play] = solution.plays.values()
    draws, weights = play.sorts
    chances = draws[:, solution.machine.rows.index(row)]
    return TopAwardByRound(
        on_any_line=1 / float(weights @ (1 - (1 - chances) ** lines)),
        on_every_line=1 / float(weights @ chances**lines),
    )


def par_sheet(game: Paytable, confidence: float, games: Iterable[int]) -> ParSheet:
    scenario, result = make_scenario(game), rtp(game)
    solution = scenario.solve()
    tail = (1 - confidence) / 2
    index = NormalDist().inv_cdf(1 - tail) * sqrt(solution.payout.long_run_variance.value)
    bands = _bands(scenario, result, tail, index, games)
    one_more = {
        row.rule.name: _rtp_with_one_more(scenario, row) - result.rtp
        for row in game.schedule.rows
        if not scenario.is_set_by_feature(row.rule)
    }
    top = top_awards(solution)[0]
    one_in = float(sum(solution.row_hits) / top.hits)
    by_round = _top_by_round(scenario, top.name)
    return ParSheet(
        game, result, _bets(game), top.name, one_in, confidence, index, bands, one_more, by_round
    )
