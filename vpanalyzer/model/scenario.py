"""This game, played this way, at these stakes."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from vpanalyzer.errors import command, say
from vpanalyzer.model.feature import Feature, is_designed, require_five_card_draw
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable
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
        solve = _solution if is_designed(self.feature) else _kept_solution
        return solve(self.paytable.schedule, self.feature, self.stake, self.strategy)

    @property
    def notes(self) -> tuple[str, ...]:
        solution = self.solve()
        notes = self.paytable.notes + solution.machine.notes + self.strategy.notes
        notes += solution.notes
        if self.strategy.is_for_gross_pays and solution.holds_allow_for_tax:
            notes += (
                "this chart was made for the pays before tax and tips. For one made after them, "
                + say("give the same terms to {}.", command("strategy")),
            )
        return notes

    @property
    def coins_paid(self) -> dict[str, Fraction]:
        """What the machine shows for each row at this bet. A feature may set some of them."""
        machine = self.solve().machine
        pays = dict(zip(machine.rows, machine.pays, strict=True))
        return {row: pays[row] * self.stake.coins for row in self.paytable.pays}

    def is_set_by_feature(self, rule: Rule) -> bool:
        """Whether the feature pays that row its own amount, whatever the table says."""
        schedule = self.paytable.schedule
        raised = schedule.with_pay(rule, schedule.pays[rule.name] + 1)
        one, other = (self.feature.machine(each, None).pays for each in (schedule, raised))
        return one == other

    def unsolved(self) -> "Scenario":
        """A copy to solve and let go, since a long list of Solutions would fill the memory."""
        return replace(self)

    def played_by(self, strategy: Strategy) -> "Scenario":
        return replace(self, strategy=strategy)

    def following(self, source: StrategySource, progress: Progress) -> "Scenario":
        if source.is_optimal:
            return self
        require_five_card_draw(self.feature, say("has no holds to chart; drop {strategy=}"))
        made_for = self.solve() if self.solve().has_own_chart else None
        return self.played_by(source.for_game(self.paytable, progress, made_for))

    def before_tax(self) -> "Scenario":
        return replace(self, stake=self.stake.before_tax())

    def with_pay(self, rule: Rule, pay: Fraction) -> "Scenario":
        schedule = self.paytable.schedule.with_pay(rule, pay)
        return replace(self, paytable=self.paytable.with_schedule(schedule))


def _solution(
    schedule: PaySchedule, feature: Feature, stake: Stake, strategy: Strategy
) -> Solution:
    machine = feature.machine(schedule, None)
    if strategy.deck not in (None, machine.deck):
        machine = feature.machine(schedule, strategy.deck)
    solver: type[Solution] = feature.solver or Solution
    return solver(machine, feature, stake, strategy)


_kept_solution = lru_cache(maxsize=4)(_solution)
