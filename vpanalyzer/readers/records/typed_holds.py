"""A column of holds beside a column of hands, as players and programs write them."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import Pack, parse_hold
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers.records.headed_tables import heading_key
from vpanalyzer.readers.records.plain_cards import plain_holds

Locator = Callable[[int], AbstractContextManager[object]]

_HEADING = re.compile(
    r"(?:i|my|your|players?|cards?)?(?:holds?|held|keep|kept|(?:hold)?mask)(?:cards?)?[1-5]?"
)
_MASKS = {str(mask): mask for mask in range(HOLDS)}
_KEPT_MARK, _THROWN_MARK = "true|yes|[1hy]", "false|no|[0dn._-]"
_EMPTY = "an empty hold is read as discarding all five cards."
_POSITIONS = "holds such as 1 3 4 are read as positions, from 1 on the left."


class HandBlock(NamedTuple):
    cards: Array  # (5, hands), in dealt order
    holds: Array | None = None  # (hands,) masks, if a hold was given with each hand


def hold_columns(names: Sequence[str]) -> list[int]:
    """The place of the column of holds, or of one for each card. There may be none."""
    keys = list(map(heading_key, names))
    places = [place for place, key in enumerate(keys) if _HEADING.fullmatch(key)]
    if keys.count("hold") == 1:
        return [keys.index("hold")]
    if len(places) > 1 and [keys[place][-1] for place in places] != list("12345"):
        headings = quoted(", ".join(names[place] for place in places))
        raise VpaError(f"cannot tell which of the columns {headings} to grade; name one 'hold'")
    return places


@lru_cache(maxsize=1024)
def _marked(text: str) -> int | None:
    """The mask of a mark for each card, such as 11010 or HH-H-."""
    marks = re.findall(rf"({_KEPT_MARK})|({_THROWN_MARK})|[^\s,;()\[\]]", text.lower())
    if len(marks) != 5 or len(set(marks)) > 2 or not all(map(any, marks)):
        return None
    return sum(1 << place for place, (kept, _) in enumerate(marks) if kept)


@lru_cache(maxsize=1024)
def _numbered(text: str) -> int | None:
    """The mask of some positions, such as 1 3 4."""
    digits = re.sub(r"[\s,;-]", "", text)
    if not re.fullmatch("[1-5]+", digits) or len(set(digits)) < len(digits):
        return None
    return sum(1 << (int(digit) - 1) for digit in digits)


class HoldReader:
    """Reads one column, a block at a time. What it assumes is added to `notes`."""

    def __init__(self, heading: str, pack: Pack, notes: list[str]) -> None:
        self._has_masks = heading_key(heading).endswith("mask")
        self._pack, self._notes, self._is_first = pack, notes, True
        self._may_be_positions = self._must_be_positions = False

    def masks(self, texts: list[str], hands: Array, at: Locator, numbers: Sequence[int]) -> Array:
        """`hands` has a column for each text, and `at` names a fault by the text's number."""
        if self._has_masks:
            masks = np.array([_MASKS.get(text, HOLDS) for text in texts], np.uint8)
            if (is_wrong := masks == HOLDS).any():
                place = int(is_wrong.argmax())
                with at(numbers[place]):
                    raise VpaError(f"a mask is from 0 to 31, not {quoted(texts[place])}")
            return masks
        if self._is_first:
            self._learn_numbers({text.lower() for text in texts} - {"", "0", "none", "all"})
        if "" in texts:
            self._note(_EMPTY)
        masks, is_plain = plain_holds("\n".join([*texts, ""]), hands, self._pack)
        for place in np.flatnonzero(~is_plain).tolist():
            if (mask := _marked(texts[place])) is None:
                with at(numbers[place]):
                    mask = self._mask(texts[place], hands[:, place])
            masks[place] = mask
        return masks

    def _learn_numbers(self, texts: set[str]) -> None:
        """2 3 could be ranks or positions, so see what the rest of the column is like."""
        if texts and texts <= _MASKS.keys():
            raise VpaError(
                "the holds are all numbers under 32, which could be masks, positions or ranks. "
                "Head the column 'mask' if they are masks, or else write the cards"
            )
        numbered = set(filter(_numbered, texts))
        has_first = any("1" in text for text in numbered)  # which is no rank
        self._may_be_positions = has_first or (bool(texts) and numbered == texts)
        self._must_be_positions = has_first and numbered == texts
        self._is_first = False

    def _mask(self, text: str, cards: Array) -> int:
        mask = _numbered(text) if self._may_be_positions else None
        if mask is None:
            return parse_hold(text, self._pack.names(cards.tolist()))
        as_ranks = mask
        if not self._must_be_positions:
            with suppress(VpaError):
                as_ranks = parse_hold(text, self._pack.names(cards.tolist()))
        if as_ranks != mask:
            raise VpaError(f"the hold {quoted(text)} could be positions or ranks; write its cards")
        self._note(_POSITIONS)
        return mask

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)
