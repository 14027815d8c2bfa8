"""Real draws to one hold of one hand."""

from collections.abc import Sequence

import numpy as np

from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK
from vpanalyzer.rules.kinds import HandKinds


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
