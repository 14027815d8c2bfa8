"""Playing a batch of rounds, and adding up what happened."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, Cabinet, Setup, cabinet_for
from vpanalyzer.rules.kinds import HandKinds

# Part of what a seed means: batch i always plays these hands from stream i.
BATCH_HANDS = 1 << 21


@dataclass(frozen=True)
class Tally:
    rounds: int
    counts: Array  # for each level and row, over all lines
    first_line: Array  # the same for one line: unlike the lines of one deal, these are independent
    paid: float  # per unit of a round's bet
    paid_squares: float
    hand_pays: int

    @classmethod
    def empty(cls, setup: Setup) -> Self:
        zeros = np.zeros((len(setup.levels), len(setup.pays)), np.int64)
        return cls(0, zeros, zeros, 0.0, 0.0, 0)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.rounds + other.rounds,
            self.counts + other.counts,
            self.first_line + other.first_line,
            self.paid + other.paid,
            self.paid_squares + other.paid_squares,
            self.hand_pays + other.hand_pays,
        )


def tally_of(cabinet: Cabinet, rows: Array) -> Tally:
    setup = cabinet.setup

    def count(by_level: Array) -> Array:
        size = cabinet.unplayed
        return np.array([np.bincount(level, minlength=size)[:size] for level in by_level])

    counts = count(rows.reshape(len(setup.levels), -1))
    # With one hand to a round, the counts already say what was paid.
    single = setup.slots == 1
    gross = cabinet.paid(np.arange(cabinet.unplayed)[None] if single else rows)
    times, paid = counts[0] if single else 1, setup.hand_pay.net(gross)
    return Tally(
        rows.shape[1],
        counts,
        counts if setup.lines == 1 else count(rows[:1]),
        float((times * paid).sum()),
        float((times * paid**2).sum()),
        int((times * setup.hand_pay.reached(gross)).sum()),
    )


def play_batch(setup: Setup, seed: int, number: int, rounds: int) -> Tally:
    cabinet, rng = cabinet_for(setup), dealer.stream(seed, number)
    tally = Tally.empty(setup)
    step = BLOCK // setup.lines
    for start in range(0, rounds, step):
        tally += tally_of(cabinet, cabinet.play(rng, min(step, rounds - start)))
    return tally


def sample_hold(
    hand: Sequence[int], hold: int, deck_size: int, kinds: HandKinds, samples: int, seed: int
) -> Array:
    """How often each kind of hand comes from `samples` real draws to one hold."""
    rng = dealer.stream(seed, hold)
    ordered = sorted(hand)
    bits = np.array(
        [sum((hold >> hand.index(card) & 1) << i for i, card in enumerate(ordered))], np.uint8
    )
    seen = np.zeros(len(kinds.hands), np.int64)
    for start in range(0, samples, BLOCK):
        count = min(BLOCK, samples - start)
        dealt = [np.full(count, card, np.uint8) for card in ordered]
        drawn = dealer.replacements(rng, deck_size, dealt)
        final = sort_five(dealer.after_draw(dealt, bits.repeat(count), drawn))
        seen += np.bincount(kinds.of(np.array(final)), minlength=len(seen))
    return seen
