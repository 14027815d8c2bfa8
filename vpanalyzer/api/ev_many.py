"""The best hold of each of many hands, or of every class of deal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from vpanalyzer.api.ev import notes_for_holds
from vpanalyzer.api.ev_deal import hand_reader
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import require_five_card_draw
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.best_plays import PlayBlock, deal_blocks, play_blocks
from vpanalyzer.model.solving.every_hold import every_hold_blocks, require_every_hold
from vpanalyzer.model.terms import BetTerms, HoldTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game
from vpanalyzer.readers.records.hand_arrays import ManyHands, hand_source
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


class PlayStream(NamedTuple):
    """Hands being played as they are read."""

    game: Paytable
    feature: str | None
    stake: str | None  # where values are given in money too
    blocks: Iterator[PlayBlock]
    notes: list[str]  # more are added as the hands are read
    every: bool  # whether each hand has all its holds, and their ranks


class Plays(Iterator[Play]):
    """An iterator of `Play`, which reads and plays its hands only as they are asked for."""

    def __init__(self, stream: PlayStream) -> None:
        self._notes, self._is_started = stream.notes, False
        self._plays = (
            Play(hand, hold, block.evs[at], ev_money=block.money[at] if block.money else None)
            for block in stream.blocks
            for hand, hold, at in block.plays()
        )

    def __next__(self) -> Play:
        play = next(self._plays)
        self._is_started = True
        return play

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed for the hands read so far."""
        return tuple(self._notes)

    def records(self) -> list[Record]:
        """The plays that are left, as flat dicts for `pandas.DataFrame`. This uses them up."""
        was_started, records = self._is_started, list(map(as_record, self))
        if was_started and not records:
            raise VpaError("these plays have all been read; call ev_many() again for its records")
        return records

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

    Returns:
        `Plays`, an iterator of `Play`.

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
    cards = hand_source(hands, game.pack, hand_reader(scenario, notes), notes)
    played = every_hold_blocks if every else play_blocks
    blocks = played(solution, cards, in_money=scenario.stake_given)
    stake = str(scenario.stake) if scenario.stake_given else None
    return PlayStream(game, scenario.feature.name, stake, blocks, notes, every)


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
        Deal(hand, hold, block.evs[at], weight)
        for block in deal_blocks(scenario.solve())
        for (hand, hold, at), weight in zip(block.plays(), block.weights.tolist(), strict=True)
    )
    return Listing(found, scenario.hold_notes)
