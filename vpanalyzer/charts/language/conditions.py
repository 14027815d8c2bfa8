"""The phrases that may follow a rule's cards: conditions on them, and what to do with them.

Each reader of a condition takes plain words and gives their readings, likeliest first; none if they
are not its kind of phrase. `3 high` is a top card in one rule, and a number of high cards in
another. An *action* is like `keep both pairs`, and a *preference* like `lowest two if there are 3`.
"""

import re
from collections.abc import Iterator
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, DEUCE, RANK_NAMES, RANK_OF_WORD, RANKS, SUIT_NAMES
from vpanalyzer.charts.language.chart_rule import HIGHEST, LOWEST
from vpanalyzer.charts.language.held_cards import gap_manner, ways_to_fill
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.made_hands import among, check_suits, row_of, standings
from vpanalyzer.charts.language.naming import Phrase, amount_text, either, wild_word, with_article
from vpanalyzer.charts.language.rank_sets import (
    ACE_TWO_THREE,
    NO_STRAIGHT,
    ROYAL_RANKS,
    WHEEL_RANKS,
    lie_within,
)
from vpanalyzer.charts.language.wording import COUNT, NUMBER, OR, RANK, WILD_WORD, count_of
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.rule import rank_bits, ranks_text

_TWO_THREE_FOUR = 0b111
_TYPE_NUMBERS = {"1": 1, "i": 1, "one": 1, "2": 2, "ii": 2, "two": 2, "3": 3, "iii": 3, "three": 3}
_UP, _DOWN = r"(?:or (?:better|higher|more)|and up)", r"or (?:lower|less|worse)"
_SUM = r"(?:with |if |where |when )?high cards minus gaps (?:(?P<sign>[<>]=?|=) )?"
_BOUND = rf"(?P<number>[+-]?[0-4]|no)(?: (?:(?P<up>{_UP}|or greater)|(?P<down>{_DOWN})))?"
_SIGNS = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq}


def amount(words: str, noun: str) -> range | None:
    """The numbers meant by `2 gaps`, `1+ gaps`, `at most 1 gap`, `1-2 gaps` and the like."""
    words = re.sub(rf"^with (?={noun}$)(?=.*s$)", "1+ ", words)
    words = re.sub(r"^with ", "", re.sub(r"^without(?: an?| any)? ", "no ", words))
    if span := re.fullmatch(rf"({NUMBER})(?:-| to )({NUMBER}) {noun}", words):
        return range(count_of(span[1]), count_of(span[2]) + 1) or None
    if listed := re.fullmatch(rf"({NUMBER}(?:{OR}{NUMBER})+) {noun}", words):
        counts = [count_of(word) for word in re.split(OR, listed[1])]
        run = range(counts[0], counts[-1] + 1)
        return run if list(run) == counts else None
    match = re.fullmatch(
        rf"(at least |at most |up to )?({COUNT})(\+| or more| or fewer| or less)? {noun}", words
    )
    if not match:
        return None
    count, manner = count_of(match[2]), (match[1] or match[3] or "").strip()
    if manner in ("at least", "+", "or more"):
        return range(count, NO_STRAIGHT)
    return range(0 if manner else count, count + 1)


def _is_ace_low(types: HoldTypes) -> Array:
    return np.asarray((types.top == ACE) & lie_within(types.ranks, WHEEL_RANKS))


