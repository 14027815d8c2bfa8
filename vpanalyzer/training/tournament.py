"""A practice machine that plays a tournament, and judges each hold by what it does to the aim."""

from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from vpanalyzer.api.ev import price_holds
from vpanalyzer.errors import VpaError
from vpanalyzer.model.aims.tournament import Contest, Tournament
from vpanalyzer.model.feature import Position
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.quantities import counted
from vpanalyzer.results import Progress
from vpanalyzer.training.coach import Verdict
from vpanalyzer.training.practice import PracticeMachine
from vpanalyzer.training.seat import Coins, Seat

_NO_MISTAKE = 1e-6  # a cost of this share of the best hold's value


class Standing(NamedTuple):
    """Where a tournament stands before a hand is played, or at its end."""

    contest: Contest
    left: int  # hands, counting one that waits for its hold
    score: Coins
    needed: Coins | None  # for the target
    value: float  # the chance or the mean prize, by the best holds
    is_over: bool


@lru_cache(maxsize=1)
def _shelf(*key: Hashable) -> list[Tournament]:
    """Solving is slow, and a server makes a machine for every request."""
    return []


class TournamentMachine(PracticeMachine):
    """A seat's credits are its score, and its cost is in chance or in prize money.

    It keeps no history, where a hold that is right for a tournament would count as a mistake.
    """

    def __init__(self, scenario: Scenario, contest: Contest, progress: Progress) -> None:
        kept = _shelf(scenario.paytable.schedule, scenario.feature, scenario.stake, contest)
        if not kept:
            kept.append(Tournament(scenario, contest))
        self._contest, self._solved = contest, kept[0]
        self._play = self._solved.best(progress)
        super().__init__(scenario, None, history=None, by_chart=False)

    def standing(self, seat: Seat) -> Standing:
        contest, solved = self._contest, self._solved
        is_counted_early = seat.is_waiting and seat.warned
        left = contest.hands - seat.hands + is_counted_early
        needed = contest.target and max(Fraction(0), contest.target - seat.credits)
        is_settled = needed is not None and not 0 < needed <= left * max(solved.pays)
        value = self._play.worth(left, int((seat.credits - contest.score) / solved.unit))
        return Standing(contest, left, seat.credits, needed, value, is_settled or not left)

    def _empty_seat(self, seed: int, credits: Coins, positions: tuple[Position, ...]) -> Seat:
        return super()._empty_seat(seed, self._contest.score, positions)

    def resume(self, seat: Seat) -> Seat:
        """A new bet starts a new tournament."""
        return seat if super().resume(seat) is seat else self.add_credits(seat)

    def add_credits(self, seat: Seat) -> Seat:
        """Another entry, which starts again with new cards."""
        return self.new_seat(seed=seat.seed)._replace(deals=seat.deals)

    def deal(self, seat: Seat) -> Seat:
        if self.standing(seat := self.resume(seat)).is_over:
            raise VpaError("this tournament is over")
        return super().deal(seat._replace(goes_on=True))  # the entry has paid for every hand

    def draw(self, seat: Seat, bits: int) -> Seat:
        seat = super().draw(seat, bits)
        return seat._replace(goes_on=not self.standing(seat).is_over)

    def hint(self, seat: Seat) -> str:
        verdict = self._verdict(seat, 0)
        usual = "is the usual one" if verdict.usual_hold is None else "is not the usual one"
        return f"The best hold {usual}, and keeps {counted(len(verdict.best.hold), 'card')}."

    def _verdict(self, seat: Seat, bits: int) -> Verdict:
        cards, left = self._cards(seat), self.standing(seat).left
        holds, _ = price_holds(self._coach.best, cards, seat.state)
        outcomes = {each: hold.outcomes for each, hold in holds.items()}
        values = self._solved.hold_values(outcomes, left, Fraction(seat.credits))
        most = max(values.values())
        right = [each for each in holds if most - values[each] <= _NO_MISTAKE * most]
        best, usual = holds[right[0]], next(iter(holds.values()))
        return Verdict(
            self._coach.question(cards, seat.state),
            is_right=bits in right,
            yours=replace(holds[bits], cost=most - values[bits]),
            best=best,
            rule=None,
            chart_hold=None,
            usual_hold=usual.hold if best.rank > 1 else None,
        )

    def _cost(self, verdict: Verdict) -> float:
        return verdict.yours.cost
