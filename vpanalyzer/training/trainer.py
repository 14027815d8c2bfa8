"""A lesson: dealing practice hands, judging the holds, and keeping the score."""

import json
import re
from datetime import datetime
from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import Hold, price_holds
from vpanalyzer.cards import JOKER, card_names, parse_cards, parse_hold
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, option
from vpanalyzer.model.feature import FRESH, State
from vpanalyzer.model.play import SolvedPlay
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategy_sources import StrategyName, StrategySource
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, counted
from vpanalyzer.results import Progress
from vpanalyzer.training.choosing import drill_chances, hard_chances
from vpanalyzer.training.history import History, SavedAnswer

_KEPT_IN_ANY_CASE = 0b0011  # where four cards are shown
_PICKS = (0b0111, 0b1011)


class Question(NamedTuple):
    cards: tuple[str, ...]
    state: str  # in words; empty in the plain game


class Verdict(NamedTuple):
    question: Question
    is_right: bool  # the best hold, or the chart's
    yours: Hold
    best: Hold
    rule: str | None  # the chart's for this deal, with its number
    chart_hold: tuple[str, ...] | None  # only where the chart itself errs


class Score(NamedTuple):
    hands: int
    mistakes: list[Verdict]
    optimal_rtp: float
    rtp: float | None  # None unless every deal could have come
    std_error: float


def history_name(scenario: Scenario) -> str:
    game, feature = scenario.paytable, scenario.feature.name
    return f"{game.id}-{feature}" if feature and not game.feature else game.id


