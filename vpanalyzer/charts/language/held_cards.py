"""The phrases that say which cards a rule holds. No meaning depends on a game's pays.

Each reader takes plain words, and returns None if they are not its kind of phrase.
"""

import re

import numpy as np

from vpanalyzer.cards import ACE, DEUCE, JACK, RANK_OF_WORD, RANKS, TEN
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.made_hands import (
    Held,
    among,
    made_hand,
    row_of,
    set_ranks,
)
from vpanalyzer.charts.language.naming import (
    Phrase,
    amount_text,
    either,
    highest_card_name,
    rank_letters,
    some,
    wild_word,
    with_article,
)
from vpanalyzer.charts.language.rank_sets import NO_STRAIGHT, ROYAL_RANKS, lie_within
from vpanalyzer.charts.language.wording import (
    COUNT,
    COUNTS,
    GOAL,
    NUMBER,
    OR,
    RANK,
    WILD_WORD,
    count_of,
    counts_in,
)
from vpanalyzer.combinatorics import positions
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.matching import QUICK_QUAD_POINTS
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    COUNT_WORDS,
    rank_bits,
)
from vpanalyzer.rules.spelling import any_of

_SUITS_WORD = r"\b(?:suited|unsuited)\b"
_ALONE = r"^(?:an? )?(?:single|lone|bare) |^one (?=ace|king|queen|jack|ten)| (?:only|alone)$"
_AND_ONE = r" ?(?:\+ ?)?(?=[3-9tjqka]$)"  # after the wild cards of 222A or W W A
_COUNTS = rf"(?:{COUNTS}|an?)"
_MANNER = r"(?:outside|inside|double-inside|consecutive|natural|wild|[12]-way)"
_GOAL = rf"(?P<goal>{GOAL})"
_EARLY, _LATE = rf"(?P<early>{_MANNER} )?", rf"(?P<late>(?: {_MANNER})*)"
_CARDS_TO = r"(?: cards?)?(?:(?: to| of| for)(?: an?| the)?)?"
_DRAWS = (
    # 4 to a flush; 3 or 4 cards to an inside straight flush; outside 4 card straight; four flush
    rf"{_EARLY}(?P<counts>{_COUNTS}){_CARDS_TO}{_LATE}[ -]{_GOAL}(?: draw)?",
    rf"{_EARLY}{_GOAL}(?: draw)? (?P<counts>[2-5])(?: cards?)?(?P<late>)",  # flush 4
    rf"{_EARLY}(?P<goal>flush|straight) draw(?P<counts>)(?P<late>)",
    r"(?P<early>outside |inside |[12]-way )(?P<goal>straight)(?P<counts>)(?P<late>)",
)
_OTHERWISE = (
    r"(?:garbage|junk|no (?:high|playable|useful|good) cards?)[:,]? |(?:any|every)thing else "
)
_EVERYTHING = r"(?:everything|the (?:whole )?hand|(?:it |them )?all(?: five| 5)?(?: cards)?)"
_DISCARD = any_of(
    rf"(?:{_OTHERWISE})?(?:discard|toss|redraw|throw(?: away)?) {_EVERYTHING}",
    r"(?:re)?draw (?:five|5)(?:(?: new)? cards)?|(?:five|5|all) new cards",
    r"nothing|garbage|junk|redraw|discard|new hand|no (?:hold|playable cards)",
)

# The holds of Quick Quads: each phrase's cards of one rank, and its other cards.
QUICK_QUADS = {
    "quick quads": (3, 2),
    "three of a kind with a lower kicker": (3, 1),
    "pair with two cards that add up to it": (2, 2),
    "pair with a lower kicker": (2, 1),
}


def ways_to_fill(ways: range, types: HoldTypes) -> Phrase:
    """A way is a rank that makes four cards a straight."""
    fits = (types.size == 4) & among(np.bitwise_count(types.helpers), ways)
    return Phrase(amount_text(ways, "way", NO_STRAIGHT - 1), fits, "ways")


