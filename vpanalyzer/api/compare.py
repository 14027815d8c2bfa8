"""Games side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction

from vpanalyzer.api.rtp import rtp_of
from vpanalyzer.arguments import checked
from vpanalyzer.errors import located
from vpanalyzer.model.features import FeatureName
from vpanalyzer.model.scenario import Scenario, make_scenario
from vpanalyzer.model.strategy_sources import StrategyName, StrategySource
from vpanalyzer.quantities import Count, Number, Rates
from vpanalyzer.readers import catalog
from vpanalyzer.readers.loading import Game, load_each
from vpanalyzer.results import Listing, Progress, no_progress


@dataclass(frozen=True)
class ComparedGame:
    """One game's headline figures, per unit bet.

    Attributes:
        game: The game's id.
        name: Its title.
        coins: The bet analysed.
        rtp: The return, after any tax and tips and with any cash back.
        rtp_exact: The same as a fraction, where there is one.
        house_edge: 1 less the return.
        variance: Of one hand's pay.
        std_dev: Its square root.
        hit_frequency: The chance that a hand pays anything.
        strategy: The strategy's name, if one was given.
        strategy_cost: What it takes from the game's optimal return.
        feature: The feature's name, if there is one.
        lines: The lines, if there are several or they were given.
        rtp_error: Where there is no fraction, the true return is within this.
        variance_error: Likewise for the variance.
        seed: Where hand pays had to be sampled, the seed.
        stake: With a money option, the bet and its terms in words.
        handpay_probability: With `handpay`, the chance that a round is one.
        handpay_error: Where that is not exact, the truth is within this.
    """

    game: str
    name: str
    coins: int
    rtp: float
    rtp_exact: Fraction | None
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float
    strategy: str | None = None
    strategy_cost: float | None = None
    feature: str | None = None
    lines: int | None = None
    rtp_error: float | None = None
    variance_error: float | None = None
    seed: int | None = None
    stake: str | None = None
    handpay_probability: float | None = None
    handpay_error: float | None = None


@checked
def compare(
    games: Game | Iterable[Game] = (),
    *,
    all: bool = False,
    coins: Count | None = None,
    strategy: StrategyName | None = None,
    lines: Count | None = None,
    feature: FeatureName | None = None,
    multi_strike: bool = False,
    free_ride: Rates | None = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    progress: Progress = no_progress,
) -> Listing[ComparedGame]:
    """Games side by side, from the highest return down.

    Args:
        games: One game or several, each a catalog name, a file, a dict of pays or a `Paytable`.
        all: Add every game in the catalog.
        coins: The bet to analyse. By default, the largest.
        strategy: How to play: "simple", "basic" or "advanced" for a generated chart, a chart's
            file or text, or another game whose best holds to use. By default, optimally.
        lines: The lines that share each deal, from 1 to 100.
        feature: A feature's name, such as "ultimate-x" or "multi-strike". By default the game's
            own, if it has one.
        multi_strike: The same as `feature="multi-strike"`.
        free_ride: Multi-Strike's chances of a Free Ride on levels 1 to 3, such as
            "8.25%,7.8%,7.8%" or [0, 0, 0].
        denom: The value of a coin, such as 0.25 or "25c". By default, 1.
        cashback: The share of every bet that is given back, such as 0.005 or "0.5%".
        handpay: A round that pays this much money or more is a hand pay.
        tax: The share taken from each hand pay, such as 0.24 or "24%".
        tip: The money given away from each hand pay.
        progress: Called with the share of the work done, from 0 to 1.

    Returns:
        A `Listing` of `ComparedGame`.

    >>> [each.game for each in compare(["job-8-5", "job-9-6"])]
    ['job-9-6', 'job-8-5']
    """
    built_in = [family.paytable(table) for family, table in catalog.tables()] if all else []
    paytables = {(game.id, game): game for game in load_each(games, coins, also=built_in)}
    scenarios = []
    for paytable in paytables.values():
        with located(paytable.id):
            scenarios.append(
                make_scenario(
                    paytable,
                    lines=lines,
                    feature=feature,
                    multi_strike=multi_strike,
                    free_ride=free_ride,
                    denom=denom,
                    cashback=cashback,
                    handpay=handpay,
                    tax=tax,
                    tip=tip,
                )
            )
    result = summarize(scenarios, strategy, progress)
    ranked = sorted(result, key=lambda game: game.rtp_exact or game.rtp, reverse=True)
    return Listing(tuple(ranked), result.notes)


def summarize(
    scenarios: Sequence[Scenario],
    strategy: StrategyName | None = None,
    progress: Progress = no_progress,
) -> Listing[ComparedGame]:
    source = StrategySource(strategy)
    shared = [each.name for each in fields(ComparedGame) if not each.name.startswith("strategy")]
    found, notes = [], []
    for done, optimal in enumerate(scenarios, 1):
        with located(optimal.paytable.id):
            scenario = optimal.following(source, no_progress)
        result = rtp_of(scenario, by_line=scenario.stake.lines > 1)
        cost = None
        if strategy is not None:
            cost = float(optimal.solve().kept_rtp - scenario.solve().kept_rtp)
        found.append(
            ComparedGame(
                **{name: getattr(result, name) for name in shared},
                strategy=None if strategy is None else result.strategy,
                strategy_cost=cost,
            )
        )
        notes += [f"{note} ({result.game})" for note in result.notes]
        progress(done / len(scenarios))
    return Listing(tuple(found), tuple(notes))