def _top_card(words: str, types: HoldTypes) -> Iterator[Phrase]:
    words = re.sub(r"^with (?:an? (?=\w+[ -]high))?", "", words)
    words = re.sub(r"^highest(?: card)?(?: is)?(?: an?)? (.+)", r"\1 high", words)
    words = re.sub(r"(?:[ -]high|(?: as)?(?: the)? highest(?: card)?)\b", " high", words)
    if match := re.fullmatch(rf"({RANK}) high (?:({_UP})|{_DOWN})", words):
        rank = RANK_OF_WORD[match[1]]
        fits = types.top >= rank if match[2] else types.top <= rank
        yield Phrase(f"{RANKS[rank]} high or {'better' if match[2] else 'lower'}", fits, "top")
    elif match := re.fullmatch(rf"({RANK})(?:-| to | thru | through )({RANK}) high", words):
        low, high = sorted(RANK_OF_WORD[word] for word in match.groups())
        fits = among(types.top, range(low, high + 1))
        yield Phrase(f"{RANKS[low]}-{RANKS[high]} high", fits, "top")
    elif match := re.fullmatch(rf"({RANK}(?:(?:{OR}|/){RANK})*) high", words):
        ranks = sorted({RANK_OF_WORD[word] for word in re.split(rf"{OR}|/", match[1])})
        names = either([RANKS[rank] for rank in reversed(ranks)])
        yield Phrase(f"{names} high", among(types.top, ranks), "top")
    elif match := re.fullmatch(rf"((?:(?:10|[2-9tjqk])[ /-]?){{2,4}}) (?:({_UP})|{_DOWN})", words):
        top = max(re.findall(r"10|\w", match[1]), key=RANK_OF_WORD.__getitem__)  # of a run: 5-6-7
        yield from _top_card(f"{top} high or {'better' if match[2] else 'lower'}", types)
    elif re.fullmatch(r"missing (?:an? |the )?(?:deuce|2)", words):
        yield Phrase("missing deuce", lie_within(types.ranks, WHEEL_RANKS & ~1))
    elif words in ("ace low", "ace-low"):
        yield Phrase("ace low", _is_ace_low(types), "top")


def _counted(words: str, types: HoldTypes) -> Iterator[Phrase]:
    if (gaps := amount(words, "gaps?")) is not None:
        yield Phrase(amount_text(gaps, "gap", NO_STRAIGHT - 1), among(types.gaps, gaps), "gaps")
    if words != "a high" and (highs := amount(words, "high(?:s| cards?)?")) is not None:
        yield Phrase(amount_text(highs, "high card", 5), among(types.highs, highs), "highs")
    if spread := re.fullmatch(r"(?:with )?(?:a )?(spread (?:of )?([2-5])(?:-([3-5]))?)", words):
        widths = range(int(spread[2]), int(spread[3] or spread[2]) + 1)
        yield Phrase(spread[1], np.isin(np.bitwise_count(types.ranks) + types.gaps, widths), "gaps")
    if words in ("outside", "inside", "double-inside", "consecutive"):
        yield gap_manner(words, types)
    if (ways := amount(re.sub(r" to (?:fill|complete|make)(?: it)?$", "", words), "ways?")) and (
        0 not in ways or len(ways) > 1
    ):
        yield ways_to_fill(ways, types)


def _naturals(words: str, types: HoldTypes) -> Iterator[Phrase]:
    """Such as `with 3 consecutive naturals` or `with 2 deuces`."""
    if not re.search("naturals|consecutive |gapped|wild|deuce", words):
        return
    count = rf"(?:with )?(?:the |all )?(?:(?P<count>{NUMBER}) )?"
    run = r"(?P<run>consecutive|gapped)"
    forms = (
        rf"{count}(?:suited )?{run}(?: suited)? (?:naturals|cards|ranks)",
        rf"{count}(?:suited )?naturals(?: (?:are )?{run})?",
    )
    match = re.fullmatch(forms[0], words) or re.fullmatch(forms[1], words)
    if match and (match["count"] or match["run"]):
        fits, said = types.suited | ("suited" not in words), ["suited"] * ("suited" in words)
        if match["count"]:
            fits &= types.size - types.wilds == count_of(match["count"])
            said.append(f"{count_of(match['count'])} naturals")
        if match["run"]:
            fits &= (types.gaps == 0) == (match["run"] == "consecutive")
            said.append("no gaps" if match["run"] == "consecutive" else "1+ gaps")
        yield Phrase(", ".join(said), fits)
    are_wild = types.kinds.has_wilds and ("deuce" not in words or DEUCE in types.kinds.wild_ranks)
    wilds = amount(re.sub(r"^(?:including|using|with) (?:the )?", "with ", words), WILD_WORD)
    if are_wild and wilds and "joker" not in words and re.match("with|no |inc|using", words):
        counted = amount_text(wilds, wild_word(types), 5)
        yield Phrase(counted if wilds == range(1) else f"with {counted}", among(types.wilds, wilds))


