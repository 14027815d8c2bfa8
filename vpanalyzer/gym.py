"""Video poker for reinforcement learning: `gymnasium.make("vpanalyzer.gym:VideoPoker-v0")`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.combinatorics import Array, held_flags
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError, needing_extra, quoted
from vpanalyzer.model.solving.every_hold import LocatedHands
from vpanalyzer.montecarlo.hands import judge_of
from vpanalyzer.quantities import Count, parse_count
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game, load

with needing_extra("gym", "The Gymnasium environment"):
    import gymnasium

_DEALT_AT_ONCE = 512  # numpy takes about as long over one deal as over these
_KEPT = held_flags(np.arange(HOLDS)).T


class _PlayedOut(NamedTuple):
    """A deal, and what comes of each of its holds."""

    cards: Array
    finals: Array  # (32, 5)
    rows: list[int]
    evs: list[float]


class VideoPokerEnv(gymnasium.Env[Array, int | np.integer[Any]]):
    """An observation is five cards, an action a mask, and a reward the pay for each coin bet."""

    def __init__(
        self, game: Game = DEFAULT_GAME, hands: Count = 1, render_mode: None = None
    ) -> None:
        """An episode is that many `hands`."""
        if render_mode is not None:
            raise VpaError("the environment draws nothing; drop render_mode=")
        paytable = load(game)
        paytable.refuse_feature("the environment plays only plain games")
        scenario = make_scenario(paytable)
        self.notes = scenario.notes
        self._machine, self._hands = scenario.solve().machine, parse_count(hands, "hands")
        self._pays = list(map(float, self._machine.pays))
        self.observation_space = gymnasium.spaces.MultiDiscrete([self._machine.deck.size] * 5)
        self.action_space = gymnasium.spaces.Discrete(HOLDS)
        self._deals, self._hands_left = self._played_out(), 0

    def _played_out(self) -> Iterator[_PlayedOut]:
        """A card waits behind each one dealt, so a seed gives the same cards to every agent."""
        machine, judge = self._machine, judge_of(self._machine)
        decks = np.tile(np.arange(machine.deck.size, dtype=np.uint8), (_DEALT_AT_ONCE, 1))
        holds = np.tile(np.arange(HOLDS), _DEALT_AT_ONCE)
        while True:
            shuffled = self.np_random.permuted(decks, axis=1)
            dealt, behind = shuffled[:, :5], shuffled[:, 5:10]
            finals = np.where(_KEPT, dealt[:, None], behind[:, None])
            rows = judge.rows_as_played(finals.reshape(-1, 5).T, holds).reshape(-1, HOLDS)
            evs = LocatedHands(machine.table, dealt.T).means(machine.pays)
            cards = dealt.astype(np.int64), finals.astype(np.int64)
            yield from map(_PlayedOut, *cards, rows.tolist(), evs.tolist())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise VpaError(f"the environment has no options, so it cannot take {quoted(options)}")
        super().reset(seed=seed)
        if seed is not None:
            self._deals = self._played_out()
        self._deal, self._hands_left = next(self._deals), self._hands
        return self._deal.cards.copy(), {}

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._hands_left:
            raise VpaError("no hand is waiting; call reset() first")
        if not self.action_space.contains(action):
            raise VpaError(f"an action is a mask from 0 to 31, not {quoted(action)}")
        _, finals, rows, evs = self._deal
        mask, best = int(action), max(evs)
        info = {
            "regret": best - evs[mask],
            "ev": evs[mask],
            "best_action": evs.index(best),
            "final_hand": finals[mask].copy(),
            "row": self._machine.rows[rows[mask]],
        }
        self._hands_left -= 1
        if self._hands_left:
            self._deal = next(self._deals)
        seen = self._deal.cards if self._hands_left else finals[mask]
        return seen.copy(), self._pays[rows[mask]], not self._hands_left, False, info


gymnasium.register("VideoPoker-v0", entry_point="vpanalyzer.gym:VideoPokerEnv")
