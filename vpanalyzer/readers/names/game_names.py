"""Finding a catalog game from an id, a nickname, or a family's name and some pays.

The pays may come with their rows: `bonus poker full house 7 flush 5`. Every word must be part of a
known name, and every number a pay. Anything left over is an error.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from itertools import product

from vpanalyzer.errors import PAY, VpaError, choices, command, hint, quoted, say
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers import catalog, plausibility
from vpanalyzer.readers.catalog import Family, Pays, Table, in_words, listing, pays_text
from vpanalyzer.readers.feature_presets import featuring
from vpanalyzer.readers.names import shorthands
from vpanalyzer.readers.names.family_names import (
    FIVE_ACES,
    Named,
    game_key,
    game_named,
    is_number,
    name_words,
    names_of,
    table_named,
)
from vpanalyzer.readers.names.name_parts import DEUCES_44, NameParts, name_parts
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.row_names import clear_row
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import USUAL_COINS, parse_pay
from vpanalyzer.rules.spelling import Rewrites, rewritten

_LONGEST_NAME = 400
# Unlike a separator, these give a number a meaning other than a pay. So do currency signs.
_SIGNS = "#@*×<>%"
_SHORTHAND = r"(?<![\d/-])\d+(?:/\d+){1,5}(?![\d/-])"
_RUN_OF_PAYS = r"[\d.,]*\d(?:[/-]\d[\d.,]*)+"
_DASH_STRING = r"\d+(?:-[\d.]+){8,}"
_SPELT_OUT: Rewrites = (
    (DEUCES_44, r"\1 quads 4 full house 4 "),
    (r"(?i)(?<=royal )([4-9])k$", r"\g<1>000"),
    (r"(?i)\b([345])k\b", r"\1oak"),  # no family has a row for kings alone
    # A 4700 coin royal is for the whole bet, but 1000 coins may be for that or for each coin.
    (r"(?i)\b([4-9],?\d{3}|800)[ -]?(?:coin|credit)s?\b", r"\1"),
)

_NamedPays = list[tuple[Rule, Fraction]]

_MOST_WORDS_IN_ROW = 5
_LINKS = ("with", "w", "and", "a", "pays", "paying", "for", "at", "of")


@lru_cache(maxsize=256)
def find_game(typed: str) -> Paytable:
    if len(typed) > _LONGEST_NAME:
        raise VpaError(_no_game(typed) + ": it is too long for a name")
    parts = name_parts(typed)
    try:
        game = _featured_game(parts, typed)
    except shorthands.SeveralTablesError as error:
        # A whole percent is too coarse to name a table, and a feature's return is not its table's.
        stated = [text for text in parts.returns if re.search("[.,]", text) and not parts.feature]
        games = filter(None, map(catalog.game_of_id, error.choices if stated else ()))
        fitting = [game for game in games if plausibility.agreeing_return(game, stated)]
        if len(fitting) != 1:
            raise
        game = fitting[0]
    return plausibility.with_stated_return(parts.on_its_lines(game), parts.returns)


def _featured_game(parts: NameParts, typed: str) -> Paytable:
    kind = parts.feature
    if kind is None:
        return _base_game(parts.game, typed)
    if game_key(_without_numbers(name_words(parts.game))) in ("", "fullpay"):
        if game_named(game_key(name_words(kind))):  # a family that always has the feature
            return _base_game(f"{kind} {parts.game}", typed)
        raise VpaError(f"name the base game too, like '{kind} 9/6 double double bonus'")
    base = _base_game(parts.game, typed)
    return featuring(base, parts.feature_for(base))


def _without_numbers(words: list[str]) -> list[str]:
    return [word for word in words if not is_number(word)]


def _base_game(text: str, typed: str) -> Paytable:
    """`text` is the part of what was typed that names the game."""
    for char in text:
        if char in _SIGNS or unicodedata.category(char) == "Sc":
            raise VpaError(
                _no_game(typed) + ". A game's name holds only words and "
                f"pays in coins, so {quoted(char)} has no place in it."
            )
    if bonus := re.search(r" \+ ?\d+\b", text):
        raise VpaError(say("a name holds whole pays; give {} to {}", quoted(bonus[0].strip()), PAY))
    if re.search(_DASH_STRING, text) and (short := re.search(_SHORTHAND, text)):
        return _having(_base_game(text.replace(short[0], " ", 1), typed), short[0])
    words = name_words(rewritten(text, _SPELT_OUT))
    if (whole := table_named(game_key(words))) and whole.table:
        return whole.family.paytable(whole.table)
    is_five_aces = re.match(FIVE_ACES, text.strip())
    run = max(re.findall(_RUN_OF_PAYS, text), key=len, default="")
    for rest, named_pays in ((words, []), *_without_named_pays(words)):
        for name, numbers in _names_and_pays(text, rest):
            named = game_named(game_key(name))
            if named and (named.family.fifth_ace or not is_five_aces):
                game = _with_pays(named, _pays_in(numbers, named.family, text), named_pays)
                if run and numbers[len(name_words(run)) :] and not catalog.game_of_id(game.id):
                    raise VpaError(
                        f"a number beside {run} may be no pay. Name its row, like "
                        "'straight flush 90', or give a return its %"
                    )
                return game
    if is_five_aces:
        tables = [table for family, table in catalog.tables() if family.fifth_ace]
        raise VpaError(say("{}. Name a game of Five Aces:{}", _no_game(typed), listing(tables)))
    raise _unknown(typed, words)


def _pays_in(numbers: list[str], family: Family, text: str) -> list[Fraction]:
    """`JoB96` is 9/6. Apart from the name, 96 may be a return."""
    if len(numbers) == 1 and re.search(rf"(?i)[a-z]{numbers[0]}|{numbers[0]}[a-z]", text):
        for pays in ([Fraction(numbers[0])], shorthands.parted(numbers[0])):
            if "." not in numbers[0] and shorthands.tables_that_fit(family, pays):
                return pays
    return list(map(parse_pay, numbers))


def _having(game: Paytable, shorthand: str) -> Paytable:
    """Surveys give a shorthand beside the dash string."""
    family = catalog.family(str(game.origin.family))
    readings = shorthands.all_readings(family, list(map(Fraction, shorthand.split("/"))))
    if not any(reading.items() <= game.pays.items() for reading in readings):
        raise VpaError(f"this name says {shorthand}, but its pays are {in_words(game.pays)}")
    return game


def _names_and_pays(typed: str, words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to take one run of numbers, or none, out of the words: the rest is the name."""
    yield words, []
    for start in reversed(range(len(words))):  # the longest name first: jw2 is not jw with a 2
        if start and not _may_end_a_name(words[start - 1], typed):
            continue
        for end in range(start + 1, len(words) + 1):
            if not is_number(words[end - 1]):
                break
            yield words[:start] + words[end:], words[start:end]


