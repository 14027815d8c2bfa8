"""Judging a player's holds, saving them in the history, and bringing back the missed deals."""

import json
from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import Hold, price_holds
from vpanalyzer.cards import JOKER, card_names, read_cards
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.model.feature import State, is_designed
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.hand_values import standard_holds
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategies.sources import LEVEL_NAMES, StrategyName, StrategySource
from vpanalyzer.quantities import counted
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.training.habits import habits_from
from vpanalyzer.training.history import History, SavedAnswer
from vpanalyzer.training.progress import Review, reviews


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
    usual_hold: tuple[str, ...] | None = None  # only where a tournament calls for another
    habit: tuple[str, tuple[str, ...]] | None = None  # another game, and its hold, if wrong here


class _Plays(NamedTuple):
    best: Solution
    charted: Solution
    notes: tuple[str, ...]


def history_name(scenario: Scenario) -> str:
    game, feature = scenario.paytable, scenario.feature.name
    return f"{game.id}-{feature}" if feature and not game.feature else game.id


def _plays(scenario: Scenario, strategy: StrategyName | None, progress: Progress) -> _Plays:
    best = scenario.solve()
    has_chart = best.has_one_strategy or best.machine.is_ordered
    if strategy is None and (has_chart or best.has_own_chart):
        strategy = "basic"
    charted = scenario.following(StrategySource(strategy), progress)
    if charted.strategy.chart is None and strategy is not None:
        raise VpaError("the trainer needs a chart: simple, basic, advanced or a chart file")
    return _Plays(best, charted.solve(), charted.hold_notes)


def _kept_plays(scenario: Scenario, strategy: StrategyName | None, progress: Progress) -> _Plays:
    """Following a chart is slow, and a server makes a coach for every request."""
    is_text = isinstance(strategy, str) and (strategy in LEVEL_NAMES or "\n" in strategy)
    if (strategy is not None and not is_text) or is_designed(scenario.feature):  # these may change
        return _plays(scenario, strategy, progress)
    game = scenario.paytable
    kept = _shelf(game.schedule, game.notes, scenario.feature, scenario.stake, str(strategy))
    if not kept:
        kept.append(_plays(scenario, strategy, progress))
    return kept[0]


@lru_cache(maxsize=4)
def _shelf(*key: Hashable) -> list[_Plays]:
    return []


