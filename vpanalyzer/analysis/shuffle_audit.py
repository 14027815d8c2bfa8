"""A log of a game's deals, tested for bias."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt
from os import PathLike
from statistics import NormalDist

import numpy as np

from vpanalyzer.analysis.machine import machine_for
from vpanalyzer.cards import ACE, CARD_NAMES, JOKER, RANKS, Hand, parse_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located
from vpanalyzer.montecarlo.evidence import binomial_p_values
from vpanalyzer.output.results import Result
from vpanalyzer.quantities import parse_count, percent_text
from vpanalyzer.rules.hand_files import card_lines, is_blank
from vpanalyzer.rules.loading import load
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.text_files import FileName, source_name

LEVEL = 0.001  # the chance of calling a fair shuffle biased
_BLOCK = 4096
_WORST = 10
_NO_CARD = 255
_EXPECTED_FOR_CHI_SQUARED = 50
_USEFUL = 0.25  # a log that could miss a bias this large is too short
_SORTED_SHARE = 0.9


@dataclass(frozen=True)
class Finding:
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
    worst: tuple[Finding, ...]
    notes: tuple[str, ...]


def _typed_deals(log: FileName | Iterable[Hand], notes: list[str]) -> Iterator[tuple[str, Hand]]:
    if not isinstance(log, str | PathLike):
        yield from ((f"deal {number}", deal) for number, deal in enumerate(log, 1))
        return
    for first, text in card_lines(log, notes):
        for number, line in enumerate(text.split("\n"), first):
            if not is_blank(line):
                yield f"{source_name(log)}, line {number}", line.partition("#")[0]


def _blocks(typed: Iterator[tuple[str, Hand]], jokers: int) -> Iterator[Array]:
    size = JOKER + jokers
    while block := list(islice(typed, _BLOCK)):
        deals = np.full((len(block), size), _NO_CARD, np.uint8)
        for deal, (place, text) in zip(deals, block, strict=True):
            with located(place):
                cards = parse_cards(text, jokers)
                if len(cards) < 5:
                    raise VpaError(f"a deal has from 5 to {size} cards, not {len(cards)}")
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


def _findings(
    names: list[str], counts: Array, trials: Array | int, chances: Array
) -> list[Finding]:
    expected = np.broadcast_to(trials * chances, counts.shape).ravel().tolist()
    p_values = binomial_p_values(counts, trials, chances).ravel().tolist()
    return list(map(Finding, names, counts.ravel().tolist(), expected, p_values))


def audit_shuffle(log: FileName | Iterable[Hand], *, jokers: int = 0) -> ShuffleAudit:
    """Test deals, each of five cards or more in dealt order, against a fair shuffle."""
    from scipy.special import chdtrc

    jokers = parse_count(jokers, "jokers", 0, 2)
    hands = [each for each in Category if each <= Category.STRAIGHT_FLUSH]
    game = load({"pays": {Rule(each).name: int(each) for each in hands}, "jokers": jokers})
    machine, faces = machine_for(game), JOKER + bool(jokers)
    cells = np.zeros((JOKER + jokers, faces), np.int64)
    rows = np.zeros(len(machine.rows), np.int64)
    in_order = 0
    notes: list[str] = []
    for deals in _blocks(_typed_deals(log, notes), jokers):
        for position, cards in zip(cells, deals.T, strict=True):
            position += np.bincount(cards[cards != _NO_CARD].clip(max=JOKER), minlength=faces)
        kinds = game._kinds.of(np.sort(deals[:, :5].T, axis=0))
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

    cells = cells[cells.any(axis=1)]
    trials = cells.sum(axis=1, keepdims=True)
    chances = np.array([1] * JOKER + [jokers] * bool(jokers)) / (JOKER + jokers)
    names = [
        f"{card} at position {at + 1}" for at in range(len(cells)) for card in CARD_NAMES[:faces]
    ]
    found = _findings(names, cells, trials, chances)
    dealt = np.array(machine.dealt_counts) / machine.deck.deals
    found += _findings([f"{row} dealt" for row in machine.rows], rows, count, dealt)
    # A small bias in many cards shows in a whole position long before it does in any one cell.
    for at, (seen, expected) in enumerate(zip(cells, trials * chances, strict=True), 1):
        if expected.min() >= _EXPECTED_FOR_CHI_SQUARED:
            p_value = chdtrc(faces - 1, ((seen - expected) ** 2 / expected).sum())
            found.append(Finding(f"all cards at position {at}", None, None, float(p_value)))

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