def _highs_less_gaps(types: HoldTypes) -> Array:
    """2-3-4 makes as few straights as a draw with one gap, and an ace-low as one with two."""
    gaps = np.where(_is_ace_low(types), 2, types.gaps + (types.ranks == _TWO_THREE_FOUR))
    return np.asarray(types.highs.astype(np.intp) - gaps)


def _balance(words: str, types: HoldTypes) -> Iterator[Phrase]:
    """The sum by which charts define their types of draw: `high cards minus gaps >= 0`."""
    match = "minus" in words and re.fullmatch(_SUM + _BOUND, words)
    if not match or (match["sign"] not in (None, "=") and (match["up"] or match["down"])):
        return
    sign = ">=" if match["up"] else "<=" if match["down"] else match["sign"] or "="
    number = 0 if match["number"] == "no" else int(match["number"])  # `zero` has become `no`
    fits = _SIGNS[sign](_highs_less_gaps(types), number)
    if (sign, number) in ((">=", 0), (">", -1)):
        fits |= types.ranks == ACE_TWO_THREE  # as in type 1
    yield Phrase(f"high cards minus gaps {sign} {number}", fits, "class")


def _draw_type(words: str, types: HoldTypes) -> Iterator[Phrase]:
    if not re.match(r"type |high cards less gaps ", words):
        return
    balance = _highs_less_gaps(types)
    if match := re.fullmatch(r"high cards less gaps ([+-]?[0-3])", words):
        yield Phrase(f"high cards less gaps {int(match[1]):+}", balance == int(match[1]), "class")
        return
    numbers = [_TYPE_NUMBERS.get(word, 0) for word in re.split(OR, words.removeprefix("type "))]
    if all(numbers):
        fits = np.isin(1 - balance.clip(max=0), numbers)
        # It meets the words of two types: it has no gap, and it is ace low.
        fits |= (types.ranks == ACE_TWO_THREE) & (1 in numbers)
        yield Phrase(f"type {either(numbers)}", fits, "class")


def _named_cards(words: str, types: HoldTypes) -> Iterator[Phrase]:
    one_rank, words = rf"(?:an? )?{RANK}s?", words.replace("and/or", "or").replace("with no", "no")
    if match := re.fullmatch(rf"(?:(with)|no|without) ({one_rank}(?:{OR}{one_rank})*)", words):
        found = (re.fullmatch(rf"(?:an? )?({RANK})s?", item) for item in re.split(OR, match[2]))
        ranks = [RANK_OF_WORD[item[1]] for item in found if item]
        has_rank = (types.ranks & sum(1 << rank for rank in set(ranks))) > 0
        names = either([RANK_NAMES[rank] for rank in ranks])
        name = f"with {with_article(names)}" if match[1] else f"no {names}"
        yield Phrase(name, has_rank == bool(match[1]))
    if match := re.fullmatch(r"(?:(with)|no|without)(?: a| the)? joker", words):
        name = "with a joker" if match[1] else "no joker"
        yield Phrase(name, (types.jokers > 0) == bool(match[1]))
    if match := re.fullmatch(r"(?:(with)|no|without)(?: the)? fifth ace", words):
        name = "with the fifth ace" if match[1] else "no fifth ace"
        yield Phrase(name, types.fifth_ace == bool(match[1]))


