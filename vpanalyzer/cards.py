"""Cards as numbers, and as people type them.

A card is 4 * rank + suit, so sorting cards sorts them by rank. Jokers are a fourteenth rank.
The fifth ace of Five Aces takes the first joker's number, so only its `Pack` can name that card.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = (
    *("deuce", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
RANK_PLURALS = tuple("sixes" if name == "six" else f"{name}s" for name in RANK_NAMES)
DEUCE, TEN, JACK, KING, ACE, JOKER_RANK = 0, 8, 9, 11, 12, 13
WHEEL = frozenset({ACE, 0, 1, 2, 3})  # the ranks of A-2-3-4-5
JOKER = 4 * JOKER_RANK
CARD_NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk", "Jk", "Ax")
FIFTH_ACE = JOKER + 2  # as it is read, before a pack gives it a number
FIFTH_SUIT = len(SUITS)
# The ranks of each straight as bits, from A-5 up to T-A.
STRAIGHTS = ((1 << ACE) | 0b1111, *(0b11111 << low for low in range(TEN + 1)))

RANK_OF_WORD = {
    **{word: rank for rank, word in enumerate(RANKS.lower())},
    **{word: rank for rank, word in enumerate(RANK_NAMES)},
    **{"10": TEN, "two": 0, "trey": 1},
}
RANK_PATTERN = "|".join(sorted(RANK_OF_WORD, key=len, reverse=True))
SEPARATORS = " \t,;-_/|+.:'\"[](){}"

TO_SYMBOLS = str.maketrans(SUITS + "x", SUIT_SYMBOLS + "★")

Hand = str | Iterable[str]

_SUIT_PATTERN = "clubs?|diamonds?|hearts?|spades?|[cdhs]"
_FIFTH_ACE = r"ax|a\*|(?:the )?(?:(?:fifth|5th) ace|ace of stars)"
_SUIT_FIRST = rf"(?P<suit>[cdhs])(?P<rank>{RANK_PATTERN})"
_GAP = rf"[\s{re.escape(SEPARATORS)}–—‘’“”·&]"
_RANK_FIRST = rf"(?P<rank>{RANK_PATTERN}){_GAP}*(?:of{_GAP}*)?(?P<suit>{_SUIT_PATTERN})"
_NO_CARDS = re.compile(
    r"(?i)|0|none|nothing|redraw|draw (?:5|five)|(?:discard|draw|toss) (?:all|everything)"
)
_ALL_CARDS = re.compile(r"(?i)all(?: 5| five)?|everything|pat|stand(?: pat)?")
_SET_SIZES = {"a pair of": 2, "pair of": 2, "both": 2, "two": 2, "three": 3, "four": 4}
_SET_SIZES |= {"2": 2, "3": 3, "4": 4}
_SUITED_RUN = r"(?i)\b((?:10|[2-9tjqka]){2,5})([cdhs])\b"  # AKQs
_ARTICLE = rf"(?i:\ban? (?=(?:{'|'.join(RANK_NAMES)}|joker)\b))|\ban? (?=[TJQKA](?: a |$))"
_SHORT_PLURAL = rf"(?i)\b({'|'.join(_SET_SIZES)}) (10|[2-9tjqka])['’]?s\b"  # 2 Js
_RANGE = rf"({RANK_PATTERN})([cdhs]?) ?(?:-|–|\.\.) ?({RANK_PATTERN})([cdhs]?)"
_PLURAL = re.compile(
    rf"(?i)\b(?:(?P<size>{'|'.join(_SET_SIZES)}) )?(?P<ranks>twos|{'|'.join(RANK_PLURALS)})\b"
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CARD_OF_NAME = {name: card for card, name in enumerate(CARD_NAMES) if card != JOKER + 1}
_PLAIN_LETTERS = {
    **{ord(symbol): suit for symbol, suit in zip(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, strict=True)},
    **dict.fromkeys(map(ord, "★☆⭐"), "x"),
    **dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF, 0x200B), ""),
    **dict.fromkeys((0x1F0BF, 0x1F0CF, 0x1F0DF), " Jk "),
    # Unicode's playing cards run from ace to king, with a knight between jack and queen.
    **{
        0x1F0A1 + 16 * row + column: f" {rank}{suit} "
        for row, suit in enumerate("shdc")
        for column, rank in enumerate("A23456789TJ?QK")
        if rank != "?"
    },
}


class Pack(NamedTuple):
    """The cards that a game has besides the usual 52. No game has both sorts."""

    jokers: int = 0
    fifth_ace: bool = False

    @property
    def size(self) -> int:
        return JOKER + self.jokers + self.fifth_ace

    @property
    def every_name(self) -> tuple[str, ...]:
        extras = CARD_NAMES[FIFTH_ACE:] if self.fifth_ace else CARD_NAMES[JOKER : self.size]
        return CARD_NAMES[:JOKER] + extras

    def names(self, cards: Iterable[int]) -> tuple[str, ...]:
        every = self.every_name
        return tuple(every[card] for card in cards)

    def parse(self, typed: Hand) -> list[int]:
        """Different cards of this pack, in the order typed."""
        cards = read_cards(typed)
        if FIFTH_ACE in cards and not self.fifth_ace:
            raise VpaError("Ax is the fifth ace of Five Aces, and this game's deck has none")
        if cards.count(JOKER) > self.jokers:
            in_deck = ("no joker", "only one joker", "only two jokers")[self.jokers]
            raise VpaError(
                f"this game's deck has {in_deck}" + "; its fifth ace is Ax" * self.fifth_ace
            )
        if cards.count(JOKER) == 2:
            cards[cards.index(JOKER, cards.index(JOKER) + 1)] = JOKER + 1
        if len(set(cards)) < len(cards):
            repeated = next(card for card in cards if cards.count(card) > 1)
            raise VpaError(f"{CARD_NAMES[repeated]} appears twice; a deck has one of each card")
        return [JOKER if card == FIFTH_ACE else card for card in cards]

    def parse_hand(self, typed: Hand) -> list[int]:
        cards = self.parse(typed)
        if len(cards) != 5:
            raise VpaError(f"a hand has 5 cards, not {len(cards)}; write it like As Td 7c 7h 2s")
        return cards


def card_names(cards: Iterable[int]) -> tuple[str, ...]:
    """For cards as they are read. A game's own cards are named by its `Pack`."""
    return tuple(CARD_NAMES[card] for card in cards)


