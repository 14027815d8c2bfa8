"""A log of a game's deals, tested for bias."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt
from os import PathLike
from statistics import NormalDist

import numpy as np

from vpanalyzer.cards import ACE, CARD_NAMES, JOKER, RANKS, Hand, parse_cards, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located
from vpanalyzer.model.machine import machine_for
from vpanalyzer.montecarlo.statistics import binomial_p_values
from vpanalyzer.quantities import parse_count, percent_text
from vpanalyzer.readers.hand_files import card_lines, is_blank
from vpanalyzer.readers.loading import load
from vpanalyzer.readers.text_files import FileName, source_name
from vpanalyzer.results import Result
from vpanalyzer.rules.paytable import schedule_of
from vpanalyzer.rules.rule import Category, Rule

LEVEL = 0.001  # the chance of calling a fair shuffle biased
_BLOCK = 4096
_WORST = 10
_NO_CARD = 255
_EXPECTED_FOR_CHI_SQUARED = 50
_USEFUL = 0.25  # a log that could miss a bias this large is too short
_SORTED_SHARE = 0.9


@dataclass(frozen=True)
class ShuffleFinding:
    what: str
    observed: int | None  # None for a test of a whole position
    expected: float | None
    p_value: float  # corrected for the number of tests


@dataclass(frozen=True)
class ShuffleAudit(Result):
    _listed = "worst"
    _repeated = ("deals", "biased", "too_short")
    deals: int
    tests: int
    p_value: float
    biased: bool
    too_short: bool
    detectable_bias: float  # in one card's chance at one position, found four times in five
    worst: tuple[ShuffleFinding, ...]
    notes: tuple[str, ...]


def _typed_deals(log: FileName | Iterable[Hand], notes: list[str]) -> Iterator[tuple[str, Hand]]:
    if not isinstance(log, str | PathLike):
        yield from ((f"deal {number}", deal) for number, deal in enumerate(log, 1))
        return
    for first, text in card_lines(log, notes):
        for number, line in enumerate(text.split("\n"), first):
            if not is_blank(line):
                yield f"{source_name(log)}, line {number}", line.partition("#")[0]


def _deal(typed: Hand, jokers: int) -> list[int]:
    try:
        cards = parse_cards(typed, jokers)
    except VpaError as error:
        if jokers < read_cards(typed).count(JOKER) <= 2:
            raise VpaError(f"{error}; give the number of jokers with --jokers") from None
        raise
    if len(cards) < 5:
        raise VpaError(f"a deal has from 5 to {JOKER + jokers} cards, not {len(cards)}")
    return cards


def _blocks(typed: Iterator[tuple[str, Hand]], jokers: int) -> Iterator[Array]:
    size = JOKER + jokers
    while block := list(islice(typed, _BLOCK)):
        deals = np.full((len(block), size), _NO_CARD, np.uint8)
        for deal, (place, text) in zip(deals, block, strict=True):
            with located(place):
                cards = _deal(text, jokers)
            deal[: len(cards)] = cards
        yield deals


def _count_sorted(hands: Array) -> int:
    """Hands in order of rank, or of suit and rank: up or down, aces high or low, or as text."""
    ranks, suits = hands.astype(int) >> 2, hands & 3
    same_suit = suits[:, 1:] == suits[:, :-1]
    suit_count = np.bitwise_count(np.bitwise_or.reduce(1 << suits, axis=1))
    grouped = (~same_suit).sum(axis=1) == suit_count - 1
    found = np.zeros(len(hands), np.bool_)
    for values in (
        ranks,
        np.where(ranks == ACE, -1, ranks),
        np.take([*map(ord, RANKS), ord("J")], ranks),
    ):
        for steps in (np.diff(values) >= 0, np.diff(values) <= 0):
            found |= steps.all(axis=1) | (grouped & (steps | ~same_suit).all(axis=1))
    return int(found.sum())


class _Positions:
    """How often each card came at each position, and how often it should have."""

    def __init__(self, jokers: int) -> None:
        self._copies = np.array([1] * JOKER + [jokers] * bool(jokers))
        self._size = JOKER + jokers
        # By the deal's last position, then the position and the card.
        self._counts = np.zeros((self._size, self._size, len(self._copies)), np.int64)

    def add(self, deals: Array) -> None:
        dealt = deals != _NO_CARD
        last = dealt.sum(axis=1) - 1
        deal, position = np.nonzero(dealt)
        np.add.at(self._counts, (last[deal], position, deals[dealt].clip(max=JOKER)), 1)

    def __iter__(self) -> Iterator[tuple[Array, Array, Array]]:
        """For each position reached: each card's count, its trials, and its chance in a trial."""
        every_deal = self._counts[:, 0].sum()
        for at in range(self._size):
            reaching = self._counts[at:].sum(axis=0)
            seen, deals = reaching[at], reaching[at].sum()
            if deals == every_deal:
                yield seen, deals, self._copies / self._size
            elif deals:
                # How far a deal goes may depend on its earlier cards, as a player's draw does.
                # So a card has a trial only in the deals that still had it in the deck.
                left = deals * self._copies - reaching[:at].sum(axis=0)
                yield seen, left, np.array(1 / (self._size - at))


