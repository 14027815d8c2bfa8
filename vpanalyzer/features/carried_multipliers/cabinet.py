"""A machine on which each line carries its own multipliers to later deals.

A round's position has a digit for each line: that line's turn.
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
    turn_keys: tuple[int, ...]  # their sum over the lines is a state's key
    state_keys: bytes
    usual_state: int
    # The hold of a class in a state is holds[class, choices[state, group_of_deal[class]]].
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
        self._turn_keys, self._usual_state = np.array(setup.turn_keys), setup.usual_state
        self._state_keys = np.frombuffer(setup.state_keys, np.int64)
        self._digits = len(setup.turns) ** np.arange(setup.lines, dtype=np.int64)
        # For each code: its turn's key, and the first code of the next turn.
        self._keys = self._turn_keys.repeat(len(setup.top_rows))
        self._then_codes = (self._then * len(setup.top_rows)).astype(self._code_type)

    def play(self, rng: np.random.Generator, starts: Array, length: int) -> Array:
        """Each round depends on the last, but only through its turns and its hold.

        So all the cards are dealt at once, and every round is played for a usual state. Each round
        whose turns then prove to be others is played again with the same cards, and so on until
        none does. What is left is just what playing them in order would have given.
        """
        lines, size, count = self.setup.lines, self._deck_size, len(starts) * length
        dealt = np.array(sort_five(dealer.top_five(rng, size, count)))
        classes, places = self._classes.locate_sorted(dealt)
        groups = self._group_of_deal.take(classes)
        drawn = np.array(dealer.replacements(rng, size, list(np.tile(dealt, lines))))
        drawn = drawn.reshape(5, lines, count)
        first_turns = starts // self._digits[:, None] % len(self.setup.turns)

        def rows_of(rounds: Array | slice) -> Array:
            standard = self._holds[classes[rounds], choices[rounds]]
            holds = np.bitwise_or.reduce(((standard >> places[:, rounds]) & 1) << _PLACE_BITS)
            rows = self._judge.rows_after(
                list(np.tile(dealt[:, rounds], lines)),
                np.tile(holds, lines),
                list(drawn[:, :, rounds].reshape(5, -1)),
            )
            return rows.reshape(lines, -1)

        choices = self._choices[self._usual_state].take(groups)
        rows = rows_of(slice(None))
        turns = np.roll(self._then_codes.take(rows), 1, axis=1)  # each as its first code
        turns[:, ::length] = first_turns * len(self.setup.top_rows)
        stale = np.arange(count)
        while len(stale):
            own = turns.take(stale, axis=1)
            states = self._state_keys.searchsorted(self._keys.take(own).sum(axis=0))
            wanted = self._choices[states, groups.take(stale)]
            wrong = stale[wanted != choices.take(stale)]
            choices[stale] = wanted
            rows[:, wrong] = rows_of(wrong)
            after, following = self._then_codes.take(own + rows.take(stale, axis=1)), stale + 1
            is_new = (after != turns.take(following, axis=1, mode="clip")).any(axis=0)
            is_new &= following % length != 0
            stale = following[is_new]
            turns[:, stale] = after[:, is_new]
        return np.asarray(turns + rows)

    def next_turns(self, codes: Array) -> Array:
        return np.asarray(self._then.take(codes))

    def carried(self, codes: Array) -> Array:
        return np.asarray(self._digits @ self.next_turns(codes))
