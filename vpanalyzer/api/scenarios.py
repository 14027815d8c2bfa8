"""A scenario from a command's keywords. Every command builds its own here."""

from typing import Any

from vpanalyzer.errors import VpaError, option
from vpanalyzer.features import choose_feature
from vpanalyzer.model.feature import PLAIN, Feature
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.stake import parse_stake
from vpanalyzer.model.strategies.sources import StrategyName, StrategySource
from vpanalyzer.quantities import Count, Number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, no_progress


def make_scenario(
    game: Game,
    *,
    coins: Count | None = None,
    strategy: StrategyName | None = None,
    lines: Count | None = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    feature: str | Feature | None = None,
    multi_strike: bool = False,
    progress: Progress = no_progress,
    **feature_options: Any,
) -> Scenario:
    """Every combination that cannot be solved is refused here, before any slow work."""
    chosen = choose_feature(load(game, coins=coins), feature, multi_strike, lines, feature_options)
    paytable = chosen.game.noting(*chosen.notes) if chosen.notes else chosen.game
    paytable.check_pays_are_known()
    stake = parse_stake(
        paytable,
        chosen.feature,
        lines=chosen.lines or 1,
        denom=denom,
        handpay=handpay,
        tax=tax,
        tip=tip,
        cashback=cashback,
    )
    stake_given = not (lines is None and denom is None and cashback is None and handpay is None)
    scenario = Scenario(paytable, chosen.feature, stake, stake_given=stake_given)
    if chosen.feature is not PLAIN:
        _refuse_unsolved(scenario)
    return scenario if strategy is None else scenario.following(StrategySource(strategy), progress)


def _refuse_unsolved(scenario: Scenario) -> None:
    feature, graph, stake = scenario.feature, scenario.solve().graph, scenario.stake
    if stake.lines > 1 and len(graph.turns_at) > 1 and scenario.solve().is_exact:
        raise VpaError(f"{feature.title} is solved for one line; drop {option('lines')}")
    if stake.deducts and graph.carries_over and graph.most_hands > 1:
        raise VpaError(f"{feature.title} is not solved with {option('tax')} or {option('tip')}")
    for rule in scenario.paytable.schedule.rules:
        if (rule.directions and not feature.deal.is_in_order) or (
            rule.dealt and feature.deal.cards < 5
        ):
            raise VpaError(f"{feature.title} is not solved with a row for a {rule.name}")
