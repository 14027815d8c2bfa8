"""Turning a table's numbers into pays, by settling which bet each column is for."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import Faults, VpaError, located
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.pasted.amounts import read_amounts
from vpanalyzer.readers.pasted.bet_remarks import PLAIN_ROYALS, remarked_row
from vpanalyzer.readers.pasted.cells import RowLine
from vpanalyzer.readers.pasted.columns import is_our_own, labelled_columns, unlabelled_columns
from vpanalyzer.readers.pasted.headers import PER_COIN, UNSTATED
from vpanalyzer.readers.whole_bets import SHORT_BET_AWARDS, award_per_coin, bet_behind
from vpanalyzer.rules.rule import ALL_SUITS
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, Row, parse_pay

_FIVE_COIN_RARE_ROYAL = 50_000  # as a sequential royal is mostly quoted
_USUAL_ROYAL = 800
_LEAST_TOP_HAND = 100  # per coin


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
    by_bet = _for_every_bet(rows, amounts, list(bets.values()), notes) if columns[1:] else None
    last_column = [row_amounts[-1] for row_amounts in amounts]
    if is_our_own(labels):
        read = _rows_at(rows, last_column, Fraction(1))
    elif by_bet:
        read = _from_every_bet(rows, by_bet)
    else:
        read = _from_one_bet(rows, last_column, bets.get(columns[-1], UNSTATED), notes)
    for at, row in enumerate(rows):
        with located(row.place):
            read[at] = remarked_row(read[at], row.line.remarks, notes)
    return Pays(read, short_coin_known=bool(by_bet) or all(map(_holds_at_short_bets, read)))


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
    raise VpaError(
        f"{rows[0].place}: these {len(amounts[0])} columns of numbers are not bets of 1, 2, 3 ... "
        "coins. Keep only the pays of one game, or head their column 'Pay'"
    )


def _from_every_bet(rows: Sequence[RowLine], amounts: list[list[Fraction]]) -> list[Row]:
    read = []
    with Faults() as faults:
        for row, pays in zip(rows, amounts, strict=True):
            with faults.at(row.place):
                # A top hand may jump at the largest bet, as the royal does from 1,000 to 4,000.
                jumps = pays[0] >= _LEAST_TOP_HAND and pays[-1] > len(pays) * pays[0]
                if any(pays) and not _in_proportion(pays[:-1] if jumps else pays):
                    raise VpaError(
                        f"the pays for {row.rule.name} are not in proportion to the bet. Mend "
                        "them, or keep only the largest bet's column"
                    )
                by_bet = tuple(parse_pay(pay, bet) for bet, pay in enumerate(pays, 1))
                read.append(Row(row.rule, by_bet))
    return read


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
        raise VpaError(
            f"{rows[pays.index(lowest)].place}: this pays under the {heading} coins that head its "
            "column. If the pays are per coin, head it 'Per coin'"
        )
    if bet == 1:
        return _rows_at(rows, _awards_per_coin(rows, pays, notes), bet)
    if bet == USUAL_COINS and pays[0] == _USUAL_ROYAL and rows[0].rule in PLAIN_ROYALS:
        notes.append(f"the royal's {_USUAL_ROYAL} is read as its pay for each coin.")
        pays = [pays[0] * bet, *pays[1:]]
    # A bet that no heading gives may be money, and so says nothing of the largest in coins.
    return _rows_at(rows, pays, bet, largest_bet=heading if heading > 1 else USUAL_COINS)


def _awards_per_coin(
    rows: Sequence[RowLine], pays: list[Fraction], notes: list[str]
) -> list[Fraction]:
    """A royal in order, dealt or of one suit may really pay thousands a coin."""
    rare = [row for row in rows if row.rule.depends_on_play or row.rule.suits != ALL_SUITS]
    per_coin = []
    for row, pay in zip(rows, pays, strict=True):
        with located(row.place):
            per_coin.append(pay if row in rare else award_per_coin(pay, notes))
    for row in rare:
        if per_coin != pays or row.line.remarks or pays[rows.index(row)] >= _FIVE_COIN_RARE_ROYAL:
            raise VpaError(
                f"{row.place}: the pay of {row.rule.name} may be for one coin or for five. Write "
                "every pay for five coins, or use a paytable file"
            )
    return per_coin


def _rows_at(
    rows: Sequence[RowLine], pays: list[Fraction], bet: Fraction, largest_bet: int = USUAL_COINS
) -> list[Row]:
    read = []
    for row, pay in zip(rows, pays, strict=True):
        with located(row.place):
            if largest_bet == USUAL_COINS:
                read.append(
                    Row(row.rule, parse_pay(pay / bet * USUAL_COINS, USUAL_COINS) / USUAL_COINS)
                )
            else:  # only a list can say that the largest bet is not the usual one
                per_coin = parse_pay(pay, largest_bet) / largest_bet
                read.append(Row(row.rule, tuple(per_coin * n for n in range(1, largest_bet + 1))))
    return read
