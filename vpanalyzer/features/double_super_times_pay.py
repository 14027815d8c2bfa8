"""Double Super Times Pay: for seven coins, a multiplier can come on the deal and on the draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple, Self

from vpanalyzer.engine.deck import Deck
from vpanalyzer.features.chance_multipliers import ChanceMultipliers
from vpanalyzer.features.super_times_pay import multiplier_chances
from vpanalyzer.machine import Machine
from vpanalyzer.model.feature import State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.quantities import parse_count
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import PaySchedule


class _Luck(NamedTuple):
    multiplier: int  # both added together
    came_on_deal: bool


@dataclass(frozen=True)
class DoubleSuperTimesPay(ChanceMultipliers, kind="double-super-times-pay"):
    settings = ("chance", "chances", "dealt_royal")

    dealt_royal: int  # the whole multiplier of a dealt royal that has one on the deal
    dealt_royal_rows: frozenset[str]
    once: tuple[tuple[int, Fraction], ...]  # the chances on the deal, as on the draw; 0 for none

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        chance = terms.chance("chance", "1/15")
        once = {0: 1 - chance} | {size: chance * c for size, c in multiplier_chances(terms).items()}
        chances: dict[State, Fraction] = defaultdict(Fraction)
        for on_deal, on_draw in product(once, once):
            chances[_luck(on_deal, on_draw)] += once[on_deal] * once[on_draw]
        dealt_royal = parse_count(terms.needed("dealt_royal", "dealt_royal = 20"), "dealt_royal")
        rows = _with_dealt_royals(terms.game.schedule).rows
        names = (row.rule.name for row in rows if row.rule.dealt and _is_royal(row.rule))
        return cls(tuple(chances.items()), dealt_royal, frozenset(names), tuple(once.items()))

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        return super().machine(_with_dealt_royals(schedule), deck)

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        assert isinstance(state, _Luck)
        is_bonus = state.came_on_deal and row in self.dealt_royal_rows
        return Step(pay * (self.dealt_royal if is_bonus else state.multiplier))

    def seen_on_deal(self, state: State) -> Sequence[tuple[State, Fraction]]:
        ways = [
            (_luck(on_deal, 0), first * second)
            for (on_deal, first), (on_draw, second) in product(self.once, repeat=2)
            if _luck(on_deal, on_draw) == state
        ]
        total = sum(chance for _, chance in ways)
        return [(seen, chance / total) for seen, chance in ways]

    def look(self) -> Look:
        return _Look()


class _Look(Look):
    notes = ("the cost of a mistake leaves out any multiplier that comes on the draw.",)


def _luck(on_deal: int, on_draw: int) -> _Luck:
    return _Luck(max(1, on_deal + on_draw), came_on_deal=on_deal > 0)


def _is_royal(rule: Rule) -> bool:
    return rule.category is Category.ROYAL_FLUSH


def _with_dealt_royals(schedule: PaySchedule) -> PaySchedule:
    """A dealt royal needs a row of its own, though it pays what any royal does."""
    for row in schedule.rows:
        dealt = row.rule._replace(dealt=True)
        if _is_royal(row.rule) and schedule.find(dealt) is None:
            schedule = schedule.with_pay(dealt, row.per_coin(schedule.coins))
    return schedule
