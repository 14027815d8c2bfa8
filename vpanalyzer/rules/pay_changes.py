"""Changing what a row pays: a new pay, a bonus on the old one, or a progressive meter."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from vpanalyzer.errors import VpaError, option, quoted
from vpanalyzer.quantities import Number, decimal_text, money_text, parse_money
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.matching import in_table, satisfying
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN, PaySchedule, Row, parse_pay

_LEAST_JACKPOT = 100  # pays per coin from which people quote the whole bet's pay by mistake
_UNITS = {
    "x": r"(.+?)\s*[x×]|[x×*]\s*(.+)",  # 2x or x2
    "/coin": r"(.+?)\s*(?:/|\ba |\bper )\s*(?:coin|credit)",  # 4000/coin or 4000 a coin
    "coins": r"(.*?)\s*(?:coins?|credits?)",  # 4000 coins, for the whole bet
}


class PayForm(NamedTuple):
    """What stands around a typed pay's number: a plus sign, a unit, both or neither."""

    is_added: bool = False
    unit: str = ""  # a key of _UNITS

    @property
    def bonus(self) -> str:
        """The word for what it does to the old pay; empty if it replaces that."""
        return "times" if self.unit == "x" else "plus" if self.is_added else ""

    def coins_covered(self, bet: int) -> int:
        return bet if self.unit == "coins" else 1

    def applied(self, amount: Fraction, old: Fraction) -> Fraction:
        """The new pay per coin, from an amount per coin or a factor."""
        return {"times": old * amount, "plus": old + amount, "": amount}[self.bonus]


PER_COIN = PayForm(unit="/coin")


def split_pay(typed: object) -> tuple[object, PayForm]:
    """The number and the form of a pay such as 976, "4000coins", "+100" or "2x"."""
    if not isinstance(typed, str):  # a program's number, such as a pay from another table
        return typed, PER_COIN
    text = typed.strip()
    for unit, pattern in _UNITS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return found[found.lastindex or 0], PayForm(text.startswith("+"), unit)
    return text, PayForm(text.startswith("+"))


def refuse_impossible(schedule: PaySchedule, rule: Rule) -> None:
    if not satisfying(in_table(rule, schedule.rules), schedule.kinds_with(rule)).any():
        raise VpaError("no hand in this deck makes it, so it would never be paid")


def needs_unit(pay: Fraction, usual: Fraction, coins: int) -> bool:
    """Whether it may be meant for the whole bet: a player's royal of 4000 is 800 a coin."""
    return usual >= _LEAST_JACKPOT and coins > 1 and pay >= usual * coins


def refuse_unclear_pay(typed: object, pay: Fraction, usual: Fraction, coins: int) -> None:
    if needs_unit(pay, usual, coins):
        text = str(typed).strip()
        raise VpaError(
            f"{decimal_text(pay)} may be the pay for all {coins} coins or for each. "
            f"Write {quoted(f'{text}coins')} for the whole bet, or {quoted(f'{text}/coin')}"
        )


class PayChange(NamedTuple):
    """A game's schedule and feature after a change, and the words for that change."""

    schedule: PaySchedule
    feature: FeatureSpec | None
    notes: tuple[str, ...]
    label: str  # for the game's name; empty if the pay was the same already


def typed_change(
    schedule: PaySchedule, feature: FeatureSpec | None, rule: Rule, typed: Number
) -> PayChange:
    """The change that a typed pay asks for."""
    if schedule.find(rule) is None:
        refuse_impossible(schedule, rule)
    number, form = split_pay(typed)
    covered = form.coins_covered(schedule.coins)
    amount = parse_pay(number, covered) / covered
    if form.bonus:
        label = f"{form.bonus} {decimal_text(amount)}"
        return _bonus(schedule, feature, rule, partial(form.applied, amount), label)
    if not form.unit and (row := schedule.find(rule)):
        refuse_unclear_pay(number, amount, row.per_coin(schedule.coins), schedule.coins)
    return new_pay(schedule, feature, rule, amount)


def new_pay(
    schedule: PaySchedule, feature: FeatureSpec | None, rule: Rule, pay: Fraction
) -> PayChange:
    """One row added, or its pay per coin changed."""
    old, coins = schedule.find(rule), schedule.coins
    row = (old.rule if old else rule).name
    before = f"{decimal_text(old.per_coin(coins))} →" if old else "added at"
    notes = [f"{row} {before} {decimal_text(pay)} a coin, {decimal_text(pay * coins)} for {coins}"]
    if feature:
        feature = _feature_following(schedule, feature, rule, notes)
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
    from vpanalyzer.rules.bonuses import bonus_pays, overtaken_rows

    before = schedule
    notes: list[str] = []
    for row, pay in bonus_pays(schedule, rule, raised).items():
        change = new_pay(schedule, feature, row, pay)
        schedule, feature = change.schedule, change.feature
        notes += change.notes
    if overtaken := overtaken_rows(before, schedule, rule):
        notes.append(
            f"{rule.name} now pays more than {' and '.join(overtaken)}; "
            "a hand that is both gets the higher pay."
        )
    return PayChange(schedule, feature, tuple(notes), f"{rule.name} {label}")


def _feature_following(
    schedule: PaySchedule, feature: FeatureSpec, rule: Rule, notes: list[str]
) -> FeatureSpec:
    """Before a row's pay changes. A new row's hands keep the multiplier that they earned."""
    from vpanalyzer.rules.bonuses import usual_row

    def settings_of(key: str, row: Row | None) -> list[object]:
        table = feature.by_row(key)
        return [table[named] for named in table if row and named and schedule.find(named) == row]

    old = schedule.find(rule)
    if settings_of("pays", old):
        raise VpaError(f"{feature.kind} sets the pay of {rule.name}; change it in [feature.pays]")
    if old or feature.is_preset or "multipliers" not in feature.settings:
        return feature
    parent = usual_row(schedule, rule)
    if not (earned := settings_of("multipliers", parent and schedule.find(parent))):
        return feature
    notes.append(f"{rule.name} still earns {earned[0]}×.")
    multipliers = {**feature.settings["multipliers"], rule.name: earned[0]}
    return replace(feature, settings={**feature.settings, "multipliers": multipliers})


def meter_reading(typed: Number, row: Row, coins: int, denom: Fraction) -> Fraction:
    money = parse_money(typed, f"the meter for {row.rule.name}")
    base = row.per_coin(coins) * coins * denom
    if money < base:
        raise VpaError(
            f"the meter for {row.rule.name}, {money_text(money)}, is under its base pay "
            f"of {money_text(base)}. Either {option('denom')} is not {money_text(denom)}, "
            "or the shell ate a $ and the digit after it: type the amount bare"
        )
    if money > MOST_PER_COIN * coins * denom:
        raise VpaError(f"a meter cannot be over {MOST_PER_COIN:,} per coin")
    return money
