"""Finding a catalog game from an id, a nickname, a shorthand or a dash string."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.rules.paytable import Paytable, noting, slug
from vpanalyzer.rules.row_names import without_accents
from vpanalyzer.rules.schedule import parse_pay

_FIVE_COIN_ROYAL = 4000
_FEWEST_ROWS = 6  # to show that all pays share a factor


def whole_bet_warning(pays: dict[str, Fraction]) -> list[str]:
    """A warning, if pays that were read as per coin look like those of a whole bet."""
    paid = sorted(filter(None, pays.values()))
    below_top = paid[:-1]  # the top award may be a progressive meter
    if len(paid) >= _FEWEST_ROWS and paid[0] > 1 and all(pay % paid[0] == 0 for pay in below_top):
        lowest = decimal_text(paid[0])
        return [
            f"Warning: as read, the lowest hand pays {lowest} for each coin bet. If it only "
            f"returns the bet, divide every pay by {lowest}."
        ]
    royal = pays.get("natural royal flush", pays.get("royal flush", Fraction(0)))
    if royal >= _FIVE_COIN_ROYAL:
        return [
            f"Warning: as read, the royal pays {decimal_text(royal)} for each coin bet. If that "
            f"is for all five coins, write {decimal_text(royal / 5, grouped=False)}."
        ]
    return []


def _words(text: str) -> list[str]:
    plain = without_accents(text).replace("&", " and ").replace("+", " and ")
    plain = re.sub(r"(?<=\d),(?=000\b)", "", plain)
    return re.findall(r"\d+\.\d+(?![.\d])|\d+|[^\W\d_]+", plain)


def _key(words: list[str]) -> str:
    """A name with case, accents and separators gone, but numbers kept apart."""
    runs = groupby(words, key=lambda word: word[0].isdigit())
    return "".join(("-" if is_number else "").join(run) for is_number, run in runs)


def search_key(text: str) -> str:
    return _key(_words(text))


def _names(entry: Family | Table) -> list[str]:
    return [entry.id, entry.name, *entry.aliases]


def _listing(tables: list[Table]) -> str:
    width = max(len(table.id) for table in tables)
    return "".join(f"\n  {table.id:<{width}}  {table.name}" for table in tables)


def _pays(table: Table) -> list[Fraction]:
    return [Fraction(pay) for pay in table.pays]


def _joined(pays: list[Fraction], separator: str) -> str:
    return separator.join(decimal_text(pay, grouped=False) for pay in pays)


def _with_pays(family: Family, pays: list[Fraction], label: str) -> Paytable:
    """The family's table with these pays, made up if the catalog has none."""
    for table in family.tables:
        if _pays(table) == pays:
            return family.paytable(table)
    usual = family.tables[0]
    royal = next(place for place, row in enumerate(family.rows) if "royal" in row)
    made = usual._replace(
        id=slug(f"{family.id} {label}"),
        name=f"{label} {family.name}",
        pays=list(pays),
        short_coin_royal=usual.short_coin_royal if pays[royal] == usual.pays[royal] else None,
    )
    return family.paytable(made)


def _from_dash_string(family: Family, numbers: list[Fraction]) -> Paytable:
    pays = numbers[::-1]
    game = _with_pays(family, pays, _joined(numbers, "-"))
    same_pays = [table for table in family.tables if sorted(_pays(table)) == sorted(pays)]
    if same_pays and all(_pays(table) != pays for table in same_pays):
        return noting(
            game,
            f"Warning: these are the pays of {same_pays[0].id} in another order. That game is "
            f"{family.id} {_joined(_pays(same_pays[0])[::-1], '-')}, "
            f"from {family.rows[-1]} up to {family.rows[0]}.",
        )
    if numbers[0] > numbers[-1]:
        return noting(
            game,
            f"Warning: a dash string runs from {family.rows[-1]} up to {family.rows[0]}; "
            "this one looks reversed.",
        )
    return noting(game, *whole_bet_warning(game.pays))


