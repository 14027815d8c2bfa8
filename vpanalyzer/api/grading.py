"""How good the holds are that came with many hands: each one's cost, and the sum of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import price_holds
from vpanalyzer.charts.grouping import highest_of_each, numbered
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


class _Tally(NamedTuple):
    """Mistakes in groups. The last axis of each array has an entry for each group."""

    kinds: Array  # the names of the hold made and of the best, as one number
    counts: Array
    costs: Array
    worst_costs: Array
    worst_hands: Array  # (7, groups): the mask held, the best mask, and the five cards

    def merged(self, other: "_Tally") -> "_Tally":
        """With one group for each kind."""
        both = _Tally(*(np.concatenate(pair, axis=-1) for pair in zip(self, other, strict=True)))
        kinds, group = numbered(both.kinds)
        are_worst = np.flatnonzero(highest_of_each(group, both.worst_costs, len(kinds)))
        worst = are_worst[np.unique(group[are_worst], return_index=True)[1]]
        counts, costs = np.bincount(group, both.counts), np.bincount(group, both.costs)
        return _Tally(kinds, counts, costs, both.worst_costs[worst], both.worst_hands[:, worst])


class Grader:
    """Grades hands a block at a time, and keeps a tally by kind of mistake."""

    def __init__(self, solution: Solution, *, in_money: bool) -> None:
        self._solution, self._in_money = solution, in_money
        self.hands = 0
        none = np.zeros(0, np.intp)
        self._tally = _Tally(none, none, none, none, np.zeros((7, 0), np.uint8))

    def graded(self, cards: Array, holds: Array) -> PlayBlock:
        """`cards` has a row for each position, and `holds` a mask for each hand."""
        evs, (_, best) = self._hold_values(cards), self._solution.play_asked.policy.play(cards)
        given = evs[np.arange(len(holds)), holds]
        costs = evs.max(axis=1) - given
        self.hands += len(holds)
        if (wrong := costs > 0).any():
            masks = np.array([holds, masks_of(best)])
            self._count(cards[:, wrong], masks[:, wrong], costs[wrong])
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

    def _count(self, cards: Array, masks: Array, costs: Array) -> None:
        """`masks` has two rows: the holds that were made, and the best."""
        names, name_of = self._names
        classes, places = self._solution.machine.table.index.deals.locate(cards)
        held, best = (name_of[moved_holds(each, places), classes] for each in masks)
        kinds = held.astype(np.intp) * len(names) + best
        more = _Tally(kinds, np.ones(len(costs)), costs, costs, np.vstack([masks, cards]))
        self._tally = self._tally.merged(more)

    def grade(self, notes: tuple[str, ...]) -> Grade:
        stake, tally = self._solution.stake, self._tally
        cost, mistakes = float(tally.costs.sum()), int(tally.counts.sum())
        bet = float(self.hands * stake.bets)
        return Grade(
            hands=self.hands,
            mistakes=mistakes,
            accuracy=1 - mistakes / self.hands,
            rtp_lost=cost / bet,
            kinds=tuple(self._kind(at, bet) for at in np.argsort(-tally.costs, kind="stable")),
            notes=notes,
            cost_money=stake.on_all_lines(cost) if self._in_money else None,
        )

    def _kind(self, group: int, bet: float) -> MistakeKind:
        tally, (names, _) = self._tally, self._names
        held, instead_of = divmod(int(tally.kinds[group]), len(names))
        hold, best, *cards = tally.worst_hands[:, group].tolist()
        hand = self._solution.machine.pack.names(cards)
        return MistakeKind(
            held=names[held],
            instead_of=names[instead_of],
            mistakes=int(tally.counts[group]),
            rtp_lost=float(tally.costs[group]) / bet,
            hand=hand,
            hold=tuple(compress(hand, KEPT[hold])),
            best_hold=tuple(compress(hand, KEPT[best])),
        )
