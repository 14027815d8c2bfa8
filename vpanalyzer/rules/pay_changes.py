"""Changing what a row pays: a new pay, or a bonus on the old one.

A bonus adds to, or multiplies, what a hand is paid now, whichever of its rows pays it. On a table
that gives only the largest bet's pays, a smaller bet pays the same per coin but for the jackpots.
Those must be given, or it is refused.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, hint, joined, say, term
from vpanalyzer.quantities import (
    Number,
    counted,
    decimal_text,
    money_text,
)
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import (
    in_table,
    paying_order,
    paying_rows,
    satisfying,
    satisfying_plays,
    standing,
)
from vpanalyzer.rules.meter_readings import Reading
from vpanalyzer.rules.rule import ALL_RANKS, ANY_ORDER, SUITED, Category, Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN, PaySchedule, Row
from vpanalyzer.rules.typed_pays import read_pay, refuse_unclear_pay, refuse_unclear_unit

_OF_ONE_RANK = (Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND)

_USUAL_SHORT_ROYAL = Fraction(250)
# Per coin. No published table cuts a row that pays this or less, but for its royal.
_MOST_UNCUT = 500


def refuse_impossible(schedule: PaySchedule, rule: Rule) -> None:
    if not satisfying(in_table(rule, schedule.rules), schedule.kinds_with(rule)).any():
        raise VpaError("no hand in this deck makes it, so it would never be paid")


class MoneyPays(NamedTuple):
    """The rows whose pay, or a bonus in it, was given in money."""

    rules: tuple[Rule, ...]
    denom: Fraction  # at which that was turned into coins

    def after(self, earlier: "MoneyPays | None") -> "MoneyPays":
        if earlier and earlier.denom != self.denom:
            raise VpaError("the game has a pay in money at another denomination")
        return self._replace(rules=earlier.rules + self.rules) if earlier else self


class PayChange(NamedTuple):
    """A game's schedule and feature after a change, and the words for that change."""

    schedule: PaySchedule
    feature: FeatureSpec | None
    notes: tuple[str, ...]
    label: str  # for the game's name; empty if the pay was the same already
    bonus_rows: tuple[Rule, ...] = ()  # the rows that paid the hands to which a bonus was added
    money_pays: MoneyPays | None = None
    id_label: str = ""  # for the game's id, where that is not made from `label`


def typed_change(
    schedule: PaySchedule,
    feature: FeatureSpec | None,
    rule: Rule,
    typed: Number,
    denom: Fraction | None,
    unknown: Collection[Row],
) -> PayChange:
    """The change that a typed pay asks for. It may give a jackpot that is `unknown` at this bet."""
    row, coins = schedule.find(rule), schedule.coins
    if row is None:
        refuse_impossible(schedule, rule)
    amount, form, notes = read_pay(typed, coins, denom)
    refuse_unclear_unit(amount, form, row.per_coin(coins) if row else Fraction(0), coins)
    if form.bonus:
        label = f"{form.bonus} {decimal_text(amount)}"
        change = _bonus(schedule, feature, rule, partial(form.applied, amount), label)
    elif row and row in unknown:
        if not form.unit and row.rule.category is Category.ROYAL_FLUSH:
            refuse_unclear_pay(typed, amount, _USUAL_SHORT_ROYAL, coins)
        change = _short_pay(schedule, feature, row, amount)
    else:
        if not form.unit and row:
            refuse_unclear_pay(typed, amount, row.per_coin(coins), coins)
        change = new_pay(schedule, feature, rule, amount)
        is_new_quads = not row and rule == Rule(Category.FOUR_OF_A_KIND)
        usual = _usual_row(schedule, rule) if is_new_quads else None
        if usual and amount < schedule.pays[usual.name]:
            raise VpaError(f"most quads would still be paid as {usual.name}; change that row")
    if denom and form.unit == "money":
        rules = (each.rule for each in change.schedule.rows if each not in schedule.rows)
        change = change._replace(money_pays=MoneyPays(tuple(rules), denom))
    return change._replace(notes=notes + change.notes)


def meter_change(
    schedule: PaySchedule, feature: FeatureSpec | None, reading: Reading, denom: Fraction
) -> PayChange:
    amounts = [pay * schedule.coins * denom for pay in reading.pays]
    meter = f"{reading.rule.name} meter{'s' * (len(amounts) > 1)}"
    return new_pay(schedule, feature, reading.rule, reading.mean_pay)._replace(
        label=f"{meter} {' / '.join(map(money_text, amounts))}",
        id_label=" ".join([meter, *map(decimal_text, amounts)]),
    )


