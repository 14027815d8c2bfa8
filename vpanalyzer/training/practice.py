"""A video poker machine to practise on, with play money. All that it remembers is in a Seat."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

import numpy as np

from vpanalyzer.cards import JOKER, card_names
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import FRESH, Position, State, Step
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import StrategyName
from vpanalyzer.montecarlo.hands import judge_of
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, counted, decimal_text, parse_count
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.training.coach import Coach, Verdict, history_name
from vpanalyzer.training.history import History
from vpanalyzer.training.seat import Coins, Seat, SeatLine

USUAL_CREDITS = 1000
_MOST_CREDITS = 10**9
_LEAST_ROUNDS_ADDED = 20
_DEAL, _DRAW, _PRIZE = range(3)  # each has random numbers of its own
Choice = TypeVar("Choice")


class PracticeMachine:
    """Each button takes a seat and returns the next. A seat always leads to the same cards."""

    def __init__(
        self,
        scenario: Scenario,
        strategy: StrategyName | None,
        *,
        history: History | None,
        progress: Progress = no_progress,
        by_chart: bool = True,
        versus: Paytable | None = None,
    ) -> None:
        """`scenario` is played optimally, and `strategy` is the chart to learn."""
        scenario.require_rule_of_lines("the practice machine")
        self._coach = Coach(
            scenario, strategy, history=history, progress=progress, by_chart=by_chart, versus=versus
        )
        self._history, self._game = history, history_name(scenario)
        self._feature, self._machine = scenario.feature, self._coach.best.machine
        self._coins, self._lines = scenario.stake.coins, scenario.stake.lines
        self._graph, self._look = self._coach.best.graph, scenario.feature.look()
        self._pays = dict(zip(self._machine.rows, self._machine.pays, strict=True))
        self.bet = _in_coins(self._coins * self._lines * self._feature.bets)
        self.is_drill = versus is not None
        self.lines_earn = bool(self._look.earned_multiplier(FRESH))  # each its own multiplier
        self.grid = scenario.stake.grid
        self.wheel = [_in_coins(self._coins * prize) for prize in self._look.wheel]
        doubts = self.grid.doubts("this machine rests") if self.grid else ()
        self.notes = self._coach.notes + self._look.notes + doubts

    def unseen_state(self, seat: Seat) -> str:
        """The state of the hand shown, unless the multipliers on its lines say it all."""
        is_plain_to_see = seat.state_text == f"at {seat.lines[0].multiplier}×"
        return "" if is_plain_to_see or self.lines_earn else seat.state_text

    def last_card_label(self, seat: Seat) -> str:
        """A review shuffles its cards, and a draw may replace this one."""
        is_as_dealt = seat.is_waiting and not seat.is_review
        return self._look.last_card_label(seat.state) if is_as_dealt else ""

    def due(self) -> int:
        """How many missed deals are due for review."""
        return len(self._coach.due())

    def pays(self, seat: Seat) -> dict[str, Coins]:
        """The coins that each row pays on a line of the hand shown, before any multiplier."""
        seat = self.resume(seat)
        if seat.cards:
            state = self._look.line_states(seat.state, self._lines)[0]
        else:
            state = self._states_at(seat.positions[0])[0][0]
        rows = (row for row in self._pays if row != NOTHING)
        return {row: _in_coins(self._coins * self._pay_shown(state, row)) for row in rows}

    def _states_at(self, position: Position) -> list[tuple[State, Fraction]]:
        return [(turn.state, turn.chance) for turn in self._graph.turns_at[position]]

    def _steps(self, state: State, row: str, pay: Fraction) -> tuple[Step, ...]:
        return self._graph.steps_after(state, self._machine.rows.index(row), pay)

    def _pay_shown(self, state: State, row: str) -> Fraction:
        """A prize that chance may add is not on the paytable."""
        least, *others = sorted({step.pay for step in self._steps(state, row, self._pays[row])})
        return min(least, self._pays[row]) if others else least / self._times(state, row)

    def _times(self, state: State, row: str) -> int:
        """What a line's pay for that row is multiplied by."""
        ratios = {
            step.pay / pay for pay in (1, 2) for step in self._steps(state, row, Fraction(pay))
        }
        ratio = ratios.pop()
        return int(ratio) if not ratios and ratio > 1 and ratio.denominator == 1 else 1

    def new_seat(self, credits: Count = USUAL_CREDITS, seed: Count | None = None) -> Seat:
        credits = parse_count(credits, "credits", 0, _MOST_CREDITS)
        return self._empty_seat(chosen_seed(seed), credits, (FRESH,) * self._lines)

    def _empty_seat(self, seed: int, credits: Coins, positions: tuple[Position, ...]) -> Seat:
        schedule, earned = self._machine.schedule, self._look.earned_multiplier
        return Seat(
            seed=seed,
            credits=credits,
            game=self._game,
            coins=self._coins,
            wild=card_names([*sorted(schedule.wild), *[JOKER] * bool(schedule.pack.jokers)]),
            fixed=self._coach.fixed,
            lines=tuple(
                SeatLine(next_multiplier=earned(each), queued=self._look.queued(each))
                for each in positions
            ),
            next_text=self._next_text(positions),
            positions=positions,
        )

    def resume(self, seat: Seat) -> Seat:
        """The seat at this machine's bet. If that is a new bet, the screen is cleared."""
        if (seat.game, seat.coins, len(seat.lines)) == (self._game, self._coins, self._lines):
            return seat
        if seat.in_round:
            raise VpaError("the bet cannot change until the round is over")
        positions, known = seat.positions, self._graph.turns_at
        if len(positions) != self._lines or any(each not in known for each in positions):
            positions = (FRESH,) * self._lines
        return self._empty_seat(seat.seed, seat.credits, positions)._replace(
            hands=seat.hands, mistakes=seat.mistakes, cost=seat.cost, deals=seat.deals
        )

    def add_credits(self, seat: Seat) -> Seat:
        added = max(USUAL_CREDITS, _LEAST_ROUNDS_ADDED * self.bet)
        return seat._replace(credits=_in_coins(seat.credits + added))

    def deal(self, seat: Seat) -> Seat:
        """In a drill of the plays that change, the deals are chosen, and so are free."""
        seat = self._ready_to_deal(seat)
        if changed := self._coach.deal_changed(_rng(seat, _DEAL)):
            return self._dealt(seat, *changed)._replace(is_review=True)
        bet = 0 if seat.goes_on else self.bet
        if seat.credits < bet:
            raise VpaError(
                f"a round costs {counted(bet, 'credit')}, and you have {decimal_text(seat.credits)}"
            )
        rng = _rng(seat, _DEAL)
        luck = rng.random()  # all lines share it
        by_position = {each: _chosen(self._states_at(each), luck) for each in set(seat.positions)}
        final_state = self._look.joint_state([by_position[each] for each in seat.positions])
        state = _chosen(self._feature.seen_on_deal(final_state), rng.random())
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
        row = self._rows(np.array([cards]), HOLD_ALL)[0] if len(cards) == 5 else NOTHING
        return seat._replace(
            lines=tuple(
                SeatLine(multiplier=self._multiplier(each, NOTHING), queued=self._look.queued(each))
                for each in self._look.line_states(state, self._lines)
            ),
            cards=self._machine.pack.names(cards),
            held=seat.fixed,
            grid=(),
            dealt_row=None if row == NOTHING else row,
            state_text=self._feature.state_text(state),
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
        finals, prizes = self._final_hands(seat), _rng(seat, _PRIZE)
        if self.grid:
            seat = seat._replace(grid=tuple(map(self._machine.pack.names, finals.tolist())))
            finals = finals[self.grid.paths, range(5)]
        states = self._look.line_states(seat.final_state, self._lines)
        coins = 0 if seat.is_review else self._coins
        lines, steps = [], []
        for cards, row, state in zip(finals, self._rows(finals, seat.held), states, strict=True):
            ways = self._steps(state, row, self._pays[row])
            steps.append(step := _chosen([(way, way.chance) for way in ways], prizes.random()))
            sure = self._pay_shown(state, row) * self._times(state, row) if ways[1:] else step.pay
            earned = None if seat.is_review else self._look.earned_multiplier(step.then)
            lines.append(
                SeatLine(
                    cards=self._machine.pack.names(cards.tolist()),
                    row=None if row == NOTHING else row,
                    win=_in_coins(step.pay * coins),
                    prize=_in_coins((step.pay - sure) * coins),
                    has_spun=len(ways) > 1 and not seat.is_review,
                    multiplier=self._multiplier(state, row),
                    next_multiplier=earned,
                    queued=() if seat.is_review else self._look.queued(step.then),
                )
            )
        if not seat.is_review:
            positions = tuple(step.then for step in steps)
            seat = seat._replace(positions=positions, goes_on=steps[0].same_round)
        win = _in_coins(sum(line.win for line in lines))
        return self._counted(seat, verdict)._replace(
            credits=_in_coins(seat.credits + win),
            lines=tuple(lines),
            state_text=self._feature.state_text(seat.final_state),
            next_text=self._next_text(seat.positions),
            is_waiting=False,
            win=win,
        )

    def _judged(self, seat: Seat, bits: int) -> tuple[Seat, Verdict]:
        if not seat.is_waiting:
            raise VpaError("no hand is waiting; deal first")
        seat, bits = self.resume(seat), self._coach.whole_hold(bits)
        verdict = self._verdict(seat, bits)
        return seat._replace(held=bits, verdict=verdict), verdict

    def _verdict(self, seat: Seat, bits: int) -> Verdict:
        return self._coach.judge(self._cards(seat), seat.state, bits)

    def _cost(self, verdict: Verdict) -> float:
        return verdict.yours.cost * self._coins * self._lines

    def _counted(self, seat: Seat, verdict: Verdict) -> Seat:
        """A hand is counted and saved once: at its first warning, or else at its draw."""
        if seat.warned:
            return seat
        if self._history:
            self._history.create()
        self._coach.save(self._cards(seat), seat.state, verdict)
        cost = 0 if verdict.is_right else self._cost(verdict)
        return seat._replace(
            hands=seat.hands + 1,
            mistakes=seat.mistakes + (not verdict.is_right),
            cost=seat.cost + cost,
        )

    def _cards(self, seat: Seat) -> list[int]:
        return self._machine.pack.parse(seat.cards)

    def _final_hands(self, seat: Seat) -> Array:
        """(lines, 5): each line draws from its own shuffle of the cards that were not dealt.

        Where the lines cross a grid, these are its rows instead, all drawn from one shuffle.
        """
        cards = self._cards(seat)
        rest = np.delete(np.arange(self._machine.deck.size), cards)
        packs = _rng(seat, _DRAW).permuted(np.tile(rest, (self._lines, 1)), axis=1)
        finals = packs[0, : 5 * len(self.grid.rows)].reshape(-1, 5) if self.grid else packs[:, :5]
        kept = [place for place in range(len(cards)) if (seat.held >> place) & 1]
        # A picked card moves up beside the two that are kept in any case.
        places = kept if len(cards) == 5 else list(range(len(kept)))
        finals[:, places] = [cards[place] for place in kept]
        return np.asarray(finals)

    def _rows(self, hands: Array, bits: int) -> list[str]:
        holds = np.full(len(hands), bits)
        rows = judge_of(self._machine).rows_as_played(hands.T.astype(np.uint8), holds)
        return [self._machine.rows[row] for row in rows]

    def _multiplier(self, state: State, row: str) -> int | None:
        size = self._times(state, row)
        return size if size > 1 or self.lines_earn else None

    def _next_text(self, positions: Sequence[Position]) -> str:
        """Of the states that may come, the one in fewest words claims no luck."""
        if set(positions) == {FRESH}:
            return ""
        states = [
            self._look.joint_state([state for state, _ in on_lines])
            for on_lines in zip(*map(self._states_at, positions), strict=True)
        ]
        return min(map(self._feature.state_text, states), key=len)


def _rng(seat: Seat, purpose: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seat.seed, spawn_key=(seat.deals, purpose)))


def _chosen(chances: Sequence[tuple[Choice, Fraction]], luck: float) -> Choice:
    """`luck` is uniform from 0 to 1."""
    limits = accumulate(chance for _, chance in chances)
    return next(each for (each, _), limit in zip(chances, limits, strict=True) if luck < limit)


def _in_coins(amount: Coins) -> Coins:
    return int(amount) if amount.denominator == 1 else amount
