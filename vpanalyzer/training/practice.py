"""A video poker machine to practise on, with play money. All that it remembers is in a Seat."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from vpanalyzer.cards import JOKER, card_names, parse_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import FRESH, Position, State
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.play import judge_of
from vpanalyzer.model.strategies.sources import StrategyName
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, counted, decimal_text, parse_count
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.training.coach import Coach, Verdict, history_name
from vpanalyzer.training.history import History
from vpanalyzer.training.seat import Coins, Seat, SeatLine

USUAL_CREDITS = 1000
_MOST_CREDITS = 10**9
_LEAST_ROUNDS_ADDED = 20
_DEAL, _DRAW = range(2)  # each has random numbers of its own


class PracticeMachine:
    """Each button takes a seat and returns the next. A seat always leads to the same cards."""

    def __init__(
        self,
        scenario: Scenario,
        strategy: StrategyName | None,
        *,
        history: History | None,
        progress: Progress = no_progress,
    ) -> None:
        """`scenario` is played optimally, and `strategy` is the chart to learn."""
        self._coach = Coach(scenario, strategy, history=history, progress=progress)
        self._history, self._game = history, history_name(scenario)
        self._feature, self._machine = scenario.feature, self._coach.best.machine
        self._coins, self._lines = scenario.stake.coins, scenario.stake.lines
        self._pays = dict(zip(self._machine.rows, self._machine.pays, strict=True))
        self.bet = _in_coins(self._coins * self._lines * self._feature.bets)
        self.notes = self._coach.notes + self._feature.practice_notes

    def due(self) -> int:
        """How many missed deals are due for review."""
        return len(self._coach.due())

    def pays(self, seat: Seat) -> dict[str, Coins]:
        """The coins that each row pays on a line of the hand shown, before any multiplier."""
        feature, seat = self._feature, self.resume(seat)
        if seat.cards:
            state = feature.line_states(seat.state, self._lines)[0]
        else:
            state = feature.reveal(seat.positions[0])[0][0]
        return {
            row: _in_coins(
                self._coins * feature.step(state, row, pay).pay / feature.multiplier(state, row)
            )
            for row, pay in self._pays.items()
            if row != NOTHING
        }

    def new_seat(self, credits: Count = USUAL_CREDITS, seed: Count | None = None) -> Seat:
        credits = parse_count(credits, "credits", 0, _MOST_CREDITS)
        return self._empty_seat(chosen_seed(seed), credits, (FRESH,) * self._lines)

    def _empty_seat(self, seed: int, credits: Coins, positions: tuple[Position, ...]) -> Seat:
        schedule, earned = self._machine.schedule, self._feature.earned_multiplier
        return Seat(
            seed=seed,
            credits=credits,
            game=self._game,
            coins=self._coins,
            wild=card_names([*sorted(schedule.wild), *[JOKER] * bool(schedule.jokers)]),
            fixed=self._coach.fixed,
            lines=tuple(SeatLine(next_multiplier=earned(each)) for each in positions),
            next_text=self._next_text(positions),
            positions=positions,
        )

    def resume(self, seat: Seat) -> Seat:
        """The seat at this machine's bet. If that is a new bet, the screen is cleared."""
        if (seat.game, seat.coins, len(seat.lines)) == (self._game, self._coins, self._lines):
            return seat
        if seat.in_round:
            raise VpaError("the bet cannot change until the round is over")
        positions, known = seat.positions, self._coach.best.graph.turns_at
        if len(positions) != self._lines or any(each not in known for each in positions):
            positions = (FRESH,) * self._lines
        return self._empty_seat(seat.seed, seat.credits, positions)._replace(
            hands=seat.hands, mistakes=seat.mistakes, cost=seat.cost, deals=seat.deals
        )

    def add_credits(self, seat: Seat) -> Seat:
        added = max(USUAL_CREDITS, _LEAST_ROUNDS_ADDED * self.bet)
        return seat._replace(credits=_in_coins(seat.credits + added))

    def deal(self, seat: Seat) -> Seat:
        seat = self._ready_to_deal(seat)
        bet = 0 if seat.goes_on else self.bet
        if seat.credits < bet:
            raise VpaError(
                f"a round costs {counted(bet, 'credit')}, and you have {decimal_text(seat.credits)}"
            )
        rng, feature = _rng(seat, _DEAL), self._feature
        luck = rng.random()  # all lines share it
        by_position = {each: _chosen(feature.reveal(each), luck) for each in set(seat.positions)}
        final_state = feature.joint_state([by_position[each] for each in seat.positions])
        state = _chosen(feature.seen_on_deal(final_state), rng.random())
        dealt = self._dealt(seat, self._coach.best.play_in(state).deal(rng), state)
        return dealt._replace(credits=_in_coins(seat.credits - bet), final_state=final_state)

    def review(self, seat: Seat) -> Seat:
        """A missed deal as a free hand, which pays nothing and carries nothing over."""
        seat, due = self._ready_to_deal(seat), self._coach.due()
        if not due:
            raise VpaError("no missed deal of this game is due for review")
        cards, state = self._coach.deal_again(due[0], _rng(seat, _DEAL))
        return self._dealt(seat, cards, state)._replace(is_review=True)

    def _ready_to_deal(self, seat: Seat) -> Seat:
        if seat.is_waiting:
            raise VpaError("a hand is waiting; hold cards and draw first")
        return self.resume(seat)._replace(deals=seat.deals + 1)

    def _dealt(self, seat: Seat, cards: list[int], state: State) -> Seat:
        feature = self._feature
        row = self._rows(np.array([cards]), HOLD_ALL)[0] if feature.deals_five else NOTHING
        return seat._replace(
            lines=tuple(
                SeatLine(multiplier=self._multiplier(each, NOTHING))
                for each in feature.line_states(state, self._lines)
            ),
            cards=card_names(cards),
            held=seat.fixed,
            dealt_row=None if row == NOTHING else row,
            state_text=feature.state_text(state),
            next_text="",
            is_waiting=True,
            is_review=False,
            verdict=None,
            warned=False,
            win=0,
            state=state,
            final_state=state,
        )

    def check(self, seat: Seat, bits: int) -> Seat:
        """Has a verdict only if the hold is a mistake, which counts even if it is then mended."""
        seat, verdict = self._judged(seat, bits)
        if verdict.is_right:
            return seat._replace(verdict=None)
        return self._counted(seat, verdict)._replace(warned=True)

    def draw(self, seat: Seat, bits: int) -> Seat:
        seat, verdict = self._judged(seat, bits)
        feature, finals = self._feature, self._final_hands(seat)
        states = feature.line_states(seat.final_state, self._lines)
        lines, steps = [], []
        for cards, row, state in zip(finals, self._rows(finals, seat.held), states, strict=True):
            steps.append(step := feature.step(state, row, self._pays[row]))
            lines.append(
                SeatLine(
                    cards=card_names(cards.tolist()),
                    row=None if row == NOTHING else row,
                    win=0 if seat.is_review else _in_coins(step.pay * self._coins),
                    multiplier=self._multiplier(state, row),
                    next_multiplier=None
                    if seat.is_review
                    else feature.earned_multiplier(step.then),
                )
            )
        if not seat.is_review:
            positions = tuple(step.then for step in steps)
            seat = seat._replace(positions=positions, goes_on=steps[0].same_round)
        win = _in_coins(sum(line.win for line in lines))
        return self._counted(seat, verdict)._replace(
            credits=_in_coins(seat.credits + win),
            lines=tuple(lines),
            state_text=feature.state_text(seat.final_state),
            next_text=self._next_text(seat.positions),
            is_waiting=False,
            win=win,
        )

    def _judged(self, seat: Seat, bits: int) -> tuple[Seat, Verdict]:
        if not seat.is_waiting:
            raise VpaError("no hand is waiting; deal first")
        seat, bits = self.resume(seat), self._coach.whole_hold(bits)
        verdict = self._coach.judge(self._cards(seat), seat.state, bits)
        return seat._replace(held=bits, verdict=verdict), verdict

    def _counted(self, seat: Seat, verdict: Verdict) -> Seat:
        """A hand is counted and saved once: at its first warning, or else at its draw."""
        if seat.warned:
            return seat
        if self._history:
            self._history.create()
        self._coach.save(self._cards(seat), seat.state, verdict)
        cost = 0 if verdict.is_right else verdict.yours.cost * self._coins * self._lines
        return seat._replace(
            hands=seat.hands + 1,
            mistakes=seat.mistakes + (not verdict.is_right),
            cost=seat.cost + cost,
        )

    def _cards(self, seat: Seat) -> list[int]:
        return parse_cards(seat.cards, self._machine.deck.jokers)

    def _final_hands(self, seat: Seat) -> Array:
        """(lines, 5): each line draws from its own shuffle of the cards that were not dealt."""
        cards = self._cards(seat)
        rest = np.delete(np.arange(self._machine.deck.size), cards)
        finals = _rng(seat, _DRAW).permuted(np.tile(rest, (self._lines, 1)), axis=1)[:, :5]
        kept = [place for place in range(len(cards)) if (seat.held >> place) & 1]
        # A picked card moves up beside the two that are kept in any case.
        places = kept if self._feature.deals_five else list(range(len(kept)))
        finals[:, places] = [cards[place] for place in kept]
        return np.asarray(finals)

    def _rows(self, hands: Array, bits: int) -> list[str]:
        holds = np.full(len(hands), bits)
        rows = judge_of(self._machine).rows_as_played(hands.T.astype(np.uint8), holds)
        return [self._machine.rows[row] for row in rows]

    def _multiplier(self, state: State, row: str) -> int | None:
        size = self._feature.multiplier(state, row)
        return size if size > 1 or self._feature.earned_multiplier(FRESH) else None

    def _next_text(self, positions: Sequence[Position]) -> str:
        """Of the states that may come, the one in fewest words claims no luck."""
        feature = self._feature
        if set(positions) == {FRESH}:
            return ""
        states = [
            feature.joint_state([state for state, _ in on_lines])
            for on_lines in zip(*map(feature.reveal, positions), strict=True)
        ]
        return min(map(feature.state_text, states), key=len)


def _rng(seat: Seat, purpose: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seat.seed, spawn_key=(seat.deals, purpose)))


def _chosen(chances: Sequence[tuple[State, Fraction]], luck: float) -> State:
    """`luck` is uniform from 0 to 1."""
    limits = accumulate(chance for _, chance in chances)
    return next(state for (state, _), limit in zip(chances, limits, strict=True) if luck < limit)


def _in_coins(amount: Coins) -> Coins:
    return int(amount) if amount.denominator == 1 else amount
