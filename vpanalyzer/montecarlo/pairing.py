"""Two strategies on the same cards, a method known as common random numbers.

Both read one random stream from the same place. A card waits behind each position of a deal whether
or not it is drawn, so the holds never change which cards come next. Rounds that both play alike
then cancel, and only the rest add to the error of the difference.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.cabinet import Cabinet, Setup
from vpanalyzer.montecarlo.tally import PaySums, Tally

_SAME_PAY = 1e-9  # the lines of a round may add up in another order


@dataclass(frozen=True, kw_only=True)
class Gap(PaySums):
    """Our pay less the rival's, over the rounds that both played."""

    unequal: int = 0  # rounds that paid the two differently
    splits: Array | int = 0  # for each row, the hands in those that only one of them ended in it


@dataclass(frozen=True)
class Standings:
    """The score of a run so far."""

    tallies: tuple[Tally, ...]  # ours, and then any rival's
    gap: Gap

    @classmethod
    def empty(cls, setups: Sequence[Setup]) -> "Standings":
        return cls(tuple(map(Tally.empty, setups)), Gap())

    def __add__(self, other: "Standings") -> "Standings":
        tallies = (a + b for a, b in zip(self.tallies, other.tallies, strict=True))
        return Standings(tuple(tallies), self.gap + other.gap)

    @property
    def ours(self) -> Tally:
        return self.tallies[0]


def play_alike(
    cabinets: Sequence[Cabinet], rng: np.random.Generator, starts: Sequence[Array], length: int
) -> list[Array]:
    """Each cabinet's `play`, from its own starts, with the same cards."""
    streams = [rng, *(deepcopy(rng) for _ in cabinets[1:])]
    return [
        cabinet.play(stream, positions, length)
        for cabinet, stream, positions in zip(cabinets, streams, starts, strict=True)
    ]


def gap_of(cabinets: Sequence[Cabinet], codes: Sequence[Array], run_starts: Array) -> Gap:
    if len(cabinets) == 1:
        return Gap()
    sides = list(zip(cabinets, codes, strict=True))
    ours, theirs = (cabinet.setup.hand_pays.net(cabinet.paid(own)) for cabinet, own in sides)
    leads = ours - theirs
    unequal = np.flatnonzero(np.abs(leads) > _SAME_PAY)
    hands = np.array([cabinet.hand_of.take(own[:, unequal]) for cabinet, own in sides])
    split = hands[(hands != hands[::-1]) & (hands != cabinets[0].unplayed)]
    rows = len(cabinets[0].setup.top_rows)
    if cabinets[0].setup.mean_cycle is None:
        leads = leads.take(unequal)
        sums = PaySums.of_independent(len(ours), float(leads.sum()), float((leads**2).sum()))
    else:
        at_home = [cabinet.carried(own) == cabinet.setup.home for cabinet, own in sides]
        sums = PaySums.of_cycles(leads, run_starts, at_home[0] & at_home[1])
    return Gap(unequal=len(unequal), splits=np.bincount(split % rows, minlength=rows), **vars(sums))


def in_step(setup: Setup) -> Setup:
    """The same game, dealt so that no hold changes which cards come next."""
    return setup if setup.most_hands == 1 else _EveryHandSetup(**vars(setup))


@dataclass(frozen=True)
class _EveryHandSetup(Setup):
    def cabinet(self) -> Cabinet:
        return _EveryHandCabinet(self)


class _EveryHandCabinet(Cabinet):
    """Deals each round a hand at every position, and then counts only those that it reaches."""

    def _rounds(self, rng: np.random.Generator, positions: Array) -> Array:
        setup, rounds = self.setup, np.arange(len(positions))
        position_count = 1 + max(turn.position for turn in setup.turns)
        waiting = np.empty((position_count, setup.lines, len(rounds)), self._code_type)
        for position, hands in enumerate(waiting):
            self._play_at(rng, position, rounds, hands)
        shape = setup.most_hands, setup.lines, len(rounds)
        codes = np.full(shape, self.unplayed, self._code_type)
        for hand in codes:
            hand[:, rounds] = waiting[positions, :, rounds].T
            last = hand[0].take(rounds)
            goes_on = self._goes_on.take(last)
            rounds, positions = rounds[goes_on], self._then.take(last[goes_on])
        return codes.reshape(setup.slots, -1)