def gap_manner(manner: str, types: HoldTypes) -> Phrase:
    """A-K-Q-J and A-2-3-4 have no gap, but only one end to fill, like an inside draw."""
    has_ace = types.top == ACE
    if manner.endswith("-way"):
        return ways_to_fill(range(int(manner[0]), int(manner[0]) + 1), types)
    if manner == "outside":
        return Phrase(manner, (types.gaps == 0) & ~has_ace, "gaps")
    if manner == "inside":
        has_one_end = (types.gaps == 0) & has_ace & (types.size == 4)
        return Phrase(manner, (types.gaps == 1) | has_one_end, "gaps")
    gaps = 0 if manner == "consecutive" else 2
    return Phrase("2 gaps" if gaps else "no gaps", types.gaps == gaps, "gaps")


def _draw(words: str, types: HoldTypes, format: int | None) -> Held | None:
    match = next(filter(None, (re.fullmatch(pattern, words) for pattern in _DRAWS)), None)
    if not match or (match["counts"] in ("a", "an") and " to " not in words):
        return None
    counts = counts_in(match["counts"] or "4")
    goal = match["goal"].removesuffix(" flush") if "royal" in match["goal"] else match["goal"]
    manners = f"{match['early'] or ''}{match['late']}".split()
    found = among(types.size, counts) & (types.most == 1)
    if goal != "straight":
        found &= types.suited
    if goal != "flush":
        found &= types.gaps != NO_STRAIGHT
    if goal == "royal":
        found &= lie_within(types.ranks, ROYAL_RANKS)
    before, after = "", ""
    for manner in manners:
        if manner in ("natural", "wild"):
            is_natural = types.real_royal if goal == "royal" else types.wilds == 0
            found &= is_natural == (manner == "natural")
        elif manner == "inside" and (goal == "straight" or format == 1):  # any number of gaps
            found &= ~gap_manner("outside", types).types
        else:
            manner, fits, _ = gap_manner(manner, types)
            found &= fits
        if "gap" in manner or "way" in manner:
            after = f", {manner}"
        else:
            before += f"{manner} "
    name = f"{either(counts)} to {with_article(before + goal)}{after}"
    is_natural_royal = goal == "royal" and "natural" in manners
    takes_most = len(counts) > 1 and format != 1
    return Held(name, found, may_drop_wilds=is_natural_royal, takes_most=takes_most)


def _listed_ranks(words: str, *, may_be_range: bool) -> int:
    """The different ranks of `ace`, `KQJ`, `10/J` or `king-queen`, as bits; 0 for other words."""
    parts = re.split("[ /-]", words.replace("10", "t"))
    if parts[0] in COUNT_WORDS and words.startswith(f"{parts[0]} "):  # as in `three 2-4`
        return 0
    names = [name for part in parts for name in ([part] if part in RANK_OF_WORD else part)]
    ranks = frozenset(RANK_OF_WORD[name] for name in names if name in RANK_OF_WORD)
    # J-A could be a range; between neighbours a dash can only join two cards.
    if may_be_range and "-" in words and len(ranks) == 2 and max(ranks) - min(ranks) > 1:
        return 0
    return rank_bits(ranks) if len(ranks) == len(names) else 0


def _with_stand_ins(item: str, types: HoldTypes) -> list[str]:
    """In `KH`, the H is any lower high card. In `KTx`, the x is any card under a ten."""
    if not re.fullmatch(r"(?!.*x.*x)[2-9tjqkahx]{2,5}", item) or not (
        mark := re.search("[hx]", item)
    ):
        return [item]
    left, right = item[: mark.start()], item[mark.end() :]
    choices = rank_letters(types.high_ranks).lower() if mark[0] == "h" else "23456789"
    ceiling = min((RANK_OF_WORD[rank] for rank in left if rank in choices), default=ACE + 1)
    ranks = [rank for rank in choices if RANK_OF_WORD[rank] < ceiling and rank not in right]
    return [each for rank in ranks for each in _with_stand_ins(left + rank + right, types)] or [
        item
    ]


