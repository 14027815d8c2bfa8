"""Telling which columns hold the pays, and for what bet: from the header, or the numbers."""

import re
from collections.abc import Sequence
from itertools import product, starmap
from statistics import median_high

from vpanalyzer.errors import VpaError, quoted, raise_any
from vpanalyzer.readers.pasted.rows import (
    Line,
    RowLine,
    has_letter,
    is_number,
    rules_named_in,
    spaced,
)
from vpanalyzer.rules.rule import COUNT_WORDS, Category
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS

# A column's bet is a number of coins, or one of these.
PER_COIN = 0
UNSTATED = -1

_COINS = r"(?:coins?|credits?|bets?)"
_PAYS = r"(?:pays?|pay ?(?:off|out)s?|prizes?|wins?|awards?|odds|multiplier|amount|value)"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(COUNT_WORDS[1:])})(?:st|nd|rd|th|\.0+)?"
_AROUND_COUNT = rf"(?:{_COINS}|{_PAYS}|at|for|x|[ -])*"
_STATISTICS = (
    *("prob", "return", "combinations", "freq", "chance", "cycle"),
    *("1 in", "one in", "share", "contrib", "varia", "%"),
)

_NAMES_LABEL = r"(?:poker |winning )?hands?(?: name)?|rows?|name|combination|result"
_PER_COIN_LABEL = r"\bper (?:coin|credit|unit)|\bfor 1$|multiplier"
_BET_LABEL = f"{_AROUND_COUNT}{_COUNT}{_AROUND_COUNT}"  # 5, 3rd coin, pays at five credits
_SHORT_BETS_LABEL = f"{_AROUND_COUNT}1 ?(?:-|–|to) ?4{_AROUND_COUNT}"
_PAYS_LABEL = rf"\b(?:{_PAYS}|coins|credits)\b"

# Where single spaces part the labels, these are kept whole.
_TWO_WORD_LABELS = (
    rf"(?:1-)?\d+\w* {_COINS}",
    rf"{_COINS} \d+(?! \d)",
    "per coin",
    r"max \w+",
    "1 in",
)
_ONE_LABEL = rf"(?i){'|'.join(_TWO_WORD_LABELS)}|\S+"

_CHANGES_A_PAY = r"(?i)\b(?:only|too|also|doubled?|tripled?|extra|bonus|promo\w*|pays? \d+)\b"
_MOST_TIMES_A_PAY = 10  # doubled, and for five coins
_PROBABILITY = r"0?[.,]\d+|.*%|.*e-\d+|0"


def _is_in_coins(bet: int) -> bool:
    return bet not in (PER_COIN, UNSTATED)


def _bet_of(label: str) -> int | None:
    """The bet whose pays a column with this label holds, or None if it holds no pays."""
    if any(word in label for word in _STATISTICS):
        return None
    if re.search(_PER_COIN_LABEL, label):
        return PER_COIN
    if re.search(r"\bmax|full bet", label):
        return USUAL_COINS
    if re.fullmatch(_SHORT_BETS_LABEL, label):
        return 1
    if match := re.fullmatch(_BET_LABEL, label):
        count = match["count"]
        bet = int(count) if count.isdigit() else COUNT_WORDS.index(count)
        return bet if 1 <= bet <= MOST_COINS else None
    return UNSTATED if re.search(_PAYS_LABEL, label) else None


def header_labels(line: Line) -> list[str] | None:
    """The labels of a line that heads the columns, or None for any other line."""
    cells = spaced(line).cells
    if len(cells) == 1:
        cells = re.findall(_ONE_LABEL, line.text)
    labels = [_label(cell) for cell in cells]
    heads_names = any(re.fullmatch(_NAMES_LABEL, label) for label in labels)
    pay_cells = [cell for cell in cells if _bet_of(_label(cell)) is not None]
    heads_bets = heads_names and (len(pay_cells) > 2 or any(map(has_letter, pay_cells)))
    heads_pays = heads_bets or not all(map(is_number, pay_cells))
    is_cut_into_words = len(line.cells) > 1 and not any(re.fullmatch(r"[\d.,]+", c) for c in cells)
    states_a_figure = re.search(r"\d[.,%]", line.text)
    heads_statistics = not states_a_figure and any(each.startswith(_STATISTICS) for each in labels)
    # A title may show any one of these signs, but hardly two.
    signs = sum((heads_names, heads_pays, is_cut_into_words, heads_pays and heads_statistics))
    may_be_a_row = re.search(r"\d\d", line.text) and _names_a_hand(line)
    return labels if (signs >= 2 and not may_be_a_row) or _counts_the_bets(labels) else None


