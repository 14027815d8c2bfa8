"""How good the holds are that came with many hands: each one's cost, and the sum of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from vpanalyzer.api.ev import price_holds
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.charts.language.naming import describe
from vpanalyzer.combinatorics import Array, held_flags, masks_of
from vpanalyzer.engine.classes import moved_holds
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.model.solving.best_plays import PlayBlock, coded_values
from vpanalyzer.model.solving.every_hold import LocatedHands, hold_values
from vpanalyzer.model.solving.hand_values import KEPT
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.results import Result


@dataclass(frozen=True)
class MistakeKind:
    """The hands on which one sort of hold was made, where another was best.

    Attributes:
        held: The hold that was made, in a chart's words.
        instead_of: The best hold, likewise.
        mistakes: How many hands those are.
        rtp_lost: Their part of the return that was given up.
        hand: The one that cost most.
        hold: What was held there.
        best_hold: What was best there.
    """

    held: str
    instead_of: str
    mistakes: int
    rtp_lost: float
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    best_hold: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Grade(Result):
    """How well some hands were played. Its figures are exact for those hands.

    Attributes:
        hands: How many were graded.
        mistakes: How many holds were worth less than the best.
        accuracy: The share that were not.
        rtp_lost: The return that was given up: the mean cost of a hold, as a share of the bet.
        kinds: The kinds of mistake, costliest first.
        notes: What was assumed.
        cost_money: With `denom`, `lines` or `handpay`, what all the mistakes cost in money.
    """

    _listed = "kinds"
    hands: int
    mistakes: int
    accuracy: float
    rtp_lost: float
    kinds: tuple[MistakeKind, ...]
    notes: tuple[str, ...]
    cost_money: float | None = None


class Grader:
    """Grades hands a block at a time, and keeps a tally by kind of mistake."""

    def __init__(self, solution: Solution, *, in_money: bool) -> None:
        self._solution, self._in_money = solution, in_money
        self.hands = 0
        # Each is by the numbers of the names of two holds: the one made, and the best.
        self._counts: Counter[tuple[int, int]] = Counter()
        self._costs: dict[tuple[int, int], float] = defaultdict(float)
        self._worst: dict[tuple[int, int], tuple[float, list[int]]] = {}

    def graded(self, cards: Array, holds: Array) -> PlayBlock:
        """`cards` has a row for each position, and `holds` a mask for each hand."""
        evs, (_, best) = self._hold_values(cards), self._solution.play_asked.policy.play(cards)
        given = evs[np.arange(len(holds)), holds]
        costs = evs.max(axis=1) - given
        self.hands += len(holds)
        if (wrong := costs > 0).any():
            masks = np.array([holds, masks_of(best)])
            self._tally(cards[:, wrong], masks[:, wrong], costs[wrong])
        money = self._solution.stake if self._in_money else None
        return PlayBlock(
            pack=self._solution.machine.pack,
            cards=cards,
            held=held_flags(holds),
            evs=coded_values(given, money),
            weights=np.ones_like(holds),
            best_held=best,
            costs=coded_values(costs, money),
        )

    def _hold_values(self, cards: Array) -> Array:
        """(hands, 32), by mask."""
        solution = self._solution
        if solution.is_exact:
            means_of = LocatedHands(solution.machine.table, cards).means
            return hold_values(means_of, solution.values_asked.values, solution.meters)
        priced = (price_holds(solution, hand, solution.state_asked)[0] for hand in cards.T.tolist())
        return np.array([[holds[mask].ev for mask in range(HOLDS)] for holds in priced])

    @cached_property
    def _names(self) -> tuple[list[str], Array]:
        """The names of holds, and (32, classes) the number of the name of each hold of a deal."""
        types = hold_types_of(self._solution.machine)
        described = [describe(types, each) for each in range(types.count)]
        names, numbers = np.unique(described, return_inverse=True)
        return names.tolist(), numbers.astype(np.uint16)[types.type_of]

    def _tally(self, cards: Array, masks: Array, costs: Array) -> None:
        """`masks` has two rows: the holds that were made, and the best."""
        names, name_of = self._names
        classes, places = self._solution.machine.table.index.deals.locate(cards)
        held, best = (name_of[moved_holds(each, places), classes] for each in masks)
        order = np.argsort(-costs, kind="stable")
        keys = (held.astype(np.intp) * len(names) + best)[order]
        _, first, kind_of = np.unique(keys, return_index=True, return_inverse=True)
        worst = order[first]
        for kind, count, total, cost, example in zip(
            zip(held[worst].tolist(), best[worst].tolist(), strict=True),
            np.bincount(kind_of).tolist(),
            np.bincount(kind_of, costs[order]).tolist(),
            costs[worst].tolist(),
            np.vstack([masks, cards]).T[worst].tolist(),
            strict=True,
        ):
            if kind not in self._worst or cost > self._worst[kind][0]:
                self._worst[kind] = cost, example
            self._counts[kind] += count
            self._costs[kind] += total

    def grade(self, notes: tuple[str, ...]) -> Grade:
        stake, cost = self._solution.stake, sum(self._costs.values())
        bet, mistakes = float(self.hands * stake.bets), self._counts.total()
        costliest = sorted(self._costs, key=lambda kind: -self._costs[kind])
        return Grade(
            hands=self.hands,
            mistakes=mistakes,
            accuracy=1 - mistakes / self.hands,
            rtp_lost=cost / bet,
            kinds=tuple(self._kind(kind, bet) for kind in costliest),
            notes=notes,
            cost_money=stake.on_all_lines(cost) if self._in_money else None,
        )

    def _kind(self, kind: tuple[int, int], bet: float) -> MistakeKind:
        _, (hold, best, *cards) = self._worst[kind]
        hand = self._solution.machine.pack.names(cards)
        return MistakeKind(
            held=self._names[0][kind[0]],
            instead_of=self._names[0][kind[1]],
            mistakes=self._counts[kind],
            rtp_lost=self._costs[kind] / bet,
            hand=hand,
            hold=tuple(compress(hand, KEPT[hold])),
            best_hold=tuple(compress(hand, KEPT[best])),
        )
