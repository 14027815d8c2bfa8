"""Reading a table's header: which columns it says are pays, and for what bet."""

import re

from vpanalyzer.readers.pasted.cells import Line, has_letter, is_number, rules_named_in, spaced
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


def is_in_coins(bet: int) -> bool:
    return bet not in (PER_COIN, UNSTATED)


def bet_of(label: str) -> int | None:
    """The bet whose pays a column with this label holds, or None if it holds no pays."""
    if any(word in label for word in _STATISTICS):
        return None
    if re.search(_PER_COIN_LABEL, label):
        return PER_COIN
    if re.search(r"\bmax", label):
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
    pay_cells = [cell for cell in cells if bet_of(_label(cell)) is not None]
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
    bets = [bet for bet in map(bet_of, labels) if bet is not None and is_in_coins(bet)]
    return bets[:3] == [1, 2, 3] or bets[-3:] == [3, 2, 1]