def _one_of(words: str, types: HoldTypes) -> list[int]:
    """The ranks of `J/Q`, `a jack or queen` or `any face card`; none for other words."""
    words = re.sub(r"^(?:any(?: one)?(?: of)?|one of|either|an?) (?!or )", "", words)
    if named := re.fullmatch(r"(high|face|picture) card", words):
        return list(positions(types.high_ranks) if named[1] == "high" else range(JACK, ACE))
    names = [re.sub(r"^an? ", "", name) for name in re.split(rf"{OR}| ?/ ?", words)]
    return [RANK_OF_WORD[name] for name in names] if set(names) <= set(RANK_OF_WORD) else []


def _one_with_another(words: str, types: HoldTypes, *, says_suits: bool) -> list[int]:
    """`J/Q with ten` is JT or QT. Each is given as bits."""
    sides = re.split(r" (?:with|and|plus) | ?\+ ?", words)
    first, second = (_one_of(side, types) for side in sides) if len(sides) == 2 else ([], [])
    may_be_penalty = not says_suits and min(first + second, default=TEN) < TEN  # J with a 9
    if may_be_penalty or (set(first) & set(second) and "high card" not in words):
        return []
    return [(1 << one) | (1 << other) for one in first for other in second if one != other]


def card_list(words: str, types: HoldTypes, *, may_be_range: bool = True) -> Held | None:
    """Cards by rank. In `suited AK, AQ or AJ` and `AK, AQ or AJ suited`, one word covers all."""
    after_with = "|".join(f"(?<={link} )" for link in ("with", "with a", "and a", "plus a"))
    suits = re.search(rf"(?:^|{after_with}){_SUITS_WORD}|{_SUITS_WORD}$", words)
    rest = " ".join(words.replace(suits[0], "", 1).split()) if suits else words
    rest = re.sub(_ALONE, "", rest)
    items = re.split(rf"{OR}|(?<=\w\w)(?<!10)/(?=\w\w)(?!10\b)", rest)
    if both := re.fullmatch(r"(\w+) and/or (\w+)", rest):
        items = [*both.groups(), " ".join(both.groups())]
    items = [each for item in items for each in _with_stand_ins(item, types)]
    listed = [_listed_ranks(item, may_be_range=may_be_range and not suits) for item in items]
    listed = listed if all(listed) else _one_with_another(rest, types, says_suits=bool(suits))
    if not listed:
        return None
    found = (types.most == 1) & np.isin(types.ranks, listed)
    name = either(map(rank_letters, dict.fromkeys(listed)))
    if suits and max(ranks.bit_count() for ranks in listed) > 1:
        is_single = np.bitwise_count(types.ranks) == 1
        found &= (types.suited == (suits[0] == "suited")) | is_single
        name = f"{suits[0]} {name}"
    return Held(name, found, takes_most=bool(both))


def _high_cards(words: str, types: HoldTypes, format: int | None) -> Held | None:
    suits = re.search(_SUITS_WORD, words)
    rest = " ".join(words.replace(suits[0], "").split()) if suits else words
    rest = re.sub(_ALONE, "", rest)
    match = re.fullmatch(rf"(?:({_COUNTS}) |({NUMBER})(?:\+| or more|-([2-4])) )?high cards?", rest)
    if not match:
        return None
    counts = counts_in(match[1] or match[2] or "1")
    counts = [*range(counts[0], int(match[3] or 4) + 1)] if match[2] else counts
    found = (
        (types.most == 1) & among(types.highs, counts) & lie_within(types.ranks, types.high_ranks)
    )
    if suits:
        found &= types.suited == (suits[0] == "suited")
    card = f"{suits[0]} high card" if suits else "high card"
    name = f"one {card}" if counts == [1] else f"{either(counts)} {card}s"
    return Held(name, found, takes_most=bool(match[2]) or (format is None and len(counts) > 1))


