"""A bonus adds to, or multiplies, what a hand is paid now, whichever of its rows pays it."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import (
    in_table,
    paying_order,
    paying_rows,
    satisfying_plays,
    standing,
)
from vpanalyzer.rules.rule import ALL_RANKS, ANY_ORDER, SUITED, Category, Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN, PaySchedule

_OF_ONE_RANK = (Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND)


def bonus_pays(
    schedule: PaySchedule, rule: Rule, change: Callable[[Fraction], Fraction]
) -> dict[Rule, Fraction]:
    """The rows to change or add. A row that the bonus covers only in part is split in two."""
    kinds, pays = schedule.kinds_with(rule), [*schedule.pays.values(), Fraction(0)]
    row_of_kind = _paying_rows(schedule, kinds)
    holds_it = satisfying_plays(in_table(rule, schedule.rules), kinds)
    is_higher = holds_it & _higher_rows(schedule, rule, kinds)[row_of_kind]
    covered = holds_it & ~is_higher
    if not covered.any():
        raise VpaError("other rows take every such hand")
    found: dict[Rule, Fraction] = {}
    for place in np.unique(row_of_kind[covered]).tolist():
        part = rule
        if place < len(schedule.rows):
            own = schedule.rows[place].rule
            part = own if covered[row_of_kind == place].all() else _overlap(own, rule)
        # Where several rows fall back on the rule itself, the lowest pay is the one that is safe.
        found[part] = min(change(pays[place]), found.get(part, change(pays[place])))
    if max(found.values()) > MOST_PER_COIN:
        raise VpaError(f"a pay cannot be over {MOST_PER_COIN:,} per coin")

    changed = schedule
    for part, pay in found.items():
        changed = changed.with_pay(part, pay)
    before = np.array(pays, object)[row_of_kind]
    wanted = np.where(covered, np.array([change(pay) for pay in pays], object)[row_of_kind], before)
    paid = np.array([*changed.pays.values(), Fraction(0)], object)[_paying_rows(changed, kinds)]
    if (wrong := np.flatnonzero((paid != wanted) & ~is_higher)).size:
        row = [*schedule.pays, "nothing"][row_of_kind.flat[wrong[0]]]
        raise VpaError(
            f"rows cannot express this change for all the hands that are now paid as {row}. "
            "To change one row alone, give its whole new pay"
        )
    return found


def overtaken_rows(before: PaySchedule, after: PaySchedule, rule: Rule) -> list[str]:
    """The higher rows that lose some of their hands to a raised one, since it now pays more."""
    kinds = after.kinds_with(rule)
    old_rows, new_rows = _paying_rows(before, kinds), _paying_rows(after, kinds)
    old_pays, new_pays = (np.array([*each.pays.values(), 0], float) for each in (before, after))
    raised = np.unique(old_rows[new_pays[new_rows] > old_pays[old_rows]])
    is_higher = _higher_rows(before, rule, kinds)
    return [before.rows[row].rule.name for row in raised if is_higher[row]]


def usual_row(schedule: PaySchedule, rule: Rule) -> Rule | None:
    """The row that now pays most of the hands that satisfy a rule."""
    kinds = schedule.kinds_with(rule)
    hands = satisfying_plays(in_table(rule, schedule.rules), kinds) * kinds.hands
    row = int(np.bincount(_paying_rows(schedule, kinds).ravel(), hands.ravel()).argmax())
    return schedule.rows[row].rule if row < len(schedule.rows) and hands.any() else None


def _paying_rows(schedule: PaySchedule, kinds: HandKinds) -> Array:
    order = paying_order(schedule.rules, list(schedule.pays.values()), kinds)
    return paying_rows(schedule.rules, order, kinds)


def _higher_rows(schedule: PaySchedule, rule: Rule, kinds: HandKinds) -> Array:
    """For each row, and last for nothing, whether it is a higher poker hand than the rule."""
    if rule.category is Category.ROYAL_FLUSH:  # which may be either a wild or a natural one
        rule = rule._replace(natural=True)
    return np.array([*(standing(row, kinds) for row in schedule.rules), 0]) > standing(rule, kinds)


def _overlap(row: Rule, bonus: Rule) -> Rule:
    """The row, narrowed by what the bonus asks of a hand."""
    narrowed = row._replace(
        natural=row.natural or bonus.natural,
        wilds=row.wilds if bonus.wilds is None else bonus.wilds,
        dealt=row.dealt or bonus.dealt,
        directions=min(filter(None, (row.directions, bonus.directions)), default=ANY_ORDER),
    )
    if row.category in _OF_ONE_RANK and bonus.category in _OF_ONE_RANK:
        kickers = [each.kickers for each in (row, bonus) if each.kickers is not None]
        if row.category is bonus.category and kickers:
            narrowed = narrowed._replace(kickers=frozenset.intersection(*kickers))
        narrowed = narrowed._replace(ranks=row.ranks & bonus.ranks)
    elif row.category is bonus.category and row.ranks == ALL_RANKS:
        narrowed = narrowed._replace(ranks=bonus.ranks, kickers=bonus.kickers)
    if row.category is bonus.category or {row.category, bonus.category} <= set(SUITED):
        narrowed = narrowed._replace(suits=row.suits & bonus.suits)
    is_usable = narrowed != row and frozenset() not in narrowed
    return narrowed if is_usable else bonus
