"""Checking a table, as it was read, against the catalog, its titles and any stated return.

It is *placed* beside the nearest catalog table, to see that it lacks no row and is what it says.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import Pack
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import VARIED_ROWS, Family, Pays, Table, in_words, pays_text
from vpanalyzer.readers.feature_section import read_feature
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.readers.names.name_parts import NameParts
from vpanalyzer.readers.names.shorthands import all_readings, reads_as_pays
from vpanalyzer.readers.pasted.rows import Line
from vpanalyzer.readers.pasted.titles import Claim, pays_named_in, stated_returns
from vpanalyzer.readers.plausibility import check_return_is_real, with_stated_return
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import paying_order, paying_rows
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import MOST_COINS, USUAL_COINS, PaySchedule, Row
from vpanalyzer.rules.spelling import any_of

_HAND = r"\b(?:royal|flush|straight|house|kind|quad|trip)e?s?"
_OTHER_PAYS = any_of(
    r"\b(?:doubled|tripled|(?<!full.)(?<!short.)pays? (?:double|triple|twice))\b",
    r"\b(?:double|triple) (?:royal|quad)",
    r"\d ?% (?:more|extra|commission)",
    r"\b(?:tens|low pairs?) push",
    r"\b(?:bet|stake) (?:is )?(?:also returned|returned (?:too|as well))|\bplus your (?:bet|stake)",
    r"\bpays? (?:are |is )?(?:x\d|\dx)\b",
    rf"{_HAND} (?:pays? (?:less|half)|do(?:es)?(?: not|n.t) pay)(?!.*(?:max|coin|bet))",
    rf"{_HAND} must be (?:in )?(?:spade|heart|diamond|club|red|black|dealt)",
    r"\b(?:progressive|jackpot|meter)\W+(?:at |is )?\$?(?!4,?000)\d+,?\d{3}",
)
_OTHER_DECK = any_of(
    r"\b(?:4\d|5[3-9])[ -]card",
    r"\b(?:[2-9]|two|double|spanish)[ -]deck",
    r"\bone joker|\bjokers? added|\b(?:stripped|short) deck|(?<!joker)s (?:are )?removed",
    r"(?<!no )\b(?:2.?s|twos|sevens) (?:are )?wild",
)
_OTHER_PLAY = any_of(
    r"\bno (?:draw|discard)s?\b|\b(?:second|2nd) draw\b|\b(?:two|2) draws",
    r"\b(?:draw|discard) (?:up to|only|at most) (?:[1-4]|one|two|three|four)\b",
    r"\baces? (?:\w+ )?(?:(?:only|always|never) (?:high|low)|(?:high|low) only)",
    r"\baces are low\b(?! or)|\bno (?:ace.low|wheels?\b)",
    r"(?<!no )\bwrap.?arounds?(?: straights)? (?:count|pay|(?:are )?allowed)",
)
_EXTRA_COIN = r"\b(?:sixth|6th|seventh|7th) (?:coin|credit)"
_ANY_PAIR = ". 'Pair' is read as every pair: if it means jacks or better, write that"
_ROYAL_IN_ORDER = r"(?i)(?:sequential|reversible)\W*royal"


def checked_game(
    game: Paytable, claims: Sequence[Claim], played: NameParts, other_lines: Sequence[Line]
) -> Paytable:
    """The game with its feature, and a note of which catalog game it is."""
    _check_no_other_pays(game, played, other_lines)
    placing = place(game.schedule, claims)
    family = placing.family if placing else None
    if family and placing and not placing.distance:
        game = game.with_origin(family=family.id)
        if family.feature and played.feature in (None, family.id):
            game = game.with_feature(read_feature(family.feature))
    elif not (family and family.id == played.feature):  # Pick'em's pays fit no plain game
        pays_any_pair = Rule(Category.PAIR) in game.schedule.rules
        check_return_is_real(game, "use a paytable file" + _ANY_PAIR * pays_any_pair)
    if placing:
        _check_pays_named(placing, other_lines)
    game = as_played(game.noting(str(placing)) if placing else game, played)
    return with_stated_return(game, stated_returns(other_lines))


def check_no_row_is_lost(written: PaySchedule, given: PaySchedule, claims: Sequence[Claim]) -> None:
    """For wild cards that a user gave: they mend what was inferred, or else make a new game."""
    with suppress(VpaError):
        if place(given, claims):
            return
    place(written, claims)


def as_played(game: Paytable, played: NameParts) -> Paytable:
    if played.feature and not game.feature:
        title = feature_title(played.feature)
        if game.max_coins != USUAL_COINS:
            raise VpaError(f"{title} is added to a five-coin game; keep only the pays for five")
        game = game.with_feature(played.feature_for(game))
        game = game.noting(f"by its name, this is the table of a machine with {title}.")
    return played.on_its_lines(game)


def _check_no_other_pays(game: Paytable, played: NameParts, lines: Sequence[Line]) -> None:
    """Refuse words that promise more than the rows pay."""
    has_ordered_royal = any(rule.directions for rule in game.schedule.rules)
    other_play = _OTHER_PLAY if game.max_coins > USUAL_COINS else any_of(_OTHER_PLAY, _EXTRA_COIN)
    for line in lines:
        if not has_ordered_royal and (titled := re.search(_ROYAL_IN_ORDER, line.text)):
            raise VpaError(
                f"no row pays the {quoted(titled[0])}. Add one, like "
                "'Sequential royal 10000', or delete those words"
            ).at(line.place)
        if game.pack == Pack() and not game.wild and re.search(_OTHER_DECK, line.text.lower()):
            raise VpaError(
                f"{quoted(line.text)} speaks of another deck, but the rows are for the plain 52 "
                "cards. Mend whichever is wrong"
            ).at(line.place)
        if not played.feature and re.search(other_play, line.text.lower()):
            raise VpaError(
                f"{quoted(line.text)} may change how the game is played, which vpa cannot follow. "
                "If the words are not about this game, delete them"
            ).at(line.place)
        if not played.feature and re.search(_OTHER_PAYS, line.text.lower()):
            raise VpaError(
                f"{quoted(line.text)} may change the pays. Write them out as rows, "
                "or delete those words"
            ).at(line.place)


class Placing(NamedTuple):
    """How a table differs from one of the catalog's."""

    family: Family
    table: Table
    pays: Pays  # what it pays on the family's rows
    missing: list[str]  # the family's rows whose hands it pays as something else
    extra: list[str]  # its rows that the family lacks

    @property
    def changed(self) -> Pays:
        theirs = self.family.pays_of(self.table)
        rows = (row for row in theirs if row not in self.missing)
        return {row: self.pays[row] for row in rows if self.pays[row] != theirs[row]}

    @property
    def distance(self) -> int:
        return len(self.missing) + len(self.extra) + len(self.changed)

    def __str__(self) -> str:
        if not self.distance:
            return f"this is the catalog's {self.table.id}: {self.table.name}."
        differences = [in_words(self.changed), *(f"a row for {row}" for row in self.extra)]
        listed = ", ".join(filter(None, differences))
        return f"this is not in the catalog. It is {self.table.id}, but with {listed}."


