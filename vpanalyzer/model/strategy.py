"""A strategy says which holds it allows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.policy import Policy

if TYPE_CHECKING:
    from vpanalyzer.charts.language.playing import Chart


class HasPolicy(Protocol):
    @property
    def policy(self) -> Policy: ...


@dataclass(frozen=True, eq=False)
class Strategy:
    name: str
    allowed: Array | None = None  # for each class of deal, a set of holds as 32 bits; None for all
    deck: Deck | None = None  # whose classes those are, where it may not be the game's own
    chart: "Chart | None" = None
    notes: tuple[str, ...] = ()
    is_for_gross_pays: bool = False  # a chart that vpa made with no thought of tax
    fixed: HasPolicy | None = None  # where it is just the holds of another play


OPTIMAL = Strategy("optimal")
NO_DRAW = Strategy("no draw")
