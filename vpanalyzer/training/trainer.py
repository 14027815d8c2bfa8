"""A lesson: dealing practice hands, and keeping the score."""

import re
from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import parse_hold
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.feature import FRESH, State
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.strategy import OPTIMAL
from vpanalyzer.training.choosing import drill_chances, hard_chances
from vpanalyzer.training.coach import Coach, Question, Verdict, in_suits
from vpanalyzer.training.history import SavedAnswer


class Score(NamedTuple):
    hands: int
    mistakes: list[Verdict]
    optimal_rtp: float
    rtp: float | None  # None unless every deal could have come
    std_error: float
    best_play: str  # whose return `optimal_rtp` is


def typed_bits(cards: tuple[str, ...], typed: str) -> int:
    """A hold that is typed as positions, or as cards."""
    digits = re.sub(r"[\s,]", "", typed)
    if not re.fullmatch(r"[1-5]+", digits):
        return parse_hold("none" if digits == "0" else typed, cards)
    if len(set(digits)) < len(digits):
        raise VpaError("digits from 1 to 5 are positions, each once; for cards, add their suits")
    return sum(1 << (int(digit) - 1) for digit in digits)


class Trainer:
    def __init__(self, coach: Coach, *, hard: bool, rule: str | None, seed: int) -> None:
        """`rule` is one of the coach's chart, to drill."""
        self.coach, self.seed = coach, seed
        self._best, self._chart, self._feature = coach.best, coach.chart, coach.best.feature
        self._machine, self._rng = self._best.machine, np.random.default_rng(self.seed)
        self._classes = self._machine.table.index.deals
        self._chances = self._chosen_chances(hard, rule)
        self._is_sample = rule is None
        self._verdicts: list[Verdict] = []
        self._weights: list[float] = []
        self._cards: list[int] = []
        self._state: State = FRESH
        self._weight, self._had_hint = 1.0, False

    def _chosen_chances(self, hard: bool, rule: str | None) -> Array | None:
        if not hard and rule is None:
            return None
        if self._chart is None:
            asked = term("hard" if hard else "rule")
            raise VpaError(
                say("{} needs a chart, and {} has no single one", asked, self._feature.title)
            )
        if rule is None:
            return hard_chances(self._chart, self._machine)
        return drill_chances(self._chart, hold_types_of(self._machine), rule)

    def deal(self) -> Question:
        """A state as often as it comes in play, and a deal."""
        if changed := self.coach.deal_changed(self._rng):
            (cards, self._state), self._is_sample = changed, False
            return self._ask(cards)
        if len(self._best.graph.turns) > 1 or not self._best.is_exact:
            self._state = self._best.random_state(self._rng)
        if self._feature.deal.cards != len(self._classes.cards):
            return self._ask(self._best.play_in(self._state).deal(self._rng))
        weights = self._classes.weights
        if self._feature.dealing(self._state) is not SolvedPlay:
            weights = self._best.play_in(self._state).weights
        natural = weights / weights.sum(dtype=np.int64)
        chances = natural if self._chances is None else self._chances
        deal = np.searchsorted(chances.cumsum()[:-1], self._rng.random(), side="right")
        self._weight = natural[deal] / chances[deal]
        suits = self.coach.renamed_suits(self._rng)
        return self._ask(
            in_suits(self._rng.permutation(self._classes.cards[:, deal]).tolist(), suits)
        )

    def deal_again(self, missed: SavedAnswer) -> Question:
        self._is_sample = False
        cards, self._state = self.coach.deal_again(missed, self._rng)
        return self._ask(cards)

    def _ask(self, cards: list[int]) -> Question:
        self._cards, self._had_hint = cards, False
        return self.coach.question(cards, self._state)

    def hint(self) -> str:
        self._had_hint = True
        return self.coach.hint(self._cards, self._state)

    def read_hold(self, typed: str) -> int:
        """As bits over the cards dealt."""
        return self.coach.whole_hold(typed_bits(self._machine.pack.names(self._cards), typed))

    def answer(self, bits: int) -> Verdict:
        verdict = self.coach.judge(self._cards, self._state, bits)
        self._verdicts.append(verdict)
        self._weights.append(self._weight)
        self.coach.save(self._cards, self._state, verdict, had_hint=self._had_hint)
        return verdict

    def score(self) -> Score:
        """Each hold's cost is weighted back to how often its deal really comes."""
        costs = np.array([verdict.yours.cost for verdict in self._verdicts])
        weights = np.array(self._weights) / (sum(self._weights) or 1)
        lost = float(weights @ costs)
        error = sqrt(((weights * (costs - lost)) ** 2).sum())
        optimal = float(self._best.kept_rtp)
        hands_per_bet = float(sum(self._best.row_hits) / self._best.stake.bets)
        return Score(
            hands=len(costs),
            mistakes=[verdict for verdict in self._verdicts if not verdict.is_right],
            optimal_rtp=optimal,
            rtp=optimal - lost * hands_per_bet if self._is_sample else None,
            std_error=error * hands_per_bet,
            best_play="optimal play"
            if self._best.best_play == OPTIMAL.name
            else self._best.best_play,
        )
