"""Telling which columns of a table are pays, for which bet, and reading their numbers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import decimal_text, parse_number
from vpanalyzer.readers.game_names import whole_bet_warning
from vpanalyzer.readers.pasted.lines import Line, Split, is_number, spaced
from vpanalyzer.rules.rule import COUNT_WORDS, Category
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, Row, parse_pay

_BET_WORD = r"(?:coins?|credits?|bets?)"
_PAY_WORD = r"(?:pays?|pay ?(?:off|out)s?|prizes?|wins?|awards?|odds|multiplier|amount|value)"
_NAME_WORD = r"(?:(?:poker |winning )?hands?(?: name)?|rows?|name|combination|result)"
_OTHER_WORD = r"prob|return|combinations|freq|chance|cycle|1 in|one in|share|contrib|varia|%|^#$"
_PER_COIN = 0  # in place of a bet
_UNSAID = -1
_MONEY = "[$€£]"
_GROUPED_BY_POINT = r"[1-9]\d{0,2}(?:\.\d{3})+"
_WHOLE_TABLE = 6  # fewer rows than this show too little of a pattern


class BetPays(NamedTuple):
    rows: list[Row]
    notes: list[str]
    short_coin_known: bool = True


def _label(cell: str) -> str:
    return " ".join(re.sub(r"[_():]|(?<=[a-z])(?=\d)", " ", cell.lower()).split())


def _bet(label: str) -> int | None:
    """The bet whose pays a column with this label holds, or None if it holds no pays."""
    if re.search(_OTHER_WORD, label):
        return None
    if re.search(r"\bper (?:coin|credit|unit)|\bfor 1$|multiplier", label):
        return _PER_COIN
    if re.search(r"\bmax", label):
        return USUAL_COINS
    count = rf"(\d{{1,3}}|{'|'.join(COUNT_WORDS[1:])})(?:st|nd|rd|th)?"
    words = rf"(?:{_BET_WORD}|{_PAY_WORD}|at|for|x|[ -])*"
    if match := re.fullmatch(f"{words}{count}{words}", label):
        bet = int(match[1]) if match[1].isdigit() else COUNT_WORDS.index(match[1])
        return bet if 1 <= bet <= MOST_COINS else None
    return _UNSAID if re.search(rf"\b(?:{_PAY_WORD}|coins|credits)\b", label) else None


def header_labels(line: Line) -> list[str] | None:
    """The labels of a line that heads the columns, or None for any other line."""
    cells = spaced(line).cells
    if len(cells) == 1:
        counted = rf"\d+\w* {_BET_WORD}|{_BET_WORD} \d+(?! \d)|per coin|max \w+|1 in"
        cells = re.findall(rf"(?i){counted}|\S+", line.text)
    labels = [_label(cell) for cell in cells]
    bets = [_bet(label) for label in labels]
    names = any(re.fullmatch(_NAME_WORD, label) for label in labels)
    counts = [bet for bet in bets if bet and bet > 0]
    counts_up = [1, 2, 3] in (counts[:3], counts[::-1][:3])
    worded = any(bet is not None and not is_number(c) for bet, c in zip(bets, cells, strict=True))
    is_cut = len(line.cells) > 1 and not any(re.fullmatch(r"[\d.,]+", cell) for cell in cells)
    return labels if counts_up or (worded and (names or is_cut)) or (names and is_cut) else None


def _points_mark_thousands(rows: Sequence[Split], texts: list[list[str]]) -> bool:
    """Whether each number with a point is a top hand's that, as a decimal, would be too small."""
    cells = [
        (row.rule.category, text) for row, own in zip(rows, texts, strict=True) for text in own
    ]
    pointed = [(category, text) for category, text in cells if "." in text]
    flush = [int(text) for category, text in cells if category is Category.FLUSH and text.isdigit()]
    return bool(len(rows) >= _WHOLE_TABLE and pointed and flush) and all(
        category >= Category.FOUR_OF_A_KIND
        and re.fullmatch(_GROUPED_BY_POINT, text)
        and int(text.split(".")[0]) < max(flush)
        for category, text in pointed
    )


def _check_one_unit(rows: Sequence[Split], places: Sequence[int]) -> None:
    """Refuse a meter in money among pays in coins."""
    in_money = [row for row in rows if any(re.search(_MONEY, row.cells[at]) for at in places)]
    if in_money and 2 * len(in_money) < len(rows):
        raise VpaError(
            f"line {in_money[0].line.number}: {in_money[0].rule.name} pays money, but most rows "
            "pay coins; divide it by the value of a coin"
        )


