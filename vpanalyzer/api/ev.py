"""Every hold of one dealt hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from math import sqrt
from typing import Any, Unpack

from vpanalyzer.api.ev_deal import parse_deal
from vpanalyzer.api.game_results import FeatureResult, game_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.cards import RANK_PLURALS, Hand, parse_hold
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError, say
from vpanalyzer.machine import Machine, mean
from vpanalyzer.model.feature import State
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.hand_values import KEPT, HandValues
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.terms import HoldTerms
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, parse_count, plain_number
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import FeatureFigures, Progress, Record, no_progress

_SAMPLED_FIELDS = ("ev", "draws", "outcomes")


@dataclass(frozen=True)
class Hold:
    """One way to play a hand. Values are per coin bet on one line of the plain game.

    Attributes:
        rank: 1 is best. Holds of equal value share a rank.
        hold: The cards kept.
        ev: The expected value; with `samples`, the sample's mean.
        ev_exact: The exact expected value, sampled or not. None in Ultimate X, where it is
            known only to within 1e-9.
        cost: How far that is below the best hold's.
        variance: The exact variance of one draw's value.
        draws: The possible draws, counted in every order where a row depends on that; with
            `samples`, the number drawn.
        outcomes: How many of `draws` end in each row.
        std_error: With `samples`, the standard error of `ev`.
        ev_money: With `denom`, `lines` or `handpay`, the exact value of all lines in money.
        cost_money: Likewise for `cost`.
        handpay_probability: With `handpay`, the exact chance of ending in a hand pay.
        ev_now: Where `ev` counts what the hand is worth to later ones, the part paid for this one.
    """

    rank: int
    hold: tuple[str, ...]
    ev: float
    ev_exact: Fraction | None
    cost: float
    variance: float
    draws: int
    outcomes: dict[str, int]
    std_error: float | None = None
    ev_money: float | None = None
    cost_money: float | None = None
    handpay_probability: float | None = None
    ev_now: float | None = None


@dataclass(frozen=True, kw_only=True)
class EvResult(FeatureResult):
    """All the holds of one hand.

    Attributes:
        hand: The cards dealt.
        dealt_row: The row that they make before the draw.
        dealt_pay: Its pay per coin.
        holds: All 32 holds, best first.
        chosen: The hold that was asked about, or the one that `strategy` plays.
        notes: What was assumed.
        seed: With `samples`, the seed.
        feature_figures: What only its feature has. Each of those `fields` is an attribute too; see
            the guide to feature games.
        feature: The feature's name, if there is one.
        strategy: The strategy's name, if one was given.
        stake: Where holds are priced in money, the bet and its terms in words.
        dealt_remark: Why a dealt pair, or two, pays nothing.
        sampled: With `samples`, the fields of each hold that are the sample's. The rest are exact.
        suits_assumed: True if the hand was given as ranks alone, so that vpa chose its suits.
    """

    _listed = "holds"
    _repeated = ("game", "hand", "seed", "feature", "strategy", "stake")
    hand: tuple[str, ...]
    dealt_row: str
    dealt_pay: float
    holds: tuple[Hold, ...]
    chosen: Hold | None
    notes: tuple[str, ...]
    seed: int | None = None
    feature_figures: FeatureFigures
    feature: str | None = None
    strategy: str | None = None
    stake: str | None = None
    dealt_remark: str | None = None
    sampled: tuple[str, ...] | None = None
    suits_assumed: bool | None = None

    def _more_columns(self) -> Record:
        columns: Record = {"chosen": " ".join(self.chosen.hold) or "none"} if self.chosen else {}
        if self.sampled:  # here `outcomes` is a column for each row
            fields = [field for field in self.sampled if field != "outcomes"]
            columns["sampled"] = "; ".join([*fields, *self.best.outcomes])
        if self.suits_assumed:
            columns["suits_assumed"] = True
        return columns

    @property
    def best(self) -> Hold:
        """The first of `holds`."""
        return self.holds[0]


@takes_terms
def ev(
    hand: Hand,
    game: Game = DEFAULT_GAME,
    *,
    hold: Hand | None = None,
    samples: Count | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[HoldTerms],
) -> EvResult:
    """The exact expected value of all 32 holds, best first, after any tax and tips.

    Args:
        hand: Five cards in screen order, such as "Ah Qh Th 6c 4h" or a list of their names, or
            ranks alone, such as "AAKK5" or "'5678' 9", where quotes mean suited. In Pick'em, the
            two kept and then the two on offer.
        hold: A hold to pick out as `chosen`: cards, ranks alone, "none" or "all".
        samples: Also make this many real draws to each hold, up to 1e8.
        strategy: Pick out as `chosen` the hold of a chart ("simple", "basic", "advanced", or a
            chart's file or text) or of another game's best play.

    >>> ev("Ah Qh Th 6c 4h").best.ev_exact
    Fraction(1391, 1081)
    """
    strategy = terms.get("strategy")
    if hold is not None and strategy is not None:
        raise VpaError(say("{hold=} and {strategy=} each pick a hold; give one"))
    if seed is not None and samples is None:
        raise VpaError(say("{seed=} belongs to {samples=}; exact values need none"))
    scenario = make_scenario(game, for_holds=True, progress=progress, **terms)
    paytable, solution = scenario.paytable, scenario.solve()
    cards, suits_assumed = parse_deal(hand, scenario)
    names = scenario.paytable.pack.names(cards)
    chosen = None if hold is None else parse_hold(hold, names)
    notes = notes_for_holds(scenario)
    if suits_assumed:
        notes += (
            f"no suits were given, so vpa assumed {' '.join(names)}, as far from a "
            "flush as can be. Only ranks in quotes are suited, like '5678' 9.",
        )
    if strategy is not None:
        chosen = solution.play_asked.hold(cards)
    used_seed, sampled = None, {}
    if samples is not None:
        if not solution.is_exact or len(cards) < 5:
            raise VpaError(
                say(
                    "{samples=} cannot draw for {}; a simulation plays it with real cards",
                    scenario.feature.title,
                )
            )
        used_seed = chosen_seed(seed)
        sampled = _draw(
            solution.machine, cards, parse_count(samples, "samples", 1, 10**8), used_seed, progress
        )
    holds, dealt = price_holds(
        solution, cards, solution.state_asked, sampled=sampled, in_money=scenario.stake_given
    )
    return EvResult(
        **game_fields(paytable),
        hand=names,
        dealt_row=solution.machine.rows[dealt],
        dealt_pay=plain_number(solution.machine.pays[dealt]),
        holds=tuple(holds.values()),
        chosen=None if chosen is None else _picked_out(holds, chosen),
        notes=notes,
        seed=used_seed,
        feature=scenario.feature.name,
        strategy=None if strategy is None else solution.strategy_name,
        stake=str(scenario.stake) if scenario.stake_given else None,
        dealt_remark=_why_unpaid(solution.machine, cards, dealt),
        sampled=_SAMPLED_FIELDS if sampled else None,
        suits_assumed=suits_assumed or None,
        feature_figures=solution.ev_figures(),
    )


def _picked_out(holds: Mapping[int, Hold], bits: int) -> Hold:
    if bits not in holds:
        choices = " or ".join(" ".join(hold.hold) for hold in holds.values())
        raise VpaError(f"that hold cannot be made here; it is {choices}")
    return holds[bits]


def notes_for_holds(scenario: Scenario) -> tuple[str, ...]:
    """What to know in reading the values of holds. Refuses a stake that gives them none."""
    solution = scenario.solve()
    if scenario.stake.handpay and not solution.nets_each_hand:
        lines = scenario.stake.lines
        several = f"{lines} lines" if lines > 1 else scenario.feature.title
        raise VpaError(
            say(
                "with {} a hand pay depends on more than this hand, so holds are chosen without "
                "it; drop {handpay=}",
                several,
            )
        )
    on_grid = ("these values are for any one line; the grid changes no hold.",)
    return scenario.hold_notes + on_grid * bool(scenario.stake.grid) + solution.ev_notes()


def price_holds(
    solution: Solution,
    cards: Sequence[int],
    state: State,
    *,
    sampled: Mapping[int, list[int]] | None = None,
    in_money: bool = False,
) -> tuple[dict[int, Hold], int]:
    """The holds by their bits, best first, and the row dealt. `sampled` has real draws."""
    stake, row_names, names = (
        solution.stake,
        solution.machine.rows,
        solution.machine.pack.names(cards),
    )
    rows, priced = solution.row_values(state), solution.hand_values(cards, state)
    # Whole numbers are divided last, so that each float is the nearest to the exact value.
    common = priced.common_draws
    numerator, denominator = rows.unit.numerator, rows.unit.denominator * common
    numerator_squared, denominator_squared = numerator**2, denominator**2
    by_hand = solution.hand_pay_chances(state) if stake.handpay else None
    worths = _worths(priced, numerator, denominator)
    holds = {}
    for bits, (rank, value, exact, cost) in zip(priced.order, worths, strict=True):
        total, counts, drawn = priced.totals[bits], priced.counts[bits], priced.draws[bits]
        spread = priced.square_totals[bits] * common - total * total
        variance = spread * numerator_squared / denominator_squared
        std_error = ev_money = cost_money = hand_pay = now = None
        if priced.later:
            now = total * numerator / denominator - priced.overlap(bits)
        elif rows.later:
            now = float(Fraction(total * numerator, denominator) - mean(counts, rows.later))
        if in_money:
            ev_money, cost_money = map(stake.on_all_lines, (exact or value, cost))
        if by_hand:
            hand_pay = float(mean(counts, by_hand))
        if sampled:
            counts, drawn = sampled[bits], sum(sampled[bits])
            value = float(mean(counts, rows.values)) - priced.overlap(bits)
            # From the exact variance: a sample that misses a rare royal would understate its own.
            std_error = sqrt(variance / drawn)
        if rows.variances:  # a sample draws only cards, and takes each row at its mean
            variance += float(mean(priced.counts[bits], rows.variances))
        held = tuple(compress(names, KEPT[bits]))
        outcomes = dict(zip(row_names, counts, strict=True))
        extras = std_error, ev_money, cost_money, hand_pay, now
        holds[bits] = Hold(rank, held, value, exact, cost, variance, drawn, outcomes, *extras)
    return holds, priced.dealt_row


def _worths(
    priced: HandValues, numerator: int, denominator: int
) -> list[tuple[int, float, Fraction | None, float]]:
    """The rank, value, exact value and cost of each hold, best first."""
    if later := priced.later:
        values = [
            priced.totals[bits] * numerator / denominator - priced.overlap(bits) + later[bits]
            for bits in priced.order
        ]
        return [(values.index(value) + 1, value, None, values[0] - value) for value in values]
    totals: list[Any] = [priced.totals[bits] * numerator for bits in priced.order]
    if overlaps := priced.overlaps:
        pairs = zip(totals, priced.order, strict=True)
        totals = [total - overlaps[bits] * denominator for total, bits in pairs]
    return [
        (
            totals.index(total) + 1,
            float(total / denominator),
            Fraction(total, denominator),
            float((totals[0] - total) / denominator),
        )
        for total in totals
    ]


def _why_unpaid(machine: Machine, cards: list[int], dealt_row: int) -> str | None:
    if dealt_row < len(machine.rows) - 1 or len(cards) < 5:
        return None
    kinds = machine.schedule.kinds
    naturals = [int(kinds.card_ranks[card]) for card in cards if not kinds.is_wild[card]]
    repeated = {rank for rank in naturals if naturals.count(rank) > 1}
    if len(naturals) == len(cards) and not repeated:
        return None
    if len(naturals) < len(cards):
        what = "what its wild cards make"
    elif len(set(naturals)) == len(cards) - 1:
        what = f"a pair of {RANK_PLURALS[max(repeated)]}"
    else:
        what = "two pair" if len(repeated) == 2 and len(set(naturals)) == 3 else "this hand"
    paying = [row for row, pay in zip(machine.rows, machine.pays, strict=True) if pay]
    return f"{what} does not pay here" + (f"; the lowest row is {paying[-1]}" if paying else "")


def _draw(
    machine: Machine, cards: list[int], samples: int, seed: int, progress: Progress
) -> dict[int, list[int]]:
    """For each hold, how many real draws end in each row."""
    from vpanalyzer.montecarlo.hands import judge_of
    from vpanalyzer.montecarlo.one_hold import sample_hold

    counts = {}
    for hold in range(HOLDS):
        seen = sample_hold(cards, hold, machine.deck.size, judge_of(machine), samples, seed)
        counts[hold] = [seen[row] for row in range(len(machine.rows))]
        progress((hold + 1) / HOLDS)
    return counts
