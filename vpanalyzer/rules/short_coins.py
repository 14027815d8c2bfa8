"""Bets below the largest, on a table that gives only the largest bet's pays.

Such a bet pays the same per coin, but for the jackpots. Those must be given, or it is refused.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from vpanalyzer.errors import VpaError, as_typed, option
from vpanalyzer.quantities import Number, counted, decimal_text
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.pay_changes import PayChange, refuse_unclear_pay, split_pay
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import PaySchedule, Row, parse_pay

_USUAL_SHORT_ROYAL = Fraction(250)
# Per coin. No published table cuts a row that pays this or less, but for its royal.
_MOST_UNCUT = 500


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
    flags = " ".join(f'--pay "{row}={pay}"' for row, pay in examples.items())
    items = ", ".join(f"'{row}': {pay}" for row, pay in examples.items())
    return VpaError(
        f"the pay for {' and '.join(examples)} is not known in {game}, "
        f"and short coins often pay less. Drop {option('coins')}, or give your machine's "
        f"pay per coin, like {as_typed(flags, f'.with_coins({coins}).with_pays({{{items}}})')}"
    )


def short_pay_change(
    schedule: PaySchedule, feature: FeatureSpec | None, row: Row, typed: Number
) -> PayChange:
    """A jackpot's pay at one short bet stands for them all. The largest bet keeps its own."""
    number, form = split_pay(typed)
    covered, most = form.coins_covered(schedule.coins), schedule.max_coins
    pay = parse_pay(number, covered) / covered
    if not form.unit and row.rule.category is Category.ROYAL_FLUSH:
        refuse_unclear_pay(number, pay, _USUAL_SHORT_ROYAL, schedule.coins)
    paid = Row(row.rule, (*(pay * bet for bet in range(1, most)), row.per_coin(most) * most))
    rows = tuple(paid if each == row else each for each in schedule.rows)
    label = f"{row.rule.name} {decimal_text(pay)}"
    note = f"{label} a coin, on any bet under {counted(most, 'coin')}"
    return PayChange(replace(schedule, rows=rows), feature, (note,), label)