def new_pay(
    schedule: PaySchedule, feature: FeatureSpec | None, rule: Rule, pay: Fraction
) -> PayChange:
    """One row added, or its pay per coin changed."""
    old, coins = schedule.find(rule), schedule.coins
    row = (old.rule if old else rule).name
    before = f"{decimal_text(old.per_coin(coins))} →" if old else "added at"
    notes = [f"{row} {before} {decimal_text(pay)} a coin, {decimal_text(pay * coins)} for {coins}"]
    if feature:
        feature = feature_following(schedule, feature, rule, notes)
    changed = schedule.with_pay(rule, pay)
    label = "" if changed == schedule else f"{row} {decimal_text(pay)}"
    return PayChange(changed, feature, tuple(notes), label)


def _bonus(
    schedule: PaySchedule,
    feature: FeatureSpec | None,
    rule: Rule,
    raised: Callable[[Fraction], Fraction],
    label: str,
) -> PayChange:
    before = schedule
    notes: list[str] = []
    pays = bonus_pays(schedule, rule, raised)
    for row, pay in pays.items():
        change = new_pay(schedule, feature, row, pay)
        schedule, feature = change.schedule, change.feature
        notes += change.notes
    if _is_natural_quads(rule) and any(row.category is Category.FIVE_OF_A_KIND for row in pays):
        notes.append(
            f"{rule.name} with a wild card is five of a kind, and gets the bonus too. If yours "
            "does not, give the whole new pay in place of a bonus."
        )
    rows = repriced_rows(before, schedule)
    is_higher = _higher_rows(before, rule, schedule.kinds_with(rule))
    if overtaken := [own.name for at, own in rows.items() if is_higher[at]]:
        notes.append(
            f"{rule.name} now pays more than {' and '.join(overtaken)}; "
            "a hand that is both gets the higher pay."
        )
    return PayChange(schedule, feature, tuple(notes), f"{rule.name} {label}", (*rows.values(),))


def feature_following(
    schedule: PaySchedule, feature: FeatureSpec, rule: Rule, notes: list[str]
) -> FeatureSpec:
    """Before a row's pay changes. A new row's hands keep the multiplier that they earned."""

    def settings_of(key: str, row: Row | None) -> list[object]:
        table = feature.by_row(key)
        return [table[named] for named in table if row and named and schedule.find(named) == row]

    old = schedule.find(rule)
    if settings_of("pays", old):
        raise VpaError(f"{feature.kind} sets the pay of {rule.name}; change it in [feature.pays]")
    parent = None if old else _usual_row(schedule, rule)
    if parent and settings_of("pays", schedule.find(parent)):
        raise VpaError(
            f"{feature.kind} sets the pay of {parent.name}; give {rule.name} a row in a paytable "
            "file, in both [pays] and [feature.pays]"
        )
    key = feature.about.by_hand
    if old or feature.is_preset or key not in feature.settings:
        return feature
    if not (earned := settings_of(key, parent and schedule.find(parent))):
        return feature
    notes.append(f"{rule.name} still earns {earned[0]}×.")
    table = {**feature.settings[key], rule.name: earned[0]}
    return replace(feature, settings={**feature.settings, key: table})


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
    wanted = np.array([pays, list(map(change, pays))], object)  # if not covered, and if so
    differs = wanted[..., None] != np.array([*changed.pays.values(), Fraction(0)], object)
    is_wrong = differs[covered.view(np.uint8), row_of_kind, _paying_rows(changed, kinds)]
    if (wrong := np.flatnonzero(is_wrong & ~is_higher)).size:
        row = [*schedule.pays, "nothing"][row_of_kind.flat[wrong[0]]]
        raise VpaError(
            f"rows cannot express this change for all the hands that are now paid as {row}. "
            "To change one row alone, give its whole new pay"
        )
    return found


def repriced_rows(before: PaySchedule, after: PaySchedule) -> dict[int, Rule]:
    """The rows of `before`, by their places, that had hands which `after` pays otherwise."""
    kinds = after.kinds
    old_rows, new_rows = _paying_rows(before, kinds), _paying_rows(after, kinds)
    old_pays, new_pays = (np.array([*each.pays.values(), 0], float) for each in (before, after))
    repriced = old_rows[new_pays[new_rows] != old_pays[old_rows]]
    return {at: row.rule for at, row in enumerate(before.rows) if at in repriced}