def _may_end_a_name(word: str, typed: str) -> bool:
    """A family's own name may end in a digit (jw2, a8), but not after a separator."""
    return not is_number(word) or bool(re.search(rf"[a-z+&]{word}\b", typed.lower()))


def _with_pays(named: Named, numbers: list[Fraction], named_pays: _NamedPays) -> Paytable:
    notes: list[str] = []
    family = named.family if named.table else _family_meant(named, numbers, notes)
    given = _on_rows_of(family, named_pays, notes)
    if named.table:
        pays = _nicknamed_pays(family, named.table, numbers, given)
    elif len(numbers) == len(family.rows):
        pays = shorthands.from_every_pay(family, numbers, notes)
    elif numbers or given:
        filled = list(shorthands.from_shorthand(family, numbers, given, notes).values())
        family = _owner(named._replace(family=family), filled, notes) or family
        pays = dict(zip(family.rows, filled, strict=True))
    else:
        cause = f"{family.name} is a family of games; name one:"
        raise shorthands.SeveralTablesError(cause + listing(family.tables))
    if denied := {row: pays[row] for row in pays if pays[row] != given.get(row, pays[row])}:
        raise VpaError(f"this name gives {in_words(given)}, but also {in_words(denied)}")
    if named.table and pays == family.pays_of(named.table):
        return family.paytable(named.table).noting(*notes)
    is_whole = len(numbers) == len(family.rows) or not numbers
    if len(numbers) != len(family.rows):
        _check_royal(family, pays[family.royal_row])
    label = (
        pays_text(reversed(pays.values()), "-") if is_whole or given else pays_text(numbers, "/")
    )
    game = _game_with(family, pays, label)
    if not game.feature and all(table.id != game.id for table in family.tables):
        plausibility.check_return_is_real(game, "change a catalog game with " + PAY)
    return game.noting(*notes)


