"""A column of dates as people type them. One that could be two dates is refused."""

import re
from calendar import month_name
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from vpanalyzer.errors import Faults, VpaError, quoted, say, term

ORDERS = ("mdy", "dmy", "ymd")
NO_YEAR = 4  # stands for a year that is never given. It is a leap year
_MONTHS = [name.lower() for name in month_name[1:]]
_TIME = r"(?:t|\bat )?\d\d?:\d\d.*|\b\d\d? ?[ap]m\b"
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_ORDINAL = r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b"
_SPREADSHEET_DAY = r"[345]\d{4}(?:\.\d+)?"
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(1970, 2100)


def _readings(text: str, order: str | None) -> dict[str, date]:
    """The date that it is in each order of its numbers, or under "" if no order is needed."""
    if re.fullmatch(_SPREADSHEET_DAY, text):
        return {"": _SPREADSHEET_EPOCH + timedelta(int(float(text)))}
    text = re.sub(f"{_TIME}|{_WEEKDAY}|{_ORDINAL}", " ", text.lower())
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)\s*$", r"\1 \2 \3", text)
    numbers, words = re.findall(r"\d{1,9}", text), re.findall(r"[^\W\d_]+", text)
    is_year_first = bool(numbers) and len(numbers[0]) == 4
    if words:
        months = [str(at) for at, name in enumerate(_MONTHS, 1) if name.startswith(words[0])]
        if len(words) > 1 or len(months) != 1:
            return {}
        numbers, layouts = months + numbers, {"": "myd" if is_year_first else "mdy"}
    elif is_year_first:
        layouts = {"": "ymd"}
    elif order:
        layouts = {order: order if len(numbers) == 3 else order.replace("y", "")}
    else:  # few write a short year first, and those who do use hyphens
        may_lead = re.fullmatch(r"\d\d-\d\d-\d\d", text.strip())
        layouts = {each: each for each in ORDERS if each != "ymd" or may_lead}
    found = {}
    for name, layout in layouts.items():
        parts = dict(zip(layout, map(int, numbers), strict=False))
        year = parts.get("y", NO_YEAR)
        if "y" in parts and year < 100:
            year = _YEARS[(year - _YEARS[0]) % 100]
        if 0 < len(numbers) <= len(layout) and (year in _YEARS or "y" not in parts):
            with suppress(ValueError):  # a year or a month alone stands for its first day
                is_vague = is_year_first and len(numbers) < 3
                month, day = parts.get("m", is_vague), parts.get("d", is_vague)
                found[name] = date(year, month, day)
    return found


def read_dates(
    cells: Mapping[int, str], order: str | None, year: int | None, faults: Faults
) -> dict[int, date]:
    """Each line's date. A date that fits only one order settles the order of the others."""
    readings = {line: _readings(text, order) for line, text in cells.items()}
    ordered = [set(each) for each in readings.values() if each and "" not in each]
    settled = set(ORDERS).intersection(*ordered) or set(ORDERS)
    dates = {}
    for line, found in readings.items():
        with faults.at(line):
            fitting = {day: name for name, day in found.items() if name in ("", *settled)}
            if not fitting:
                raise VpaError(
                    f"cannot read the date {quoted(cells[line])}; write it like 2026-03-14"
                )
            if len(fitting) > 1:
                days = " or ".join(f"{day.day} {day:%B}" for day in fitting)
                ways = [term("date_order", name) for name in fitting.values()]
                raise VpaError(
                    say("{} could be {}; add {} or {}", quoted(cells[line]), days, *ways)
                )
            (dates[line],) = fitting
    return _with_years(dates, cells, year, faults)


def _with_years(
    dates: dict[int, date], cells: Mapping[int, str], given: int | None, faults: Faults
) -> dict[int, date]:
    """A date with no year takes that of all the others, if the log then runs in order."""
    years = {day.year for day in dates.values()} - {NO_YEAR}
    days = [(day.month, day.day) for day in dates.values()]
    is_one_year = len(years) <= 1 and days == sorted(days)
    for line, day in dates.items():
        if day.year != NO_YEAR:
            continue
        with faults.at(line):
            if not (given or is_one_year):
                raise VpaError(say("{} has no year; write it, or add {year=}", quoted(cells[line])))
            try:
                dates[line] = day.replace(year=given or min(years, default=NO_YEAR))
            except ValueError:
                raise VpaError("that year has no 29 February") from None
    return dates