def _numbers(
    rows: Sequence[Split], places: Sequence[int], notes: list[str]
) -> list[list[Fraction]]:
    """The cells at `places` in each row. All of them together show what a comma or point means."""
    texts = []
    for row in rows:
        with located(f"line {row.line.number}"):
            texts.append(
                [_bare(row.cells[at] if at < len(row.cells) else "", row) for at in places]
            )
    _check_one_unit(rows, places)
    if _points_mark_thousands(rows, texts):
        notes.append("points in these pays are read as thousands marks: 4.000 is 4000.")
        texts = [[text.replace(".", "") for text in cells] for cells in texts]
    every = [text for cells in texts for text in cells]

    def marks_decimals(mark: str) -> bool:
        clear = rf"(?:^0|\d{{4}}|[.,]\d+)\{mark}\d+$|\{mark}(?:\d\d?|\d{{4,}})$"
        grouped = rf"\d+(?:\{mark}\d{{3}}){{2,}}"
        return all(mark in text for text in every) or any(
            re.search(clear, text) and not re.fullmatch(grouped, text) for text in every
        )

    comma, point = marks_decimals(","), marks_decimals(".")
    numbers = []
    for row, cells in zip(rows, texts, strict=True):
        with located(f"line {row.line.number}"):
            numbers.append([_number(text, comma=comma, point=point) for text in cells])
    return numbers


def _bare(cell: str, row: Split) -> str:
    if not is_number(cell) or "%" in cell:
        found = f"{quoted(cell)} is not a pay" if cell else "a pay is missing"
        raise VpaError(f"{found} for {row.rule.name}; write a number")
    if re.search(r"(?i)(?:to|:) ?1$", cell):
        raise VpaError(
            f"{quoted(cell)} may or may not include the stake; write what one coin gets back in all"
        )
    return re.sub(r"(?i)for ?1$|coins?|credits?|[\s'’x×$€£*]", "", cell).replace("−", "-")


def _number(text: str, *, comma: bool, point: bool) -> Fraction:
    groups_by_point = re.fullmatch(rf"{_GROUPED_BY_POINT}(?:,\d+)?", text)
    groups_by_comma = re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+", text)
    if (groups_by_point and comma == point) or (groups_by_comma and comma and point):
        raise VpaError(
            f"{quoted(text)} could be thousands or decimals; write it without a thousands mark"
        )
    if comma and (groups_by_point or "." not in text):
        text = text.replace(".", "").replace(",", ".")
    return parse_number(text, "a pay")