class Coach:
    """It remembers no hand: each is given as its cards, in screen order, and its state."""

    def __init__(
        self,
        scenario: Scenario,
        strategy: StrategyName | None,
        *,
        history: History | None,
        progress: Progress,
        by_chart: bool = True,
        versus: Paytable | None = None,
    ) -> None:
        """`scenario` is played optimally, and `strategy` is the chart to learn."""
        self._habits = None if versus is None else habits_from(versus, scenario)
        self.best, self._charted, self.notes = (
            _kept_plays(scenario, strategy, progress)
            if by_chart
            else _Plays(scenario.solve(), scenario.solve(), scenario.hold_notes)
        )
        self.notes += self._habits.notes if self._habits else ()
        self.chart = self._charted.strategy.chart
        self._history, self._game = history, history_name(scenario)
        self._feature, self._machine = scenario.feature, self.best.machine
        self._classes = self._machine.table.index.deals
        self.fixed = self._feature.deal.fixed
        self._order_matters = self._machine.is_ordered or bool(self.fixed)

    def question(self, cards: Sequence[int], state: State) -> Question:
        return Question(self._machine.pack.names(cards), self._feature.state_text(state))

    def whole_hold(self, bits: int) -> int:
        """With the cards that cannot be let go. A hold that the game does not offer is refused."""
        if not 0 <= bits < HOLDS:
            raise VpaError(f"a hold is a number from 0 to {HOLDS - 1}, not {quoted(bits)}")
        if (bits | self.fixed) not in self._feature.deal.holds:
            raise VpaError(f"that hold cannot be made. {self._feature.deal.how_to_hold}")
        return bits | self.fixed

    def hint(self, cards: Sequence[int], state: State) -> str:
        place = self._line(cards)
        if self.chart and place is not None:
            return f"Look for: {self.chart.lines[place].text}"
        best = next(iter(price_holds(self.best, cards, state)[0].values()))
        return f"The best hold is worth {best.ev:.2f}, and keeps {counted(len(best.hold), 'card')}."

    def judge(self, cards: Sequence[int], state: State, bits: int) -> Verdict:
        holds, _ = price_holds(self.best, cards, state)
        yours, best, place = holds[bits], next(iter(holds.values())), self._line(cards)
        verdict = Verdict(self.question(cards, state), yours.rank == 1, yours, best, None, None)
        passes = self.chart is not None and self._chart_allows(cards, bits)
        if self._habits and (habit := self._habits.wrong_hold(cards)) is not None:
            verdict = verdict._replace(habit=(self._habits.game, holds[habit].hold))
            passes &= yours.cost < holds[habit].cost  # a short chart may keep the old habit
        if self.chart is None:
            return verdict
        if place is None:
            return verdict._replace(rule="no line covers this deal")
        by_chart = holds[self._charted.play_in(state).hold(cards)]
        return verdict._replace(
            is_right=verdict.is_right or passes,
            rule=f"{self.chart.lines[place].text} (rule {place + 1})",
            chart_hold=by_chart.hold if by_chart.rank > 1 else None,
        )

    def _line(self, cards: Sequence[int]) -> int | None:
        """The place in the chart of the line that decides this deal."""
        if self.chart is None:
            return None
        place = int(self.chart.line_of_deal[self._classes.locate_one(cards)[0]])
        return place if place >= 0 else None

    def _chart_allows(self, cards: Sequence[int], bits: int) -> bool:
        deal, places = self._classes.locate_one(cards)
        standard = int(standard_holds(places)[bits])
        return bool(self.chart and (int(self.chart.allowed[deal]) >> standard) & 1)

    def save(
        self, cards: Sequence[int], state: State, verdict: Verdict, *, had_hint: bool = False
    ) -> None:
        if self._history is None:
            return
        level = self._machine.table.index.levels[len(cards)]
        number, places = level.locate_one(cards)
        standard = level.cards[places if self._order_matters else slice(None), number].tolist()
        self._history.add(
            SavedAnswer(
                answered_at=datetime.now().astimezone().isoformat(timespec="seconds"),
                game=self._game,
                state=json.dumps(state),
                deal=" ".join(self._machine.pack.names(standard)),
                hand=" ".join(verdict.question.cards),
                hold=" ".join(verdict.yours.hold),
                rule=self._rule_name(self._line(cards)),
                is_right=verdict.is_right,
                had_hint=had_hint,
                cost=0.0 if verdict.is_right else self.best.stake.on_all_lines(verdict.yours.cost),
            )
        )

    def _rule_name(self, place: int | None) -> str:
        if self.chart is None or place is None:
            return ""
        line = self.chart.lines[place]
        return f"{line.section} wild: {line.understood}" if line.section else line.understood

    def unlearned(self) -> list[Review]:
        """The missed deals that this game can deal again, soonest first."""
        answers = self._history.answers(self._game) if self._history else []
        return [each for each in reviews(answers) if self._can_deal_again(each.last)]

    def due(self) -> list[SavedAnswer]:
        now = datetime.now().astimezone()
        return [each.last for each in self.unlearned() if each.due <= now]

    def _can_deal_again(self, missed: SavedAnswer) -> bool:
        """A game of that name may have had other lines, jokers or settings then."""
        has_state = self.best.state_saved_as(json.loads(missed.state)) is not None
        cards = Counter(card_names(read_cards(missed.hand)))
        is_whole = cards.total() == self._feature.deal.cards
        return has_state and is_whole and cards <= Counter(self._machine.pack.every_name)

    def deal_again(self, missed: SavedAnswer, rng: np.random.Generator) -> tuple[list[int], State]:
        """In other suits, where the game has others that play alike."""
        state = self.best.state_saved_as(json.loads(missed.state))
        cards = self._machine.pack.parse(missed.hand)
        versions = (in_suits(cards, self.renamed_suits(rng)) for _ in range(20))
        cards = next((each for each in versions if set(each) != set(cards)), cards)
        return cards if self._order_matters else rng.permutation(cards).tolist(), state

    def deal_changed(self, rng: np.random.Generator) -> tuple[list[int], State] | None:
        """A deal that the game given as `versus` plays otherwise, if there is such a game."""
        if self._habits is None:
            return None
        cards = rng.permutation(self._habits.standard_deal(rng)).tolist()
        return in_suits(cards, self.renamed_suits(rng)), self.best.random_state(rng)

    def renamed_suits(self, rng: np.random.Generator) -> list[int]:
        deck = (self._habits or self._machine).deck
        suits, groups = np.arange(4), np.array(deck.suit_groups)
        for group in np.unique(groups):
            suits[groups == group] = rng.permutation(suits[groups == group])
        return list(suits.tolist())


def in_suits(cards: Sequence[int], suits: Sequence[int]) -> list[int]:
    return [card if card >= JOKER else card - card % 4 + suits[card % 4] for card in cards]
