"""Games side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from vpanalyzer.api.rtp import rtp
from vpanalyzer.readers import catalog
from vpanalyzer.readers.loading import Game, load_each
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.paytable import Paytable


@dataclass(frozen=True)
class ComparedGame:
    game: str
    name: str
    coins: int
    rtp: float
    rtp_exact: Fraction
    house_edge: float
    variance: float
    std_dev: float
    hit_frequency: float


def summarize(paytables: list[Paytable], progress: Progress = no_progress) -> Listing[ComparedGame]:
    found, notes = [], []
    for done, paytable in enumerate(paytables, 1):
        result = rtp(paytable)
        found.append(
            ComparedGame(**{name: getattr(result, name) for name in ComparedGame.__annotations__})
        )
        notes += [f"{note} ({result.game})" for note in result.notes]
        progress(done / len(paytables))
    return Listing(tuple(found), tuple(notes))


def compare(
    games: Game | Iterable[Game] = (),
    *,
    all: bool = False,
    coins: int | None = None,
    progress: Progress = no_progress,
) -> Listing[ComparedGame]:
    """The games, and with `all` the whole catalog too, from the highest return down."""
    built_in = [family.paytable(table) for family, table in catalog.tables()] if all else []
    paytables = load_each(games, coins, also=built_in)
    result = summarize(list({(game.id, game): game for game in paytables}.values()), progress)
    return Listing(
        tuple(sorted(result, key=lambda game: game.rtp_exact, reverse=True)), result.notes
    )
