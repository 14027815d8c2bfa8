"""One batch of a long run of rounds, with the score at marks along the way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Cabinet, Setup, cabinet_for
from vpanalyzer.montecarlo.pairing import Standings, gap_of, play_alike
from vpanalyzer.montecarlo.tally import tally_of

# Round numbers that lie evenly on a logarithmic axis: the R10 series.
_FIRST_MARKS = (100, 125, 160, 200, 250, 315, 400, 500, 630, 800)
_MARKS = tuple(mark * 10**power for power in range(13) for mark in _FIRST_MARKS)


class Batch(NamedTuple):
    score: Standings
    at_marks: list[Standings]  # from the start of this batch


def _score_of(cabinets: Sequence[Cabinet], codes: Sequence[Array]) -> Standings:
    one_run = np.array([0])
    tallies = (tally_of(*side, one_run) for side in zip(cabinets, codes, strict=True))
    return Standings(tuple(tallies), gap_of(cabinets, codes, one_run))


def play_batch(setups: Sequence[Setup], seed: int, number: int, rounds: range) -> Batch:
    """`rounds` are this batch's places in the whole run."""
    cabinets, rng = list(map(cabinet_for, setups)), dealer.stream(seed, number)
    score, positions = Standings.empty(setups), [np.array([FRESH])] * len(setups)
    at_marks = []
    step = BLOCK // setups[0].lines
    for start in rounds[::step]:
        length = min(step, rounds.stop - start)
        codes = play_alike(cabinets, rng, positions, length)
        for mark in _MARKS:
            if start < mark <= start + length:
                so_far = [own[:, : mark - start] for own in codes]
                at_marks.append(score + _score_of(cabinets, so_far))
        score += _score_of(cabinets, codes)
        positions = [each.carried(own[:, -1:]) for each, own in zip(cabinets, codes, strict=True)]
    return Batch(score, at_marks)
