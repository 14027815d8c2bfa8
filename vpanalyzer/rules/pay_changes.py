"""Changing what a row pays: a new pay, a bonus on the old one, or a progressive meter."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, option
from vpanalyzer.quantities import Number, decimal_text, money_text, parse_money
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN, PaySchedule, Row, parse_pay

_LEAST_JACKPOT = 100  # pays per coin from which people quote the whole bet's pay by mistake
_TIMES = r"(?i)(.+?)\s*[x×]|[x×*]\s*(.+)"  # 2x or x2
_WHOLE_BET = r"(?i)(.*?)\s*(?:coins?|credits?)"  # 4000 coins


class PayChange(NamedTuple):
    """A game's schedule and feature after a change, and the words for that change."""

    schedule: PaySchedule
    feature: FeatureSpec | None
    notes: tuple[str, ...]
    label: str  # for the game's name; empty if the pay was the same already


def typed_change(
    schedule: PaySchedule, feature: FeatureSpec | None, rule: Rule, typed: Number
) -> PayChange:
    """The change that a pay such as 976, "4000coins", "+100" or "2x" asks for."""
    text, coins = typed.strip() if isinstance(typed, str) else "", schedule.coins
    if times := re.fullmatch(_TIMES, text):
        factor = parse_pay(times[1] or times[2])
        label = f"times {decimal_text(factor)}"
        return _bonus(schedule, feature, rule, lambda old: old * factor, label)
    whole_bet = re.fullmatch(_WHOLE_BET, text)
    pay = parse_pay(whole_bet[1], coins) / coins if whole_bet else parse_pay(typed)
    if text.startswith("+"):
        return _bonus(schedule, feature, rule, lambda old: old + pay, f"plus {decimal_text(pay)}")
    change = new_pay(schedule, feature, rule, pay)
    if whole_bet or not _may_be_for_whole_bet(schedule, rule, pay):
        return change
    warning = (
        f"Warning: {decimal_text(pay)} is read as the pay for each coin. If it is the pay "
        f"for all {coins}, write {decimal_text(pay, grouped=False)}coins."
    )
    return change._replace(notes=(*change.notes, warning))


def _may_be_for_whole_bet(schedule: PaySchedule, rule: Rule, pay: Fraction) -> bool:
    row, coins = schedule.find(rule), schedule.coins
    old = row.per_coin(coins) if row else 0
    return old >= _LEAST_JACKPOT and coins > 1 and pay >= old * coins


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
