"""A machine and its player, playing rounds with real cards.

A hand that was played is recorded as one number, its *code*: turn × rows + row. A block of rounds
is an array of codes with a column per round, and a row per line of each hand that a round can have.
Where one of several steps follows a row by chance, each but the first has a code past the others.
"""

from __future__ import annotations  # so that naming np.random does not load it

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.hands import Hands, Player
from vpanalyzer.montecarlo.lines import Drawing

BLOCK = 1 << 16  # hands at a time, so that their cards stay in cache
FRESH = 0  # the position at which nothing is carried over


class StepRules(NamedTuple):
    pay: float  # less any meter's rise
    then: int
    same_round: bool
    chance: float
    is_top_prize: bool = False


class TurnRules(NamedTuple):
    """One state in which a hand is played."""

    position: int
    chance: float  # of this state at that position
    hands: Hands
    steps: tuple[tuple[StepRules, ...], ...]  # for each row, all that may follow it


class HandPayRule(Protocol):
    """Each takes the pays of rounds, per unit of a round's bet."""

    def is_hand_pay(self, pay: Array) -> Array: ...
    def net(self, pay: Array) -> Array: ...


class MeterRules(NamedTuple):
    rise: float
    rows: tuple[int, ...]
    line: int | None  # None if every line plays for it


@dataclass(frozen=True)
class Setup:
    """All that a worker needs; small, and hashable so that its tables are built once."""

    meters: tuple[MeterRules, ...]
    top_rows: tuple[bool, ...]  # for each row, whether it is the top award without a prize
    turns: tuple[TurnRules, ...]
    drawing: Drawing
    most_hands: int  # in a round, on a line
    bet: float  # of a round, in the unit of the pays
    hand_pays: HandPayRule
    home: int  # the position at which rounds start most often
    mean_cycle: float | None  # rounds from one start there to the next; None if nothing carries

    def cabinet(self) -> Cabinet:
        return Cabinet(self)

    @property
    def lines(self) -> int:
        return self.drawing.lines

    @property
    def slots(self) -> int:
        """The most hands in a round."""
        return self.lines * self.most_hands