def _check_royal(family: Family, pay: Fraction) -> None:
    awards = plausibility.SHORT_BET_AWARDS
    is_odd = pay < min(awards) or pay / USUAL_COINS in awards
    if is_odd and pay not in family.known_pays(family.royal_row):
        raise _unclear_pay(family.royal_row, pay)


def _unclear_pay(row: str, pay: Fraction) -> VpaError:
    doubt = f"{decimal_text(pay)} may not be what {row} pays for each coin. "
    return VpaError(doubt + say("Leave it out of the name, and give it with {}", PAY))


def _game_with(family: Family, pays: Pays, label: str) -> Paytable:
    """The family's table with these pays, made up if the catalog has none."""
    for table in family.tables:
        if family.pays_of(table) == pays:
            return family.paytable(table)
    usual = family.tables[0]
    top_rows = [family.royal_row, *(usual.short_coin_pays or ())]
    has_usual_top = all(pays[row] == family.usual_pays[row] for row in top_rows)
    made = usual._replace(
        id=slug(f"{family.id} {label}"),
        name=f"{label} {family.name}",
        pays=[pays[row] for row in family.rows],
        short_coin_pays=usual.short_coin_pays if has_usual_top else None,
    )
    return family.paytable(made)


def _nicknamed_pays(family: Family, table: Table, numbers: list[Fraction], given: Pays) -> Pays:
    """Pays beside a nickname must be its table's, but for a royal that is named."""
    is_whole = table.pays in (numbers, numbers[::-1])
    if numbers and not is_whole and table not in shorthands.tables_that_fit(family, numbers):
        raise VpaError(
            f"that is a name of {table.name} ({table.id}), which does not pay "
            f"{pays_text(numbers, '/')}. Give either the name, or '{family.id}' and the pays."
        )
    return family.pays_of(table) | {row: given[row] for row in given if row == family.royal_row}


def _owner(named: Named, every_pay: list[Fraction], notes: list[str]) -> Family | None:
    """The family of a table with just these pays. Only a loose name may mean another family's."""
    found = shorthands.tables_with_every_pay(every_pay)
    if not found:
        return None
    if any(family == named.family for family, _ in found):
        return named.family
    for family, table in found:
        if family in named.loosely:
            notes.append(f"these are the pays of {family.name}, so this is {table.id}.")
            return family
    tables = [table for _, table in found]
    if named.family.has_variant(tables[0].pays):  # Aces and Faces may pay as Bonus Poker does
        return named.family
    raise VpaError(
        f"this name says {named.family.name}, but the pays are those of {found[0][0].name}. "
        + say("Change a catalog game with {}, or name the table:{}", PAY, listing(tables))
    )


def _family_meant(named: Named, numbers: list[Fraction], notes: list[str]) -> Family:
    """`joker poker` is the kings game, but players also say it of the aces and two-pair games."""
    if owner := _owner(named, numbers, notes):
        return owner
    label = pays_text(numbers, "/")
    if not numbers or shorthands.tables_that_fit(named.family, numbers):
        return named.family
    for other in named.namesakes:
        for table in shorthands.tables_that_fit(other, numbers):
            if label not in table.called:
                raise VpaError(
                    f"{label} may be {named.family.name}, or a table of {other.name}. Write "
                    f"'{named.family.id} {label}' for the one, or name the other:"
                    + listing([table])
                )
            notes.append(f"only {other.name} pays {label}, so this is {table.id}.")
            return other
    return named.family


