"""Dealing practice hands, and keeping a player's score."""

import re
from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import Hold, price_holds
from vpanalyzer.cards import JOKER, card_names, parse_hold
from vpanalyzer.charts.language.playing import Chart
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.solver import unpack_holds
from vpanalyzer.errors import VpaError, option
from vpanalyzer.model.feature import FRESH, State
from vpanalyzer.model.play import SolvedPlay
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategy_sources import StrategyName, StrategySource
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count
from vpanalyzer.results import Progress

_KEPT_IN_ANY_CASE = 0b0011  # where four cards are shown
_HARD_SHARE = 0.8  # the rest stay ordinary, so that every deal can come and count in the score
_TEMPTING = 0.7  # a wrong hold tempts if it is worth this much of the best


class Verdict(NamedTuple):
    yours: Hold
    best: Hold
    chart_line: str | None
    chart_hold: tuple[str, ...] | None  # only where the chart itself errs


class Score(NamedTuple):
    hands: int
    right: int
    optimal_rtp: float
    rtp: float
    std_error: float


class Question(NamedTuple):
    cards: tuple[str, ...]
    state: str  # in words; empty in the plain game


class Trainer:
    def __init__(
        self,
        scenario: Scenario,
        strategy: StrategyName | None,
        *,
        hard: bool,
        seed: Count | None,
        progress: Progress,
    ) -> None:
        """`scenario` is played optimally. `strategy` is the chart to show beside the best hold."""
        self.seed = chosen_seed(seed)
        self._best, self._feature = scenario.solve(), scenario.feature
        has_chart = self._best.has_one_strategy or self._best.machine.is_ordered
        if strategy is None and (has_chart or self._feature.has_own_chart):
            strategy = "basic"
        charted = scenario.following(StrategySource(strategy), progress)
        self._chart, self._charted, self.notes = (
            charted.strategy.chart,
            charted.solve(),
            charted.notes,
        )
        if self._chart is None and strategy is not None:
            raise VpaError("the trainer needs a chart: simple, basic, advanced or a chart file")
        if self._chart is None and hard:
            raise VpaError(
                f"{option('hard')} needs a chart, and {self._feature.title} has no single one"
            )
        self._machine, self._rng = self._best.machine, np.random.default_rng(self.seed)
        self._classes = self._machine.table.index.deals
        self._natural = self._classes.weights / self._classes.weights.sum(dtype=np.int64)
        self._chances = self._hard_chances(self._chart) if self._chart and hard else self._natural
        self._costs: list[float] = []
        self._weights: list[float] = []
        self._cards: list[int] = []
        self._state: State = FRESH
        self._weight = 1.0

    def _hard_chances(self, chart: Chart) -> Array:
        """Each deal's chance, raised by the cost of the best wrong hold that the chart names."""
        machine, types = self._machine, self._machine.hold_types
        evs = machine.table.hold_evs(machine.pays)
        best = evs.max(axis=0)
        named = np.any([rule.types for line in chart.lines for rule in line.rules], axis=0)
        # Holding only part of the right cards is a slip, not a choice between two plays.
        holds = np.arange(len(evs), dtype=np.uint8)[:, None]
        right = np.empty(len(best), np.uint8)
        right[machine.table.classes_of(slice(None))] = machine.optimal.holds
        is_rival = named[types.type_of] & (holds & ~right != 0)
        is_rival &= ~unpack_holds(chart.allowed) & (evs < best * (1 - 1e-9))
        rival = np.where(is_rival, evs, 0).max(axis=0)
        stakes = self._natural * (best - rival) * (rival >= _TEMPTING * best)
        if not stakes.any():
            return np.asarray(self._natural)
        return np.asarray(_HARD_SHARE * stakes / stakes.sum() + (1 - _HARD_SHARE) * self._natural)

    def deal(self) -> Question:
        """A state as often as it comes in play, and a deal."""
        if len(self._best.graph.turns) > 1 or not self._best.is_exact:
            self._state = self._best.random_state(self._rng)
        if self._feature.deals_five:
            self._cards = self._five_cards()
        else:
            self._cards = self._rng.permutation(self._machine.deck.size)[:4].tolist()
        return Question(card_names(self._cards), self._feature.state_text(self._state))

    def _five_cards(self) -> list[int]:
        """From a random class, with its suits renamed and its cards shuffled."""
        natural, chances = self._natural, self._chances
        if self._feature.dealing(self._state) is not SolvedPlay:
            weights = self._best.play_in(self._state).weights
            natural = chances = weights / weights.sum()
        deal = np.searchsorted(chances.cumsum()[:-1], self._rng.random(), side="right")
        self._weight = natural[deal] / chances[deal]
        suits, groups = np.arange(4), np.array(self._machine.deck.suit_groups)
        for group in np.unique(groups):
            suits[groups == group] = self._rng.permutation(suits[groups == group])
        cards = self._rng.permutation(self._classes.cards[:, deal]).tolist()
        return [card if card >= JOKER else card - card % 4 + int(suits[card % 4]) for card in cards]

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
        holds, _ = price_holds(self._best, self._cards, self._state)
        if not self._feature.deals_five:
            bits |= _KEPT_IN_ANY_CASE
            if bits not in holds:
                raise VpaError("the first two cards are kept; pick card 3 or card 4")
        self._costs.append(holds[bits].cost)
        self._weights.append(self._weight)
        best = next(iter(holds.values()))
        if self._chart is None:
            return Verdict(holds[bits], best, None, None)
        by_chart = holds[self._charted.play_in(self._state).hold(self._cards)]
        place = self._chart.line_of_deal[self._classes.locate_one(self._cards)[0]]
        line = self._chart.lines[place].text if place >= 0 else "no line covers this deal"
        return Verdict(holds[bits], best, line, by_chart.hold if by_chart.rank > 1 else None)

    def score(self) -> Score:
        """Each mistake is weighted back to how often its deal really comes."""
        costs = np.array(self._costs)
        weights = np.array(self._weights) / (sum(self._weights) or 1)
        lost = float(weights @ costs)
        error = sqrt(((weights * (costs - lost)) ** 2).sum())
        optimal = float(self._best.kept_rtp)
        hands_per_bet = float(sum(self._best.row_hits) / self._best.stake.bets)
        right = int((costs == 0).sum())
        return Score(
            len(costs), right, optimal, optimal - lost * hands_per_bet, error * hands_per_bet
        )