def place(schedule: PaySchedule, claims: Sequence[Claim]) -> Placing | None:
    """The nearest table, if the catalog has this deck."""
    placings = _nearest_first(schedule)
    if not placings:
        return None
    nearest = placings[0]
    if naming := [claim for claim in claims if claim.named]:
        families = {family.id for claim in naming for family in claim.families}
        if titled := next((each for each in placings if each.family.id in families), None):
            nearest = _as_titled(nearest, titled, naming)
        elif not (schedule.kinds.has_wilds and any(map(_is_loose, naming))):
            raise _disagreement(naming[0].title, f"its rows are those of {nearest.family.name}")
    if missing := _rows_lost(nearest, schedule):
        raise VpaError(
            f"no row is read for {'; '.join(missing)}, which {nearest.family.name} pays. Add "
            "what is missing. For a game of your own, use a paytable file"
        )
    low_rows = nearest.family.rows[nearest.family.rows.index("full house") :]
    low_pays = {row: nearest.pays[row] for row in low_rows}
    if not nearest.missing and (fault := nearest.family.inversion(low_pays)):
        raise VpaError(f"as read, {fault}. Put each pay beside its own row")
    _check_pays_claimed(nearest, claims)
    return nearest


def check_no_row_hides_the_deck(rows: Sequence[Row]) -> None:
    """With a row lost, a wild game's table may seem to be of other wild cards, or of none."""
    read = {(row.rule._replace(natural=False).name, row.per_coin(MOST_COINS)) for row in rows}
    lost = {}
    for family, table in catalog.tables():
        names = [row.removeprefix("natural ") for row in family.rows]
        theirs = set(zip(names, table.pays, strict=True))
        if (family.wild or family.jokers or family.fifth_ace) and theirs.issuperset(read):
            lost[len(theirs - read)] = family, theirs - read
    if 1 in lost and 0 not in lost:
        family, ((row, _),) = lost[1]
        raise VpaError(f"no row is read for {row}, which {family.name} pays. Add it")


def _is_loose(claim: Claim) -> bool:
    """`Deuces Wild` and `Joker Poker` are also said of other games with those cards wild."""
    return bool(claim.named and (claim.named.namesakes or claim.named.family.id == "dw"))


def _as_titled(nearest: Placing, titled: Placing, claims: Sequence[Claim]) -> Placing:
    claim = next(claim for claim in claims if titled.family in claim.families)
    if titled.missing:
        raise _disagreement(claim.title, f"no row is read for {'; '.join(titled.missing)}")
    if lower_pairs := [row for row in titled.extra if row == "pair" or row.endswith("or better")]:
        raise _disagreement(claim.title, f"a row pays {lower_pairs[0]}")
    if titled.distance <= nearest.distance:
        return titled
    is_another_game = not nearest.distance or titled.distance > nearest.distance + 1
    if is_another_game and claim.is_whole and not _is_loose(claim):
        raise _disagreement(claim.title, f"the pays are those of {nearest.family.name}")
    return nearest


