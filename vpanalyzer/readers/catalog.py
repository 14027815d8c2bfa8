"""The built-in games: one data file per family, read when first needed."""

import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from vpanalyzer.quantities import Number
from vpanalyzer.readers import FOLDER

if TYPE_CHECKING:
    from vpanalyzer.rules.paytable import Paytable


class CatalogId(str):
    """A name that means the catalog's game, even where a file has the same name."""


DEFAULT_GAME = CatalogId("job-9-6")


class Table(NamedTuple):
    id: str
    name: str
    pays: list[Number]  # per coin at the largest bet, one for each of the family's rows
    source: str
    aliases: Sequence[str] = ()
    # Per coin below the largest bet, for the rows that then pay less. None if it is not known.
    short_coin_pays: dict[str, Number] | None = None
    short_coin_source: str = ""
    called: Sequence[str] = ()  # shorthands, like "10/6", that mean it even beside a loose name


class Family(NamedTuple):
    id: str
    name: str
    aliases: list[str]
    rows: list[str]
    tables: list[Table]  # the first has the family's usual pays
    full_pay: Table | None  # its usual best table, where players agree on one
    shorthands: list[list[str]]  # the rows that each length fills; none where it is a run of pays
    loose_names: Sequence[str] = ()  # names of another family that players also use for this one
    wild: Sequence[str] = ()
    jokers: int = 0
    feature: dict[str, Any] | None = None  # as in a paytable file, for a game that always has one

    def paytable(self, table: Table) -> "Paytable":
        # These load numpy, which listing the catalog does not need.
        from vpanalyzer.readers.feature_section import read_feature
        from vpanalyzer.rules.paytable import make_paytable
        from vpanalyzer.rules.schedule import USUAL_COINS, parse_table_row

        pays: dict[str, Any] = dict(zip(self.rows, table.pays, strict=True))
        for row, short_pay in (table.short_coin_pays or {}).items():
            short_bets = [short_pay * bet for bet in range(1, USUAL_COINS)]
            pays[row] = [*short_bets, pays[row] * USUAL_COINS]
        rows = [parse_table_row(row, pay) for row, pay in pays.items()]
        game = make_paytable(rows, id=table.id, name=table.name, wild=self.wild, jokers=self.jokers)
        if self.feature:
            game = game.with_feature(read_feature(self.feature))
        return game.with_origin(short_coin_known=table.short_coin_pays is not None, family=self.id)


@cache
def family(id: str) -> Family:
    data = tomllib.loads((FOLDER / f"{id}.toml").read_text(encoding="utf-8"), parse_float=Decimal)
    tables = {table["id"]: Table(**table) for table in data["tables"]}
    data |= {"tables": list(tables.values()), "full_pay": tables.get(data.get("full_pay"))}
    shorthands = data.pop("shorthand_rows", [])
    return Family(id, shorthands=shorthands, **data)


@cache
def _family_ids() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def families(first: str = "") -> Iterator[Family]:
    """Every family, starting with the one of that id: most look-ups then read a single file."""
    return map(family, sorted(_family_ids(), key=lambda id: id != first))


def tables(first: str = "") -> Iterator[tuple[Family, Table]]:
    return ((family, table) for family in families(first) for table in family.tables)


def game_of_id(id: str) -> "Paytable | None":
    found = (
        family.paytable(table) for family, table in tables(id.partition("-")[0]) if table.id == id
    )
    return next(found, None)