def _one_card(words: str, types: HoldTypes) -> Held | None:
    """Beside wild cards: `any card`, or such as `the highest card, if T or lower`."""
    is_one = types.size == types.wilds + 1
    if words == "card":  # its `any` went with the `with`
        return Held("any card", is_one)
    if span := re.fullmatch(r"(?:one |1 )?card (?:from )?([2-9](?:-| to )(?:10|\w))", words):
        run = set_ranks(span[1])
        letters = [RANKS[rank].lower() for rank in sorted(run.ranks if run else [])]
        return card_list(", ".join(letters), types)
    match = re.fullmatch(r"(?:the |your )?highest card(?:,? if (?:it is )?(.+))?", words)
    if not match:
        return None
    ranks = frozenset(_one_of(match[1], types)) if match[1] else ALL_RANKS
    if not ranks and (run := set_ranks(match[1].replace(" or higher", " or better"))):
        ranks = frozenset() if run.kickers else run.ranks
    found = is_one & among(types.top, ranks)
    return Held(highest_card_name(ranks), found, keeps_top=True) if ranks else None


def _beside_wilds(words: str, types: HoldTypes, format: int | None) -> Held | None:
    """Such as `joker with 7`, `2 deuces + suited 67` or `2 deuces in 4 to a royal`."""
    link = r"(?: (?:and|with|plus|(in)) | ?\+ ?)(?:(?:any|an?) (?=\w)(?!or ))?"
    match = re.fullmatch(rf"(?:({COUNT}) )?{WILD_WORD}{link}(.+)", words)
    if not match:
        return None
    count, is_among, rest = match.groups()
    rest = _spelt_out(rest, types) if format is None else rest
    wild, wilds = wild_word(types), types.wilds == count_of(count) if count else types.wilds > 0
    how_many = some(count_of(count), wild) if count else wild
    if is_among:
        draw = _draw(rest, types, format)
        return draw and Held(f"{draw.words}, with {how_many}", draw.types & wilds)
    if (
        cards := card_list(rest, types)
        or _high_cards(rest, types, format)
        or _one_card(rest, types)
    ):
        return cards._replace(words=f"{how_many} with {cards.words}", types=cards.types & wilds)
    hand = made_hand(rest, types)
    if hand and (types.size[hand.types] == 2).all():
        has_pair = (types.most == 2) & (types.size == types.wilds + 2)
        has_pair &= np.isin(types.set_rank, types.set_rank[hand.types])
        return Held(f"{how_many} with a {hand.words}", has_pair & wilds, is_made=True)
    # Three or four of a kind may be with the wild card, or beside it.
    if hand and ((types.size[hand.types] == 5).all() or rest.endswith("or better")):
        return Held(f"{hand.words}, with {how_many}", hand.types & wilds, is_made=True)
    return None


def _wild_cards(words: str, types: HoldTypes, format: int | None) -> Held | None:
    if not (DEUCE in types.kinds.wild_ranks if "deuce" in words else types.kinds.has_wilds):
        return None
    wild = wild_word(types)
    if beside := _beside_wilds(words, types, format):
        return beside
    only = re.fullmatch(
        rf"(?:only |just |bare )?(?:the )?(?:({COUNT}) )?{WILD_WORD}(?: only| alone)?", words
    )
    if not only or row_of(words):
        return None
    if not only[1]:
        plural = "s" * (int(types.kinds.is_wild.sum()) > 1)
        return Held(f"{wild}{plural} only", (types.size == types.wilds) & (types.wilds > 0))
    count = count_of(only[1])
    if count == 0:
        heading = quoted(f"{words}:")
        raise VpaError(f"a section's heading stands on a line of its own, like {heading}")
    name = f"{count} {wild}{'s' * (count > 1)} only"
    return Held(name, (types.size == count) & (types.wilds == count))


