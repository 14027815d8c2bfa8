"""Turning a table's numbers into pays, by settling how they are written and for which bets.

`4.000` and `4,000` are each four thousand in some countries and four in others. One cell cannot
tell which, so all the pays are looked at together.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from vpanalyzer.errors import PAY, Faults, VpaError, quoted, raise_any
from vpanalyzer.quantities import decimal_text, parse_number
from vpanalyzer.readers.pasted.bet_remarks import PLAIN_ROYALS, remarked_row
from vpanalyzer.readers.pasted.columns import (
    PER_COIN,
    UNSTATED,
    is_our_own,
    labelled_columns,
    unlabelled_columns,
)
from vpanalyzer.readers.pasted.rows import CURRENCY, FOR_ONE, RowLine, is_number
from vpanalyzer.readers.plausibility import (
    SHORT_BET_AWARDS,
    award_per_coin,
    bet_behind,
    royal_for_bet,
)
from vpanalyzer.rules.rule import ALL_SUITS, Category
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, Row, parse_pay

_FIVE_COIN_RARE_ROYAL = 50_000  # as a sequential royal is mostly quoted
_LEAST_TOP_HAND = 100  # per coin

_WHOLE_TABLE = 6  # fewer rows than this show too little of a pattern
_GROUPED_BY_POINTS = r"[1-9]\d{0,2}(?:\.\d{3})+"
_GROUPED_BY_COMMAS = r"[1-9]\d{0,2}(?:,\d{3})+"
_ODD_UNITS = {
    CURRENCY: " pays money, but most rows pay coins; divide it by the value of a coin",
    r"(?i)^[+x×]|[x×]$": " has a bonus, and not a pay. Write its whole pay, or leave the line out "
    "and give the bonus to " + PAY,
}
_ODDS_TO_ONE = r"(?i)(?:to|:)[ -]?1$"
_UNITS_AND_SPACES = rf"(?i){FOR_ONE}\*?$|coins?|credits?|[\s'’x×$€£*]"

_Value = TypeVar("_Value")
_Read = TypeVar("_Read")


class ReadPays(NamedTuple):
    rows: list[Row]
    short_coin_known: bool


def read_pays(rows: Sequence[RowLine], labels: list[str], notes: list[str]) -> ReadPays:
    """The rows' pays, under a header with these labels. What is assumed is added to `notes`."""
    bets = labelled_columns(rows, labels, notes) if labels else {}
    columns = list(bets) or unlabelled_columns(rows, notes)
    amounts = _read_amounts(rows, columns, notes)
    if len(columns) > MOST_COINS:
        raise VpaError(f"a paytable has a column for each bet of at most {MOST_COINS} coins")
    by_bet = _for_every_bet(rows, amounts, list(bets.values()), notes) if columns[1:] else None
    last_column = [row_amounts[-1] for row_amounts in amounts]
    if rows[_WHOLE_TABLE:] and sorted(last_column) in (
        [*range(first, first + len(rows))] for first in (0, 1)
    ):
        raise VpaError("these numbers rank the hands, and are not their pays")
    if is_our_own(labels):
        read = _rows_at(rows, last_column, Fraction(1))
    elif by_bet:
        read = _for_each(rows, by_bet, _from_every_bet)
    else:
        read = _from_one_bet(rows, last_column, bets.get(columns[-1], UNSTATED), notes)
    read = _for_each(rows, read, lambda row, paid: remarked_row(paid, row.line.remarks, notes))
    return ReadPays(read, short_coin_known=bool(by_bet) or all(map(_holds_at_short_bets, read)))


def _for_each(
    rows: Sequence[RowLine], values: Iterable[_Value], read: Callable[[RowLine, _Value], _Read]
) -> list[_Read]:
    """`read` of each row and its value. Every row at fault is named, and not just the first."""
    found = []
    with Faults() as faults:
        for row, value in zip(rows, values, strict=True):
            with faults.at(row.line.number):
                found.append(read(row, value))
    return found


def _holds_at_short_bets(row: Row) -> bool:
    """One column tells what a short bet is paid, but for an award that only the largest gets."""
    return row.per_coin(1) <= max(SHORT_BET_AWARDS)


def _most(flags: Iterable[bool]) -> bool:
    listed = list(flags)
    return 2 * sum(listed) > len(listed)


def _in_proportion(pays: list[Fraction]) -> bool:
    """Whether these are one pay times 1, 2, 3 ..."""
    return pays[0] > 0 and all(pay == bet * pays[0] for bet, pay in enumerate(pays, 1))