def _unknown(typed: str, words: list[str]) -> VpaError:
    if words and not game_key(_without_numbers(words)):
        example = "/".join(list(filter(is_number, words))[:3]) or "9/6"
        return VpaError(f"{quoted(typed)} names no family of games; add one, like '{example} JoB'")
    letters = " ".join(_without_numbers(words))
    numbers = list(map(Fraction, re.findall(r"\d+", typed)))
    known = _tables_by_name(numbers)
    near = get_close_matches(letters, known, 2) or get_close_matches(typed.lower()[:80], known, 2)
    meant = dict.fromkeys(table.id for name in near for table in known[name])
    doubts = choices(meant, f" Did you mean {' or '.join(map(repr, near))}?") if near else ""
    known_words = {word for name in known for word in name_words(name)} | {"video", "draw"}
    if strange := [word for word in letters.split() if word not in known_words]:
        doubts = f" No game's name holds {quoted(' '.join(strange))}." + doubts
    where = hint(command("games") + " lists the games.", page="This field's list has them all.")
    return VpaError(say("{}.{} {}", _no_game(typed), doubts, where))


def _tables_by_name(numbers: list[Fraction]) -> dict[str, list[Table]]:
    """A family's name stands for its tables that have these pays, or else for them all."""
    known = {name: [table] for _, table in catalog.tables() for name in (table.id, *table.aliases)}
    for family in catalog.families():
        tables = shorthands.tables_that_fit(family, numbers) or family.tables
        known |= dict.fromkeys(map(str.lower, names_of(family)), tables)
    return known


def _no_game(typed: str) -> str:
    return say("no game{} is named {}", hint(" or file", page=""), quoted(typed))


def _without_named_pays(words: list[str]) -> Iterator[tuple[list[str], _NamedPays]]:
    """Each way to part the words into such pays and the rest.

    A row may stand before its pay or after it, and `joker royal` may be one row or end a name.
    """
    for direction, choose in product((1, -1), (min, max)):
        rest, named = take_pays(words[::direction], direction, choose)
        if named:
            yield rest[::direction], named


def take_pays(
    words: list[str], direction: int, choose: Callable[[list[int]], int]
) -> tuple[list[str], _NamedPays]:
    """Each number that has a row's name before it. `choose` picks where that name starts."""
    rest: list[str] = []
    waiting: list[str] = []  # the words since the last pay
    named: _NamedPays = []
    for word in words:
        before = _without_last_links(waiting) if is_number(word) else []
        starts = range(max(0, len(before) - _MOST_WORDS_IN_ROW), len(before))
        rules = {
            start: rule for start in starts if (rule := _row(" ".join(before[start:][::direction])))
        }
        if rules:
            start = choose(list(rules))
            named.append((rules[start], parse_pay(word)))
            rest, waiting = rest + _without_last_links(before[:start]), []
        elif waiting or not named or word not in _LINKS:
            waiting.append(word)
    return rest + waiting, named


def _without_last_links(words: list[str]) -> list[str]:
    return _without_last_links(words[:-1]) if words and words[-1] in _LINKS else words


@lru_cache(maxsize=1024)
def _row(words: str) -> Rule | None:
    """A row that some family has. A pair is left out, since `jacks or better` names the game."""
    rule = clear_row(words)
    if rule is None or rule.category is Category.PAIR:
        return None
    return rule if any(family.row_for(rule) for family in catalog.families()) else None


def _on_rows_of(family: Family, named: _NamedPays, notes: list[str]) -> Pays:
    """Per coin. A pay of over twice any that its row has in the catalog is for five coins."""
    pays: Pays = {}
    has_five_coin_pays = False
    for rule, pay in named:
        row = family.row_for(rule)
        if row is None:
            raise VpaError(f"{family.name} has no row {rule.name}, but: {'; '.join(family.rows)}")
        if row in pays:
            raise VpaError(f"{row} is given two pays")
        least, most = min(family.known_pays(row)), max(family.known_pays(row))
        if row == family.royal_row:
            pay = plausibility.award_per_coin(pay, notes)
        elif not least / 2 <= pay <= most * 2:
            if pay % USUAL_COINS or not least <= pay / USUAL_COINS <= most * 3 / 2:
                raise _unclear_pay(row, pay)
            notes.append(f"{row} {decimal_text(pay)} is read as a pay for five coins.")
            pay, has_five_coin_pays = pay / USUAL_COINS, True
        pays[row] = pay
    if has_five_coin_pays:
        plausibility.check_royal_beside_five_coin_pays(pays.get(family.royal_row))
    return pays
