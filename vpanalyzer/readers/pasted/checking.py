"""Checking a table, as it was read, against its family, its titles and any stated return."""

import re
from collections.abc import Sequence
from contextlib import suppress

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers.feature_section import read_feature
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.readers.names.name_parts import NameParts
from vpanalyzer.readers.pasted.cells import Line
from vpanalyzer.readers.pasted.placing import place
from vpanalyzer.readers.pasted.titles import Claim, stated_returns
from vpanalyzer.readers.returns import check_return_is_real, check_stated_return
from vpanalyzer.rules.paytable import (
    Paytable,
)
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import USUAL_COINS, PaySchedule

_MULTIPLIED = r"(?i)\b(?:doubled|tripled|pays? (?:double|triple))\b"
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
        check_return_is_real(game, _mend(game))
    game = as_played(game.noting(str(placing)) if placing else game, played)
    return game.noting(*check_stated_return(game, stated_returns(other_lines)))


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


def _mend(game: Paytable) -> str:
    mend = "use a paytable file"
    if Rule(Category.PAIR) in game.schedule.rules:
        return f"{mend}. 'Pair' is read as every pair: if it means jacks or better, write that"
    return mend


def _check_no_other_pays(game: Paytable, played: NameParts, lines: Sequence[Line]) -> None:
    """Refuse words that promise more than the rows pay."""
    has_ordered_royal = any(rule.directions for rule in game.schedule.rules)
    for line in lines:
        if not has_ordered_royal and (titled := re.search(_ROYAL_IN_ORDER, line.text)):
            raise VpaError(
                f"{line.place}: no row pays the {quoted(titled[0])}. Add one, like "
                "'Sequential royal 10000', or delete those words"
            )
        if not played.feature and re.search(_MULTIPLIED, line.text):
            raise VpaError(
                f"{line.place}: {quoted(line.text)} may change the pays. Write them out as rows, "
                "or delete those words"
            )