def _for_every_bet(
    rows: Sequence[RowLine], amounts: list[list[Fraction]], bets: list[int], notes: list[str]
) -> list[list[Fraction]] | None:
    """The coins paid for a bet of 1, 2, 3 ...; or None if the columns do not tell them all."""
    if not bets:
        amounts, bets = _smallest_bet_first(rows, amounts)
    if bets != list(range(1, len(bets) + 1)) and (len(bets) > 2 or bets[0] != 1):
        return None
    if _most(len(set(pays)) == 1 for pays in amounts):
        notes.append("most rows are the same in every column, so these are pays per coin.")
        amounts = [
            [bet * award_per_coin(pay, notes) for bet, pay in zip(bets, pays, strict=True)]
            for pays in amounts
        ]
    # Given only one coin and the largest bet, those between pay as one coin does.
    return [
        [*(pays[0] * bet for bet in range(1, bets[-1])), pays[-1]] if len(bets) == 2 else pays
        for pays in amounts
    ]


def _smallest_bet_first(
    rows: Sequence[RowLine], amounts: list[list[Fraction]]
) -> tuple[list[list[Fraction]], list[int]]:
    """Columns with no header, and their bets. They are bets only if most rows rise in step."""
    for ordered in (amounts, [pays[::-1] for pays in amounts]):
        if _most(map(_in_proportion, ordered)):
            return ordered, list(range(1, len(ordered[0]) + 1))
        if _most(pays[1:] == [USUAL_COINS * pays[0]] for pays in ordered):
            return ordered, [1, USUAL_COINS]
    raise rows[0].fault(
        f"these {len(amounts[0])} columns of numbers are not bets of 1, 2, 3 ... "
        "coins. Keep only the pays of one game, or head their column 'Pay'"
    )


def _from_every_bet(row: RowLine, pays: list[Fraction]) -> Row:
    # A top hand may jump at the largest bet, as the royal does from 1,000 to 4,000.
    jumps = pays[0] >= _LEAST_TOP_HAND and pays[-1] > len(pays) * pays[0]
    if any(pays) and not _in_proportion(pays[:-1] if jumps else pays):
        raise VpaError(
            f"the pays for {row.rule.name} are not in proportion to the bet. Mend them, or keep "
            "only the largest bet's column"
        )
    return Row(row.rule, tuple(parse_pay(pay, bet) for bet, pay in enumerate(pays, 1)))


def _from_one_bet(
    rows: Sequence[RowLine], pays: list[Fraction], heading: int, notes: list[str]
) -> list[Row]:
    """`heading` is the bet that heads the column."""
    lowest = min(filter(None, pays), default=Fraction(1))
    if heading == UNSTATED:
        bet = bet_behind(pays)
        if bet != 1:
            notes.append(f"by the lowest pay, these are the pays for a bet of {decimal_text(bet)}.")
    elif heading in (PER_COIN, 1):
        bet = Fraction(1)
    elif lowest >= heading:
        bet = Fraction(heading)
        notes.append(f"read as pays for a bet of {heading} coins.")
    elif lowest == 1:
        bet = lowest
        notes.append(f"the lowest pay is 1, so these are pays per coin of a bet of {heading}.")
    else:
        raise rows[pays.index(lowest)].fault(
            f"this pays under the {heading} coins that head its "
            "column. If the pays are per coin, head it 'Per coin'"
        )
    if bet == 1:
        return _rows_at(rows, _awards_per_coin(rows, pays, notes), bet)
    pays = _for_each(
        rows,
        pays,
        lambda row, pay: royal_for_bet(pay, bet, notes) if row.rule in PLAIN_ROYALS else pay,
    )
    # A bet that no heading gives may be money, and so says nothing of the largest in coins.
    return _rows_at(rows, pays, bet, largest_bet=heading if heading > 1 else USUAL_COINS)


def _awards_per_coin(
    rows: Sequence[RowLine], pays: list[Fraction], notes: list[str]
) -> list[Fraction]:
    """A royal in order, dealt or of one suit may really pay thousands a coin."""
    rare = [row for row in rows if row.rule.depends_on_play or row.rule.suits != ALL_SUITS]
    per_coin = _for_each(
        rows, pays, lambda row, pay: pay if row in rare else award_per_coin(pay, notes)
    )
    for row in rare:
        if per_coin != pays or row.line.remarks or pays[rows.index(row)] >= _FIVE_COIN_RARE_ROYAL:
            raise row.fault(
                f"the pay of {row.rule.name} may be for one coin or for five. Write "
                "every pay for five coins, or use a paytable file"
            )
    return per_coin


def _rows_at(
    rows: Sequence[RowLine], pays: list[Fraction], bet: Fraction, largest_bet: int = USUAL_COINS
) -> list[Row]:
    def at_bet(row: RowLine, pay: Fraction) -> Row:
        if largest_bet == USUAL_COINS:
            return Row(row.rule, parse_pay(pay / bet * USUAL_COINS, USUAL_COINS) / USUAL_COINS)
        # Only a list can say that the largest bet is not the usual one.
        per_coin = parse_pay(pay, largest_bet) / largest_bet
        return Row(row.rule, tuple(per_coin * coins for coins in range(1, largest_bet + 1)))

    return _for_each(rows, pays, at_bet)