def _rows_lost(placing: Placing, schedule: PaySchedule) -> list[str]:
    """A game may start from another pair than its family does."""
    pays_a_pair = any(rule.category is Category.PAIR for rule in schedule.rules)
    return [row for row in placing.missing if not (pays_a_pair and row.endswith("or better"))]


def _check_pays_claimed(placing: Placing, claims: Sequence[Claim]) -> None:
    """Where several titles name pays, as a menu does, one of them must be right."""
    family, pays = placing.family, placing.pays
    if any(claim.named and claim.may_be_of([family]) for claim in claims):
        claims = [claim for claim in claims if claim.may_be_of([family])]
    stating = [claim for claim in claims if claim.is_sure or claim.table_of(family)]
    stating = stating or [claim for claim in claims if reads_as_pays(family, claim.shorthand)]
    for claim in stating:
        readings = all_readings(family, claim.shorthand) if claim.shorthand else []
        if (table := claim.table_of(family)) and table in family.tables and not claim.shorthand:
            # A nickname stays when the royal is a progressive.
            named = family.pays_of(table)
            readings = [{row: named[row] for row in named if "royal" not in row}]
        if any(way.items() <= pays.items() for way in readings):
            return
    if stating:
        raise _disagreement(stating[0].title, f"the pays are {pays_text(pays.values(), '/')}")


def _check_pays_named(placing: Placing, lines: Sequence[Line]) -> None:
    """As in `the full house pays nine`."""
    for line in lines:
        for rule, pay in pays_named_in(line):
            row = placing.family.row_for(rule)
            if row in VARIED_ROWS and row and placing.pays[row] not in (pay, pay / USUAL_COINS):
                raise _disagreement(line.text, f"{row} pays {decimal_text(placing.pays[row])}")


def _disagreement(title: str, fact: str) -> VpaError:
    return VpaError(f"the title says {quoted(title)}, but {fact}. Mend whichever is wrong")


@lru_cache(maxsize=8)
def _nearest_first(schedule: PaySchedule) -> list[Placing]:
    """Of two that are as near, one with just these rows is the likelier, and then one with more."""
    return sorted(
        _placings(schedule),
        key=lambda each: (each.distance, bool(each.missing or each.extra), not each.missing),
    )


def _placings(schedule: PaySchedule) -> Iterator[Placing]:
    names, pays = list(schedule.pays), [*schedule.pays.values(), Fraction(0)]
    for family in catalog.families("job"):
        if not family.has_deck_of(schedule):
            continue
        match = _match_rows(schedule, family)
        extra = [names[own] for own in match.extra if pays[own]]
        on_rows = {row: pays[own] for row, own in match.own_rows.items()}
        for table in family.tables:
            theirs = family.pays_of(table)
            # One row may stand for two that pay the same.
            lost = {*match.underpaid, *(row for row in match.merged if on_rows[row] != theirs[row])}
            yield Placing(family, table, on_rows, [row for row in theirs if row in lost], extra)


class _Match(NamedTuple):
    """How a table's rows share out the hands of a family's rows."""

    own_rows: dict[str, int]  # for each of the family's, the one that takes most of its hands
    underpaid: list[str]  # the family's rows with hands that are paid as lower ones, or not at all
    merged: list[str]  # those whose hands are paid along with another's
    extra: list[int]  # the table's rows that stand for none of them, or also pay losing hands


def _match_rows(schedule: PaySchedule, family: Family) -> _Match:
    kinds, rules = schedule.kinds, schedule.rules
    their_rules = tuple(map(parse_row, family.rows))
    shape = (len(their_rules) + 1, len(rules) + 1)  # each has a last row for losing hands
    both = (_row_of_kind(their_rules, kinds), _row_of_kind(rules, kinds))
    hands = np.bincount(np.ravel_multi_index(both, shape), kinds.hands, shape[0] * shape[1])
    paid, losing = np.split(hands.reshape(shape), [-1])
    own_rows = dict(zip(family.rows, paid.argmax(axis=1).tolist(), strict=True))
    categories = np.array([*(rule.category for rule in rules), 0])
    underpaid, merged = [], []
    for row, rule, hands_by_own_row in zip(family.rows, their_rules, paid, strict=True):
        own = own_rows[row]
        if categories[hands_by_own_row > 0].min() < rule.category:
            underpaid.append(row)
        elif row != (family.row_for(rules[own]) or family.rows[paid[:, own].argmax()]):
            merged.append(row)
    extra = [own for own in range(len(rules)) if own not in own_rows.values() or losing[0, own]]
    return _Match(own_rows, underpaid, merged, extra)


@lru_cache(maxsize=64)
def _row_of_kind(rules: tuple[Rule, ...], kinds: HandKinds) -> Array:
    """By the rank of the hands alone, whatever they pay."""
    order = paying_order(rules, [Fraction(0)] * len(rules), kinds)
    return np.asarray(paying_rows(rules, order, kinds)[0, 0])
