"""Games side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from vpanalyzer.api.rtp import rtp_of
from vpanalyzer.arguments import checked
from vpanalyzer.errors import located
from vpanalyzer.model.scenario import make_scenario
from vpanalyzer.model.strategy_sources import StrategyName, StrategySource
from vpanalyzer.quantities import Count
from vpanalyzer.readers import catalog
from vpanalyzer.readers.loading import Game, load_each
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.paytable import Paytable


@dataclass(frozen=True)
class ComparedGame:
    """One game's headline figures, per unit bet.

    Attributes:
        game: The game's id.
        name: Its title.
        coins: The bet analysed.
        rtp: The return.
        rtp_exact: The same as a fraction.
        house_edge: 1 less the return.
        variance: Of one hand's pay.
        std_dev: Its square root.
        hit_frequency: The chance that a hand pays anything.
        strategy: The strategy's name, if one was given.
        strategy_cost: What it takes from the game's optimal return.
    """

    game: str
    name: str
    coins: int
    rtp: float
    rtp_exact: Fraction
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float
    strategy: str | None = None
    strategy_cost: float | None = None


@checked
def compare(
    games: Game | Iterable[Game] = (),
    *,
    all: bool = False,
    coins: Count | None = None,
    strategy: StrategyName | None = None,
    progress: Progress = no_progress,
) -> Listing[ComparedGame]:
    """Games side by side, from the highest return down.

    Args:
        games: One game or several, each a catalog name, a file, a dict of pays or a `Paytable`.
        all: Add every game in the catalog.
        coins: The bet to analyse. By default, the largest.
        strategy: How to play: "simple", "basic" or "advanced" for a generated chart, a chart's
            file or text, or another game whose best holds to use. By default, optimally.
        progress: Called with the share of the work done, from 0 to 1.

    Returns:
        A `Listing` of `ComparedGame`.

    >>> [each.game for each in compare(["job-8-5", "job-9-6"])]
    ['job-9-6', 'job-8-5']
    """
    built_in = [family.paytable(table) for family, table in catalog.tables()] if all else []
    paytables = {(game.id, game): game for game in load_each(games, coins, also=built_in)}
    result = summarize(list(paytables.values()), strategy, progress)
    ranked = sorted(result, key=lambda game: game.rtp_exact, reverse=True)
    return Listing(tuple(ranked), result.notes)


def summarize(
    paytables: list[Paytable],
    strategy: StrategyName | None = None,
    progress: Progress = no_progress,
) -> Listing[ComparedGame]:
    source = StrategySource(strategy)
    found, notes = [], []
    for done, paytable in enumerate(paytables, 1):
        optimal = make_scenario(paytable)
        with located(paytable.id):
            scenario = optimal.following(source, no_progress)
        result, exact = rtp_of(scenario), scenario.solve().kept_rtp
        cost = None if strategy is None else float(optimal.solve().kept_rtp - exact)
        found.append(
            ComparedGame(
                game=result.game,
                name=result.name,
                coins=result.coins,
                rtp=result.rtp,
                rtp_exact=exact,
                house_edge=result.house_edge,
                variance=result.variance,
                std_dev=result.std_dev,
                hit_frequency=result.hit_frequency,
                strategy=None if strategy is None else result.strategy,
                strategy_cost=cost,
            )
        )
        notes += [f"{note} ({result.game})" for note in result.notes]
        progress(done / len(paytables))
    return Listing(tuple(found), tuple(notes))