class Cabinet:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        hands = [steps for turn in setup.turns for steps in turn.steps]
        self.unplayed = len(hands)  # the code of a hand that was not reached
        hands.append((StepRules(0.0, FRESH, False, 1.0),))
        coded = [(hand, steps[0]) for hand, steps in enumerate(hands)]
        self._wheels = []  # a hand's code, its steps' codes, and where luck passes to the next step
        for hand, steps in enumerate(hands):
            if steps[1:]:
                codes = np.array([hand, *range(len(coded), len(coded) + len(steps) - 1)])
                self._wheels.append((hand, codes, np.cumsum([step.chance for step in steps[:-1]])))
                coded += [(hand, step) for step in steps[1:]]
        # These have an entry for each code.
        self.hand_of = np.array([hand for hand, _ in coded])  # its code, had its first step come
        self.is_top = np.array([*setup.top_rows * len(setup.turns), False])[self.hand_of]
        self.is_top |= np.array([step.is_top_prize for _, step in coded])
        self._pays = np.array([step.pay for _, step in coded])
        self._then = np.array([step.then for _, step in coded])
        self._goes_on = np.array([step.same_round for _, step in coded])
        self._code_type = np.min_scalar_type(len(coded) - 1)

    @cached_property
    def _players(self) -> list[Player]:
        """For each turn."""
        built = {hands: hands.player() for hands in {turn.hands for turn in self.setup.turns}}
        return [built[turn.hands] for turn in self.setup.turns]

    def play(self, rng: np.random.Generator, starts: Array, length: int) -> Array:
        """Runs of `length` rounds, one from each position in `starts`, laid end to end."""
        if self.setup.mean_cycle is None:
            return self._rounds(rng, np.zeros(len(starts) * length, np.uint8))
        return self._dependent_runs(rng, starts, length, self.setup.mean_cycle)

    def paid(self, codes: Array) -> Array:
        """What each round pays, per unit of its whole bet, before tax and tips."""
        total: Array = self._pays.take(codes).sum(axis=0)
        for meter in self.setup.meters:
            total += meter.rise * self.hits(meter, codes)
        return total / self.setup.bet

    def hits(self, meter: MeterRules, codes: Array) -> Array:
        """Whether each round hits that meter."""
        rows = self.hand_of % len(self.setup.top_rows)
        is_hit = np.isin(rows, meter.rows) & (self.hand_of != self.unplayed)
        own = codes if meter.line is None else codes[meter.line :: self.setup.lines]
        return np.asarray(is_hit.take(own).any(axis=0))

    def carried(self, codes: Array) -> Array:
        """The position that each round leaves for the next."""
        hands = codes[:: self.setup.lines]
        return np.asarray(np.where(self._goes_on, FRESH, self._then).take(hands).max(axis=0))

    def _rounds(self, rng: np.random.Generator, positions: Array) -> Array:
        """One round from each position."""
        setup = self.setup
        if len(setup.turns) == 1:
            return self._spun(rng, self._players[0].play(rng, len(positions), setup.drawing))
        shape = setup.most_hands, setup.lines, len(positions)
        codes = np.full(shape, self.unplayed, self._code_type)
        playing = np.arange(len(positions))
        for hand in codes:
            for position in np.flatnonzero(np.bincount(positions)).tolist():
                self._play_at(rng, position, playing[positions == position], hand)
            last = hand[0].take(playing)
            goes_on = np.flatnonzero(self._goes_on.take(last))
            playing, positions = playing.take(goes_on), self._then.take(last.take(goes_on))
        return codes.reshape(setup.slots, -1)

    def _play_at(self, rng: np.random.Generator, position: int, rounds: Array, into: Array) -> None:
        """Reveal a state for each of these rounds, and play a hand in it."""
        turns = [each for each in enumerate(self.setup.turns) if each[1].position == position]
        luck = rng.random(len(rounds)) if len(turns) > 1 else np.zeros(len(rounds))
        limits = [0, *np.cumsum([turn.chance for _, turn in turns])[:-1], 1]
        for (number, turn), low, high in zip(turns, limits, limits[1:], strict=False):
            group = rounds[(luck >= low) & (luck < high)]
            first_code = self._code_type.type(number * len(turn.steps))
            played = self._players[number].play(rng, len(group), self.setup.drawing)
            for line, codes in zip(into, self._spun(rng, first_code + played), strict=True):
                line[group] = codes

    def _spun(self, rng: np.random.Generator, hands: Array) -> Array:
        """With a step drawn for each hand that has several."""
        if not self._wheels:
            return hands
        # Every hand is given its luck, so that no hold changes which cards come next.
        codes, luck = hands.astype(self._code_type), rng.random(hands.shape)
        for hand, steps, limits in self._wheels:
            spins = hands == hand
            codes[spins] = steps.take(limits.searchsorted(luck[spins], side="right"))
        return codes

    def _dependent_runs(
        self, rng: np.random.Generator, starts: Array, length: int, mean_cycle: float
    ) -> Array:
        """Playing a run round after round would leave numpy one hand at a time.

        But each return home begins a cycle that owes nothing to the past. So many cycles are
        played side by side, and joined end to end until every run is long enough.
        """
        codes = np.empty((self.setup.slots, len(starts), length), self._code_type)
        filled = np.zeros(len(starts), np.intp)
        while len(short := np.flatnonzero(filled < length)):
            wanted = np.ceil((length - filled[short]) / mean_cycle).astype(np.intp)
            run_of_cycle, first_cycles = short.repeat(wanted), wanted.cumsum() - wanted
            positions = np.full(len(run_of_cycle), self.setup.home)
            positions[first_cycles] = np.where(filled[short] == 0, starts[short], self.setup.home)
            played, cycles, ages = self._cycles(rng, positions, length)
            sizes = np.bincount(cycles)
            before = sizes.cumsum() - sizes
            offsets = before + (filled[short] - before[first_cycles]).repeat(wanted)
            places = offsets.take(cycles) + ages
            fits = np.flatnonzero(places < length)
            codes[:, run_of_cycle.take(cycles.take(fits)), places.take(fits)] = played[:, fits]
            filled[short] += np.add.reduceat(sizes, first_cycles)
        return codes.reshape(self.setup.slots, -1)

    def _cycles(
        self, rng: np.random.Generator, positions: Array, longest: int
    ) -> tuple[Array, Array, Array]:
        """Rounds from each position until home: their codes, cycles, and places in the cycle."""
        found: list[tuple[Array, Array, Array]] = []
        cycles = np.arange(len(positions))
        while len(cycles) and len(found) < longest:
            codes = self._rounds(rng, positions)
            found.append((codes, cycles, np.full(len(cycles), len(found))))
            positions = self.carried(codes)
            away = positions != self.setup.home
            cycles, positions = cycles[away], positions[away]
        codes, cycles, ages = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
        return codes, cycles, ages


@lru_cache(maxsize=2)
def cabinet_for(setup: Setup) -> Cabinet:
    return setup.cabinet()