def _unlabelled_places(rows: Sequence[Split], notes: list[str]) -> list[int]:
    """The columns of numbers, less any that count the rows or hold probabilities."""
    width = max(len(row.cells) for row in rows)
    places: list[int] = []
    for at in range(width):
        cells = [row.cells[at] for row in rows if at < len(row.cells) and at != row.place]
        if not any(map(is_number, cells)):
            continue
        serial = at < rows[0].place < width - 1 and cells in (
            [str(first + n) for n in range(len(rows))] for first in (0, 1)
        )
        chances = all(re.fullmatch(r"0?[.,]\d+|.*%|.*e-\d+|0", cell.lower()) for cell in cells)
        if serial or (chances and places and len(cells) == len(rows)):
            notes.append(f"column {at + 1} holds no pays and is left out.")
        else:
            places.append(at)
    for row in rows:
        found = sum(
            at < len(row.cells) and at != row.place and is_number(row.cells[at]) for at in places
        )
        usual = sorted(len(other.numbers) for other in rows)[len(rows) // 2]
        if (found != len(places) and len(row.numbers) != usual) or len(row.numbers) > usual:
            raise VpaError(
                f"line {row.line.number}: {row.rule.name} has {len(row.numbers)} numbers, "
                f"but most rows have {usual}"
            )
    return places


def _labelled_bets(rows: Sequence[Split], labels: list[str], notes: list[str]) -> dict[int, int]:
    """The bet of each column of pays, by its place; empty if the header does not tell."""
    width = sorted(len(row.cells) for row in rows)[len(rows) // 2]
    if len(labels) == width - 1 and rows[0].place == 0 and _bet(labels[0]) is not None:
        labels = ["", *labels]
    if len(labels) < width or (len(labels) > width and len(rows[0].line.cells) == 1):
        return {}
    for row in rows:
        if any(row.cells[len(labels) :]):
            raise VpaError(f"line {row.line.number}: this has more cells than the header")
    found = {at: _bet(label) for at, label in enumerate(labels) if at != rows[0].place}
    bets = {at: bet for at, bet in found.items() if bet is not None}
    # Beside a column of pays, odds are the chances of each hand.
    bets = {at: bet for at, bet in bets.items() if labels[at] != "odds"} or bets
    if len(bets) > 1 and _PER_COIN in bets.values() and max(bets.values()) <= 0:
        bets = {at: bet for at, bet in bets.items() if bet == _PER_COIN}
    if len(bets) > 1 and (min(bets.values()) <= 0 or len(set(bets.values())) < len(bets)):
        named = " and ".join(quoted(labels[at]) for at in bets)
        raise VpaError(f"the columns {named} could each be the pays; keep one, or one for each bet")
    unused = [
        at
        for at in found
        if at not in bets and any(is_number(c) for r in rows for c in r.cells[at : at + 1])
    ]
    if any(not labels[at] and at > rows[0].place for at in unused):
        return {}  # one label over several columns, as a merged cell leaves it
    if bets and unused:
        notes.append(f"columns left out: {', '.join(labels[at] or str(at + 1) for at in unused)}.")
    if labels[:3] == ["row", "pay", "combinations"] or labels[:2] == ["row", "pay"] == labels:
        return {1: _PER_COIN}  # vpa's own output
    return dict(sorted(bets.items(), key=lambda item: item[1]))


def _most(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _by_bet(
    rows: Sequence[Split], numbers: list[list[Fraction]], notes: list[str], *, labelled: bool
) -> list[list[Fraction]]:
    """Several columns as the coins paid for a bet of 1, 2, 3 ..."""

    def rises(pays: list[Fraction]) -> bool:
        return pays[0] > 0 and all(pay == bet * pays[0] for bet, pay in enumerate(pays, 1))

    if _most([rises(pays[::-1]) for pays in numbers]) and not labelled:
        numbers = [pays[::-1] for pays in numbers]
    elif _most([len(set(pays)) == 1 for pays in numbers]) and labelled:
        notes.append("most rows are the same in every column, so these are pays per coin.")
        numbers = [[bet * pay for bet, pay in enumerate(pays, 1)] for pays in numbers]
    elif not labelled and not _most([rises(pays) for pays in numbers]):
        raise VpaError(
            f"line {rows[0].line.number}: these {len(numbers[0])} columns of numbers are not bets "
            "of 1, 2, 3 ... coins. Keep only the pays, or head their column 'Pay'"
        )
    top = max(pays[-1] for pays in numbers)
    notes += [
        f"Warning: line {row.line.number}: the pays for {row.rule.name} are not in proportion "
        "to the bet; check them."
        for row, pays in zip(rows, numbers, strict=True)
        if any(pays)
        and not rises(pays[:-1] if pays[-1] >= top / 2 and pays[-1] > len(pays) * pays[0] else pays)
    ]
    return numbers


def _inferred_bet(rows: Sequence[Split], pays: list[Fraction], label: str, notes: list[str]) -> int:
    """The bet behind a single column. The lowest hand of nearly every game returns the bet."""
    lowest = min(filter(None, pays), default=Fraction(1))
    below_top = sorted(pays)[:-1]  # the top award may be a progressive meter
    if lowest == USUAL_COINS and below_top and _most([pay % USUAL_COINS == 0 for pay in below_top]):
        notes.append(
            "the lowest pay is 5, so these are read as five-coin pays. "
            "If they are not, head the column 'Per coin'."
        )
        return USUAL_COINS
    if lowest != 1 and re.search(_MONEY, label + rows[0].line.text):
        raise VpaError(
            f"line {rows[pays.index(lowest)].line.number}: these pays are money, from "
            f"{decimal_text(lowest)} up, for an unknown bet; write them in coins"
        )
    return _PER_COIN


def read_pays(rows: Sequence[Split], labels: list[str] | None) -> BetPays:
    notes: list[str] = []
    bets = _labelled_bets(rows, labels, notes) if labels else {}
    places = list(bets) or _unlabelled_places(rows, notes)
    numbers = _numbers(rows, places, notes)
    every_bet = list(range(1, len(places) + 1))
    if len(places) > MOST_COINS:
        raise VpaError(f"a paytable has a column for each bet of at most {MOST_COINS} coins")
    read = []
    if len(places) > 1 and list(bets.values()) in ([], every_bet):
        by_bet = _by_bet(rows, numbers, notes, labelled=bool(bets))
        for row, pays in zip(rows, by_bet, strict=True):
            with located(f"line {row.line.number}"):
                read.append(Row(row.rule, tuple(map(parse_pay, pays, every_bet))))
        return BetPays(read, notes)

    last = [pays[-1] for pays in numbers]
    bet = bets.get(places[-1], _UNSAID)
    says_per_coin = bet in (_PER_COIN, 1)
    if bet == _UNSAID:
        label = " ".join(labels or ())
        bet = _inferred_bet(rows, last, label, notes)
    elif bet > 1 and min(filter(None, last), default=bet) < bet:
        raise VpaError(
            f"line {rows[last.index(min(filter(None, last)))].line.number}: this pays under the "
            f"{bet} coins that head its column. If the pays are per coin, head it 'Per coin'"
        )
    elif bet > 1:
        notes.append(f"read as pays for a bet of {bet} coins.")
    for row, pay in zip(rows, last, strict=True):
        with located(f"line {row.line.number}"):
            per_coin = parse_pay(pay, max(bet, 1)) / max(bet, 1)
        usual = bet in (_PER_COIN, 1, USUAL_COINS)
        read.append(
            Row(row.rule, per_coin if usual else tuple(per_coin * n for n in range(1, bet + 1)))
        )
    if not says_per_coin:
        notes += whole_bet_warning({row.rule.name: row.per_coin(1) for row in read})
    return BetPays(read, notes, short_coin_known=False)