def _position_findings(positions: _Positions) -> Iterator[ShuffleFinding]:
    from scipy.special import chdtrc

    for at, (seen, trials, chances) in enumerate(positions, 1):
        names = [f"{card} at position {at}" for card in CARD_NAMES[: len(seen)]]
        yield from _findings(names, seen, trials, chances)
        # A small bias in many cards shows in a whole position long before it does in any one cell.
        expected = trials * chances
        if expected.min() >= _EXPECTED_FOR_CHI_SQUARED:
            p_value = chdtrc(len(seen) - 1, ((seen - expected) ** 2 / expected).sum())
            yield ShuffleFinding(f"all cards at position {at}", None, None, float(p_value))


def _findings(
    names: list[str], counts: Array, trials: Array | int, chances: Array
) -> list[ShuffleFinding]:
    expected = np.broadcast_to(trials * chances, counts.shape).ravel().tolist()
    p_values = binomial_p_values(counts, trials, chances).ravel().tolist()
    return list(map(ShuffleFinding, names, counts.ravel().tolist(), expected, p_values))


def audit_shuffle(log: FileName | Iterable[Hand], *, jokers: int = 0) -> ShuffleAudit:
    """Test deals, each of five cards or more in dealt order, against a fair shuffle."""
    jokers = parse_count(jokers, "jokers", 0, 2)
    hands = [each for each in Category if each <= Category.STRAIGHT_FLUSH]
    game = load({"pays": {Rule(each).name: int(each) for each in hands}, "jokers": jokers})
    machine, positions = machine_for(schedule_of(game)), _Positions(jokers)
    rows = np.zeros(len(machine.rows), np.int64)
    in_order = 0
    notes: list[str] = []
    for deals in _blocks(_typed_deals(log, notes), jokers):
        positions.add(deals)
        kinds = schedule_of(game).kinds.of(np.sort(deals[:, :5].T, axis=0))
        rows += np.bincount(machine.row_of_kind[kinds], minlength=len(rows))
        in_order += _count_sorted(deals[:, :5])
    count = int(rows.sum())
    if count == 0:
        raise VpaError("the log holds no deals")
    if count >= 10 and in_order >= _SORTED_SHARE * count:
        raise VpaError(
            f"the cards are sorted in {in_order:,} of {count:,} deals. "
            "Log them in the order dealt, before the game sorts them"
        )

    found = list(_position_findings(positions))
    dealt = np.array(machine.dealt_counts) / machine.deck.deals
    found += _findings([f"{row} dealt" for row in machine.rows], rows, count, dealt)

    tests = len(found)
    found.sort(key=lambda finding: finding.p_value)
    # Whole positions would crowd out the cells, which say where to look.
    listed = found[:1] + [finding for finding in found[1:] if finding.observed is not None]
    worst = tuple(replace(each, p_value=min(1.0, each.p_value * tests)) for each in listed[:_WORST])
    normal = NormalDist()
    detectable = (normal.inv_cdf(1 - LEVEL / tests / 2) + normal.inv_cdf(0.8)) * sqrt(51 / count)
    biased = worst[0].p_value < LEVEL
    too_short = not biased and detectable > _USEFUL
    if too_short:
        notes.append(
            f"Warning: this log is too short to tell: it could miss a card that comes "
            f"{percent_text(detectable, 0)} too often. Log at least "
            f"{round(count * (detectable / _USEFUL) ** 2 + 500, -3):,.0f} deals."
        )
    return ShuffleAudit(
        count, tests, worst[0].p_value, biased, too_short, detectable, worst, tuple(notes)
    )