class Trainer:
    def __init__(
        self,
        scenario: Scenario,
        strategy: StrategyName | None,
        *,
        hard: bool,
        rule: str | None,
        history: History | None,
        seed: Count | None,
        progress: Progress,
    ) -> None:
        """`scenario` is played optimally. `strategy` is the chart to learn, and `rule` a drill."""
        self.seed, self._history, self._game = chosen_seed(seed), history, history_name(scenario)
        self._best, self._feature = scenario.solve(), scenario.feature
        self._machine, self._rng = self._best.machine, np.random.default_rng(self.seed)
        has_chart = self._best.has_one_strategy or self._machine.is_ordered
        if strategy is None and (has_chart or self._feature.has_own_chart):
            strategy = "basic"
        charted = scenario.following(StrategySource(strategy), progress)
        self._chart, self._charted = charted.strategy.chart, charted.solve()
        self.notes = charted.notes
        if self._chart is None and strategy is not None:
            raise VpaError("the trainer needs a chart: simple, basic, advanced or a chart file")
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
            asked = option("hard" if hard else "rule")
            raise VpaError(f"{asked} needs a chart, and {self._feature.title} has no single one")
        if rule is None:
            return hard_chances(self._chart, self._machine)
        return drill_chances(self._chart, self._machine.hold_types, rule)

    def deal(self) -> Question:
        """A state as often as it comes in play, and a deal."""
        if len(self._best.graph.turns) > 1 or not self._best.is_exact:
            self._state = self._best.random_state(self._rng)
        if not self._feature.deals_five:
            return self._ask(self._rng.permutation(self._machine.deck.size)[:4].tolist())
        weights = self._classes.weights
        if self._feature.dealing(self._state) is not SolvedPlay:
            weights = self._best.play_in(self._state).weights
        natural = weights / weights.sum(dtype=np.int64)
        chances = natural if self._chances is None else self._chances
        deal = np.searchsorted(chances.cumsum()[:-1], self._rng.random(), side="right")
        self._weight = natural[deal] / chances[deal]
        suits = self._renamed_suits()
        return self._ask(
            _in_suits(self._rng.permutation(self._classes.cards[:, deal]).tolist(), suits)
        )

    def deal_again(self, missed: SavedAnswer) -> Question:
        """In other suits, where the game has others that play alike."""
        self._is_sample = False
        states = {json.dumps(turn.state): turn.state for turn in self._best.graph.turns}
        saved = json.loads(missed.state)
        self._state = states.get(missed.state, tuple(saved) if isinstance(saved, list) else saved)
        cards = parse_cards(missed.hand, self._machine.deck.jokers)
        versions = (_in_suits(cards, self._renamed_suits()) for _ in range(20))
        cards = next((each for each in versions if set(each) != set(cards)), cards)
        return self._ask(cards if self._order_matters else self._rng.permutation(cards).tolist())

    def can_deal_again(self, missed: SavedAnswer) -> bool:
        """A game of that name may have had other lines, jokers or settings then."""
        saved, turns = json.loads(missed.state), self._best.graph.turns
        if self._best.is_exact:
            has_state = any(json.dumps(turn.state) == missed.state for turn in turns)
        else:
            has_state = isinstance(saved, list) and len(saved) == self._best.stake.lines
        return has_state and missed.hand.count("Jk") <= self._machine.deck.jokers

    @property
    def _order_matters(self) -> bool:
        return self._machine.is_ordered or not self._feature.deals_five

    def _renamed_suits(self) -> Array:
        suits, groups = np.arange(4), np.array(self._machine.deck.suit_groups)
        for group in np.unique(groups):
            suits[groups == group] = self._rng.permutation(suits[groups == group])
        return suits

    def _ask(self, cards: list[int]) -> Question:
        self._cards, self._had_hint = cards, False
        return self._question

    @property
    def _question(self) -> Question:
        return Question(card_names(self._cards), self._feature.state_text(self._state))

    def _line(self) -> int | None:
        """The place in the chart of the line that decides this deal."""
        if self._chart is None:
            return None
        place = int(self._chart.line_of_deal[self._classes.locate_one(self._cards)[0]])
        return place if place >= 0 else None

    def hint(self) -> str:
        self._had_hint, place = True, self._line()
        if self._chart and place is not None:
            return f"Look for: {self._chart.lines[place].text}"
        best = next(iter(price_holds(self._best, self._cards, self._state)[0].values()))
        return f"The best hold is worth {best.ev:.2f}, and keeps {counted(len(best.hold), 'card')}."

    def _typed_bits(self, typed: str) -> int:
        digits = re.sub(r"[\s,]", "", typed)
        if not re.fullmatch(r"[1-5]+", digits):
            return parse_hold("none" if digits == "0" else typed, self._cards)
        if len(set(digits)) < len(digits):
            raise VpaError(
                "digits from 1 to 5 are positions, each once; for cards, add their suits"
            )
        return sum(1 << int(digit) - 1 for digit in digits)

    def read_hold(self, typed: str) -> int:
        """As bits over the cards dealt."""
        bits = self._typed_bits(typed)
        if self._feature.deals_five:
            return bits
        if bits | _KEPT_IN_ANY_CASE not in _PICKS:
            raise VpaError("the first two cards are kept; pick card 3 or card 4")
        return bits | _KEPT_IN_ANY_CASE

    def answer(self, bits: int) -> Verdict:
        holds, _ = price_holds(self._best, self._cards, self._state)
        yours, best, place = holds[bits], next(iter(holds.values())), self._line()
        verdict = Verdict(self._question, yours.rank == 1, yours, best, None, None)
        if self._chart and place is None:
            verdict = verdict._replace(rule="no line covers this deal")
        elif self._chart and place is not None:
            by_chart = holds[self._charted.play_in(self._state).hold(self._cards)]
            verdict = verdict._replace(
                is_right=verdict.is_right or self._chart_allows(bits),
                rule=f"{self._chart.lines[place].text} (rule {place + 1})",
                chart_hold=by_chart.hold if by_chart.rank > 1 else None,
            )
        self._verdicts.append(verdict)
        self._weights.append(self._weight)
        self._save(verdict, place)
        return verdict

    def _chart_allows(self, bits: int) -> bool:
        deal, places = self._classes.locate_one(self._cards)
        standard = sum(1 << place for at, place in enumerate(places) if (bits >> at) & 1)
        return bool(self._chart and (int(self._chart.allowed[deal]) >> standard) & 1)

    def _save(self, verdict: Verdict, place: int | None) -> None:
        if self._history is None:
            return
        level = self._machine.table.index.levels[len(self._cards)]
        number, places = level.locate_one(self._cards)
        standard = level.cards[places if self._order_matters else slice(None), number].tolist()
        self._history.add(
            SavedAnswer(
                answered_at=datetime.now().astimezone().isoformat(timespec="seconds"),
                game=self._game,
                state=json.dumps(self._state),
                deal=" ".join(card_names(standard)),
                hand=" ".join(verdict.question.cards),
                hold=" ".join(verdict.yours.hold),
                rule=self._rule_name(place),
                is_right=verdict.is_right,
                had_hint=self._had_hint,
                cost=0.0 if verdict.is_right else self._best.stake.on_all_lines(verdict.yours.cost),
            )
        )

    def _rule_name(self, place: int | None) -> str:
        if self._chart is None or place is None:
            return ""
        line = self._chart.lines[place]
        return f"{line.section} wild: {line.understood}" if line.section else line.understood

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
        )


def _in_suits(cards: list[int], suits: Array) -> list[int]:
    return [card if card >= JOKER else card - card % 4 + int(suits[card % 4]) for card in cards]
