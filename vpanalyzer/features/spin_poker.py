"""Spin Poker: held cards fill their columns of a grid, and every other cell comes from one pack.

Any one line is a fair draw, so the return and the holds are those of the game without the grid.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from vpanalyzer.bankroll.endless_play import RuinLaw
from vpanalyzer.engine.deck import Deck
from vpanalyzer.errors import Caveat, VpaError, quoted, say
from vpanalyzer.features.grid_lines.dealing import DealtGrids, GridHands
from vpanalyzer.features.grid_lines.money import GridPayout
from vpanalyzer.machine import Machine
from vpanalyzer.model.feature import PLAIN, DealForm, Feature, FinalRow, Position, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look, Paylines
from vpanalyzer.model.meters import Hits
from vpanalyzer.model.money.payout import Payout
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.montecarlo.cabinet import Setup
from vpanalyzer.montecarlo.hands import DrawnHands
from vpanalyzer.quantities import counted
from vpanalyzer.readers.feature_presets import preset_for
from vpanalyzer.readers.names.feature_names import file_heads
from vpanalyzer.rules.feature_spec import FeatureKind
from vpanalyzer.rules.schedule import PaySchedule

_KIND = "spin-poker"
_ROWS = "TMB"  # top, middle and bottom


class _Solution(Solution):
    """One line is solved as if there were no grid."""

    feature: "SpinPoker"
    has_own_chart = False

    def __init__(self, machine: Machine, feature: "SpinPoker", *terms: Any) -> None:
        self._without_grid = (feature.rule.solver or Solution)(machine, feature.rule, *terms)
        self.lines_share_cards = len(feature.paylines) > 1
        self.holds_as_plain = self._without_grid.holds_as_plain or self.lines_share_cards
        super().__init__(machine, feature, *terms)
        if self.meters:
            self.require_separate_lines("a meter")

    @cached_property
    def payout(self) -> Payout:
        return GridPayout(self, self.feature.paylines) if self.lines_share_cards else Payout(self)

    @property
    def risk_notes(self) -> tuple[str, ...]:
        if not isinstance(self.payout, GridPayout):
            return ()
        return self.feature.doubts("the variance and the risk rest") + self.payout.notes

    def ev_notes(self) -> tuple[str, ...]:
        own = "these values are for any one line; the grid changes no hold."
        return (own, *self._without_grid.ev_notes())

    def simulator_setup(self) -> Setup:
        setup, turns = super().simulator_setup(), []
        for turn in setup.turns:
            assert isinstance(turn.hands, DrawnHands)
            turns.append(turn._replace(hands=GridHands(turn.hands, self.feature.paylines)))
        return replace(setup, turns=tuple(turns))

    def ruin_law(self, seed: int) -> RuinLaw:
        if isinstance(self.payout, GridPayout):
            return self.payout.ruin_law(seed)
        return super().ruin_law(seed)

    def dependent_rounds(self, stages: Mapping[Hits, Solution]) -> DealtGrids:
        return DealtGrids(self.simulator_setup())


@dataclass(frozen=True)
class SpinPoker(Feature, kind=_KIND):
    settings = ("paylines",)
    deal = DealForm(is_in_order=False)
    solver = _Solution

    paylines: Paylines  # those that are played
    rule: Feature = PLAIN  # the feature that it goes with, which says all but how lines are drawn
    # With such a feature, these are the pair's.
    name: str | None = None
    title: str = ""
    bets: int | Fraction = 1

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        terms.needed("lines", "lines = 9")
        settings = {**preset_for(_KIND, terms.game).settings, **terms.spec.settings}
        paylines = _read_paylines(settings["paylines"])
        if terms.lines > len(paylines):
            has = counted(len(paylines), "payline")
            raise VpaError(say("this grid has {}, so {lines=} cannot be {}", has, terms.lines))
        return cls(paylines[: terms.lines])

    def doubts(self, what_rests: str) -> tuple[str, ...]:
        played = ("".join(_ROWS[row] for row in line) for line in self.paylines)
        doubted = [line for line in played if line in file_heads()[_KIND]["unconfirmed_paylines"]]
        note = Caveat(f"{what_rests} on unconfirmed paylines: {', '.join(doubted)}.")
        return (note,) if doubted else ()

    def going_with(self, rule: Feature, kind: FeatureKind) -> Self:
        return replace(self, rule=rule, name=kind.name, title=kind.title, bets=kind.bets)

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        return self.rule.reveal(position)

    def step(self, state: State, row: FinalRow, pay: Fraction) -> Step | Sequence[Step]:
        return self.rule.step(state, row, pay)

    def state_text(self, state: State) -> str:
        return self.rule.state_text(state)

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        return self.rule.machine(schedule, deck)

    def dealing(self, state: State) -> type[SolvedPlay]:
        return self.rule.dealing(state)

    def seen_on_deal(self, state: State) -> Sequence[tuple[State, Fraction]]:
        return self.rule.seen_on_deal(state)

    def look(self) -> Look:
        look = self.rule.look()
        look.paylines = self.paylines
        look.notes += self.doubts("this machine rests")
        return look


def _read_paylines(typed: object) -> Paylines:
    if not isinstance(typed, list):
        raise VpaError('paylines is a list, like: paylines = ["MMMMM", "TTTTT", "BBBBB"]')
    lines = [str(line).upper() for line in typed]
    if len(lines) > (most := file_heads()[_KIND]["most_lines"]):
        raise VpaError(f"there are {len(lines)} paylines, and at most {most} can be played")
    for line in lines:
        if not re.fullmatch(f"[{_ROWS}]{{5}}", line):
            raise VpaError(
                "a payline is five letters, T, M or B for the top, middle or bottom card of each "
                f"column, not {quoted(line)}"
            )
        if lines.count(line) > 1:
            raise VpaError(f"paylines lists {line} twice")
    return tuple(tuple(map(_ROWS.index, line)) for line in lines)
