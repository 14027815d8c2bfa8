"""The return of a whole machine."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt
from typing import Any, Unpack

from vpanalyzer.api.game_results import FeatureResult, game_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.errors import VpaError, command, say, term
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategy import NO_DRAW, OPTIMAL
from vpanalyzer.model.terms import ReturnTerms, given_in
from vpanalyzer.quantities import Count, approximately, parse_count, percent_text, plain_number
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import FeatureFigures, Progress, no_progress

_PLAUSIBLE = (0.5, 1.5)


@dataclass(frozen=True)
class RtpRow:
    """One row of the paytable, and its part in the return.

    Attributes:
        row: Its name. The last row is "nothing".
        pay: What the machine pays for it, per coin.
        combinations: How many of the result's `combinations` end in it. None where a feature
            plays hands in several states.
        probability: The chance that a hand ends in it.
        one_in: Hands to each such ending. None for a row that never comes.
        contribution: Its part of the return, before cash back. Tax and tips are taken off where
            a round is one hand.
        share: That part as a share of all the rows'.
    """

    row: str
    pay: float
    combinations: int | None
    probability: float
    one_in: float | None
    contribution: float
    share: float


@dataclass(frozen=True, kw_only=True)
class RtpResult(FeatureResult):
    """A machine's return. Returns and variances are per unit of a round's whole bet.

    Attributes:
        strategy: How it was played.
        feature: The feature's name, or None for the plain game.
        rtp: The return, after any tax and tips and with any cash back.
        rtp_exact: The same as a fraction. None in Ultimate X, and where tax or tips come off
            a round's total.
        house_edge: 1 less the return.
        variance: Of one round's pay. On five lines of Multi-Strike it is not known, and is None, as
            are the next three.
        long_run_variance: The variance that each round adds to a long run. It differs from
            `variance` only where a round carries something over to the next.
        std_dev: The square root of `variance`.
        hit_frequency: The chance that a round pays anything on a line.
        combinations: The weight of all deals and draws, on a common denominator.
        rows: Each row of the paytable.
        notes: What was assumed.
        lines: The lines, if they were given.
        deal_variance: With `lines`, the part of `variance` that comes from the deal. None where
            it cannot be split, as with tax on the total of several lines.
        draw_variance: The rest, which comes from the draws.
        std_dev_per_line: With `lines`, the standard deviation as multi-play tables quote it.
        feature_figures: What only its feature has. Each of those `fields` is an attribute too; see
            the guide to feature games.
        seed: The seed of `samples`; or else, where hand pays had to be sampled, theirs.
        stake: With `lines` or a money option, the bet and its terms in words.
        gross_rtp: With cash back or hand pays, what the machine itself pays.
        rtp_error: Where `rtp_exact` is None, the true return is within this of `rtp`.
        handpay_probability: With `handpay`, the chance that a round is one.
        handpay_error: Where pays had to be rounded, the true chance is within this.
        variance_error: Where pays had to be rounded or sampled, both variances are within this.
        samples: The rounds that were played with real cards, if any. No other figure rests on
            them but the next two.
        sampled_rtp: The return seen in them.
        std_error: Its standard error.
    """

    _listed = "rows"
    _repeated = (
        *("game", "strategy", "feature", "rtp", "variance", "hit_frequency", "long_run_variance"),
        *("seed", "stake", "gross_rtp", "rtp_error", "handpay_probability", "handpay_error"),
        *("variance_error", "samples", "sampled_rtp", "std_error"),
    )
    strategy: str
    feature: str | None
    rtp: float
    rtp_exact: Fraction | None
    house_edge: float
    variance: float | None
    std_dev: float | None
    hit_frequency: float | None
    long_run_variance: float | None
    combinations: int
    rows: tuple[RtpRow, ...]
    notes: tuple[str, ...]
    lines: int | None = None
    deal_variance: float | None = None
    draw_variance: float | None = None
    std_dev_per_line: float | None = None
    feature_figures: FeatureFigures
    seed: int | None = None
    stake: str | None = None
    gross_rtp: float | None = None
    rtp_error: float | None = None
    handpay_probability: float | None = None
    handpay_error: float | None = None
    variance_error: float | None = None
    samples: int | None = None
    sampled_rtp: float | None = None
    std_error: float | None = None


@takes_terms
def rtp(
    game: Game,
    *,
    dealt: bool = False,
    samples: Count | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[ReturnTerms],
) -> RtpResult:
    """The exact return of a machine, row by row.

    Args:
        dealt: Count the rows as dealt, with no draw.
        samples: Also play this many rounds with real cards, up to 1e10, for `sampled_rtp`.

    >>> rtp("job-9-6").rtp_exact
    Fraction(1653526326983, 1661102543100)
    """
    if seed is not None and samples is None:
        raise VpaError(say("{seed=} belongs to {samples=}; exact figures need none"))
    if samples is not None:
        # Imported only here, so that an exact return does not wait for the simulator.
        from vpanalyzer.api.simulate.simulate import parse_order, simulate_scenario

        order = parse_order(parse_count(samples, "samples", 1, 10**10), seed=seed)
    if dealt:
        _refuse_play(given_in(ReturnTerms, terms))
    scenario = make_scenario(game, for_holds=samples is None, progress=progress, **terms)
    if dealt and scenario.feature.name:
        raise VpaError(say("{dealt=} counts a plain deal, not {}", scenario.feature.title))
    if dealt:
        scenario = scenario.played_by(NO_DRAW)
    by_line = terms.get("lines") is not None or scenario.stake.lines > 1
    exact = rtp_of(scenario, by_line=by_line, in_money=terms.get("denom") is not None)
    if samples is None:
        return exact
    played = simulate_scenario(scenario, order, progress=progress)
    return replace(
        exact,
        samples=played.hands,
        sampled_rtp=played.rtp,
        std_error=played.std_error,
        seed=played.seed,
        notes=tuple(dict.fromkeys(exact.notes + played.notes)),
    )


def rtp_of(scenario: Scenario, *, by_line: bool = False, in_money: bool = False) -> RtpResult:
    game, stake, solution = scenario.paytable, scenario.stake, scenario.solve()
    payout = solution.payout
    is_net = bool(stake.handpay or stake.cashback)
    hand_pay = payout.hand_pay_chance
    is_larger_bet = stake.lines > 1 or (stake.bets != 1 and solution.graph.most_hands == 1)
    return RtpResult(
        **game_fields(game),
        strategy=solution.strategy_name,
        feature=scenario.feature.name,
        rtp=payout.rtp.value,
        rtp_exact=payout.rtp_exact,
        house_edge=0 - payout.edge,
        **_spread(scenario, by_line=by_line),
        combinations=solution.combinations,
        rows=_rows(solution),
        seed=payout.seed,
        notes=scenario.notes + _implausible(solution) + _for_today(scenario),
        lines=stake.lines if by_line else None,
        stake=str(stake) if scenario.stake_given or is_larger_bet else None,
        gross_rtp=float(solution.gross_rtp) if is_net else None,
        rtp_error=payout.rtp.error or None,
        handpay_probability=hand_pay.value if hand_pay else None,
        handpay_error=hand_pay.error or None if hand_pay else None,
        feature_figures=solution.rtp_figures(in_money=in_money),
    )


def _spread(scenario: Scenario, *, by_line: bool) -> dict[str, Any]:
    """The fields that depend on how the lines play together."""
    if scenario.is_like_one_line:
        return dict.fromkeys(("variance", "long_run_variance", "std_dev", "hit_frequency"))
    solution = scenario.solve()
    payout = solution.payout
    variance, parts = payout.variance.value, payout.variance_parts if by_line else None
    return {
        "variance": variance,
        "long_run_variance": payout.long_run_variance.value,
        "variance_error": payout.long_run_variance.error or None,
        "std_dev": sqrt(variance),
        "std_dev_per_line": sqrt(scenario.stake.lines * variance) if by_line else None,
        "deal_variance": float(parts.deal) if parts else None,
        "draw_variance": float(parts.draw) if parts else None,
        "hit_frequency": float(solution.hit_frequency),
    }


def _refuse_play(given: Iterable[str]) -> None:
    for keyword in given:
        if keyword not in ("coins", "denom"):
            raise VpaError(say("{dealt=} counts one hand before the draw; drop {}", term(keyword)))


def _rows(solution: Solution) -> tuple[RtpRow, ...]:
    counts = solution.row_counts
    hands, total = sum(solution.row_hits), solution.kept_rtp
    rows = []
    for row, name in enumerate(solution.machine.rows):
        chance, contribution = solution.row_hits[row] / hands, solution.contribution(row)
        rows.append(
            RtpRow(
                row=name,
                pay=plain_number(solution.machine.pays[row]),
                combinations=counts[row] if counts else None,
                probability=float(chance),
                one_in=float(1 / chance) if chance else None,
                contribution=float(contribution),
                share=float(contribution / total) if total else 0.0,
            )
        )
    return tuple(rows)


def _for_today(scenario: Scenario) -> tuple[str, ...]:
    if not (meters := scenario.stake.meters):
        return ()
    reset = scenario.after(frozenset(meters)).solve().payout.rtp
    return (
        "the return, and any rate an hour, are for today's meters. At the reset the return is "
        f"{approximately(*reset, '.4%')}.",
    )


def _implausible(solution: Solution) -> tuple[str, ...]:
    """The return is exact for the pays that a designer gave, but those may hold a slip."""
    if solution.strategy is not OPTIMAL or _PLAUSIBLE[0] <= solution.gross_rtp <= _PLAUSIBLE[1]:
        return ()
    return (
        say(
            "these pays return {}, far from any real machine's. {} gives the pays per coin and "
            "the wild cards, as they were read.",
            percent_text(float(solution.gross_rtp), 2),
            command("show"),
        ),
    )
