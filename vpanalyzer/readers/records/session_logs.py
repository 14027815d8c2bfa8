"""A player's log: a list of machines, with how long each was played and what came of it."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import Faults, VpaError, located, quoted, say
from vpanalyzer.quantities import money_text, parse_count
from vpanalyzer.readers.records.headed_tables import (
    HeadedTable,
    column_headed,
    heading_key,
    read_table,
)
from vpanalyzer.readers.records.machine_headings import (
    PLACES,
    Column,
    MachineHeadings,
    is_note,
    words_of,
)
from vpanalyzer.readers.records.machine_lists import ListedMachine, Rows, listed_machines
from vpanalyzer.readers.records.typed_amounts import Amounts
from vpanalyzer.readers.records.typed_dates import read_dates
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.readers.typed_options import Term
from vpanalyzer.rules.row_names import known_row

_MOST_ROWS = 100_000
_MOST_SESSIONS = 100_000  # of one row
_LENGTHS = {
    "coin-in": ("coinin", "coinsin", "action", "wagered", "amountwagered", "turnover", "totalbet"),
    "hands": ("rounds", "deals", "numberofhands", "noofhands", "ofhands", "numhands"),
    "hours": ("hrs", "duration", "timeplayed"),
}
_RESULTS = {
    "result": (
        *("results", "winloss", "wonlost", "winlose", "winorloss", "wl", "net", "netresult"),
        *("netwin", "netwinloss", "profit", "netprofit", "profitloss", "pl", "pnl", "gainloss"),
        "outcome",
    ),
    "buy-in": ("buyin", "cashin", "moneyin", "in"),
    "rebuy": ("rebuys", "addon", "addons", "reload", "reloads", "topup", "topups"),
    "cash-out": ("cashout", "cashedout", "moneyout", "out"),
    "coin-out": ("coinout",),
    "won": ("win", "wins", "winnings"),
    "lost": ("loss", "losses"),
}
_OWN_COLUMNS = _LENGTHS | _RESULTS | {
    "date": ("when", "dates", "datetime"),
    "year": ("taxyear",),
    "sessions": ("numberofsessions", "noofsessions"),
    "casino": PLACES,
}  # fmt: skip
# These might change a machine's worth, but not what it paid.
_BESIDE_THE_PLAY = (
    *("bankroll", "hour", "hr", "tier", "handpays", "tips", "jackpot", "jackpots"),
    *("withheld", "withholding", "earned"),
)
_AMOUNT = r"[-−+($€£¥ ]*\d[\d., ]*[)$€£¥]?"
_WHOLE_DATE = r"\d{4}-\d\d-\d\d.*|\d\d?([./-])\d\d?\1(?:\d{4}|[2-9]\d)"
_MORE_MONEY = r"buy ?in|re ?buy|cash ?out|\b(?:added|additional|extra|atm|markers?)\b"
_HAND_PAYS = r"hand ?pay|jackpot|w\W?2\W?g|taxable"
_LEAST_HAND_PAY = Fraction(100)  # a smaller number counts them
_TOTAL = r"(?i)(?:\w+ )?(?:(?:sub)?totals?|sum|average|avg|ytd)\b.*"


class LoggedRow(NamedTuple):
    machine: ListedMachine  # its `others` have the log's own columns under their usual names
    day: date | None
    lengths: dict[str, Fraction]  # of each session: its coin-in, hands or hours
    sessions: int
    result: Fraction | None  # of them all. None for a plan


class _LogHeadings(MachineHeadings):
    def __init__(self, terms: Mapping[str, Term]) -> None:
        super().__init__(terms)
        self.amounts += ["coin-in", "hours", *_RESULTS]

    def term_headed(self, heading: str) -> str | None:
        if heading.replace(" ", "") in ("+/-", "±"):
            return "result"
        words = words_of(heading)
        plain = [word for word in words if word not in ("total", "session", "played", "my")]
        if "date" in words and "end" not in words and words[-2:] != ["to", "date"]:
            return "date"
        own = (column_headed("".join(each), _OWN_COLUMNS) for each in (words, plain))
        return next(filter(None, own), None) or super().term_headed(heading)

    def has_own_numbers(self, heading: str) -> bool:
        return super().has_own_numbers(heading) or self._is_beside_the_play(heading)

    def read_heading(self, heading: str) -> Column:
        is_beside = self._is_beside_the_play(heading)
        return Column(heading) if is_beside else super().read_heading(heading)

    def _is_beside_the_play(self, heading: str) -> bool:
        words, beside = words_of(heading), (*_BESIDE_THE_PLAY, *self.terms["cashback"].loose_words)
        if heading_key(heading) in beside or _counted_hand(heading):
            return True
        is_term = self.term_headed(heading) or self._row_column(words) or "multiplier" in words
        return not is_term and bool({*words, "".join(words[:2])} & {*beside})


def _counted_hand(heading: str) -> str | None:
    """The hand that a column such as `royals` or `number of quads` counts."""
    name = re.sub(r"^(?:number|no|num)? ?of | (?:hits?|count)$", "", " ".join(words_of(heading)))
    names = [name, re.sub(r"(?<=sh)es$|s$", "", name)] if heading_key(name) != "nothing" else []
    return next((each for each in names if each and known_row(each)), None)


def read_log(
    source: FileName,
    terms: Mapping[str, Term],
    game: str | None,
    date_order: str | None,
    year: int | None,
    notes: list[str],
) -> list[LoggedRow]:
    headings = _LogHeadings(terms)

    def merit(cells: Sequence[str]) -> int:
        names = set(map(headings.term_headed, cells)) - {None}
        return len(names) if names & {*_LENGTHS} else 0

    table = read_table(source, merit, notes, picks_sheet=True)
    below = []
    for number, (line, cells) in enumerate(table.rows()):
        if number == _MOST_ROWS:
            raise VpaError(f"{table.name} has over {_MOST_ROWS:,} rows, the limit for a log")
        first = next(filter(None, cells), "")
        if re.fullmatch(_TOTAL, first) and not _has_game(headings, table.header, cells, first):
            notes.append(f"{table.name}, line {line}: skipped the row {quoted(first)}")
        elif not first.startswith("# "):
            below.append((line, cells))
    with located(table.name):
        if not table.header:
            raise VpaError("no column is headed 'coin-in', 'hands' or 'hours'; a log needs one")
        if not below:
            raise VpaError("the log has no rows under its header")
        if not game and "game" not in map(headings.term_headed, table.header):
            # Beside a game, it would be the machine's number.
            headings.spellings["game"] = ("machine", "machines", "machinename")
            if "game" not in map(headings.term_headed, table.header):
                raise VpaError(say("no column is headed 'game'; add one, or give {game=}"))
        machines = listed_machines(
            headings, _with_dates_headed(headings, table, below), below, game
        )
        numbers = [each.others.get(name, "") for each in machines for name in _LENGTHS | _RESULTS]
        amounts = Amounts(numbers)
        dated = {each.line: text for each in machines if (text := _date_text(each.others))}
        unread = [
            name
            for name in machines[0].others
            if not (name in _OWN_COLUMNS or is_note(name) or _counted_hand(name))
        ]
        rows, undated = [], date(year, 12, 31) if year else None
        with Faults() as faults:
            days = read_dates(dated, date_order, year, faults)
            for machine in machines:
                with faults.at(machine.line):
                    rows.append(_row(machine, days.get(machine.line, undated), amounts))
                    _refuse_unread_money(machine, unread, amounts)
                    if dated and machine.line not in dated and rows[-1].result is not None:
                        raise VpaError("the date is missing")
    return rows


def _with_dates_headed(headings: _LogHeadings, table: HeadedTable, below: Rows) -> HeadedTable:
    """Dates under a heading such as `Day` or `Trip` still part the years of tax."""
    names = list(map(headings.term_headed, table.header))
    for at, name in enumerate([] if {"date", "year"} & {*names} else names):
        cells = [cell for _, row in below for cell in row[at : at + 1] if cell]
        if not name and cells and all(re.fullmatch(_WHOLE_DATE, cell) for cell in cells):
            return table._replace(header=[*table.header[:at], "date", *table.header[at + 1 :]])
    return table


def _refuse_unread_money(machine: ListedMachine, unread: list[str], amounts: Amounts) -> None:
    """With no result given outright, a column that vpa does not know may hold part of it."""
    cells, terms = machine.others, machine.terms
    if "handpay" in terms and "cash-out" in cells and not {"tax", "tip"} & terms.keys():
        # With nothing to take off it, that is more likely a win than a threshold.
        cells, unread = cells | {"handpay": terms["handpay"]}, [*unread, "handpay"]
    for name in [] if cells.get("result") else unread:
        if not re.fullmatch(_AMOUNT, cells[name]):
            continue
        said, words = f"{quoted(cells[name])} under {quoted(name)}", " ".join(words_of(name))
        is_in_doubt = not cells.keys() & _RESULTS.keys()
        if cells.get("cash-out") and re.search(_HAND_PAYS, words):
            paid, cashed = (amounts.signed(cells[key], f"the {key}") for key in (name, "cash-out"))
            is_in_doubt = paid > max(cashed, _LEAST_HAND_PAY)
        if is_in_doubt or (cells.get("cash-out") and re.search(_MORE_MONEY, words)):
            raise VpaError(
                f"{said} may be part of the result. Give all of that in a column headed 'result', "
                f"or in 'buy-in' and 'cash-out'. To keep this as text, head it "
                f"{quoted(f'{name} note')}"
            )


def count_columns(rows: Sequence[LoggedRow]) -> dict[str, str]:
    """The hand of each column that counts one. A column with nothing in it counts none."""
    return {
        name: hand
        for name in rows[0].machine.others
        if (hand := _counted_hand(name)) and any(row.machine.others[name] for row in rows)
    }


def text_columns(rows: Sequence[LoggedRow]) -> list[str]:
    read = {*_OWN_COLUMNS, *count_columns(rows)} - {"casino"}
    return [name for name in rows[0].machine.others if name not in read]


def _has_game(headings: _LogHeadings, header: list[str], cells: list[str], label: str) -> bool:
    """A casino's name may look like a total's."""
    under = zip(map(headings.term_headed, header), cells, strict=False)
    return any(name == "game" and cell not in ("", label) for name, cell in under)


def _date_text(cells: Mapping[str, str]) -> str:
    """A column of years stands for the dates, or adds to those like Mar 14."""
    day, year = cells.get("date", ""), cells.get("year", "")
    return day if len(re.findall(r"\d+|[a-z]{3,}", day.lower())) > 2 else f"{day} {year}".strip()


def _row(machine: ListedMachine, day: date | None, amounts: Amounts) -> LoggedRow:
    if machine.fault:
        raise VpaError(machine.fault)
    cells = {name: cell for name, cell in machine.others.items() if cell}
    lengths = {
        name: amounts.unsigned(cells[name], f"the {name}")
        for name in ("coin-in", "hands")
        if cells.get(name, "").strip("-–—")
    }
    if not lengths and "hours" in cells:
        lengths = {"hours": amounts.hours(cells["hours"])}
    if not lengths:
        raise VpaError("the coin-in, the hands or the hours are missing")
    sessions = parse_count(cells.get("sessions", 1), "the sessions", 1, _MOST_SESSIONS)
    money = {name: amounts.signed(cells[name], f"the {name}") for name in _RESULTS if name in cells}
    if "buy-in" in money:
        if re.fullmatch("[1-9]", rebuy := cells.get("rebuy", "")):
            raise VpaError(f"the rebuy {rebuy} may be a count; give the money, like ${rebuy}00")
        money["buy-in"] = abs(money["buy-in"]) + abs(money.pop("rebuy", Fraction(0)))
    if "coin-out" in money and "coin-in" in lengths and sessions == 1:
        money["coin-in"] = lengths["coin-in"]
    return LoggedRow(machine, day, lengths, sessions, _result(money, "won" in machine.others))


def _result(money: Mapping[str, Fraction], has_wins: bool) -> Fraction | None:
    """Where a row gives it in several ways, they must agree."""
    ways = {"the result": money["result"]} if "result" in money else {}
    for paid, put in (("cash-out", "buy-in"), ("coin-out", "coin-in")):
        if paid in money and put in money:
            ways[f"the {paid} less the {put}"] = money[paid] - abs(money[put])
    if has_wins and money.keys() & {"won", "lost"} and "buy-in" not in money:
        ways["won less lost"] = money.get("won", Fraction(0)) - abs(money.get("lost", Fraction(0)))
    if money and not ways:
        raise VpaError(
            f"no result follows from {' and '.join(map(quoted, money))} alone; give the result, "
            "or both the buy-in and the cash-out, with 0 for nothing"
        )
    if ways and max(ways.values()) - min(ways.values()) >= Fraction(1, 100):
        both = ", but ".join(f"{way} is {money_text(amount)}" for way, amount in ways.items())
        raise VpaError(f"{both}; mend one")
    return next(iter(ways.values()), None)
