"""This game, played this way, at these stakes: built from every command's keywords, here alone."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from vpanalyzer.errors import VpaError, as_typed, option
from vpanalyzer.model.feature import PLAIN, Feature
from vpanalyzer.model.features import choose_feature
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake, parse_stake
from vpanalyzer.model.strategies.sources import StrategyName, StrategySource
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.quantities import Count, Number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.paytable import Paytable, noting, schedule_of, with_schedule
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import PaySchedule


@dataclass(frozen=True)
class Scenario:
    paytable: Paytable
    feature: Feature
    stake: Stake
    strategy: Strategy = OPTIMAL
    stake_given: bool = False  # whether the user spoke of money or lines, and so expects them shown

    def solve(self) -> Solution:
        """This returns at once: a Solution works out each figure when it is first read."""
        return self._solved

    @cached_property
    def _solved(self) -> Solution:
        return _solution(schedule_of(self.paytable), self.feature, self.stake, self.strategy)

    @property
    def notes(self) -> tuple[str, ...]:
        solution = self.solve()
        notes = self.paytable.notes + solution.machine.notes + self.strategy.notes
        notes += solution.notes
        if self.strategy.is_for_gross_pays and solution.holds_allow_for_tax:
            notes += (
                "this chart was made for the pays before tax and tips. For one made after them, "
                f"give the same terms to {as_typed('`vpa strategy`', 'strategy()')}.",
            )
        return notes

    @property
    def coins_paid(self) -> dict[str, Fraction]:
        """What the machine shows for each row at this bet. A feature may set some of them."""
        machine = self.solve().machine
        pays = dict(zip(machine.rows, machine.pays, strict=True))
        return {row: pays[row] * self.stake.coins for row in self.paytable.pays}

    def unsolved(self) -> "Scenario":
        """A copy to solve and let go, since a long list of Solutions would fill the memory."""
        return replace(self)

    def played_by(self, strategy: Strategy) -> "Scenario":
        return replace(self, strategy=strategy)

    def following(self, source: StrategySource, progress: Progress) -> "Scenario":
        if source.is_optimal:
            return self
        if not self.feature.deals_five:
            raise VpaError(f"{self.feature.title} has no holds to chart; drop {option('strategy')}")
        made_for = self.solve() if self.feature.has_own_chart else None
        return self.played_by(source.for_game(self.paytable, progress, made_for))

    def before_tax(self) -> "Scenario":
        return replace(self, stake=self.stake.before_tax())

    def with_pay(self, rule: Rule, pay: Fraction) -> "Scenario":
        schedule = schedule_of(self.paytable).with_pay(rule, pay)
        return replace(self, paytable=with_schedule(self.paytable, schedule))


@lru_cache(maxsize=4)
def _solution(
    schedule: PaySchedule, feature: Feature, stake: Stake, strategy: Strategy
) -> Solution:
    machine = feature.machine(schedule, None)
    if strategy.deck not in (None, machine.deck):
        machine = feature.machine(schedule, strategy.deck)
    solver: type[Solution] = feature.solver or Solution
    return solver(machine, feature, stake, strategy)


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
    paytable = noting(chosen.game, *chosen.notes) if chosen.notes else chosen.game
    schedule_of(paytable)  # which refuses a short bet whose pays are not known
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
    if stake.lines > 1 and len(graph.turns_at) > 1 and not feature.solver:
        raise VpaError(f"{feature.title} is solved for one line; drop {option('lines')}")
    if stake.deducts and graph.carries_over and graph.most_hands > 1:
        raise VpaError(f"{feature.title} is not solved with {option('tax')} or {option('tip')}")
    for rule in schedule_of(scenario.paytable).rules:
        if (rule.directions and not feature.deals_in_order) or (
            rule.dealt and not feature.deals_five
        ):
            raise VpaError(f"{feature.title} is not solved with a row for a {rule.name}")