def _cards_as_meant(words: str, types: HoldTypes) -> Held | None:
    """`4K, 3K` lists sets, and whoever lists `KQJ, QJ` holds the three where they can."""
    lists_sets = re.fullmatch(rf"[345]k(?:(?:{OR}|/)[345]k)+", words)
    cards = None if lists_sets else card_list(words, types)
    return cards and cards._replace(takes_most=True)


def as_one_hold(words: str) -> str:
    """For where single cards make no sense, as in `K, Q, J unsuited`."""
    listed = rf"(?:(?:un)?suited )?{RANK}(?:,? (?:and )?{RANK})+(?: (?:un)?suited)?"
    if not re.fullmatch(listed, words):
        return words
    return re.sub(r",| and", "", words)


def _spelt_out(words: str, types: HoldTypes) -> str:
    """Nobody holds a king and a four, or a wild deuce as a plain card: `4K` and `22` mean sets."""
    if DEUCE in types.kinds.wild_ranks:
        words = re.sub(r"^(?:pair of|two|2) (?:twos|2s)$|^pair of deuces$", "22", words)
        words = re.sub(r"^(?:three|3|trips?) (?:twos|2s)$|^trips? deuces$", "222", words)
        words = re.sub(r"^(2{1,4})(?: only| alone)?$", lambda run: f"{len(run[1])} deuces", words)
        words = re.sub(rf"^(2{{2,4}}){_AND_ONE}", lambda run: f"{len(run[1])} deuces + ", words)
    words = re.sub(rf"^(w ?){{1,4}}{_AND_ONE}", lambda run: f"{run[0].count('w')} wilds + ", words)
    runs = re.fullmatch(r"(w+)\w+(?:, \1\w+)* suited", words)  # W67, W78 suited
    words = f"{len(runs[1])} wilds + {words.replace('w', '')}" if runs else words
    words = re.sub(r"^w{1,4}(?: only| alone)?$", lambda run: f"{run[0].count('w')} wilds", words)
    words = re.sub(r"^aaa(?: ?\+ ?| with )(?=[2-4][-2-4,/ or]*$)", "three aces with ", words)
    words = re.sub(
        r"^222-444(?: ?\+ ?| with (?=a[-, ]+[2-4][2-4, or]*$))", "three 2-4 with ", words
    )
    return re.sub(r"^([345])k(?=$| or (?:better|higher)$)", r"\1 of a kind", words)


def held_cards(words: str, types: HoldTypes, format: int | None) -> Held | None:
    words = _spelt_out(words, types) if format is None else words
    if re.fullmatch(_DISCARD, words):
        return Held("discard everything", types.size == 0, may_drop_wilds=True)
    # With digits alone, 45 is two cards and not four fives.
    found = (
        _wild_cards(words, types, format)
        or _draw(words, types, format)
        or _high_cards(words, types, format)
        or (_cards_as_meant(words, types) if format is None else card_list(words, types))
        or _quick_quads(words, types)
        or made_hand(words, types)
    )
    if found is None and (filler := re.match(r"(?:any|an?|the|hold|keep|all) ", words)):
        rest = words[filler.end() :]
        could_be_ace = filler[0] == "a " and card_list(rest, types)
        return None if could_be_ace else held_cards(rest, types, format)
    return found


def _quick_quads(words: str, types: HoldTypes) -> Held | None:
    """There, three of a kind is quads if the other two cards add up to it."""
    if words not in QUICK_QUADS:
        return None
    in_set, others = QUICK_QUADS[words]
    points = QUICK_QUAD_POINTS[types.set_rank]
    other_ranks = types.ranks & ~(1 << types.set_rank)
    total = QUICK_QUAD_POINTS @ ((other_ranks >> np.arange(len(QUICK_QUAD_POINTS))[:, None]) & 1)
    total *= others // np.bitwise_count(other_ranks).clip(1)  # the two may be a pair
    has_shape = (types.most == in_set) & (types.size == in_set + others) & (types.wilds == 0)
    adds_up = total == points if others == 2 else total < points
    return Held(words, has_shape & (types.set_rank <= TEN) & adds_up)
