"""Real draws to one hold of one hand."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK
from vpanalyzer.montecarlo.hands import Judge


def sample_hold(
    hand: Sequence[int], hold: int, deck_size: int, judge: Judge, samples: int, seed: int
) -> Counter[int]:
    """How often each row comes from `samples` real draws to one hold."""
    rng = dealer.stream(seed, hold)
    ordered = sorted(hand)
    on_screen = [ordered.index(card) for card in hand]
    bits = np.array([sum(((hold >> at) & 1) << to for at, to in enumerate(on_screen))], np.uint8)
    seen: Counter[int] = Counter()
    for start in range(0, samples, BLOCK):
        count = min(BLOCK, samples - start)
        dealt = [np.full(count, card, np.uint8) for card in ordered]
        drawn = dealer.replacements(rng, deck_size, dealt)
        final = np.array(dealer.after_draw(dealt, bits.repeat(count), drawn))[on_screen]
        seen.update(dict(enumerate(np.bincount(judge.rows_as_played(final, bits)).tolist())))
    return seen
