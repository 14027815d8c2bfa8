"""What a table says in words about a pay at another bet: `250 (800 on max bet)`, or a footnote.

Such a remark is taken off its row, and each amount in it must then be accounted for.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import mode

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.names.name_parts import PERCENTAGE
from vpanalyzer.readers.pasted.rows import (
    Line,
    RowLine,
    find_rows,
    is_number,
    readings_of,
    rules_named_in,
)
from vpanalyzer.readers.plausibility import FULL_BET_AWARDS, SHORT_BET_AWARDS
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, Row

_COIN = r"(?:coins?|credits?|units?)"
_BET_WORD = rf"(?i)\b(?:{_COIN}|max|maximum|bet|bets|betting|wager\w*|otherwise|jackpot)\b"
# These make the remark a row of its own.
_CONDITION = r"(?i)sequen|revers|dealt|in order|spade|heart|diamond|club|\bred\b|black"
_BRACKETED = r"\s*[(\[]([^()\[\]]*)[)\]]\.?"
_SECOND_PAY = r"(?:/|or\b)\s*\d[\d,]{2,}|\(\d[\d,]{2,}\)"  # the end of 250/4000 or 250 (800)
_AFTER_A_NUMBER = r"(?<=[\d*])(?:\s+|[,;]\s+|(?=[/(]))"
_FEW = r"(?:10|[1-9])(?:st|nd|rd|th)?"
_NOT_AMOUNTS = (
    PERCENTAGE,
    rf"(?<![\d,]){_FEW}(?: ?(?:-|–|to|or) ?{_FEW})?[ -]*{_COIN}",  # 1-4 coins
    rf"(?:bet|bets|betting|wager|max|than|{_COIN})(?: of)? {_FEW}(?: ?(?:-|–|to) ?{_FEW})?(?!\d)",
    r"(?:for|to|:)[ -]?1\b",
    r"^\[\d\]",  # a footnote's number
    r"\d+(?:/\d+)+(?= [a-z])",  # 9/6 Jacks
)
_FULL_ROYAL = r"(?i)(?<![\d,.~])(?<! in )(?:800|4[,.]?000|four thousand)(?![,.]?\d)"
_AMOUNT = r"\d{1,3}(?:[,.]\d{3})+|\d{1,9}"
# These change a pay, but do not say to what.
_TIMES = r"(?i)(?:doubl|tripl)e(?:[ds]| at| on| with)|twice|extra|\b(?:\d[xk]|x\d)\b"
_MONEY_OR_BONUS = r"[+$€£] ?\d{1,3},?\d\d"
_SAYS_MORE = r"(?i)\b(?:more|higher|bonus|jackpot|progressive)\b"
PLAIN_ROYALS = (Rule(Category.ROYAL_FLUSH), Rule(Category.ROYAL_FLUSH, natural=True))


def with_remarks_apart(lines: Sequence[Line]) -> list[Line]:
    """Each row with its remarks in `remarks`. A footnote or a second royal joins the royal's."""
    usual = mode([len(row.numbers) for row in find_rows(lines).values()] or [1])
    parted = [line if line.mark else _parted(line, usual) for line in lines]
    rows = find_rows(parted)
    royals = [index for index, row in rows.items() if row.rule in PLAIN_ROYALS]
    if not royals:
        return parted
    royal = min(royals, key=lambda index: bool(parted[index].remarks))
    asides = [
        index
        for index, line in enumerate(parted)
        if (index in royals and index != royal and line.remarks)
        or (index not in rows and _speaks_of_the_royal(line))
    ]
    _check_marks(list(rows.values()), is_explained=bool(asides))
    remarks = (*parted[royal].remarks, *(lines[index].text for index in asides))
    parted[royal] = parted[royal]._replace(remarks=remarks)
    return [line for index, line in enumerate(parted) if index not in asides]


def _is_remark(text: str) -> bool:
    if re.fullmatch(_SECOND_PAY, text):
        return True
    return bool(re.search(_BET_WORD, text)) and not re.search(_CONDITION, text)


def _parted(line: Line, usual_numbers: int) -> Line:
    """The line as a row and its remarks, if it is one."""
    ways = [way for way in (*_without_remarks(line), line) if readings_of(way)]
    return min(
        ways,
        key=lambda way: min(abs(len(row.numbers) - usual_numbers) for row in readings_of(way)),
        default=line,
    )


def _without_remarks(line: Line) -> Iterator[Line]:
    """Each way to take remarks off: those in brackets, and then one that ends or fills a cell."""
    cells, remarks = list(line.cells), []
    for column, cell in enumerate(line.cells):
        for found in re.finditer(_BRACKETED, cell):
            if re.search(_BET_WORD, found[1]) and _is_remark(found[1]):
                cells[column] = cells[column].replace(found[0], "", 1)
                remarks.append(found[1])
    for column, cell in enumerate(cells):
        cuts = [(gap.start(), gap.end()) for gap in re.finditer(_AFTER_A_NUMBER, cell)]
        for end, start in reversed([(0, 0), *cuts] if column else cuts):
            if _is_remark(cell[start:]) and not is_number(cell[start:]):
                shorter = [*cells[:column], cell[:end], *cells[column + 1 :]]
                yield line._replace(cells=shorter, remarks=(*remarks, cell[start:]))
    if remarks:
        yield line._replace(cells=cells, remarks=tuple(remarks))


