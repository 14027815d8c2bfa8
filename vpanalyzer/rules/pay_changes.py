"""Changing what a row pays: a new pay, or a bonus on the old one.

A bonus adds to, or multiplies, what a hand is paid now, whichever of its rows pays it. On a table
that gives only the largest bet's pays, a smaller bet pays the same per coin but for the jackpots.
Those must be given, or it is refused.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, hint, joined, quoted, say, term
from vpanalyzer.quantities import (
    DOTTED_THOUSANDS,
    Number,
    counted,
    decimal_text,
    money_text,
    parse_money,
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
from vpanalyzer.rules.schedule import MOST_PER_COIN, PaySchedule, Row, parse_pay

_LEAST_JACKPOT = 100  # pays per coin from which people quote the whole bet's pay by mistake
_CURRENCY = r"[$€£¥]|usd|eur|gbp|cad|aud|dollars?|euros?|pounds?"
_UNITS = {
    "x": r"(.+?)\s*[x×]|[x×*]\s*(.+)",  # 2x or x2
    "/coin": r"(.+?)\s*(?:/|\ba |\bper )\s*(?:coin|credit)",  # 4000/coin or 4000 a coin
    "coins": r"(.*?)\s*(?:coins?|credits?)",  # 4000 coins, for the whole bet
    # $25, +$25, 25 dollars or 50c, for the whole bet
    "money": rf"\+?\s*(?:{_CURRENCY})\s*(.+)|\+?(.*\d)\s*(?:{_CURRENCY})|\+?(.*\d ?(?:c|¢|cents?))",
}

_OF_ONE_RANK = (Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND)

_USUAL_SHORT_ROYAL = Fraction(250)
# Per coin. No published table cuts a row that pays this or less, but for its royal.
_MOST_UNCUT = 500


class PayForm(NamedTuple):
    """What stands around a typed pay's number: a plus sign, a unit, both or neither."""

    is_added: bool = False
    unit: str = ""  # a key of _UNITS

    @property
    def bonus(self) -> str:
        """The word for what it does to the old pay; empty if it replaces that."""
        return "times" if self.unit == "x" else "plus" if self.is_added else ""

    def amount(self, number: object, coins: int) -> Fraction:
        """The typed number, in its own unit."""
        if self.unit != "money":
            return parse_pay(number, coins if self.unit == "coins" else 1)
        if dotted := re.search(DOTTED_THOUSANDS, str(number)):
            raise VpaError(f"{quoted(dotted[0])} is unclear; write thousands with no point")
        return parse_money(number, "the pay", may_be_zero=True)

    def per_coin(self, amount: Fraction, coins: int, denom: Fraction | None) -> Fraction:
        if self.unit != "money":
            return amount / coins if self.unit == "coins" else amount
        if denom is None:
            raise VpaError(say("this pay is in money, so it needs {denom=}, the value of a coin"))
        if amount > MOST_PER_COIN * coins * denom:
            raise VpaError(f"a pay cannot be over {MOST_PER_COIN:,} per coin")
        return amount / (coins * denom)

    def applied(self, amount: Fraction, old: Fraction) -> Fraction:
        """The new pay per coin, from an amount per coin or a factor."""
        return {"times": old * amount, "plus": old + amount, "": amount}[self.bonus]


PER_COIN = PayForm(unit="/coin")


def split_pay(typed: object) -> tuple[object, PayForm]:
    """The number and the form of a pay such as 976, "4000coins", "+100", "+$25" or "2x"."""
    if not isinstance(typed, str):  # a program's number, such as a pay from another table
        return typed, PER_COIN
    text = typed.strip()
    for unit, pattern in _UNITS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            number = found[found.lastindex or 0]
            return number, PayForm("+" in (text[:1], number[:1]), unit)
    return text, PayForm(text.startswith("+"))


def _read_pay(
    typed: Number, coins: int, denom: Fraction | None
) -> tuple[Fraction, PayForm, tuple[str, ...]]:
    """The amount per coin or the factor, its form, and how any money was counted."""
    number, form = split_pay(typed)
    amount = form.amount(number, coins)
    per_coin = form.per_coin(amount, coins, denom)
    if denom is None or (form.unit != "money" and form != PayForm(is_added=True)):
        return per_coin, form, ()
    money = money_text(per_coin * coins * denom)
    bet = f"a line's bet of {counted(coins, 'coin')} of {money_text(denom)}"
    if form.unit:
        return per_coin, form, (f"{money} in money is {decimal_text(per_coin)} a coin, on {bet}.",)
    # A shell makes +5 of "+$25", and leaves no trace.
    eaten = hint(shell=" For money, write it like +25usd: a shell eats a $ and a digit.")
    return per_coin, form, (f"{typed} is for each coin, and so {money} on {bet}." + eaten,)


def refuse_impossible(schedule: PaySchedule, rule: Rule) -> None:
    if not satisfying(in_table(rule, schedule.rules), schedule.kinds_with(rule)).any():
        raise VpaError("no hand in this deck makes it, so it would never be paid")


def needs_unit(pay: Fraction, usual: Fraction, coins: int) -> bool:
    """Whether it may be meant for the whole bet: a player's royal of 4000 is 800 a coin."""
    if usual >= _LEAST_JACKPOT:
        return coins > 1 and pay >= usual * coins
    # A full house of 40 is the 8 of another machine's glass, but quads of 80 are a real pay.
    return pay % coins == 0 and usual * 10 / 3 <= pay <= usual * coins * 3 / 2 and pay > 0


def _refuse_unclear_pay(typed: object, pay: Fraction, usual: Fraction, coins: int) -> None:
    if needs_unit(pay, usual, coins):
        text = str(typed).strip()
        raise VpaError(
            f"{decimal_text(pay)} may be the pay for all {coins} coins or for each. "
            f"Write {quoted(f'{text}coins')} for the whole bet, or {quoted(f'{text}/coin')}"
        )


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
    amount, form, notes = _read_pay(typed, coins, denom)
    if form.bonus:
        label = f"{form.bonus} {decimal_text(amount)}"
        change = _bonus(schedule, feature, rule, partial(form.applied, amount), label)
    elif row and row in unknown:
        if not form.unit and row.rule.category is Category.ROYAL_FLUSH:
            _refuse_unclear_pay(typed, amount, _USUAL_SHORT_ROYAL, coins)
        change = _short_pay(schedule, feature, row, amount)
    else:
        if not form.unit and row:
            _refuse_unclear_pay(typed, amount, row.per_coin(coins), coins)
        change = new_pay(schedule, feature, rule, amount)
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