def _suits(words: str, types: HoldTypes) -> Iterator[Phrase]:
    if words in ("suited", "unsuited"):
        yield Phrase(words, types.suited == (words == "suited"))
    names = re.split(OR, words.removeprefix("in "))
    if words.startswith("in ") and all(name in SUIT_NAMES for name in names):
        suits = frozenset(map(SUIT_NAMES.index, names))
        check_suits(suits, types)
        yield Phrase(f"in {either(names)}", among(types.suit, suits), "suit")


def readings(words: str, types: HoldTypes) -> list[Phrase]:
    readers = (_top_card, _counted, _naturals, _balance, _draw_type, _named_cards, _suits)
    return [phrase for reader in readers for phrase in reader(words, types)]


def top_ranks(words: str, types: HoldTypes) -> Phrase | None:
    """Such as `jack or better`, `10-A` or `K or A`: the ranks that all the cards are among."""
    if run := re.fullmatch(rf"({RANK})(?: {_UP}|(?:-| to | thr\w+ )(?:a|ace))", words):
        ranks = set(range(RANK_OF_WORD[run[1]], ACE + 1))
    else:
        ranks = {RANK_OF_WORD.get(word, DEUCE) for word in re.split(OR, words)}
    bits = rank_bits(frozenset(ranks))
    if bits not in (ROYAL_RANKS, types.high_ranks):
        return None
    return Phrase(f"({ranks_text(frozenset(ranks))})", lie_within(types.ranks, bits))


class BrokenHands(NamedTuple):
    words: str
    types: Array  # (types,) bools: the made hands that may be held
    standings: tuple[int, ...]


def hands_to_break(words: str, types: HoldTypes) -> BrokenHands | None:
    """Where a made hand may be held although, or only if, a better one was dealt."""
    match = re.fullmatch(r"(even )?from (.+)", words)
    if not match:
        return None
    rules = [row_of(re.sub("^an? ", "", hand)) for hand in re.split(OR, match[2])]
    if not all(rules):
        return None
    named = list(filter(None, rules))
    broken = [each for rule in named for each in standings(rule, types)]
    hands = either([with_article(rule.name) for rule in named])
    may_be_held = among(types.dealt, broken) | (types.is_best & bool(match[1]))
    return BrokenHands(f"{match[1] or ''}from {hands}", may_be_held, tuple(broken))


_SORTS = r"suited|unsuited|matching|paying|winning|high|royal|flush|straight"
_CARDS = rf"(?: (?:{_SORTS}))*(?: cards?| ones?)?"
_KEEP = r"(?:always |just |then )?(?:keep|hold|pick|take|choose|play|prefer|use)"
_DROP = r"(?:then )?(?:draw|discard|toss|drop|replace|throw(?: away)?)"
_GOAL = r"(?:the|a) (?:royal|straight|flush)(?: flush)?"
_YOU_HAVE = r"(?: (?:there (?:are|is)|you (?:have|hold)|(?:you are )?dealt|holding))?"
_HOW_MANY = rf"(?:more than {NUMBER}|{NUMBER}(?:\+| or more| or {NUMBER})?|more|several|a choice)"
_IF = r"(?:if|when|where|with|(?:out )?of(?: the)?)"
_SEVERAL = rf"{_IF}{_YOU_HAVE} {_HOW_MANY}{_CARDS}(?: (?:are )?(?:dealt|present|available))?"
_END = rf"(?:(?P<early>{NUMBER}) )?(?P<end>low|high)(?:est|er)(?: (?P<late>{COUNT}))?"  # lowest 2
_PREFERENCE = rf"(?:(?:(?P<drop>{_DROP})|{_KEEP}) )?(?:only )?(?:the )?{_END}{_CARDS}(?: first)?"
# Each action that says how many cards stay, and that number; None where the words give it.
_KEEPING = (
    (rf"{_KEEP} (?:them |it )?(?:all|everything)(?: (?:the )?cards)?|(?:stand|stay)(?: pat)?", 5),
    (rf"{_DROP} (?:nothing|none|no cards)|no draw|(?:don't|do not) draw", 5),
    (rf"{_KEEP} (?:both|the two|the 2|two|2) pairs?", 4),
    (rf"{_KEEP} both(?= ){_CARDS}", 2),
    (rf"{_KEEP} (?:the|that){_CARDS}(?<= card)", 1),
    (rf"{_KEEP} (?:nothing|none)|(?:re|{_DROP} )(?:draw|everything|all(?: cards)?)", 0),
    (rf"{_KEEP} (?:only |just )?(?:all )?(?:the |those |these )?({NUMBER}){_CARDS}", None),
)
_DROPPING = rf"{_DROP} (?:all |the )?({COUNT})(?: new| odd)?(?: cards?)?(?: to {_GOAL})?"
_ANY_NUMBER = (
    rf"{_KEEP}(?: it| them(?: both)?| both)?",
    rf"{_KEEP} (?:(?:the|that|those)(?= ){_CARDS}|the (?:hand|draw|set))",
    rf"{_DROP} (?:the )?(?:rest|others|again)",
    rf"(?:no|{_DROP} (?:the|any)) kickers?",
)


