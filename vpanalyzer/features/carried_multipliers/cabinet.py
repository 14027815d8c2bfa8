"""A machine on which each line carries its own multiplier to the next deal.

A line's turn is its multiplier. A round's position has a digit for each line: that line's turn.
"""

from dataclasses import dataclass

import numpy as np

from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import Cabinet, Setup
from vpanalyzer.montecarlo.hands import Judge

_PLACE_BITS = np.arange(5, dtype=np.uint8)[:, None]


@dataclass(frozen=True)
class MultiplierSetup(Setup):
    judge: Judge
    deck: Deck
    sizes: tuple[int, ...]  # the multiplier of each turn
    # The hold of a class at a sum is holds[class, choices[sum - lines, group_of_deal[class]]].
    group_of_deal: bytes
    choices: bytes
    holds: bytes

    def cabinet(self) -> "MultiplierCabinet":
        return MultiplierCabinet(self)


class MultiplierCabinet(Cabinet):
    def __init__(self, setup: MultiplierSetup) -> None:
        super().__init__(setup)
        self._judge, self._classes = setup.judge, SuitClasses(setup.deck, 5)
        self._deck_size = setup.deck.size
        self._group_of_deal = np.frombuffer(setup.group_of_deal, np.int32)
        self._choices = np.frombuffer(setup.choices, np.uint8).reshape(
            -1, self._group_of_deal.max() + 1
        )
        self._holds = np.frombuffer(setup.holds, np.uint8).reshape(self._classes.count, -1)
        self._extra = np.array(setup.sizes, np.int16) - 1  # for each turn
        # These have an entry for each code, and so for each row.
        self._turn_after = self._then.astype(self._code_type)
        self._extra_after = self._extra[self._then]
        self._digits = len(setup.sizes) ** np.arange(setup.lines, dtype=np.int64)

    def play(self, rng: np.random.Generator, starts: Array, length: int) -> Array:
        """Each round depends on the last, but only through its hold, and few holds ever change.

        So all the cards are dealt at once, and every round is played for a usual sum. Those whose
        true sum calls for another hold are then played again with the same cards, and so on until
        none does. What is left is just what playing them in order would have given.
        """
        lines, size, count = self.setup.lines, self._deck_size, len(starts) * length
        dealt = np.array(sort_five(dealer.top_five(rng, size, count)))
        classes, places = self._classes.locate_sorted(dealt)
        groups = self._group_of_deal.take(classes)
        drawn = np.array(dealer.replacements(rng, size, list(np.tile(dealt, lines))))
        drawn = drawn.reshape(5, lines, count)
        first_turns = starts // self._digits[:, None] % len(self._extra)

        def rows_of(rounds: Array | slice) -> Array:
            standard = self._holds[classes[rounds], choices[rounds]]
            holds = np.bitwise_or.reduce(((standard >> places[:, rounds]) & 1) << _PLACE_BITS)
            rows = self._judge.rows_after(
                list(np.tile(dealt[:, rounds], lines)),
                np.tile(holds, lines),
                list(drawn[:, :, rounds].reshape(5, -1)),
            )
            return rows.reshape(lines, -1)

        choices = self._choices[min(lines, len(self._choices) - 1)].take(groups)
        rows = rows_of(slice(None))
        states = self.next_states(rows)
        while True:
            in_force = np.roll(states, 1)
            in_force[::length] = self._extra[first_turns].sum(axis=0)
            wanted = self._choices[in_force, groups]
            wrong = np.flatnonzero(wanted != choices)
            if len(wrong) == 0:
                break
            choices = wanted
            rows[:, wrong] = rows_of(wrong)
            states[wrong] = self.next_states(rows[:, wrong])

        turns = np.roll(self._turn_after.take(rows), 1, axis=1)
        turns[:, ::length] = first_turns
        return np.asarray(turns * self._code_type.type(len(self.setup.top_rows)) + rows)

    def next_states(self, codes: Array) -> Array:
        """The sum of the multipliers that each round earns, less the number of lines."""
        return np.asarray(self._extra_after.take(codes).sum(axis=0, dtype=np.int16))

    def carried(self, codes: Array) -> Array:
        return np.asarray(self._digits @ self._then.take(codes))
