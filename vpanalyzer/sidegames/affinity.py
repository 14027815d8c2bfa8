"""How well cards go together: the mean pay of the five-card hands that hold them."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vpanalyzer.cards import ACE, JOKER, RANKS, Hand, card_names, parse_cards, read_cards
from vpanalyzer.errors import VpaError
from vpanalyzer.model.machine import Machine, machine_for, mean
from vpanalyzer.readers.loading import DEFAULT_GAME, Game, load
from vpanalyzer.results import Record, Result, as_record
from vpanalyzer.rules.paytable import schedule_of
from vpanalyzer.sidegames.completions import completions

_MOST_OFFERED = 13


@dataclass(frozen=True)
class Offer:
    take: tuple[str, ...]
    mean_pay: float
    gain: float
    rules_out: tuple[str, ...]  # rows that could have been paid before, and cannot now


@dataclass(frozen=True)
class AffinityResult(Result):
    _listed = "offers"
    game: str
    name: str
    coins: int
    have: tuple[str, ...]
    mean_pay: float  # of the hands that hold `have`; of all hands, for the grid
    notes: tuple[str, ...]
    ranks: tuple[str, ...] | None = None
    # By `ranks` both ways: suited above the diagonal, pairs on it, unsuited below.
    grid: tuple[tuple[float, ...], ...] | None = None
    offers: tuple[Offer, ...] | None = None  # best first

    def records(self) -> list[Record]:
        if self.ranks is None or self.grid is None:
            return [
                as_record(offer) | {"rules_out": "; ".join(offer.rules_out)}
                for offer in self.offers or ()
            ]
        rows = zip(self.ranks, self.grid, strict=True)
        return [{"rank": rank, **dict(zip(self.ranks, row, strict=True))} for rank, row in rows]


def _grid(machine: Machine) -> tuple[tuple[float, ...], ...]:
    """Where a game tells suits apart, each cell is the mean over its suits."""
    counts = np.zeros((13, 13, len(machine.pays)), np.int64)
    for low, high in combinations(range(JOKER), 2):
        cell = ACE - (high >> 2), ACE - (low >> 2)
        counts[cell if low & 3 == high & 3 else cell[::-1]] += completions(machine, [low, high])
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
                    card_names(taken), float(worth), float(worth - mean(before, machine.pays)), lost
                )
            )
    return tuple(sorted(offers, key=lambda offer: -offer.gain))


def _names(cards: Hand | None) -> tuple[str, ...]:
    if cards is None or (isinstance(cards, str) and cards.strip().lower() == "none"):
        return ()
    return card_names(read_cards(cards))


def affinity(
    game: Game = DEFAULT_GAME,
    *,
    have: Hand | None = None,
    offered: Hand | None = None,
    coins: int | None = None,
) -> AffinityResult:
    """The `grid` of every two cards; or what taking each set of the cards `offered` gains."""
    paytable = load(game, coins=coins)
    machine = machine_for(schedule_of(paytable))
    if have is not None and offered is None:
        raise VpaError("--have needs --offered, the cards on offer")
    owned = _names(have)
    cards = parse_cards([*owned, *_names(offered)], paytable.jokers)
    held, on_offer = cards[: len(owned)], cards[len(owned) :]
    if len(held) > 4:
        raise VpaError(f"with {len(held)} cards the hand has no room; --have takes at most 4")
    if offered is not None and not 1 <= len(on_offer) <= _MOST_OFFERED:
        raise VpaError(f"--offered takes from 1 to {_MOST_OFFERED} cards, not {len(on_offer)}")
    return AffinityResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        have=owned,
        mean_pay=float(mean(completions(machine, held), machine.pays)),
        notes=paytable.notes + machine.warnings,
        ranks=None if on_offer else tuple(RANKS[::-1]),
        grid=None if on_offer else _grid(machine),
        offers=_offers(machine, held, on_offer) if on_offer else None,
    )