def _names_a_hand(line: Line) -> bool:
    """Other than a pair, since `Jacks or Better` may head the names."""
    return any(rule.category is not Category.PAIR for rule in rules_named_in(line.text))


def _label(cell: str) -> str:
    """`Coin_1`, `coin1` and `Coin (1)` as `coin 1`."""
    return " ".join(re.sub(r"[_():]|(?<=[a-z])(?=\d)", " ", cell.lower()).split())


def _counts_the_bets(labels: list[str]) -> bool:
    bets = [bet for bet in map(_bet_of, labels) if bet is not None and _is_in_coins(bet)]
    return bets[:3] == [1, 2, 3] or bets[-3:] == [3, 2, 1]


def labelled_columns(
    rows: Sequence[RowLine], header: list[str], notes: list[str]
) -> dict[int, int]:
    """The bet of each column of pays, smallest bet first; empty if the header does not tell."""
    labels = _lined_up(header, rows)
    if not labels:
        return {}
    name_column = rows[0].name_column
    bets = {1: PER_COIN} if is_our_own(labels) else _bets_by_column(labels, name_column)
    left_out = [
        column
        for column in range(len(labels))
        if column != name_column and column not in bets and any(row.cell(column) for row in rows)
    ]
    unnamed = (column for column in left_out if not labels[column] and column > name_column)
    if any(row.has_number(column) for column in unnamed for row in rows):
        return {}  # one label over several columns, as a merged cell leaves it
    _check_one_game(rows, labels, list(bets), left_out)
    for column in left_out if bets else ():
        filled = [row for row in rows if re.search(r"[^\W0]", row.cell(column))]
        if 2 * len(filled) <= len(rows) or re.fullmatch(_CHANGES_A_PAY, labels[column]):
            raise_any(
                _condition(row, column)
                for row in filled
                if row.has_number(column) or re.search(_CHANGES_A_PAY, row.cell(column))
            )
    if bets and left_out:
        named = ", ".join(labels[column] or str(column + 1) for column in left_out)
        notes.append(f"columns left out: {named}.")
    return {column: bets[column] for column in sorted(bets, key=bets.__getitem__)}


def _check_one_game(
    rows: Sequence[RowLine], labels: list[str], pays: list[int], left_out: list[int]
) -> None:
    """A column is another game's if most rows have the same pay in it, or all a like one."""
    for column, other in product(pays, left_out):
        pairs = [(row.cell(column), row.cell(other)) for row in rows]
        is_like = _bet_of(labels[other]) is None and all(starmap(_are_like_pays, pairs))
        if is_like or 2 * sum(pay == cell for pay, cell in pairs) > len(rows):
            raise VpaError(
                f"the columns {quoted(labels[column])} and {quoted(labels[other])} could each be "
                "the pays of a game; keep one"
            )


def _are_like_pays(*cells: str) -> bool:
    texts = [cell.replace(",", "") for cell in cells]
    pays = [int(text) for text in texts if re.fullmatch(r"\d{1,9}", text)]
    return len(pays) == len(cells) and max(pays) <= _MOST_TIMES_A_PAY * min(pays)


def _lined_up(labels: list[str], rows: Sequence[RowLine]) -> list[str]:
    """A label for each column, or none if the header does not fit the rows."""
    width = median_high(len(row.cells) for row in rows)
    if len(labels) == width - 1 and rows[0].name_column == 0 and _bet_of(labels[0]) is not None:
        labels = ["", *labels]  # nothing heads the names
    is_cut_at_spaces = len(rows[0].line.cells) == 1  # so a spare label may be half of another
    if len(labels) < width or (len(labels) > width and is_cut_at_spaces):
        return []
    for row in rows:
        if any(row.cells[len(labels) :]):
            raise row.fault("this has more cells than the header")
    return labels


