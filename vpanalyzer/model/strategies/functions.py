"""A strategy that is a Python function: every deal is put to it once, and its holds are kept.

From then on it is a table like any other strategy's, so its return is exact, and no worker ever
needs the function.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vpanalyzer.cards import Hand, Pack, card_names, read_cards
from vpanalyzer.combinatorics import Array, hand_blocks
from vpanalyzer.engine.classes import SuitClasses, moved_holds
from vpanalyzer.engine.deck import HOLDS, Deck
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.model.strategy import Strategy
from vpanalyzer.results import Progress

_EACH_SUIT_APART = (0, 1, 2, 3)


@dataclass(frozen=True)
class _Vectorized:
    function: Callable[[Array], ArrayLike]

    def __call__(self, hands: Array) -> ArrayLike:
        return self.function(hands)


StrategyFunction = Callable[[tuple[str, ...]], Hand] | _Vectorized


def vectorized(function: Callable[[Array], ArrayLike]) -> StrategyFunction:
    """Mark a function as a strategy that plays a whole array of hands at once.

    Args:
        function: From an (n, 5) array of cards, ascending in each row, to n masks. A card is
            4 × rank + suit, for ranks 2 to ace and suits c, d, h, s; jokers are 52 and 53, and
            the fifth ace is 52. Bit i
            of a mask keeps card i.

    Returns:
        What to give as `strategy`, or as `check`. It can still be called like the function.

    >>> from vpanalyzer import rtp
    >>> keep_jacks_and_up = vectorized(lambda hands: (hands // 4 >= 9) @ [1, 2, 4, 8, 16])
    >>> rtp("job-9-6", strategy=keep_jacks_and_up).rtp < 0.7
    True
    """
    if not callable(function):
        raise VpaError(f"vectorized() takes a function, not {quoted(function)}")
    return function if isinstance(function, _Vectorized) else _Vectorized(function)


class AskedFunction:
    """A function's holds for every deal of a deck."""

    def __init__(self, function: StrategyFunction, pack: Pack, progress: Progress) -> None:
        own = function.function if isinstance(function, _Vectorized) else function
        name = getattr(own, "__name__", "<lambda>")
        self._name = "your function" if name == "<lambda>" else f"the function {quoted(name)}"
        self._pack, self._size = pack, pack.size
        ask = partial(self._ask_many if own is not function else self._ask_each, own)
        self._holds: list[Array] = []
        for cards in hand_blocks(self._size):
            self._holds.append(ask(cards))
            progress(sum(map(len, self._holds)) / comb(self._size, 5))

    def strategy(self, deck: Deck) -> Strategy:
        """On the game's own classes of deal if it plays each class one way, which is quicker."""
        for each in (deck, Deck(deck.extras, _EACH_SUIT_APART)):
            if (allowed := self._by_class(SuitClasses(each, 5))) is not None:
                return Strategy(self._name, allowed, each)
        raise VpaError(f"{self._name} must play a hand the same way whichever joker is in it")

    def _by_class(self, classes: SuitClasses) -> Array | None:
        allowed = np.zeros(classes.count, np.uint32)
        for cards, holds in zip(hand_blocks(self._size), self._holds, strict=True):
            numbers, places = classes.locate_sorted(cards)
            found, before = np.uint32(1) << moved_holds(holds, places), allowed[numbers]
            allowed[numbers] = found
            if ((allowed[numbers] | before) != found).any():
                return None
        return allowed

    def _fault(self, hand: tuple[str, ...], what: str) -> VpaError:
        return VpaError(f"dealt {' '.join(hand)}, {self._name} {what}")

    def _ask_each(self, function: Callable[..., Any], cards: Array) -> Array:
        holds = bytearray()
        for hand in zip(*np.array(self._pack.every_name, object)[cards].tolist(), strict=True):
            try:
                held = function(hand)
                if hasattr(held, "__next__"):  # a generator's own code runs only now
                    held = list(held)
            except Exception as error:
                raise self._fault(hand, f"raised {error!r}") from error
            try:
                hold = 0
                for card in held:
                    hold |= 1 << hand.index(card)
                is_plain = hold.bit_count() == len(held) and not isinstance(held, dict)
            except (TypeError, ValueError):
                is_plain = False
            holds.append(hold if is_plain else self._read_hold(hand, held))
        return np.frombuffer(holds, np.uint8)

    def _read_hold(self, hand: tuple[str, ...], held: Any) -> int:
        """The slow way, for cards in one string, in another spelling, or wrong."""
        try:
            # A dict's keys might be all five cards, each marked True or False.
            names = card_names(read_cards(held.values() if isinstance(held, dict) else held))
        except VpaError:
            what = f"returned {quoted(held)}; return the cards to hold, or () for none"
            raise self._fault(hand, what) from None
        left: list[str | None] = list(hand)
        for name in names:
            if name not in left:
                why = " twice" if name in hand else ", which was not dealt"
                raise self._fault(hand, f"held {name}{why}")
            left[left.index(name)] = None
        return sum(1 << place for place, name in enumerate(left) if name is None)

    def _ask_many(self, function: Callable[..., Any], cards: Array) -> Array:
        first, count = self._pack.names(cards[:, 0]), cards.shape[1]
        try:
            holds = np.asarray(function(np.ascontiguousarray(cards.T, np.int64)))
        except Exception as error:
            if count > 1:  # the half that fails names the hand
                for half in np.array_split(cards, 2, axis=1):
                    self._ask_many(function, half)
            others = f" on that and {count - 1:,} more" * (count > 1)
            raise self._fault(first, f"raised {error!r}{others}") from error
        if holds.shape != (count,) or holds.dtype.kind not in "iuf":
            raise self._fault(
                first,
                f"returned {holds.dtype} of shape {holds.shape} for an array of shape "
                f"{(count, 5)}; return one whole number for each hand",
            )
        if len(wrong := np.flatnonzero(~np.isin(holds, np.arange(HOLDS)))):
            hand = self._pack.names(cards[:, wrong[0]])
            raise self._fault(hand, f"returned {holds[wrong[0]]}; a mask is from 0 to 31")
        return holds.astype(np.uint8)