def rank_named(card: str) -> int:
    return JOKER_RANK if card == "Jk" else RANKS.index(card[0])


def with_symbols(names: Iterable[str]) -> str:
    return " ".join(names).translate(TO_SYMBOLS)


def held_places(hand: tuple[str, ...], hold: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Of two jokers, the first is the one that is held."""
    return [(card, hand[: at + 1].count(card) <= hold.count(card)) for at, card in enumerate(hand)]


def _as_text(typed: Hand) -> str:
    if not isinstance(typed, Iterable) or isinstance(typed, bytes):
        raise VpaError(f"{quoted(typed)} is not cards; write them like 'As Td 7c 7h 2s'")
    text = typed if isinstance(typed, str) else " ".join(map(str, typed))
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_PLAIN_LETTERS))


def with_plain_quotes(text: str) -> str:
    """The text with every quote as ', and without any pair that only wraps other quotes."""
    text = text.translate(_STRAIGHT_QUOTES).strip()
    for outer, inner in ("'\"", "\"'"):
        if inner in text and re.fullmatch(f"{outer}[^{outer}]*{outer}", text):
            text = text[1:-1]
    return text.replace('"', "'")


def quoted_group(text: str, place: int) -> int:
    """Which pair of plain quotes a place is inside, from 1, or else 0. Quotes mean suited."""
    pairs, is_open = divmod(text.count("'", 0, place), 2)
    return pairs + 1 if is_open else 0


def _scan(text: str, card_pattern: str) -> tuple[list[int], int]:
    """The cards at the start of `text`, and where they stop."""
    pattern = re.compile(
        rf"(?:joker|jkr?|(?P<fifth>{_FIFTH_ACE})|{card_pattern}){_GAP}*", re.IGNORECASE | re.ASCII
    )
    cards: list[int] = []
    place = 0
    while match := pattern.match(text, place):
        if match["rank"]:
            suit = SUITS.index(match["suit"][0].lower())
            cards.append(4 * RANK_OF_WORD[match["rank"].lower()] + suit)
        else:
            cards.append(FIFTH_ACE if match["fifth"] else JOKER)
        place = match.end()
    return cards, place


def read_cards(typed: Hand) -> list[int]:
    """Any number of cards, unchecked for repeats. Every joker is JOKER, and Ax is FIFTH_ACE."""
    text = _as_text(typed)
    words = text.split()
    if all(word in _CARD_OF_NAME for word in words):
        return [_CARD_OF_NAME[word] for word in words]
    text = re.sub(f"^{_GAP}+", "", " ".join(word for word in words if word.lower() != "and"))
    cards, stop = _scan(text, _RANK_FIRST)
    if stop == len(text):
        return cards
    cards, other_stop = _scan(text, _SUIT_FIRST)
    if other_stop == len(text):
        return cards
    # Two runs that end in s may each be suited, and not both spades.
    if 0 < len(runs := re.findall(_SUITED_RUN, text)) == len({suit.lower() for _, suit in runs}):
        return read_cards(re.sub(_SUITED_RUN, _cards_of_run, text))
    word = re.split(_GAP, text[stop:], maxsplit=1)[0]
    if re.fullmatch(r"(?:10|[2-9tjqka])+", word, re.IGNORECASE):
        raise VpaError(f"{quoted(word)} has no suit; write each card as rank and suit, like As Td")
    raise VpaError(
        f"{quoted(word)} is not a card; write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s)"
    )


def _cards_of_run(run: re.Match[str]) -> str:
    return " ".join(rank + run[2] for rank in run[1].replace("10", "T"))


def parse_hold(typed: Hand, hand: Sequence[str]) -> int:
    """The held positions of `hand` as bits. Takes cards, `none`, `all`, or ranks alone."""
    text = " ".join(_as_text(typed).split())
    text = re.sub(r"(?i)^(?:hold|held|keep|kept)\b:? ?(?=.)|\b(?:and|the) ", "", text)
    if _NO_CARDS.fullmatch(text):
        return 0
    if _ALL_CARDS.fullmatch(text):
        return 0b11111
    text = re.sub(_SHORT_PLURAL, lambda found: _plural_in_full(found, hand), text)
    text = _PLURAL.sub(lambda found: _cards_of_plural(found, hand), text)
    text = re.sub(_ARTICLE, "", re.sub(f"(?i){_FIFTH_ACE}", "Ax", text))
    if _may_be_a_range(text, hand):
        raise VpaError(f"{quoted(text)} could be two cards or a range; write each card")
    if "JK" in text and "Jk" in hand and {JACK, KING} <= set(map(rank_named, hand)):
        raise VpaError("JK could be the joker or jack and king; write Jk or J K")
    joker = "joker|jk" if "Jk" in hand or "Jk" in text else "joker"
    item = rf"({joker})|({RANK_PATTERN})(?:\s*(?:of\s*)?({_SUIT_PATTERN}|x))?"
    if re.sub(f"{item}|{_GAP}", "", text.lower()):
        raise VpaError(f"cannot read the hold {quoted(text)}; write cards, ranks, none or all")

    held = 0
    groups: dict[int, list[int]] = {}  # the ranks that have no suit, by the quotes around them
    text = with_plain_quotes(text).lower()
    for found in re.finditer(item, text):
        is_joker, rank, suit = found.groups()
        if is_joker or suit:
            held |= _card_bit("Jk" if is_joker else RANKS[RANK_OF_WORD[rank]] + suit[0], hand, held)
        else:
            groups.setdefault(quoted_group(text, found.start()), []).append(RANK_OF_WORD[rank])
    bare_ranks = groups.pop(0, [])
    for ranks in groups.values():
        if 1 < len(ranks) == len(set(ranks)):
            held |= _suited_bits(ranks, hand, held)
        else:
            bare_ranks += ranks
    for rank in sorted(set(bare_ranks)):
        held |= _rank_bits(rank, bare_ranks.count(rank), hand, held)
    return held


def _may_be_a_range(text: str, hand: Sequence[str]) -> bool:
    """Whether the hand has every card between two ends, such as T-K, Ts-Ks or A-4."""
    if not (ends := re.fullmatch(_RANGE, text.lower())):
        return False
    low, high = sorted(RANK_OF_WORD[end] for end in ends.group(1, 3))
    suits = set(ends.group(2, 4)) - {""}
    ranks = {rank_named(card) for card in hand if suits <= {card[1]}}
    spans = (range(low + 1, high), range(low if high == ACE else 0))
    return any(span and ranks.issuperset(span) for span in spans)


def _plural_in_full(found: re.Match[str], hand: Sequence[str]) -> str:
    """`2 Js` is two jacks if the hand has two. If not, it is a deuce and a spade."""
    rank = RANK_OF_WORD[found[2].lower()]
    is_a_set = list(map(rank_named, hand)).count(rank) == _SET_SIZES[found[1].lower()]
    return f"{found[1]} {RANK_PLURALS[rank]}" if is_a_set else found[0]


def _cards_of_plural(found: re.Match[str], hand: Sequence[str]) -> str:
    """`kings` is every king in the hand, and not the king of spades."""
    rank = RANK_PLURALS.index(found["ranks"].lower().replace("twos", "deuces"))
    cards = [card for card in hand if rank_named(card) == rank]
    if any(card[0] == found["size"] for card in hand if card not in cards):
        raise VpaError(f"in {quoted(found[0])}, the digit could be a card; write each card")
    if len(cards) != _SET_SIZES.get((found["size"] or "").lower(), max(2, len(cards))):
        raise VpaError(f"the hand {' '.join(hand)} does not have just {quoted(found[0])}")
    return " ".join(cards)


def _card_bit(name: str, hand: Sequence[str], held: int) -> int:
    """The position, as a bit, of a card of that name that is not yet held."""
    places = [i for i, card in enumerate(hand) if card == name]
    free = [i for i in places if not (held >> i) & 1]
    if not free:
        shown = " ".join(hand)
        raise VpaError(f"{name} is {'held twice' if places else 'not'} in the hand {shown}")
    return 1 << free[0]


def _suited_bits(ranks: Sequence[int], hand: Sequence[str], held: int) -> int:
    """The positions of cards of those ranks in one suit, that are not yet held."""
    free = {card: 1 << i for i, card in enumerate(hand) if not (held >> i) & 1}
    suits = [suit for suit in SUITS if all(RANKS[rank] + suit in free for rank in ranks)]
    group, shown = "".join(RANKS[rank] for rank in ranks), " ".join(hand)
    if not suits:
        raise VpaError(f"quotes mean suited, and the hand {shown} has no suited {group}")
    if len(suits) > 1:
        raise VpaError(f"the hand {shown} has {group} in two suits; give the suit of each card")
    return sum(free[RANKS[rank] + suits[0]] for rank in ranks)


def _rank_bits(rank: int, count: int, hand: Sequence[str], held: int) -> int:
    """The positions of a rank's cards that are not yet held. There must be just `count`."""
    free = [i for i, card in enumerate(hand) if rank_named(card) == rank and not (held >> i) & 1]
    if len(free) < count:
        shown = " ".join(hand)
        raise VpaError(f"the hand {shown} has too few {RANK_PLURALS[rank]} for that hold")
    if len(free) > count:
        choices = " or ".join(hand[i] for i in free)
        raise VpaError(f"the hold's {RANKS[rank]} could be {choices}; give its suit")
    return sum(1 << i for i in free)