class Preference(NamedTuple):
    prefers: int
    cards: str | None  # how many to keep, as written
    among_more_than: int | None  # the 2 of `if there are 3`


class Action(NamedTuple):
    cards: int | None = None  # how many to keep
    held: str = ""  # or the words for them


def preference(words: str) -> Preference | None:
    if not re.search("(?:low|high)e", words):
        return None
    several = re.search(rf"^{_SEVERAL}[,:]? |,? {_SEVERAL}$", words)
    match = re.fullmatch(_PREFERENCE, words.replace(several[0], "") if several else words)
    if not match:
        return None
    among = several and re.search(rf"(than )?\b({NUMBER})\b", several[0])
    more_than = count_of(among[2]) - (not among[1]) if among else None
    prefers, count = HIGHEST if match["end"] == "high" else LOWEST, match["early"] or match["late"]
    if match["drop"]:  # of three, dropping the highest keeps the lowest two
        return Preference(-prefers, None, more_than) if among and not count else None
    return Preference(prefers, count, more_than)


def action(words: str) -> Action | None:
    if not re.match(rf"{_KEEP}|{_DROP}|st|no (?:draw|kick)|do|redraw", words):
        return None  # at once, since the patterns below are slow to compile
    for pattern, count in _KEEPING:
        if match := re.fullmatch(pattern, words):
            return Action(count_of(match[1]) if count is None else count)
    if match := re.fullmatch(_DROPPING, words):
        return Action(5 - count_of(match[1]))
    if re.fullmatch(rf"{_DROP} the (?:fifth|odd) card", words):
        return Action(4)
    if any(re.fullmatch(pattern, words) for pattern in _ANY_NUMBER):
        if words in ("prefer", "pick", "choose", "take"):  # what follows is no condition
            raise VpaError(
                "a rule can prefer only the lowest cards or the highest. Give what you prefer a "
                "line of its own, above this one"
            )
        return Action()
    named = re.fullmatch(rf"{_KEEP} (?:only |just )?(.+?)(?: only)?", words)
    return named and Action(held=named[1])


def described(words: str, types: HoldTypes) -> Array:
    """Flags for the types of hold that fit the adjectives of `keep the two high cards`."""
    meanings = {
        "suited|flush": types.suited,
        "unsuited": ~types.suited,
        "matching|paying|winning|kickers?": types.made > 0,
        "high": lie_within(types.ranks, types.high_ranks),
        "royal": lie_within(types.ranks, ROYAL_RANKS),
        "straight": types.gaps != NO_STRAIGHT,
    }
    said = [fits for word, fits in meanings.items() if re.search(rf"\b(?:{word})\b", words)]
    return np.asarray(np.all([np.ones(types.count, np.bool_), *said], axis=0))
