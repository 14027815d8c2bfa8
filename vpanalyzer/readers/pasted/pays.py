"""Turning a table's numbers into pays, by settling which bet each column is for."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.pasted.amounts import read_amounts
from vpanalyzer.readers.pasted.cells import CURRENCY, RowLine
from vpanalyzer.readers.pasted.columns import labelled_columns, unlabelled_columns
from vpanalyzer.readers.pasted.headers import PER_COIN, UNSTATED
from vpanalyzer.readers.whole_bets import whole_bet_warning
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, Row, parse_pay


class Pays(NamedTuple):
    rows: list[Row]
    short_coin_known: bool


def read_pays(rows: Sequence[RowLine], labels: list[str], notes: list[str]) -> Pays:
    """The rows' pays, under a header with these labels. What is assumed is added to `notes`."""
    bets = labelled_columns(rows, labels, notes) if labels else {}
    columns = list(bets) or unlabelled_columns(rows, notes)
    amounts = read_amounts(rows, columns, notes)
    if len(columns) > MOST_COINS:
        raise VpaError(f"a paytable has a column for each bet of at most {MOST_COINS} coins")
    skips_no_bet = list(bets.values()) == list(range(1, len(bets) + 1))
    if len(columns) > 1 and skips_no_bet:
        amounts = _in_coins(amounts, notes) if bets else _smallest_bet_first(rows, amounts)
        return Pays(_from_every_bet(rows, amounts, notes), short_coin_known=True)
    largest_bet = bets.get(columns[-1], UNSTATED)
    pays = [row_amounts[-1] for row_amounts in amounts]
    return Pays(_from_one_bet(rows, pays, largest_bet, labels, notes), short_coin_known=False)


def _most(flags: Iterable[bool]) -> bool:
    listed = list(flags)
    return 2 * sum(listed) > len(listed)


def _in_proportion(pays: list[Fraction]) -> bool:
    """Whether these are one pay times 1, 2, 3 ..."""
    return pays[0] > 0 and all(pay == bet * pays[0] for bet, pay in enumerate(pays, 1))


def _in_coins(amounts: list[list[Fraction]], notes: list[str]) -> list[list[Fraction]]:
    """Columns headed 1, 2, 3 ... as the coins paid for those bets."""
    if not _most(len(set(pays)) == 1 for pays in amounts):
        return amounts
    notes.append("most rows are the same in every column, so these are pays per coin.")
    return [[bet * pay for bet, pay in enumerate(pays, 1)] for pays in amounts]


def _smallest_bet_first(
    rows: Sequence[RowLine], amounts: list[list[Fraction]]
) -> list[list[Fraction]]:
    """Columns with no header, which are bets only if most rows rise or fall in step."""
    for ordered in (amounts, [pays[::-1] for pays in amounts]):
        if _most(map(_in_proportion, ordered)):
            return ordered
    raise VpaError(
        f"{rows[0].place}: these {len(amounts[0])} columns of numbers are not bets "
        "of 1, 2, 3 ... coins. Keep only the pays, or head their column 'Pay'"
    )


def _from_every_bet(
    rows: Sequence[RowLine], amounts: list[list[Fraction]], notes: list[str]
) -> list[Row]:
    top_award = max(pays[-1] for pays in amounts)
    read = []
    for row, pays in zip(rows, amounts, strict=True):
        # A top hand may jump at the largest bet, as the royal does from 1,000 to 4,000.
        has_bonus = pays[-1] >= top_award / 2 and pays[-1] > len(pays) * pays[0]
        if any(pays) and not _in_proportion(pays[:-1] if has_bonus else pays):
            notes.append(
                f"Warning: {row.place}: the pays for {row.rule.name} are not in proportion "
                "to the bet; check them."
            )
        with located(row.place):
            by_bet = tuple(parse_pay(pay, bet) for bet, pay in enumerate(pays, 1))
        read.append(Row(row.rule, by_bet))
    return read


def _from_one_bet(
    rows: Sequence[RowLine], pays: list[Fraction], bet: int, labels: list[str], notes: list[str]
) -> list[Row]:
    if bet in (PER_COIN, 1):
        return _rows_at(rows, pays, coins=1)
    if bet == UNSTATED:
        bet = _inferred_bet(rows, pays, labels, notes)
    else:
        _check_bet_is_returned(rows, pays, bet)
        notes.append(f"read as pays for a bet of {bet} coins.")
    read = _rows_at(rows, pays, coins=bet)
    notes += whole_bet_warning({row.rule.name: row.per_coin(1) for row in read})
    return read


def _rows_at(rows: Sequence[RowLine], pays: list[Fraction], *, coins: int) -> list[Row]:
    read = []
    for row, pay in zip(rows, pays, strict=True):
        with located(row.place):
            per_coin = parse_pay(pay, coins) / coins
        if coins in (1, USUAL_COINS):
            read.append(Row(row.rule, per_coin))
        else:  # only a list can say that the largest bet is not the usual one
            read.append(Row(row.rule, tuple(per_coin * bet for bet in range(1, coins + 1))))
    return read


def _check_bet_is_returned(rows: Sequence[RowLine], pays: list[Fraction], bet: int) -> None:
    lowest = min(filter(None, pays), default=Fraction(bet))
    if lowest < bet:
        raise VpaError(
            f"{rows[pays.index(lowest)].place}: this pays under the {bet} coins that head its "
            "column. If the pays are per coin, head it 'Per coin'"
        )


def _inferred_bet(
    rows: Sequence[RowLine], pays: list[Fraction], labels: list[str], notes: list[str]
) -> int:
    """The coins behind a single column. The lowest hand of nearly every game returns the bet."""
    lowest = min(filter(None, pays), default=Fraction(1))
    below_top = sorted(pays)[:-1]  # the top award may be a progressive meter
    if lowest == USUAL_COINS and _most(pay % USUAL_COINS == 0 for pay in below_top):
        notes.append(
            "the lowest pay is 5, so these are read as five-coin pays. "
            "If they are not, head the column 'Per coin'."
        )
        return USUAL_COINS
    if lowest != 1 and re.search(CURRENCY, " ".join([*labels, rows[0].line.text])):
        raise VpaError(
            f"{rows[pays.index(lowest)].place}: these pays are money, from "
            f"{decimal_text(lowest)} up, for an unknown bet; write them in coins"
        )
    return 1
