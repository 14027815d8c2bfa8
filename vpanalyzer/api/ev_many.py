"""The best hold of each of many hands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.ev import notes_for_holds
from vpanalyzer.arguments import checked
from vpanalyzer.cards import Hand, parse_hand
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.model.best_plays import BLOCK, PlayBlock, play_blocks
from vpanalyzer.model.features import FeatureName
from vpanalyzer.model.scenario import Scenario, make_scenario
from vpanalyzer.model.strategy_sources import StrategyName
from vpanalyzer.quantities import Count, Multipliers, Number, Rates
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.hand_files import read_hands
from vpanalyzer.readers.loading import Game
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.results import Progress, no_progress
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
    stake: str | None  # where values are given in money too
    blocks: Iterator[PlayBlock]
    notes: list[str]  # more are added as the hands are read


@checked
def ev_many(
    hands: FileName | Iterable[Hand],
    game: Game = DEFAULT_GAME,
    *,
    coins: Count | None = None,
    strategy: StrategyName | None = None,
    lines: Count | None = None,
    feature: FeatureName | None = None,
    multi_strike: bool = False,
    free_ride: Rates | None = None,
    strike_level: Count | None = None,
    multipliers: Multipliers | None = None,
    countdown: Count | None = None,
    denom: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    progress: Progress = no_progress,
) -> Iterator[Play]:
    """The hold and its expected value for each of many hands, one at a time, in flat memory.

    Args:
        hands: A file with a hand on each line, or any iterable of hands.
        game: A catalog name such as "job-9-6" or "8/5 bonus", a file, a dict of pays, or a
            `Paytable`.
        coins: The bet to analyse. By default, the largest.
        strategy: How to play: "simple", "basic" or "advanced" for a generated chart, a chart's
            file or text, or another game whose best holds to use. By default, optimally.
        lines: The lines that share each deal, from 1 to 100.
        feature: A feature's name, such as "ultimate-x" or "multi-strike". By default the game's
            own, if it has one.
        multi_strike: The same as `feature="multi-strike"`.
        free_ride: Multi-Strike's chances of a Free Ride on levels 1 to 3, such as
            "8.25%,7.8%,7.8%" or [0, 0, 0].
        strike_level: The level of Multi-Strike being played, from 1 to 4.
        multipliers: Those in force in Ultimate X, such as "4,1,12". Lines not given have 1.
        countdown: The hands left in a Shockwave, this one included.
        denom: The value of a coin, such as 0.25 or "25c". By default, 1.
        handpay: A round that pays this much money or more is a hand pay.
        tax: The share taken from each hand pay, such as 0.24 or "24%".
        tip: The money given away from each hand pay.
        progress: Called with the share of the work done, from 0 to 1.

    Returns:
        An iterator of `Play`.

    >>> next(ev_many(["Ks Jh Th 7s 5c"])).hold
    ('Jh', 'Th')
    """
    scenario = make_scenario(
        game,
        coins=coins,
        strategy=strategy,
        lines=lines,
        feature=feature,
        multi_strike=multi_strike,
        free_ride=free_ride,
        strike_level=strike_level,
        multipliers=multipliers,
        countdown=countdown,
        denom=denom,
        handpay=handpay,
        tax=tax,
        tip=tip,
        progress=progress,
    )
    blocks = play_stream(hands, scenario).blocks
    return (
        Play(hand, hold, block.evs[at], ev_money=block.money[at] if block.money else None)
        for block in blocks
        for hand, hold, at in block.plays()
    )


def play_stream(hands: FileName | Iterable[Hand], scenario: Scenario) -> PlayStream:
    if not scenario.feature.deals_five:
        raise VpaError(
            f"many hands are read as five cards each, which {scenario.feature.title} lacks"
        )
    game, notes = scenario.paytable, list(notes_for_holds(scenario))
    if isinstance(hands, str | PathLike):
        cards = read_hands(hands, game.jokers, notes)
    elif isinstance(hands, Iterable):
        cards = _parsed(hands, game.jokers)
    else:
        raise VpaError(f"hands= is a file or an iterable of hands, not {quoted(hands)}")
    blocks = play_blocks(scenario.solve(), cards, in_money=scenario.stake_given)
    return PlayStream(game, str(scenario.stake) if scenario.stake_given else None, blocks, notes)


def _parsed(hands: Iterable[Hand], jokers: int) -> Iterator[Array]:
    numbered = enumerate(hands, 1)
    while block := list(islice(numbered, BLOCK)):
        cards = []
        for number, hand in block:
            with located(f"hand {number}"):
                cards.append(parse_hand(hand, jokers))
        yield np.array(cards, np.uint8).T