def _amounts(remark: str) -> list[int]:
    text = re.sub("|".join(_NOT_AMOUNTS), " ", remark, flags=re.IGNORECASE)
    return [int(re.sub(r"\D", "", amount)) for amount in re.findall(_AMOUNT, text)]


def _speaks_of_the_royal(line: Line) -> bool:
    """Whether a line that is no row gives the royal a pay."""
    amounts = [amount for amount in _amounts(line.text) if amount >= min(SHORT_BET_AWARDS)]
    if line.mark or not amounts or re.search(_CONDITION, line.text):
        return False
    hands = {rule.category for rule in rules_named_in(re.sub(r"\S*\d\S*", "", line.text))}
    is_usual, is_footnote = not {800, 4000}.isdisjoint(amounts), line.text[0] in "*(["
    if hands - {Category.PAIR}:
        is_royals = hands <= {Category.ROYAL_FLUSH, Category.PAIR}
        return is_royals and (is_usual or _is_remark(line.text))
    return is_usual + is_footnote + _is_remark(line.text) >= 2  # any one could be chance


def _check_marks(rows: list[RowLine], *, is_explained: bool) -> None:
    """A star on a pay qualifies it. Only a footnote that gives the royal's pay is understood."""
    marked = [row for row in rows if any(number.endswith("*") for number in row.numbers)]
    for row in marked if 2 * len(marked) < len(rows) else ():
        is_short = re.sub(r"\D", "", row.numbers[-1]) in map(str, SHORT_BET_AWARDS)
        if row.rule not in PLAIN_ROYALS or (is_short and not (is_explained or row.line.remarks)):
            raise row.fault(
                f"the pay of {row.rule.name} has a footnote, which may change it. "
                "Write its pay at the largest bet, and delete the mark and the footnote"
            )


def check_full_royal_is_not_lost(rows: Sequence[Row], text: str) -> None:
    """For a table that was read with a short-coin royal, wherever else it gives the other."""
    best = max(row.per_coin(MOST_COINS) for row in rows)
    if best in SHORT_BET_AWARDS and (found := re.search(_FULL_ROYAL, text)):
        raise VpaError(
            f"this speaks of {found[0]}, but as read no row pays over {decimal_text(best)} a coin. "
            "Write the royal's pay at the largest bet"
        )


def _leaves_pay_open(remark: str, row: Row, best: Fraction) -> bool:
    """`best` is the most that the row is known to pay. A royal of 2,000 may be for five coins."""
    says_more = re.search(_SAYS_MORE, remark) and best not in FULL_BET_AWARDS
    may_be_for_five = row.rule in PLAIN_ROYALS and best / USUAL_COINS in SHORT_BET_AWARDS
    return bool(says_more or may_be_for_five or re.search(f"{_TIMES}|{_MONEY_OR_BONUS}", remark))


def remarked_row(row: Row, remarks: Sequence[str], notes: list[str]) -> Row:
    """The row, with the pays at the largest and the lesser bets that its remarks give."""
    by_bet = row.pay if isinstance(row.pay, tuple) else ()
    listed = row.per_coin(len(by_bet) or USUAL_COINS)
    known = {*by_bet, listed, listed * USUAL_COINS}
    if listed >= min(SHORT_BET_AWARDS):
        known |= set(map(Fraction, range(USUAL_COINS + 1)))  # which count coins, in any language
    usual = FULL_BET_AWARDS if listed in SHORT_BET_AWARDS else SHORT_BET_AWARDS
    is_jackpot = not by_bet and listed >= min(SHORT_BET_AWARDS)
    other_pays = set()
    for remark in remarks:
        amounts = set(_amounts(remark)) - known
        meant = {Fraction(pay) for pay in usual if amounts & {pay, pay * USUAL_COINS}}
        other_pays |= meant
        is_placed = amounts <= {pay * bet for pay in meant for bet in (1, USUAL_COINS)}
        is_clear = is_placed and (is_jackpot or not amounts) and len(other_pays) <= 1
        if not is_clear or _leaves_pay_open(remark, row, max([listed, *other_pays])):
            raise VpaError(
                f"{quoted(remark)} gives {row.rule.name} another pay. Write only its pay at "
                "the largest bet, or a column for each bet"
            )
    if not other_pays:
        notes += [f"{row.rule.name}: {quoted(remark)} changes no pay." for remark in remarks]
        return row
    short, full = sorted([listed, *other_pays])
    notes.append(
        f"{row.rule.name} pays {decimal_text(full)} a coin at five coins, and "
        f"{decimal_text(short)} at fewer."
    )
    return Row(row.rule, (*(short * bet for bet in range(1, USUAL_COINS)), full * USUAL_COINS))