def rows_losing_hands(schedule: PaySchedule, rule: Rule, pay: Fraction) -> list[Rule]:
    """The rows with hands that would go to another if a row had that pay."""
    pays, kinds = schedule.pays | {rule.name: pay}, schedule.kinds
    order = paying_order(schedule.rules, list(pays.values()), kinds)
    before = _paying_rows(schedule, kinds)
    losing = before[paying_rows(schedule.rules, order, kinds) != before]
    return [own for at, own in enumerate(schedule.rules) if at in losing]


def _usual_row(schedule: PaySchedule, rule: Rule) -> Rule | None:
    """The row that now pays most of the hands that satisfy a rule."""
    kinds = schedule.kinds_with(rule)
    hands = satisfying_plays(in_table(rule, schedule.rules), kinds) * kinds.hands
    row = int(np.bincount(_paying_rows(schedule, kinds).ravel(), hands.ravel()).argmax())
    return schedule.rows[row].rule if row < len(schedule.rows) and hands.any() else None


def _paying_rows(schedule: PaySchedule, kinds: HandKinds) -> Array:
    order = paying_order(schedule.rules, list(schedule.pays.values()), kinds)
    return paying_rows(schedule.rules, order, kinds)


def _higher_rows(schedule: PaySchedule, rule: Rule, kinds: HandKinds) -> Array:
    """For each row, and last for nothing, whether it is a higher poker hand than the rule.

    Natural quads keep their bonus when the fifth card happens to be wild.
    """
    if _is_natural_quads(rule) and kinds.has_wilds:
        rule = Rule(Category.FIVE_OF_A_KIND)
    if rule.category is Category.ROYAL_FLUSH:  # which may be either a wild or a natural one
        rule = rule._replace(natural=True)
    return np.array([*(standing(row, kinds) for row in schedule.rules), 0]) > standing(rule, kinds)


def _is_natural_quads(rule: Rule) -> bool:
    return rule.natural and rule.category is Category.FOUR_OF_A_KIND


def _overlap(row: Rule, bonus: Rule) -> Rule:
    """The row, narrowed by what the bonus asks of a hand."""
    if row.category is Category.FIVE_OF_A_KIND and _is_natural_quads(bonus):
        bonus = bonus._replace(natural=False, wilds=1)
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


def jackpot_rows(schedule: PaySchedule, given: Collection[Rule]) -> list[Row]:
    """The rows that a short bet may pay less for, but for those whose pay has been given."""
    return [
        row
        for row in schedule.rows
        if row.rule not in given
        and (
            row.rule.category is Category.ROYAL_FLUSH
            or row.per_coin(schedule.max_coins) > _MOST_UNCUT
        )
    ]


def unknown_pays_error(game: str, coins: int, rows: Sequence[Row]) -> VpaError:
    examples = {
        row.rule.name: _USUAL_SHORT_ROYAL if row.rule.category is Category.ROYAL_FLUSH else "PAY"
        for row in rows
    }
    flags = joined(" ", (term("pay", f"{row}={pay}") for row, pay in examples.items()))
    items = ", ".join(f"'{row}': {pay}" for row, pay in examples.items())
    call = f".with_coins({coins}).with_pays({{{items}}})"
    example = hint(shell=flags, python=call)
    typing = say("Drop {coins=}, or give your machine's pay per coin, like {}", example)
    filling = say("Fill the empty cells of that bet on the Game page, or clear {coins=}")
    return VpaError(
        f"the pay for {' and '.join(examples)} is not known in {game}, and short coins often pay "
        "less. " + hint(typing, page=filling),
        blame="coins",
    )


def _short_pay(
    schedule: PaySchedule, feature: FeatureSpec | None, row: Row, pay: Fraction
) -> PayChange:
    """A jackpot's pay at one short bet stands for them all. The largest bet keeps its own."""
    most = schedule.max_coins
    paid = Row(row.rule, (*(pay * bet for bet in range(1, most)), row.per_coin(most) * most))
    rows = tuple(paid if each == row else each for each in schedule.rows)
    label = f"{row.rule.name} {decimal_text(pay)}"
    note = f"{label} a coin, on any bet under {counted(most, 'coin')}"
    return PayChange(replace(schedule, rows=rows), feature, (note,), label)
