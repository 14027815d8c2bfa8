"""This game, played this way, at these stakes."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from vpanalyzer.errors import VpaError, command, say
from vpanalyzer.model.feature import Feature, is_designed, require_five_card_draw
from vpanalyzer.model.meters import Hits, Meter, mean_rise
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake, meter_rows
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.quantities import money_text
from vpanalyzer.readers.names.feature_names import kind_named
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
    def is_like_one_line(self) -> bool:
        """Whether all that is known of its lines is that they have one's return and holds."""
        return self.stake.lines in kind_named(self.feature.name).lines_like_one

    def require_rule_of_lines(self, what: str = "this answer") -> None:
        if self.is_like_one_line:
            unknown = f"{what} depends on how the {self.stake.lines} lines of {self.feature.title}"
            raise VpaError(
                f"{unknown} play together, which vpa does not know. It knows their return and "
                "holds, which are those of one line. For the rest, ask about one line",
                blame="lines",
            )

    @property
    def notes(self) -> tuple[str, ...]:
        return self.hold_notes + self.solve().payout.notes

    @property
    def hold_notes(self) -> tuple[str, ...]:
        solution = self.solve()
        notes = self.paytable.notes + solution.machine.notes + self.strategy.notes
        notes += solution.notes
        if self.is_like_one_line:
            notes += (
                f"on {self.stake.lines} lines, the return and the holds of {self.feature.title} "
                "are those of one. How the lines play together is not known, so neither is the "
                "variance of a round or its chance of a win.",
            )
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
        if source.is_for_goal:
            raise VpaError(
                say(
                    "the holds for a goal change with the bankroll, so only {} takes them",
                    command("risk"),
                )
            )
        if source.is_safest:
            from vpanalyzer.model.aims.safest import safest

            return self.played_by(safest(self.solve()).strategy)
        made_for = self.solve() if self.solve().has_own_chart else None
        strategy = source.for_game(self.paytable, progress, made_for)
        if source.is_generated and self.stake.meters:
            readings = " and ".join(map(self.meter_text, self.stake.meters))
            note = f"{strategy.name} is the one made for the {readings}, and is kept throughout."
            strategy = replace(strategy, notes=(*strategy.notes, note))
        return self.played_by(strategy)

    def before_tax(self) -> "Scenario":
        return replace(self, stake=self.stake.before_tax())

    def with_pay(self, rule: Rule, pay: Fraction) -> "Scenario":
        schedule = self.paytable.schedule.with_pay(rule, pay)
        return replace(self, paytable=self.paytable.with_schedule(schedule))

    def with_meter(self, rule: Rule, pay: Fraction) -> "Scenario":
        """With that row's meter at a pay per coin. In a bank, each line's meter is."""
        own = self.meters_on(rule) or [Meter(meter_rows(self.paytable, rule), Fraction(0))]
        rise = pay - self.paytable.pays[rule.name] + mean_rise(own, self.stake.lines)
        others = (meter for meter in self.stake.meters if meter not in own)
        meters = (*others, *(meter._replace(rise=rise) for meter in own))
        return replace(self.with_pay(rule, pay), stake=self.stake._replace(meters=meters))

    def meters_on(self, rule: Rule) -> list[Meter]:
        return [meter for meter in self.stake.meters if meter.rows[0] == rule.name]

    @property
    def highest_meter(self) -> Meter:
        return max(self.stake.meters, key=self.reading)

    def reading(self, meter: Meter) -> Fraction:
        """In money."""
        alike = [each for each in self.stake.meters if each.rows == meter.rows]
        base = self.paytable.pays[meter.rows[0]] - mean_rise(alike, self.stake.lines)
        return (base + meter.rise) * self.stake.line_bet

    def meter_text(self, meter: Meter) -> str:
        return f"{meter.rows[0]} meter of {money_text(round(self.reading(meter), 2))}"

    def after(self, hits: Hits) -> "Scenario":
        """Once those meters have been hit. The rows keep their order."""
        if not hits:
            return self
        before = schedule = self.paytable.schedule
        for rule in (row.rule for row in before.rows):
            if spent := hits.intersection(self.meters_on(rule)):
                pay = before.pays[rule.name] - mean_rise(spent, self.stake.lines)
                schedule = schedule.with_pay(rule, pay)
        rows = {row.rule: row for row in schedule.rows}
        schedule = replace(schedule, rows=tuple(rows[row.rule] for row in before.rows))
        left = tuple(meter for meter in self.stake.meters if meter not in hits)
        stake = self.stake._replace(meters=left)
        return replace(self, paytable=self.paytable.with_schedule(schedule), stake=stake)


def _solution(
    schedule: PaySchedule, feature: Feature, stake: Stake, strategy: Strategy
) -> Solution:
    machine = feature.machine(schedule, None)
    if strategy.deck not in (None, machine.deck):
        machine = feature.machine(schedule, strategy.deck)
    solver: type[Solution] = feature.solver or Solution
    return solver(machine, feature, stake, strategy)


_kept_solution = lru_cache(maxsize=4)(_solution)
