"""How well cards go together: the mean pay of the five-card hands that hold them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.cards import ACE, JOKER, RANKS, Hand, Pack, card_names, read_cards
from vpanalyzer.errors import VpaError, say
from vpanalyzer.machine import Machine, machine_for, mean
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import HeatMap, Panel, Plot
from vpanalyzer.quantities import Count
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import GameResult, Record, as_record

_MOST_OFFERED = 13


@dataclass(frozen=True)
class Offer:
    """One choice among the cards on offer.

    Attributes:
        take: The cards taken.
        mean_pay: The mean pay per coin of the hands that hold these and the cards already owned.
        gain: How much taking these cards raises the mean pay. It is negative if they lower it.
        rules_out: The paying rows that were possible before taking them, and no longer are.
    """

    take: tuple[str, ...]
    mean_pay: float
    gain: float
    rules_out: tuple[str, ...]


@dataclass(frozen=True)
class AffinityResult(GameResult, Plotted):
    """What `affinity` returns. It has `offers` if cards were offered, and otherwise a `grid`.

    Attributes:
        have: The cards already owned.
        mean_pay: The mean pay per coin of the hands that hold `have`; of all hands, if it is empty.
        notes: What was assumed or changed in reading the game.
        ranks: The labels of the grid's rows and columns, from "A" down to "2".
        grid: The mean pay per coin of the hands that hold two given cards, 13 by 13. Suited cards
            are above the diagonal, pairs are on it, and unsuited cards are below it.
        offers: Every choice of the cards on offer that fits in the hand, best first.
    """

    _listed = "offers"
    _repeated = ("game",)
    have: tuple[str, ...]
    mean_pay: float
    notes: tuple[str, ...]
    ranks: tuple[str, ...] | None = None
    grid: tuple[tuple[float, ...], ...] | None = None
    offers: tuple[Offer, ...] | None = None

    def _own_records(self) -> list[Record]:
        """A flat dict for each offer, or for each row of the grid."""
        if self.ranks is None or self.grid is None:
            return [
                as_record(offer) | {"rules_out": "; ".join(offer.rules_out)}
                for offer in self.offers or ()
            ]
        rows = zip(self.ranks, self.grid, strict=True)
        return [{"rank": rank, **dict(zip(self.ranks, row, strict=True))} for rank, row in rows]

    def _plot(self) -> Plot:
        if self.ranks is None:
            raise VpaError(say("only the 13 by 13 table has a plot; drop {offered=}"))
        pays = np.array(self.grid)
        heat = HeatMap(pays, self.ranks, self.ranks, "Mean pay", log=bool(pays.min() > 0))
        title = f"{self.name}: mean pay of the hands that hold two cards"
        panel = Panel(title, "Suited above the diagonal, unsuited below", "", [heat])
        return Plot("", [panel], (9, 7.5))


def _grid(machine: Machine) -> tuple[tuple[float, ...], ...]:
    """Where a game tells suits apart, each cell is the mean over its suits."""
    counts = np.zeros((13, 13, len(machine.pays)), np.int64)
    for low, high in combinations(range(JOKER), 2):
        high_place, low_place = ACE - (high >> 2), ACE - (low >> 2)
        is_suited = (low & 3) == (high & 3)
        cell = (high_place, low_place) if is_suited else (low_place, high_place)
        counts[cell] += completions(machine, [low, high])
    return tuple(tuple(float(mean(cell, machine.pays)) for cell in row) for row in counts.tolist())


def _offers(machine: Machine, have: list[int], offered: list[int]) -> tuple[Offer, ...]:
    before = completions(machine, have)
    offers = []
    for size in range(1, 6 - len(have)):
        for taken in combinations(offered, size):
            after = completions(machine, [*have, *taken])
            rows = zip(machine.rows, machine.pays, before, after, strict=True)
            lost = tuple(row for row, pay, was, left in rows if pay and was and not left)
            worth = mean(after, machine.pays)
            offers.append(
                Offer(
                    take=card_names(taken),
                    mean_pay=float(worth),
                    gain=float(worth - mean(before, machine.pays)),
                    rules_out=lost,
                )
            )
    return tuple(sorted(offers, key=lambda offer: -offer.gain))


def _names(cards: Hand | None) -> tuple[str, ...]:
    if cards is None or (isinstance(cards, str) and cards.strip().lower() == "none"):
        return ()
    return card_names(read_cards(cards))


def held_and_offered(
    have: Hand | None, offered: Hand | None, jokers: int, most_offered: int
) -> tuple[list[int], list[int]]:
    owned = _names(have)
    cards = Pack(jokers).parse([*owned, *_names(offered)])
    held, on_offer = cards[: len(owned)], cards[len(owned) :]
    if len(held) > 4:
        raise VpaError(
            say("with {} cards the hand has no room; {have=} takes at most 4", len(held))
        )
    if offered is not None and not 1 <= len(on_offer) <= most_offered:
        raise VpaError(
            say("{offered=} takes from 1 to {} cards, not {}", most_offered, len(on_offer))
        )
    return held, on_offer


@checked
def affinity(
    game: Game = DEFAULT_GAME,
    *,
    have: Hand | None = None,
    offered: Hand | None = None,
    coins: Count | None = None,
) -> AffinityResult:
    """How well cards go together: the mean pay of the five-card hands that hold them.

    The rest of the hand comes at random from all the other cards, and there is no draw.

    Args:
        have: Up to four cards already owned, such as "Js Ts". It needs `offered`.
        offered: From 1 to 13 cards on offer, as in a card auction.

    >>> best = affinity("job-9-6", have="Js Ts", offered="Qs Jd").offers[0]
    >>> best.take, round(best.gain, 4)
    (('Qs',), 0.9564)
    """
    paytable = load(game, coins=coins)
    paytable.refuse_feature("affinities are only for plain paytables")
    paytable.refuse_fifth_ace()
    machine = machine_for(paytable.schedule)
    if have is not None and offered is None:
        raise VpaError(say("{have=} needs {offered=}, the cards on offer"))
    held, on_offer = held_and_offered(have, offered, paytable.jokers, _MOST_OFFERED)
    return AffinityResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        have=card_names(held),
        mean_pay=float(mean(completions(machine, held), machine.pays)),
        notes=paytable.notes + machine.notes,
        ranks=None if on_offer else tuple(RANKS[::-1]),
        grid=None if on_offer else _grid(machine),
        offers=_offers(machine, held, on_offer) if on_offer else None,
    )


def completions(machine: Machine, cards: Sequence[int]) -> list[int]:
    """For each row, the five-card hands that hold these cards."""
    table = machine.table
    number, _ = table.index.levels[len(cards)].locate_one(cards)
    if len(cards) == 5:
        return list(np.bincount([table.outcomes[number]], minlength=table.outcome_count).tolist())
    return list(table.containing[:, table.index.starts[len(cards)] + number].tolist())
