"""Reading the numbers in a table's columns of pays.

`4.000` and `4,000` are each four thousand in some countries and four in others. One cell cannot
tell which, so all the pays are looked at together.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from vpanalyzer.errors import Faults, VpaError, as_typed, quoted
from vpanalyzer.quantities import parse_number
from vpanalyzer.readers.pasted.cells import CURRENCY, RowLine, is_number
from vpanalyzer.rules.rule import Category

_WHOLE_TABLE = 6  # fewer rows than this show too little of a pattern
_GROUPED_BY_POINTS = r"[1-9]\d{0,2}(?:\.\d{3})+"
_GROUPED_BY_COMMAS = r"[1-9]\d{0,2}(?:,\d{3})+"
_BONUS = r"(?i)^[+x×]|[x×]$"
_ODDS_TO_ONE = r"(?i)(?:to|:)[ -]?1$"
_UNITS_AND_SPACES = r"(?i)-?(?:for|to|:)[ -]?1\*?$|coins?|credits?|[\s'’x×$€£*]"


def read_amounts(
    rows: Sequence[RowLine], columns: Sequence[int], notes: list[str]
) -> list[list[Fraction]]:
    """For each row, its number in each of the columns."""
    texts = []
    with Faults() as faults:
        for row in rows:
            with faults.at(row.place):
                texts.append([_bare(row, column) for column in columns])
    if any(re.search(_ODDS_TO_ONE, row.cell(column)) for row in rows for column in columns):
        notes.append("'to 1' is read as 'for 1', since a machine's pays include the stake.")
    _check_one_unit(rows, columns)
    _check_no_bonus(rows, columns)
    if _points_mark_thousands(rows, texts):
        notes.append("points in these pays are read as thousands marks: 4.000 is 4000.")
        texts = [[text.replace(".", "") for text in row_texts] for row_texts in texts]
    every_text = [text for row_texts in texts for text in row_texts]
    decimal_marks = {mark for mark in ",." if _marks_decimals(mark, every_text)}
    amounts = []
    with Faults() as faults:
        for row, row_texts in zip(rows, texts, strict=True):
            with faults.at(row.place):
                amounts.append([_amount(text, decimal_marks) for text in row_texts])
    return amounts


def _bare(row: RowLine, column: int) -> str:
    """A cell's number without its unit."""
    cell = row.cell(column)
    if not is_number(cell) or "%" in cell:
        fault = f"{quoted(cell)} is not a pay" if cell else "a pay is missing"
        raise VpaError(f"{fault} for {row.rule.name}; write a number")
    return re.sub(_UNITS_AND_SPACES, "", cell).replace("−", "-")


def _check_one_unit(rows: Sequence[RowLine], columns: Sequence[int]) -> None:
    """Refuse a meter in money among pays in coins."""
    in_money = [
        row for row in rows if any(re.search(CURRENCY, row.cell(column)) for column in columns)
    ]
    if in_money and 2 * len(in_money) < len(rows):
        raise VpaError(
            f"{in_money[0].place}: {in_money[0].rule.name} pays money, but most rows "
            "pay coins; divide it by the value of a coin"
        )


def _check_no_bonus(rows: Sequence[RowLine], columns: Sequence[int]) -> None:
    """Among plain pays, +100 or 2x changes another row's pay."""
    marked = [row for row in rows if any(re.search(_BONUS, row.cell(column)) for column in columns)]
    if marked and 2 * len(marked) < len(rows):
        change = as_typed("--pay", "with_pays()")
        raise VpaError(
            f"{marked[0].place}: {marked[0].rule.name} has a bonus, and not a pay. Write its "
            f"whole pay, or leave the line out and give the bonus to {change}"
        )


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
