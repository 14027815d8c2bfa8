"""A log of a game's deals, tested for bias."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from os import PathLike
from statistics import NormalDist

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.audit.count_tests import LEVEL, CountTest, binomial_tests
from vpanalyzer.audit.dependence import NO_CARD, DealsAgainstLast, DrawsAgainstDeal, Duplicates
from vpanalyzer.cards import ACE, FIFTH_ACE, JOKER, RANKS, Hand, Pack, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted, say
from vpanalyzer.machine import machine_for
from vpanalyzer.quantities import Count, parse_count, percent_text
from vpanalyzer.readers.loading import load
from vpanalyzer.readers.records.hand_files import card_lines, is_blank
from vpanalyzer.readers.text_files import FileName, source_name
from vpanalyzer.results import Result
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.rule import Category, Rule

_BLOCK = 4096
_WORST = 10
_EXPECTED_FOR_CHI_SQUARED = 50
_USEFUL = 0.25  # a log that could miss a bias this large is too short
_POWER = 0.8  # the chance of finding a bias that is called detectable
_SORTED_SHARE = 0.9  # a log with this share of its deals in order was sorted by the game
_LEAST_TO_CALL_SORTED = 10

_TypedDeal = tuple[tuple[str | int, ...], Hand]  # its place, for messages, and its cards


@dataclass(frozen=True)
class ShuffleFinding:
    """One test of the log against a fair shuffle.

    Attributes:
        what: What was counted, such as "As at position 1", "two pair dealt", or "all cards at
            position 3" for a test of a whole position.
        observed: How often it happened. None for a test of a whole position.
        expected: How often it happens with a fair shuffle, on average. None for a test of a whole
            position.
        p_value: The chance that a fair shuffle strays this far, multiplied by the number of tests
            (the Bonferroni correction), and at most 1.
    """

    what: str
    observed: int | None
    expected: float | None
    p_value: float


@dataclass(frozen=True)
class ShuffleAudit(Result):
    """The verdict on a log of deals, as `audit_shuffle` returns it.

    Attributes:
        deals: The number of deals in the log.
        tests: The number of tests made.
        p_value: The smallest p-value of any test, corrected for the number of tests.
        biased: Whether `p_value` is under 0.001. A fair shuffle is called biased at most once in
            1,000 logs.
        too_short: Whether no bias was found, but the log could well have missed one of 25%.
        detectable_bias: The bias in one card's chance at one position that a log this long shows
            four times in five. 0.1 means that the card comes 10% too often.
        worst: Up to ten findings, the least likely first. Only the first can be a test of a whole
            position.
        notes: What was assumed in reading the log, and whether it is too short.
        tested: The kinds of test that this log allowed: "cards at each position", "poker hands
            dealt", "draws against the deal", "duplicate deals" and "each deal against the last".
    """

    _listed = "worst"
    _repeated = ("deals", "biased", "too_short", "tested")
    deals: int
    tests: int
    p_value: float
    biased: bool
    too_short: bool
    detectable_bias: float
    worst: tuple[ShuffleFinding, ...]
    notes: tuple[str, ...]
    tested: tuple[str, ...] = ()


def _typed_deals(log: FileName | Iterable[Hand], notes: list[str]) -> Iterator[_TypedDeal]:
    """Notes on a file are added to `notes`."""
    if not isinstance(log, Iterable | PathLike) or isinstance(log, bytes | bytearray):
        raise VpaError(f"a log is a file or a list of deals, not {quoted(log)}")
    if not isinstance(log, str | PathLike):
        yield from (((f"deal {number}",), deal) for number, deal in enumerate(log, 1))
        return
    for first, text in card_lines(log, notes, once_a_round=True):
        for number, line in enumerate(text.split("\n"), first):
            if not is_blank(line):
                yield (source_name(log), number), line.partition("#")[0]


def _deal(typed: Hand, pack: Pack) -> list[int]:
    try:
        cards = pack.parse(typed)
    except VpaError as error:
        if FIFTH_ACE in read_cards(typed) and not pack.fifth_ace:
            raise error.adding(say("; for that deck, give {fifth_ace=}")) from None
        if pack.jokers < read_cards(typed).count(JOKER) <= 2 and not pack.fifth_ace:
            raise error.adding(say("; give the number of jokers with {jokers=}")) from None
        raise
    if len(cards) < 5:
        raise VpaError(f"a deal has from 5 to {pack.size} cards, not {len(cards)}")
    return cards


def _blocks(typed: Iterator[_TypedDeal], pack: Pack) -> Iterator[Array]:
    """Blocks of (deals, deck) uint8: the cards in the order dealt, and then NO_CARD."""
    size = pack.size
    while block := list(islice(typed, _BLOCK)):
        deals = np.full((len(block), size), NO_CARD, np.uint8)
        for deal, (place, text) in zip(deals, block, strict=True):
            with located(*place):
                cards = _deal(text, pack)
            deal[: len(cards)] = cards
        yield deals


def _count_sorted(hands: Array, kinds: HandKinds) -> int:
    """Hands in order of rank, or of suit and rank: up or down, aces high or low, or as text."""
    ranks, suits = kinds.card_ranks[hands].astype(int), kinds.card_suits[hands]
    same_suit = suits[:, 1:] == suits[:, :-1]
    suit_count = np.bitwise_count(np.bitwise_or.reduce(1 << suits, axis=1))
    grouped = (~same_suit).sum(axis=1) == suit_count - 1
    found = np.zeros(len(hands), np.bool_)
    aces_low = np.where(ranks == ACE, -1, ranks)
    as_text = np.take([*map(ord, RANKS), ord("J")], ranks)  # a joker is written Jk
    for values in (ranks, aces_low, as_text):
        for steps in (np.diff(values) >= 0, np.diff(values) <= 0):
            found |= steps.all(axis=1) | (grouped & (steps | ~same_suit).all(axis=1))
    return int(found.sum())


class _Positions:
    """How often each card came at each position, and how often it should have."""

    def __init__(self, pack: Pack) -> None:
        self._copies = np.array([1] * JOKER + [pack.size - JOKER] * (pack.size > JOKER))
        self._size = pack.size
        # By the deal's last position, then the position and the card.
        self._counts = np.zeros((self._size, self._size, len(self._copies)), np.int64)

    def add(self, deals: Array) -> None:
        dealt = deals != NO_CARD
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


def _position_tests(positions: _Positions, pack: Pack) -> Iterator[CountTest]:
    from scipy.special import chdtrc

    for at, (seen, trials, chances) in enumerate(positions, 1):
        names = [f"{card} at position {at}" for card in pack.every_name[: len(seen)]]
        yield from binomial_tests(names, seen, trials, chances)
        # A small bias in many cards shows in a whole position long before it does in any one cell.
        expected = trials * chances
        if expected.min() >= _EXPECTED_FOR_CHI_SQUARED:
            chi_squared = ((seen - expected) ** 2 / expected).sum()
            p_value = float(chdtrc(len(seen) - 1, chi_squared))
            yield CountTest(f"all cards at position {at}", None, None, p_value)


class _DealtHands:
    """How often the first five cards made each poker hand, and how often they were in order."""

    def __init__(self, pack: Pack) -> None:
        # A paytable that pays more for each better hand sorts the deals into poker hands.
        pays = {Rule(each).name: int(each) for each in Category if each <= Category.STRAIGHT_FLUSH}
        schedule = load({"pays": pays, **pack._asdict()}).schedule
        self._kinds, self._machine = schedule.kinds, machine_for(schedule)
        self._counts = np.zeros(len(self._machine.rows), np.int64)
        self.total = self.in_order = 0

    def add(self, deals: Array) -> None:
        hands = deals[:, :5]
        rows = self._machine.row_of_kind[self._kinds.of(np.sort(hands.T, axis=0))]
        self._counts += np.bincount(rows, minlength=len(self._counts))
        self.total += len(hands)
        self.in_order += _count_sorted(hands, self._kinds)

    def tests(self) -> list[CountTest]:
        machine = self._machine
        names = [f"{row} dealt" for row in machine.rows]
        chances = np.array(machine.dealt_counts) / machine.deck.deals
        return binomial_tests(names, self._counts, self.total, chances)


def _worst_findings(tests: list[CountTest]) -> tuple[ShuffleFinding, ...]:
    first, *others = sorted(tests, key=lambda test: test.raw_p_value)
    # Whole positions would crowd out the cells, which say where to look.
    listed = [first, *(test for test in others if test.observed is not None)]
    return tuple(
        ShuffleFinding(what, observed, expected, p_value=min(1.0, raw_p_value * len(tests)))
        for what, observed, expected, raw_p_value in listed[:_WORST]
    )


def _detectable_bias(deals: int, tests: int) -> float:
    """The relative bias in one card's count at one position that is found with chance _POWER.

    With a chance p of 1/52, the count's standard deviation over its mean is
    sqrt((1 - p) / (p * deals)) = sqrt(51 / deals). The bias must span enough of those to pass the
    corrected two-sided threshold, and enough more to do so with that power.
    """
    normal = NormalDist()
    deviations = normal.inv_cdf(1 - LEVEL / tests / 2) + normal.inv_cdf(_POWER)
    return deviations * sqrt(51 / deals)


def _too_short_note(deals: int, detectable: float) -> str:
    needed = deals * (detectable / _USEFUL) ** 2
    next_thousand = round(needed + 500, -3)
    return (
        "this log is too short to tell: it could miss a card that comes "
        f"{percent_text(detectable, 0)} too often. Log at least {next_thousand:,.0f} deals."
    )


@checked
def audit_shuffle(
    log: FileName | Iterable[Hand], *, jokers: Count = 0, fifth_ace: bool = False
) -> ShuffleAudit:
    """Test a log of a game's deals against a fair shuffle.

    It tests how often each card comes at each position, each position as a whole, and how often the
    first five cards make each poker hand. It also tests whether the next five cards help the first
    five as often as they should, whether deals repeat, and whether a deal depends on the last.

    Args:
        log: A file with a deal on each line, "-" for standard input, or an iterable of deals, in
            the order played. A deal is five cards or more, as text or a list, in the order dealt
            and not sorted.
        jokers: The jokers in the deck, from 0 to 2.
        fifth_ace: Whether the deck is that of Five Aces, with Ax.

    >>> audit_shuffle(["As 7d Kc 2h 9s"] * 20).biased
    True
    """
    pack = Pack(parse_count(jokers, "jokers", 0, 2), fifth_ace)
    extras = pack.size - JOKER  # to the tests of dependence, the fifth ace is as good as a joker
    positions, hands = _Positions(pack), _DealtHands(pack)
    draws, duplicates, last = DrawsAgainstDeal(), Duplicates(extras), DealsAgainstLast(extras)
    notes: list[str] = []
    for deals in _blocks(_typed_deals(log, notes), pack):
        for tally in (positions, hands, draws, duplicates, last):
            tally.add(deals)
    if hands.total == 0:
        raise VpaError("the log holds no deals")
    if hands.total >= _LEAST_TO_CALL_SORTED and hands.in_order >= _SORTED_SHARE * hands.total:
        raise VpaError(
            f"the cards are sorted in {hands.in_order:,} of {hands.total:,} deals. "
            "Log them in the order dealt, before the game sorts them"
        )

    by_kind = {
        "cards at each position": list(_position_tests(positions, pack)),
        "poker hands dealt": hands.tests(),
        "draws against the deal": draws.tests(),
        "duplicate deals": duplicates.tests(),
        "each deal against the last": last.tests(),
    }
    tests = [test for made in by_kind.values() for test in made]
    worst = _worst_findings(tests)
    detectable = _detectable_bias(hands.total, len(tests))
    biased = worst[0].p_value < LEVEL
    too_short = not biased and detectable > _USEFUL
    if too_short:
        notes.append(_too_short_note(hands.total, detectable))
    if not by_kind["draws against the deal"]:
        notes.append("Draws were not tested. For that, log the cards that follow the first five.")
    return ShuffleAudit(
        deals=hands.total,
        tests=len(tests),
        p_value=worst[0].p_value,
        biased=biased,
        too_short=too_short,
        detectable_bias=detectable,
        worst=worst,
        notes=tuple(notes),
        tested=tuple(kind for kind, made in by_kind.items() if made),
    )
