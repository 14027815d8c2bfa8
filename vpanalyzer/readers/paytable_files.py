"""The paytable file: reading it and writing it.

Format 2 adds a feature and more kinds of row. Format 3 can say that short-coin pays are not known,
and can ask for the fifth ace.
"""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from vpanalyzer.errors import Faults, VpaError, in_shell, quoted, suggestion, term, worded
from vpanalyzer.quantities import counted, decimal_text, parse_count
from vpanalyzer.readers.feature_section import feature_lines, read_feature, toml_string
from vpanalyzer.rules.paytable import Paytable, make_paytable
from vpanalyzer.rules.row_doubts import name_doubt
from vpanalyzer.rules.schedule import Row, check_row_count, parse_table_row

FORMAT = 3
KEYS = ("format", "name", "wild", "jokers", "fifth_ace", "short_coin_known", "pays", "feature")
_NOT_TOML = (ValueError, ArithmeticError, RecursionError)
# tomllib's memory grows as the square of a key's parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{32}}"


def parse_toml(text: str) -> dict[str, Any]:
    if found := re.search(_DEEP_KEY, text):
        number = text.count("\n", 0, found.start()) + 1
        raise VpaError("this key has too many dotted parts for a paytable", line=number)
    try:
        return tomllib.loads(text + "\n", parse_float=Decimal)
    except _NOT_TOML as error:
        raise _located_fault([f"{line}\n" for line in text.split("\n")], str(error)) from None


def _located_fault(lines: list[str], cause: str) -> VpaError:
    """Before Python 3.14, tomllib gives no line as data. It ends the fewest that fail alike."""
    from bisect import bisect_left

    at = bisect_left(range(1, len(lines)), True, key=lambda count: _cause(lines[:count]) == cause)
    if not (_cause([lines[at]]) or _cause(lines[:at])):  # each is sound without the other
        cause = "this is listed twice"
    return VpaError(
        f'not valid TOML at {quoted(lines[at])}: {cause}. Write rows like "full house" = 9',
        line=at + 1,
    )


def _cause(lines: list[str]) -> str:
    """Why the lines are not TOML, if they are not."""
    try:
        tomllib.loads("".join(lines), parse_float=Decimal)
    except _NOT_TOML as error:
        return str(error)
    return ""


def from_document(document: Mapping[str, Any], id: str, text: str = "") -> Paytable:
    """A paytable from the keys of a file. With the file's `text`, errors name their line."""
    version = parse_count(document.get("format", FORMAT), "format")
    if version > FORMAT:
        raise VpaError(
            f"this is format {version}; this vpa reads up to format {FORMAT}. Upgrade it"
        )
    for key in document:
        if key not in KEYS:
            hint = suggestion(str(key), KEYS) or f" The keys are {', '.join(KEYS)}."
            raise VpaError(f"unknown key {quoted(key)}.{hint}", line=_line_of(key, text))
    pays, name = document.get("pays"), document.get("name", id)
    if not isinstance(pays, Mapping):
        raise VpaError('a paytable needs a [pays] section, with rows like "full house" = 9')
    if not isinstance(name, str):
        raise VpaError("name must be text in quotes")
    wild, jokers = document.get("wild", ()), document.get("jokers", 0)
    notes: list[str] = []
    rows, fifth_ace = (
        read_rows(pays, notes, text),
        read_flag(document, "fifth_ace", text, usual=False),
    )
    game = make_paytable(rows, id=id, name=name, wild=wild, jokers=jokers, fifth_ace=fifth_ace)
    if "feature" in document:
        game = game.with_feature(read_feature(document["feature"]))
    game = game.with_origin(
        short_coin_known=read_flag(document, "short_coin_known", text, usual=True)
    )
    _check_format(game, version)
    return game.noting(*notes)


def read_flag(document: Mapping[str, Any], key: str, text: str = "", *, usual: bool) -> bool:
    flag = document.get(key, usual)
    if not isinstance(flag, bool):
        raise VpaError(f"{key} is true or false", line=_line_of(key, text))
    return flag


def _check_format(game: Paytable, version: int) -> None:
    additions = [
        *([(3, "fifth_ace")] if game.fifth_ace else []),
        *([(3, "short_coin_known")] if game.unknown_short_rows else []),
        *([(2, "a [feature]")] if game.feature else []),
        *((2, quoted(row.rule.name)) for row in game.rows if row.rule.needs_format_2),
    ]
    for needed, addition in additions:
        if version < needed:
            raise VpaError(f"{addition} needs format = {needed} at the top of the file")


def read_rows(pays: Mapping[str, Any], notes: list[str], text: str = "") -> list[Row]:
    check_row_count(len(pays))
    rows = []
    with Faults() as faults:
        for row, pay in pays.items():
            with faults.at(_line_of(row, text)):
                if row in KEYS:
                    place = "in a section of its own" if row == "feature" else "above [pays]"
                    raise VpaError(f"{row} must stand {place}")
                rows.append(parse_table_row(str(row), pay))
                if doubt := name_doubt(str(row)):  # saved files must keep their meaning
                    notes.append(f"{doubt}. In a paytable file it is read as {rows[-1].rule.name}.")
    return rows


def _line_of(key: object, text: str) -> int:
    match = re.search(rf"""(?m)^[ \t\[]*["']?{re.escape(str(key))}["']?[ \t]*[=\]]""", text)
    return text.count("\n", 0, match.start()) + 1 if match else 0


def _pay(pay: Fraction | tuple[Fraction, ...]) -> str:
    if isinstance(pay, tuple):
        return f"[{', '.join(map(_pay, pay))}]"
    return decimal_text(pay, grouped=False)


def to_text(game: Paytable) -> str:
    lines = [f"format = {FORMAT}", f"name = {toml_string(game.name)}"]
    if game.wild:
        lines.append(f"wild = [{', '.join(map(toml_string, game.wild))}]")
    if game.jokers:
        lines.append(f"jokers = {game.jokers}")
    if game.fifth_ace:
        lines.append("fifth_ace = true")
    if game.unknown_short_rows:
        lines.append("short_coin_known = false  # delete this once the jackpots below are lists")
    lines += ["", "# A number is paid per coin; a list is the coins paid for a bet of 1, 2, 3 ..."]
    if game.coins > game.max_coins:
        flag = worded(term("coins", game.coins), in_shell)
        lines.append(f"# For a bet of {counted(game.coins, 'coin')}, add {flag}.")
    lines.append("[pays]")
    for rule, pay in game.schedule.rows:
        # A file is priced at its largest bet, so that of a short bet ends there.
        shown = pay[: game.coins] if isinstance(pay, tuple) else pay
        lines.append(f"{toml_string(rule.name)} = {_pay(shown)}")
    if spec := game.feature_spec:
        lines += ["", *feature_lines(spec)]
    return "\n".join(lines) + "\n"
