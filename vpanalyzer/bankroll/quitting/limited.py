"""Quitting with a limit on hands: backward induction on the hands left.

The hands played say just how much cash back has come. Its whole steps move the profit, and the part
of a step that is left over is the same at every profit.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from math import floor, inf

import numpy as np

from vpanalyzer.bankroll.endings import SLACK
from vpanalyzer.bankroll.free_walk import deepest
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.quitting.offer import (
    HANDS,
    TIE,
    WORTH,
    Limits,
    QuittingPlan,
    RebateOffer,
    TooWide,
    Window,
)
from vpanalyzer.bankroll.quitting.unlimited import UnlimitedPlay, credited
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress

MOST_CELLS = 1e9  # hands × steps × stages


class LimitedPlay:
    """It follows the profits at which the rebate can matter."""

    def __init__(
        self, offer: RebateOffer, hands: int, progress: Progress, beyond_best: int
    ) -> None:
        """It goes up to `beyond_best` times the best profit at which to quit."""
        self._offer, self._hands = offer, hands
        no_hit = (offer.moves[stage][stage] for stage in offer.stages)
        reach = 1 + max(
            deepest(Distribution(each.values, each.chances / each.chances.sum()), hands)
            for each in no_hit
        )
        low, high = max(floor(offer.broke), -reach), reach
        if offer.reward(-1)[WORTH] < 0:  # a limit only narrows the profits at which to play on
            with suppress(TooWide):
                # A spare bet at each end covers cash back and profits that are parts of a bet.
                spare = offer.worst_loss
                richer = offer._replace(broke=offer.broke - spare)
                widest = UnlimitedPlay(credited(richer, generously=True))
                low = max(low, widest.low - spare)
                high = min(high, beyond_best * widest.high + spare)
        if hands * (high - low) * len(offer.stages) > MOST_CELLS:
            raise TooWide
        self._window = Window(offer, low, high)
        self.plan = self._best_plan(progress)

    @property
    def highest(self) -> int:
        """The highest profit that `value` can be asked about."""
        return self._window.high

    def _steps(self, rows: int, quit_at: float = inf) -> Iterator[tuple[int, float, list[Array]]]:
        """With 1, 2, 3 ... hands left: that number, the part of a step, and each stage's prospects.

        Only the first `rows` of the prospects are followed.
        """
        offer, window, inside = self._offer, self._window, self._window.inside
        profits = window.profits[inside]
        may_play, must_play = profits < quit_at, (profits >= 0) & (quit_at < inf)
        whole, part = divmod(offer.cashback * self._hands, 1)
        quitting = window.quitting(float(part))[:rows]
        prospects = [quitting for _ in offer.stages]
        for left in range(1, self._hands + 1):
            credit = 0
            if offer.cashback:
                earlier, part = divmod(offer.cashback * (self._hands - left), 1)
                credit, whole = whole - earlier, earlier
                quitting = window.quitting(float(part))[:rows]
            can_play = may_play & (profits >= offer.broke - float(part) - SLACK)
            for stage in offer.stages:  # each needs the old prospects of itself and later ones
                playing, own = window.playing(stage, prospects, credit), quitting.copy()
                gains = playing[WORTH] > quitting[WORTH, inside] + TIE
                np.copyto(own[:, inside], playing, where=can_play & (gains | must_play))
                far_ahead = self._far_ahead(stage, prospects)
                if far_ahead[WORTH] > TIE and quit_at == inf:
                    own[:, inside.stop :] = far_ahead[:, None]
                prospects[stage] = own
            yield left, float(part), prospects

    def _far_ahead(self, stage: int, later: list[Array]) -> Array:
        """The prospects of one more hand at a profit so high that no loss can come."""
        total = self._offer.reward(stage)[: len(later[stage])]
        for after, gains in self._offer.moves[stage].items():
            total += gains.chances.sum() * later[after][:, -1]
        return total

    def value(self, quit_at: float) -> float:
        """Of playing on until that profit, unless it is best to quit at a loss."""
        [(_, _, prospects)] = deque(self._steps(WORTH + 1, quit_at), maxlen=1)
        return float(prospects[0][WORTH, self._window.start])

    def _best_plan(self, progress: Progress) -> QuittingPlan:
        window, limits = self._window, []
        marks = {1, *(round(self._hands * tenth / 10) for tenth in range(1, 11))}
        for left, part, prospects in self._steps(HANDS + 1):
            if left in marks:
                for stage, own in enumerate(prospects):
                    plays = own[HANDS] > 0
                    points = window.limits(plays[window.inside], never_ahead=plays[-1], extra=part)
                    limits.append(Limits(stage, left, *points))
                progress(left / self._hands)
        limits.sort(key=lambda each: (each.stage, -(each.hands_left or 0)))
        return window.plan(prospects[0], limits)
