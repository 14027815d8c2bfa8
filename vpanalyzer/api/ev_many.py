"""The best hold of each of many hands, or of every class of deal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple, Unpack

from vpanalyzer.api.ev import notes_for_holds
from vpanalyzer.api.ev_deal import hand_reader
from vpanalyzer.api.grading import Grade, Grader
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.feature import require_five_card_draw
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.best_plays import PlayBlock, deal_blocks, play_blocks
from vpanalyzer.model.solving.every_hold import every_hold_blocks, require_every_hold
from vpanalyzer.model.strategy import OPTIMAL
from vpanalyzer.model.terms import BetTerms, HoldTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game
from vpanalyzer.readers.records.hand_arrays import ManyHands, hand_source
from vpanalyzer.readers.records.typed_holds import HandBlock
from vpanalyzer.results import Listing, Progress, Record, as_record, no_progress
from vpanalyzer.rules.paytable import Paytable


@dataclass(frozen=True, slots=True)
class Play:
    """A hand and how to play it.

    Attributes:
        hand: The cards dealt.
        hold: The cards to keep.
        ev: That hold's expected value, per coin.
        ev_money: With `denom`, `lines` or `handpay`, its value on all lines in money.
    """

    hand: tuple[str, ...]
    hold: tuple[str, ...]
    ev: float
    ev_money: float | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class GradedPlay(Play):
    """A `Play` whose hold came with its hand.

    Attributes:
        best_hold: The best cards to keep.
        cost: How far `ev` is below the value of those. It is 0 for any hold that ties with them.
        cost_money: With `denom`, `lines` or `handpay`, that on all lines in money.
    """

    best_hold: tuple[str, ...]
    cost: float
    cost_money: float | None = None


def _plays(block: PlayBlock) -> Iterator[Play]:
    hands, holds, *best = block.names()
    played = zip(hands, holds, block.evs.by_hand(), strict=True)
    if block.costs is None:
        return (Play(hand, hold, ev, ev_money=money) for hand, hold, (ev, money) in played)
    graded = zip(played, best[0], block.costs.by_hand(), strict=True)
    return (
        GradedPlay(hand, hold, ev, best_hold, *cost, ev_money=money)
        for (hand, hold, (ev, money)), best_hold, cost in graded
    )


class PlayStream(NamedTuple):
    """Hands being played as they are read."""

    game: Paytable
    feature: str | None
    stake: str | None  # where values are given in money too
    blocks: Iterator[PlayBlock]
    notes: list[str]  # more are added as the hands are read
    every: bool  # whether each hand has all its holds, and their ranks
    grader: Grader  # has seen the hands read so far, if they came with holds


class Plays(Iterator[Play]):
    """An iterator of `Play`, which reads and plays its hands only as they are asked for."""

    def __init__(self, stream: PlayStream) -> None:
        self._stream, self._is_started = stream, False
        self._plays = (play for block in stream.blocks for play in _plays(block))

    def __next__(self) -> Play:
        play = next(self._plays)
        self._is_started = True
        return play

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed for the hands read so far."""
        return tuple(self._stream.notes)

    def records(self) -> list[Record]:
        """The plays that are left, as flat dicts for `pandas.DataFrame`. This uses them up."""
        was_started, records = self._is_started, list(map(as_record, self))
        if was_started and not records:
            raise VpaError("these plays have all been read; call ev_many() again for its records")
        return records

    def grade(self) -> Grade:
        """How well the hands were played, if they came with holds. This uses up the plays."""
        if all(block.costs for block in self._stream.blocks) and self._stream.grader.hands:
            return self._stream.grader.grade(self.notes)
        raise VpaError("there are no holds to grade; give a file or a frame with a column 'hold'")

    def close(self) -> None:
        """Stop early, as a generator does."""
        self._plays.close()


@takes_terms
def ev_many(
    hands: ManyHands,
    game: Game = DEFAULT_GAME,
    *,
    progress: Progress = no_progress,
    **terms: Unpack[HoldTerms],
) -> Plays:
    """The hold and its expected value for each of many hands, one at a time, in flat memory.

    Args:
        hands: A file with a hand on each line, any iterable of hands, an (n, 5) array of cards as
            `ev_array` numbers them, or a data frame with a column `hand` or `card1` to `card5`.
            If a file or a frame has a column `hold`, those holds are graded.

    Returns:
        `Plays`, an iterator of `Play`, or of `GradedPlay` if the hands came with holds.

    >>> next(ev_many(["Ks Jh Th 7s 5c"])).hold
    ('Jh', 'Th')
    """
    scenario = make_scenario(game, for_holds=True, progress=progress, **terms)
    return Plays(play_stream(hands, scenario))


def play_stream(hands: ManyHands, scenario: Scenario, *, every: bool = False) -> PlayStream:
    """The hold of each hand, or all 32 if `every`."""
    require_five_card_draw(scenario.feature, "does not deal five cards, as many hands are read")
    game, solution = scenario.paytable, scenario.solve()
    if every:
        require_every_hold(solution)
    notes = list(notes_for_holds(scenario))
    source = hand_source(hands, game.pack, hand_reader(scenario, notes), notes, with_holds=True)
    grader = Grader(solution, in_money=scenario.stake_given)
    blocks = _played(source, scenario, grader, every=every)
    stake = str(scenario.stake) if scenario.stake_given else None
    return PlayStream(game, scenario.feature.name, stake, blocks, notes, every, grader)


def _played(
    source: Iterator[HandBlock], scenario: Scenario, grader: Grader, *, every: bool
) -> Iterator[PlayBlock]:
    played = every_hold_blocks if every else play_blocks
    solution, first = scenario.solve(), next(source, None)
    if first is None:
        return
    source = chain([first], source)
    if first.holds is None:
        yield from played(solution, (each.cards for each in source), in_money=scenario.stake_given)
    elif every or solution.strategy is not OPTIMAL:
        raise VpaError(
            say(
                "these hands come with holds to grade, and {} would put others in their place; "
                "drop it, or rename the column of holds",
                term("all" if every else "strategy"),
            )
        )
    else:
        for cards, holds in source:
            assert holds is not None
            yield grader.graded(cards, holds)


@dataclass(frozen=True, slots=True)
class Deal(Play):
    """A `Play` that stands for all the deals that differ from it only by renaming suits.

    Attributes:
        weight: How many deals those are.
    """

    weight: int


@takes_terms
def deals(game: Game, **terms: Unpack[BetTerms]) -> Listing[Deal]:
    """One deal from each class of deals that play alike, with its best hold, EV and weight.

    Args:

    Returns:
        A `Listing` of `Deal`, high cards first.
    """
    scenario = make_scenario(game, for_holds=True, **terms)
    found = tuple(
        Deal(play.hand, play.hold, play.ev, weight)
        for block in deal_blocks(scenario.solve())
        for play, weight in zip(_plays(block), block.weights.tolist(), strict=True)
    )
    return Listing(found, scenario.hold_notes)
