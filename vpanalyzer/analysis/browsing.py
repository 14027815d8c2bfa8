"""Listing, showing and comparing games."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from vpanalyzer.analysis.machine import Machine, class_kinds, machine_for
from vpanalyzer.analysis.returns import rtp
from vpanalyzer.cards import card_names
from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.output.results import Listing, Progress, Result, no_progress
from vpanalyzer.quantities import decimal_text, plain_number
from vpanalyzer.readers import catalog, format1
from vpanalyzer.readers.game_names import search_key
from vpanalyzer.readers.loading import Game, load, load_each
from vpanalyzer.rules.explaining import meaning
from vpanalyzer.rules.paytable import Paytable


@dataclass(frozen=True)
class CatalogEntry:
    id: str
    name: str
    family: str
    dash_string: str
    aliases: str
    source: str


@dataclass(frozen=True)
class ShownRow:
    row: str
    pay: float


@dataclass(frozen=True)
class ExplainedRow(ShownRow):
    meaning: str
    example: tuple[str, ...]  # a hand that this row pays; empty if there is none


@dataclass(frozen=True)
class ShowResult(Result):
    _listed = "rows"
    game: str
    name: str
    coins: int
    wild: tuple[str, ...]
    jokers: int
    rows: tuple[ShownRow, ...]
    text: str  # the paytable file
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Compared:
    game: str
    name: str
    coins: int
    rtp: float
    rtp_exact: Fraction
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float


def games(word: str = "") -> Listing[CatalogEntry]:
    """The catalog, or the games in it whose names hold `word`, or else all its parts."""
    found, as_phrase = [], []
    for family, table in catalog.tables("job"):
        names = [table.id, table.name, *table.aliases, family.id, family.name, *family.aliases]
        keys = " ".join(map(search_key, names))
        if all(search_key(part) in keys for part in word.split()):
            pays = (decimal_text(Fraction(pay), grouped=False) for pay in reversed(table.pays))
            dashes = f"{family.id} {'-'.join(pays)}"
            aliases = ", ".join(table.aliases)
            found.append(
                CatalogEntry(table.id, table.name, family.name, dashes, aliases, table.source)
            )
            if search_key(word) in keys:
                as_phrase.append(found[-1])
    if not found:
        known = [name.lower() for f in catalog.families() for name in (f.id, f.name, *f.aliases)]
        raise VpaError(f"no game in the catalog matches {quoted(word)}.{suggestion(word, known)}")
    return Listing(tuple(as_phrase or found))


def _example(game: Paytable, machine: Machine, row: int) -> tuple[str, ...]:
    """A typical hand that the row pays: mixed suits if possible, and few wild cards."""
    paid = np.flatnonzero(machine.table.outcomes == row)
    if len(paid) == 0:
        return ()
    deals = machine.table.index.deals
    wilds = game._kinds.wilds[class_kinds(machine.deck, game._kinds)[paid]]
    paid = paid[wilds == wilds.min()]
    paid = paid[deals.weights[paid] == deals.weights[paid].max()]
    return card_names(deals.cards[::-1, paid[2 * len(paid) // 3]].tolist())


def show(game: Game, *, coins: int | None = None, rows: bool = False) -> ShowResult:
    """A game's pays, and its paytable file as `text`. With `rows`, each row is explained."""
    paytable = load(game, coins=coins)
    machine = machine_for(paytable)
    shown = [ShownRow(row, plain_number(pay)) for row, pay in paytable.pays.items()]
    if rows:
        shown = [
            ExplainedRow(
                row.row, row.pay, meaning(rule, paytable._kinds), _example(paytable, machine, place)
            )
            for place, (row, rule) in enumerate(zip(shown, paytable._rules, strict=True))
        ]
    return ShowResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        wild=paytable.wild,
        jokers=paytable.jokers,
        rows=tuple(shown),
        text=format1.to_text(paytable),
        notes=paytable.notes + machine.warnings,
    )


def summarize(paytables: list[Paytable], progress: Progress = no_progress) -> Listing[Compared]:
    found, notes = [], []
    for done, paytable in enumerate(paytables, 1):
        result = rtp(paytable)
        found.append(Compared(**{name: getattr(result, name) for name in Compared.__annotations__}))
        notes += [f"{note} ({result.game})" for note in result.notes]
        progress(done / len(paytables))
    return Listing(tuple(found), tuple(notes))


def compare(
    games: Game | Iterable[Game] = (),
    *,
    all: bool = False,
    coins: int | None = None,
    progress: Progress = no_progress,
) -> Listing[Compared]:
    """The games, and with `all` the whole catalog too, from the highest return down."""
    built_in = [family.paytable(table) for family, table in catalog.tables()] if all else []
    paytables = load_each(games, coins, also=built_in)
    result = summarize(list({(game.id, game): game for game in paytables}.values()), progress)
    return Listing(
        tuple(sorted(result, key=lambda game: game.rtp_exact, reverse=True)), result.notes
    )
