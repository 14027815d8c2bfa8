"""A machine whose meters each pay once in a session, and a player who changes holds with them.

Each stage, a set of meters that have been hit, has a cabinet of its own. A code here is a stage's
code, after all those of the stages before it. A position is a stage's own × the stages + the stage.
"""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from itertools import compress

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.cabinet import Cabinet, Setup


@dataclass(frozen=True)
class _StagedSetup(Setup):
    stages: tuple[Setup, ...]

    def cabinet(self) -> StagedCabinet:
        return StagedCabinet(self)


def staged(stages: Sequence[Setup]) -> Setup:
    """A stage has the first one's meters that are still up, and comes before any with fewer."""
    if len(stages) == 1:
        return stages[0]
    shared = {field.name: getattr(stages[0], field.name) for field in fields(Setup)}
    shared["turns"] = tuple(turn for stage in stages for turn in stage.turns)
    return _StagedSetup(**shared, stages=tuple(stages))


class StagedCabinet(Cabinet):
    def __init__(self, setup: _StagedSetup) -> None:
        self.setup, self._count = setup, len(setup.stages)
        self._numbers = {frozenset(each.meters): at for at, each in enumerate(setup.stages)}
        self._cabinets = [stage.cabinet() for stage in setup.stages]
        sizes = [len(each.hand_of) for each in self._cabinets]
        self._firsts, self._stage_of = np.cumsum([0, *sizes]), np.arange(len(sizes)).repeat(sizes)
        self._code_type = np.min_scalar_type(self._firsts[-1])
        *first_hands, self.unplayed = np.cumsum([0, *(each.unplayed for each in self._cabinets)])
        self.hand_of = np.concatenate(
            [
                np.where(each.hand_of == each.unplayed, self.unplayed, each.hand_of + first)
                for each, first in zip(self._cabinets, first_hands, strict=True)
            ]
        )
        self.is_top = np.concatenate([each.is_top for each in self._cabinets])

    def _by_stage(self, codes: Array, figure: Callable[[int, Array], Array], kind: type) -> Array:
        """A figure of each round, from its stage and that stage's own codes."""
        stages = self._stage_of.take(codes[0])
        found: Array = np.empty(codes.shape[1], kind)
        for stage in np.flatnonzero(np.bincount(stages)).tolist():
            own = stages == stage
            found[own] = figure(stage, codes[:, own] - self._firsts[stage])
        return found

    def paid(self, codes: Array) -> Array:
        return self._by_stage(codes, lambda stage, own: self._cabinets[stage].paid(own), float)

    def carried(self, codes: Array) -> Array:
        def position(stage: int, own: Array) -> Array:
            carried = self._cabinets[stage].carried(own)
            return np.asarray(carried * self._count + self._stage_after(stage, own))

        return self._by_stage(codes, position, np.int64)

    def _stage_after(self, stage: int, codes: Array) -> Array:
        cabinet = self._cabinets[stage]
        after, meters = np.full(codes.shape[1], stage), cabinet.setup.meters
        hits = np.array([cabinet.hits(meter, codes) for meter in meters], np.bool_)
        for at in np.flatnonzero(hits.any(axis=0)).tolist() if meters else ():
            after[at] = self._numbers[frozenset(compress(meters, ~hits[:, at]))]
        return after

    def play(self, rng: np.random.Generator, starts: Array, length: int) -> Array:
        """A run is played to its end, cut after its first hit, and taken up in the next stage."""
        rng = np.random.default_rng(rng.integers(1 << 62))  # so that hits move no later cards
        codes = np.empty((self.setup.slots, len(starts), length), self._code_type)
        positions, done = starts.astype(np.int64), np.zeros(len(starts), np.intp)
        for stage, cabinet in enumerate(self._cabinets):
            own_positions, stages = np.divmod(positions, self._count)
            if len(runs := np.flatnonzero((stages == stage) & (done < length))) == 0:
                continue
            more = length - done[runs].min()
            played = cabinet.play(rng, own_positions[runs], more)
            hits = (self._stage_after(stage, played) != stage).reshape(-1, more)
            played = played.astype(self._code_type).reshape(-1, len(runs), more) + int(
                self._firsts[stage]
            )
            kept = np.where(hits.any(axis=1), hits.argmax(axis=1) + 1, more).clip(
                max=length - done[runs]
            )
            run, age = np.nonzero(np.arange(more) < kept[:, None])
            codes[:, runs[run], done[runs][run] + age] = played[:, run, age]
            positions[runs] = self.carried(played[:, np.arange(len(runs)), kept - 1])
            done[runs] += kept
        return codes.reshape(self.setup.slots, -1)
