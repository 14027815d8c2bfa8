"""The built-in games, and what a family's tables say of its pays. Files are read when needed."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations
from typing import TYPE_CHECKING, Any, NamedTuple

from vpanalyzer.cards import Pack
from vpanalyzer.errors import choices
from vpanalyzer.quantities import Number, decimal_text
from vpanalyzer.readers import FOLDER, data_file
from vpanalyzer.rules.rule import Rule

if TYPE_CHECKING:
    from vpanalyzer.rules.paytable import Paytable
    from vpanalyzer.rules.schedule import PaySchedule

_SETTLED_SHARE = Fraction(3, 4)
VARIED_ROWS = ("full house", "flush", "straight")  # by casinos, from machine to machine

Pays = dict[str, Fraction]  # per coin, for some or all of a family's rows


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
    fifth_ace: bool = False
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
        game = make_paytable(
            rows,
            id=table.id,
            name=table.name,
            wild=self.wild,
            jokers=self.jokers,
            fifth_ace=self.fifth_ace,
        )
        if self.feature:
            game = game.with_feature(read_feature(self.feature))
        return game.with_origin(short_coin_known=table.short_coin_pays is not None, family=self.id)

    def has_deck_of(self, schedule: "PaySchedule") -> bool:
        from vpanalyzer.rules.schedule import parse_wild

        pack = Pack(self.jokers, self.fifth_ace)
        return (parse_wild(self.wild), pack) == (schedule.wild, schedule.pack)

    def pays_of(self, table: Table) -> Pays:
        return {row: Fraction(pay) for row, pay in zip(self.rows, table.pays, strict=True)}

    @property
    def usual_pays(self) -> Pays:
        return self.pays_of(self.tables[0])

    @property
    def royal_row(self) -> str:
        return next(row for row in self.rows if "royal" in row)

    def row_for(self, rule: Rule) -> str | None:
        """Its row of that name. Tables often leave out the `natural` of a natural royal."""
        name = rule._replace(natural=False).name
        return next((row for row in self.rows if row.removeprefix("natural ") == name), None)

    def has(self, table: Table, pays: Pays) -> bool:
        return pays.items() <= self.pays_of(table).items()

    def known_pays(self, row: str) -> list[Fraction]:
        """What each of the family's tables pays for the row."""
        place = self.rows.index(row)
        return [Fraction(table.pays[place]) for table in self.tables]

    def is_near(self, pays: Pays, factor: Fraction) -> bool:
        """Whether each pay is within this factor of the range that its row has in the catalog."""
        for row, pay in pays.items():
            known = self.known_pays(row)
            if not min(known) / factor <= pay <= max(known) * factor:
                return False
        return True

    def has_variant(self, pays: Sequence[Number]) -> bool:
        """Whether these are one of its tables' pays, but for those that casinos vary."""
        fixed = [place for place, row in enumerate(self.rows) if row not in VARIED_ROWS]
        return len(pays) == len(self.rows) and any(
            all(table.pays[place] == pays[place] for place in fixed) for table in self.tables
        )

    def is_settled(self, row: str) -> bool:
        """Whether so many tables have the row's usual pay that it can go without saying."""
        known = self.known_pays(row)
        return known.count(known[0]) >= _SETTLED_SHARE * len(known)

    def inversion(self, pays: Pays) -> str:
        """In words, a hand that pays more than another, as it does in no table; or else nothing."""
        for high, low in permutations(pays, 2):
            if pays[low] > pays[high] and self._ranks_above(high, low):
                return f"{low} pays more than {high}"
        return ""

    def _ranks_above(self, high: str, low: str) -> bool:
        """Of two hands that pay the same in every table, the one that is listed first does."""
        least, most = _margins(self.id, high, low)
        return least >= 0 and (most > 0 or self.rows.index(high) < self.rows.index(low))

    def tie(self, pays: Pays) -> str:
        """In words, a hand that pays as much as one that beats it in every table; or nothing."""
        for high, low in permutations(self.rows, 2):
            if pays[low] == pays[high] and _margins(self.id, high, low)[0] > 0:
                return f"{low} pays as much as {high}"
        return ""

    def dash_string(self, table: Table) -> str:
        return f"{self.id} {pays_text(reversed(self.pays_of(table).values()), '-')}"


def pays_text(pays: Iterable[Fraction], separator: str) -> str:
    return separator.join(decimal_text(pay, grouped=False) for pay in pays)


@cache
def _margins(family_id: str, high: str, low: str) -> tuple[Fraction, Fraction]:
    """The least and the most by which one row pays more than the other, over the tables."""
    pairs = zip(*map(family(family_id).known_pays, (high, low)), strict=True)
    margins = [high_pay - low_pay for high_pay, low_pay in pairs]
    return min(margins), max(margins)


def in_words(pays: Pays) -> str:
    return ", ".join(f"{row} {decimal_text(pay)}" for row, pay in pays.items())


def listing(tables: list[Table]) -> str:
    width = max(len(table.id) for table in tables)
    lines = "".join(f"\n  {table.id:<{width}}  {table.name}" for table in tables)
    return choices((table.id for table in tables), lines)


@cache
def family(id: str) -> Family:
    data = data_file(id)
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


@lru_cache(maxsize=256)
def game_of_id(id: str) -> "Paytable | None":
    found = (
        family.paytable(table) for family, table in tables(id.partition("-")[0]) if table.id == id
    )
    return next(found, None)