def _read_amounts(
    rows: Sequence[RowLine], columns: Sequence[int], notes: list[str]
) -> list[list[Fraction]]:
    """For each row, its number in each of the columns."""
    cells = [list(map(row.cell, columns)) for row in rows]
    texts = _for_each(rows, cells, lambda row, own: [_bare(cell, row) for cell in own])
    _check_units(rows, cells, notes)
    if _points_mark_thousands(rows, texts):
        notes.append("points in these pays are read as thousands marks: 4.000 is 4000.")
        texts = [[text.replace(".", "") for text in row_texts] for row_texts in texts]
    every_text = [text for row_texts in texts for text in row_texts]
    decimal_marks = {mark for mark in ",." if _marks_decimals(mark, every_text)}
    return _for_each(rows, texts, lambda _, own: [_amount(text, decimal_marks) for text in own])


def _bare(cell: str, row: RowLine) -> str:
    """A cell's number without its unit."""
    if not is_number(cell) or "%" in cell:
        fault = f"{quoted(cell)} is not a pay" if cell else "a pay is missing"
        raise VpaError(f"{fault} for {row.rule.name}; write a number")
    return re.sub(_UNITS_AND_SPACES, "", cell).replace("−", "-")


def _check_units(rows: Sequence[RowLine], cells: list[list[str]], notes: list[str]) -> None:
    """Among plain pays in coins, money is a meter, and +100 or 2x changes another row's pay."""

    def rows_with(unit: str) -> list[RowLine]:
        pairs = zip(rows, cells, strict=True)
        return [row for row, own in pairs if any(re.search(unit, cell) for cell in own)]

    if rows_with(_ODDS_TO_ONE):
        notes.append("'to 1' is read as 'for 1', since a machine's pays include the stake.")
    for unit, fault in _ODD_UNITS.items():
        if (marked := rows_with(unit)) and 2 * len(marked) < len(rows):
            raise_any(row.fault(row.rule.name + fault) for row in marked)


def _points_mark_thousands(rows: Sequence[RowLine], texts: list[list[str]]) -> bool:
    """Whether each number with a point is a top hand's that, as a decimal, is under a flush's."""
    pays = [
        (row.rule.category, text)
        for row, row_texts in zip(rows, texts, strict=True)
        for text in row_texts
    ]
    pointed = [(category, text) for category, text in pays if "." in text]
    flushes = [
        int(text) for category, text in pays if category is Category.FLUSH and text.isdigit()
    ]
    if len(rows) < _WHOLE_TABLE or not pointed or not flushes:
        return False
    return all(
        category >= Category.FOUR_OF_A_KIND
        and re.fullmatch(_GROUPED_BY_POINTS, text)
        and int(text.partition(".")[0]) < max(flushes)
        for category, text in pointed
    )


def _marks_decimals(mark: str, texts: list[str]) -> bool:
    """Whether a comma or a point is in every pay, or in one where it cannot mark thousands."""
    return all(mark in text for text in texts) or any(_is_decimal(mark, text) for text in texts)


def _is_decimal(mark: str, text: str) -> bool:
    whole, found, decimals = text.rpartition(mark)
    if not found or not decimals.isdigit():
        return False
    if re.fullmatch(rf"\d+(?:[{mark}]\d{{3}}){{2,}}", text):  # 1,000,000
        return False
    cannot_lead_thousands = re.search(r"(?:^0|\d{4}|[.,]\d+)$", whole)  # 0,125 1000,125 1.000,125
    return len(decimals) != 3 or bool(cannot_lead_thousands)


def _amount(text: str, decimal_marks: set[str]) -> Fraction:
    grouped_by_points = re.fullmatch(rf"{_GROUPED_BY_POINTS}(?:,\d+)?", text)
    grouped_by_commas = re.fullmatch(_GROUPED_BY_COMMAS, text)
    # With no sign either way a comma marks thousands, but a point stays in doubt.
    if (grouped_by_points and len(decimal_marks) != 1) or (
        grouped_by_commas and len(decimal_marks) == 2
    ):
        raise VpaError(
            f"{quoted(text)} could be thousands or decimals; write it without a thousands mark"
        )
    if "," in decimal_marks and (grouped_by_points or "." not in text):
        text = text.replace(".", "").replace(",", ".")
    amount = parse_number(text, "a pay")
    if amount < 0:
        raise VpaError(f"a pay cannot be negative: {quoted(text)}")
    return amount