def _bets_by_column(labels: list[str], name_column: int) -> dict[int, int]:
    if sum("per coin" in label for label in labels) > 1:  # then the rest of each gives its bet
        labels = [label.replace("per coin", "").strip(" ,") or label for label in labels]
    bets = {
        column: bet
        for column, bet in enumerate(map(_bet_of, labels))
        if column != name_column and bet is not None
    }
    # Beside a column of pays, odds are the chances of each hand.
    bets = {column: bet for column, bet in bets.items() if "odds" not in labels[column]} or bets
    # `Per coin` says more than a bare `Pay` does.
    says_per_coin = any(
        bet == PER_COIN and "multiplier" not in labels[at] for at, bet in bets.items()
    )
    if says_per_coin and not any(map(_is_in_coins, bets.values())):
        bets = {column: bet for column, bet in bets.items() if bet == PER_COIN}
    elif says_per_coin:  # and a bet's own column says more again
        bets = {column: bet for column, bet in bets.items() if _is_in_coins(bet)}
    different_bets = set(filter(_is_in_coins, bets.values()))
    if len(bets) > 1 and len(different_bets) < len(bets):
        named = " and ".join(quoted(labels[column]) for column in bets)
        raise VpaError(f"the columns {named} could each be the pays; keep one, or one for each bet")
    return bets


def is_our_own(labels: list[str]) -> bool:
    """Whether vpa printed this header, under which pays are always per coin."""
    return labels[:2] == ["row", "pay"] and labels[2:3] in ([], ["combinations"], ["game"])


def unlabelled_columns(rows: Sequence[RowLine], notes: list[str]) -> list[int]:
    """The columns of numbers, less any that count the rows or hold probabilities."""
    width = max(len(row.cells) for row in rows)
    columns: list[int] = []
    for column in range(width):
        if not any(row.has_number(column) for row in rows):
            continue
        cells = [
            row.cells[column]
            for row in rows
            if column < len(row.cells) and column != row.name_column
        ]
        is_full = len(cells) == len(rows)
        # Serial numbers stand before the names, if pays follow. Probabilities stand after pays.
        is_serial = column < rows[0].name_column < width - 1 and _counts_up(cells)
        is_chances = bool(columns) and all(re.fullmatch(_PROBABILITY, c.lower()) for c in cells)
        if is_full and (is_serial or is_chances):
            notes.append(f"column {column + 1} holds no pays and is left out.")
        else:
            columns.append(column)
    _check_rows_alike(rows, columns)
    notes += _columns_of_words(rows)
    if not columns:
        raise rows[0].fault(f"a pay is missing for {rows[0].rule.name}; write a number")
    return columns


def _columns_of_words(rows: Sequence[RowLine]) -> list[str]:
    """Words beside most rows describe them, but those beside a few may be conditions."""
    by_column: dict[int, list[RowLine]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if column != row.name_column and re.search(r"\w", cell) and not is_number(cell):
                by_column.setdefault(column, []).append(row)
    raise_any(
        _condition(row, column)
        for column, with_words in by_column.items()
        for row in with_words
        if 2 * len(with_words) <= len(rows)
    )
    return [f"column {column + 1} holds words, and is left out." for column in by_column]


def _condition(row: RowLine, column: int) -> VpaError:
    return row.fault(
        f"{quoted(row.cell(column))} is not understood, and may be a condition on "
        f"{row.rule.name}. Delete it, or the row"
    )


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(first + step) for step in range(len(cells))] for first in (0, 1))


def _check_rows_alike(rows: Sequence[RowLine], columns: list[int]) -> None:
    """Refuse a row with a number too many, or one too few where a pay should be."""
    usual = median_high(len(row.numbers) for row in rows)
    raise_any(
        row.fault(f"{row.rule.name} has {count} numbers, but most rows have {usual}")
        for row in rows
        if (count := len(row.numbers)) > usual
        or (count < usual and not all(map(row.has_number, columns)))
    )
