"""Dealing practice hands, and keeping a player's score."""

import re
from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import Hold, price_holds
from vpanalyzer.cards import card_names, parse_hold
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.solver import unpack_holds
from vpanalyzer.errors import VpaError
from vpanalyzer.model.scenario import make_scenario
from vpanalyzer.model.strategy_sources import StrategyName
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable

_HARD_SHARE = 0.8  # the rest stay ordinary, so that every deal can come and count in the score
_TEMPTING = 0.7  # a wrong hold tempts if it is worth this much of the best


class Verdict(NamedTuple):
    yours: Hold
    best: Hold
    chart_line: str
    chart_hold: tuple[str, ...] | None  # only where the chart itself errs


class Score(NamedTuple):
    hands: int
    right: int
    optimal_rtp: float
    rtp: float
    std_error: float


class Trainer:
    def __init__(
        self,
        game: Paytable,
        strategy: StrategyName,
        *,
        hard: bool,
        seed: Count | None,
        progress: Progress,
    ) -> None:
        self.seed = chosen_seed(seed)
        scenario = make_scenario(game, strategy=strategy, progress=progress)
        if scenario.strategy.chart is None:
            raise VpaError("the trainer needs a chart: simple, basic, advanced or a chart file")
        self._chart, self._solution = scenario.strategy.chart, scenario.solve()
        self._machine, self.notes = self._solution.machine, scenario.notes
        self._rng = np.random.default_rng(self.seed)
        self._classes = self._machine.table.deals
        self._natural = self._classes.weights / self._machine.deck.deals
        self._chances = self._hard_chances() if hard else self._natural
        self._cumulative = self._chances.cumsum()
        self._costs: list[float] = []
        self._weights: list[float] = []
        self._cards: list[int] = []

    def _hard_chances(self) -> Array:
        """Each deal's chance, raised by the cost of the best wrong hold that the chart names."""
        machine, types = self._machine, self._machine.hold_types
        evs = machine.table.hold_evs(machine.pays)
        best = evs.max(axis=0)
        named = np.any([rule.types for line in self._chart.lines for rule in line.rules], axis=0)
        # Holding only part of the right cards is a slip, not a choice between two plays.
        holds = np.arange(len(evs), dtype=np.uint8)[:, None]
        is_rival = named[types.type_of] & (holds & ~machine.optimal.holds != 0)
        is_rival &= ~unpack_holds(self._chart.allowed) & (evs < best * (1 - 1e-9))
        rival = np.where(is_rival, evs, 0).max(axis=0)
        stakes = self._natural * (best - rival) * (rival >= _TEMPTING * best)
        if not stakes.any():
            return self._natural
        return np.asarray(_HARD_SHARE * stakes / stakes.sum() + (1 - _HARD_SHARE) * self._natural)

    def deal(self) -> tuple[str, ...]:
        """A deal from a random class, with its suits renamed and its cards shuffled."""
        deal = np.searchsorted(self._cumulative[:-1], self._rng.random(), side="right")
        suits, groups = np.arange(4), np.array(self._machine.deck.suit_groups)
        for group in np.unique(groups):
            suits[groups == group] = self._rng.permutation(suits[groups == group])
        cards = self._rng.permutation(self._classes.cards[:, deal]).tolist()
        self._cards = [
            card if card >= 52 else card - card % 4 + int(suits[card % 4]) for card in cards
        ]
        return card_names(self._cards)

    def _parse(self, typed: str) -> int:
        digits = re.sub(r"[\s,]", "", typed)
        if not re.fullmatch(r"[1-5]+", digits):
            return parse_hold("none" if digits == "0" else typed, self._cards)
        if len(set(digits)) < len(digits):
            raise VpaError(
                "digits from 1 to 5 are positions, each once; for cards, add their suits"
            )
        return sum(1 << int(digit) - 1 for digit in digits)

    def answer(self, typed: str) -> Verdict:
        bits = self._parse(typed)
        holds, _ = price_holds(self._solution, self._cards, self._solution.state_asked)
        deal, _ = self._classes.locate_one(self._cards)
        by_chart = holds[self._solution.play_asked.hold(self._cards)]
        self._costs.append(holds[bits].cost)
        self._weights.append(self._natural[deal] / self._chances[deal])
        place = self._chart.line_of_deal[deal]
        return Verdict(
            holds[bits],
            next(iter(holds.values())),
            self._chart.lines[place].text if place >= 0 else "no line covers this deal",
            by_chart.hold if by_chart.rank > 1 else None,
        )

    def score(self) -> Score:
        """Each mistake is weighted back to how often its deal really comes."""
        costs = np.array(self._costs)
        optimal = float(self._machine.optimal_rtp)
        weights = np.array(self._weights) / (sum(self._weights) or 1)
        lost = float(weights @ costs)
        error = sqrt(((weights * (costs - lost)) ** 2).sum())
        return Score(len(costs), int((costs == 0).sum()), optimal, optimal - lost, error)