def _from_run(family: Family, numbers: list[Fraction]) -> Paytable:
    pinned = [table for table in family.tables if table.pinned]
    fitting = [
        table
        for table in pinned
        if any(_pays(table)[at : at + len(numbers)] == numbers for at in range(len(table.pays)))
    ]
    if len(fitting) == 1:
        return family.paytable(fitting[0])
    run = _joined(numbers, "/")
    if fitting:
        raise VpaError(f"{run} fits several {family.name} tables; name one:{_listing(fitting)}")
    raise VpaError(
        f"no {family.name} table has the pays {run} in a row. {_dash_help(family)}, or change "
        f"one of these with --pay:{_listing(family.tables)}"
    )


def _dash_help(family: Family) -> str:
    example = _joined(_pays(family.tables[0])[::-1], "-")
    return f"Give all {len(family.rows)} pays, lowest hand first, like {family.id} {example}"


def _in_family(family: Family, typed: list[str]) -> Paytable:
    numbers = [parse_pay(number) for number in typed]
    if not numbers:
        raise VpaError(f"{family.name} is a family of games; name one:{_listing(family.tables)}")
    if len(numbers) == len(family.rows):
        return _from_dash_string(family, numbers)
    if not family.shorthands:
        return _from_run(family, numbers)
    for rows in family.shorthands:
        if len(rows) == len(numbers):
            return _from_shorthand(family, dict(zip(rows, numbers, strict=True)))
    raise VpaError(
        f"{family.name} has {len(family.rows)} rows, but you gave {counted(len(numbers), 'pay')}. "
        f"{_dash_help(family)}, or a shorthand for {'/'.join(family.shorthands[0])}"
    )


def _from_shorthand(family: Family, filled: dict[str, Fraction]) -> Paytable:
    usual = dict(zip(family.rows, _pays(family.tables[0]), strict=True))
    pays = usual | filled
    game = _with_pays(family, list(pays.values()), _joined(list(filled.values()), "/"))
    if any(table.id == game.id for table in family.tables):
        return game
    reading = ", ".join(f"{row} {decimal_text(pay)}" for row, pay in filled.items())
    note = f"read as {reading}; the other rows pay as in {family.tables[0].id}."
    namesakes = [
        table.id
        for table in family.tables
        if filled.items() <= set(zip(family.rows, _pays(table), strict=True))
    ]
    if namesakes:
        note = f"Warning: {note} Those rows differ in {' and '.join(namesakes)}."
    elif any(usual[a] > usual[b] and pays[a] <= pays[b] for a in usual for b in usual):
        note = f"Warning: {note} That pays a lower hand as much as a higher one, or more."
    return noting(game, note)


@lru_cache(maxsize=256)
def find_game(typed: str) -> Paytable:
    if "%" in typed:
        raise VpaError(f"{quoted(typed)}: name a game by its pays, without the percentage")
    words = _words(typed[:400])
    if "video" in words:  # no game's name holds it
        words = _words(re.sub(r"(?i)video[\W_]*poker", " ", typed[:400]))
    key = _key(words)
    first = words[0] if words else ""
    for family, table in catalog.tables(first):
        if typed == table.id:
            return family.paytable(table)
    for family, table in catalog.tables(first):
        if key in map(search_key, _names(table)):
            return family.paytable(table)

    by_key = {search_key(name): family for family in catalog.families() for name in _names(family)}
    is_number = [word[0].isdigit() for word in words]
    # A family's own name may end in a digit (jw2, a8), but not when a separator comes before it.
    splits = [
        (words[:cut], words[cut:])
        for cut in range(len(words), 0, -1)
        if all(is_number[cut:])
        and not (is_number[cut - 1] and not re.search(rf"[a-z+&]{words[cut - 1]}\b", typed.lower()))
    ]
    splits += [(words[cut:], words[:cut]) for cut in range(1, len(words)) if all(is_number[:cut])]
    for name, numbers in splits:
        if _key(name) in by_key:
            return _in_family(by_key[_key(name)], numbers)

    if words and all(is_number):
        raise VpaError(
            f"{quoted(typed)} names no family of games; add one, like '{'/'.join(words[:3])} JoB'"
        )
    known = [name.lower() for family in catalog.families() for name in _names(family)]
    known += [name for _, table in catalog.tables() for name in (table.id, *table.aliases)]
    letters = " ".join(word for word in words if not word[0].isdigit())
    hint = suggestion(letters, dict.fromkeys(known), 2) or suggestion(typed, known, 2)
    raise VpaError(f"no game or file is named {quoted(typed)}.{hint} `vpa games` lists the games.")
