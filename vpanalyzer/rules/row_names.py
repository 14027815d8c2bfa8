"""Reading a row's rule from its name, in any usual spelling.

Names are matched with their spaces removed, so `RoyalFlush`, `royal_flush` and `ROYAL FLUSH` are
one case.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from vpanalyzer.cards import ACE, JACK, RANK_OF_WORD, RANK_PATTERN, SUIT_NAMES, SUIT_SYMBOLS, TEN
from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.rules.rule import ALL_RANKS, COUNT_WORDS, NOTHING, SUITED, Category, Rule

FOOTNOTE_MARKS = "¹²³⁴⁵†‡"
_LONGEST_NAME = 200
_WILDS = r"(?:deuces?|2s|jokers?|wilds?(?:cards?)?)"
_ROYAL = r"(?:royal(?:(?:straight)?flush)?|rf)"
_KIND = r"(?:-?(?:of)?a?kind|oak)"
_WITH = r"(?:with|w/|w(?!o)|\+|plus)"
_ONE_RANK = rf"({RANK_PATTERN})(?:(?<=x)es|s(?!ix|even))?"
_SPELLINGS = {
    Category.ROYAL_FLUSH: _ROYAL,
    Category.WILD_ROYAL_FLUSH: rf"wrf|{_WILDS}{_ROYAL}|{_ROYAL}[,-]?(?:{_WITH}a?)?{_WILDS}",
    Category.FIVE_WILDS: rf"(?:five|5)wild(?:s|cards)?|(?:four|4)(?:deuces|2s){_WITH}a?joker",
    Category.FIVE_OF_A_KIND: rf"(?:five|5){_KIND}|quints?",
    Category.STRAIGHT_FLUSH: r"(?:straight|strt?|st)flush|sf",
    Category.FOUR_OF_A_KIND: rf"(?:four|4){_KIND}|quads?",
    Category.FULL_HOUSE: r"fullhouse|fh",
    Category.FLUSH: r"flush|fl",
    Category.STRAIGHT: r"straight|strt?|st",
    Category.THREE_OF_A_KIND: rf"(?:three|3){_KIND}|trips|triplets?",
    Category.TWO_PAIR: r"(?:two|2)(?:pairs?|pr?)(?:orbetter)?",
    Category.PAIR: r"(?:one|1|a)?pair",
}
_CANONICAL = {Rule(category).name: Rule(category) for category in Category}
_CANONICAL["natural royal flush"] = Rule(Category.ROYAL_FLUSH, natural=True)
_CANONICAL["jacks or better"] = Rule(Category.PAIR, frozenset(range(JACK, 13)))
_EXAMPLES = (*_CANONICAL, "kings or better", "four aces", "four deuces", "four aces with 2-4")
_KICKER_OR_RANK = (
    "it is unclear which ranks are kickers; write 'four aces with 2-4' for kickers, "
    "or 'four A-4' for quads of each rank"
)


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


def _squashed(name: str) -> str:
    text = re.sub("[‐-―−]", "-", without_accents(re.sub(f"[{FOOTNOTE_MARKS}]", "", name)))
    text = re.sub(r"face(?:s|[ _]?cards?)?\b", "j-k", text)
    for symbol, suit in zip(SUIT_SYMBOLS, SUIT_NAMES, strict=True):
        text = text.replace(symbol, suit)
    text = re.sub(r"(?<=[a-z]{2})-(?=(?:of|a|kind|or|better|flush|house|pairs?|royal)\b)", "", text)
    text = re.sub(r"(?<=\d)-(?=of|pair)|(?<=ofa)-|(?<=of-a)-|(?<=of)-", "", text)
    return re.sub(r"[\s_.()\[\]'’*:\ufe0f]", "", text.replace("..", "-")).strip("-,")


def _parse_ranks(text: str) -> frozenset[int] | None:
    """Ranks from a list of words and ranges, or None if the text is something else."""
    step = re.compile(rf"(?:(-|thru|through|to)|(,?(?:and|or)|[,/&]))?{_ONE_RANK}")
    steps = []
    place = 0
    while match := step.match(text, place):
        steps.append((bool(match[1]), bool(match[2]), RANK_OF_WORD[match[3]]))
        place = match.end()
    if place < len(text) or not steps or steps[0][0]:
        return None
    ranks = {rank for _, _, rank in steps}
    if len(ranks) < len(steps):
        raise VpaError(_KICKER_OR_RANK)
    for (_, _, previous), (is_range, is_listed, rank) in pairwise(steps):
        low = -1 if previous == ACE else previous
        if is_range and (previous, rank) == (ACE, ACE - 1):
            raise VpaError("the range A-K is unclear; write K-A for kings and aces, or 2-A for all")
        if is_range and low >= rank:
            raise VpaError("a range of ranks must ascend, like 2-4, A-4 or J-A")
        if is_range:
            ranks.update(range(low + 1, rank))
        elif not is_listed and len(steps) == 2 and rank - low != 1:
            raise VpaError("put a dash between two ranks for a range, or a comma for just the two")
    return frozenset(ranks)


def _parse_pair(text: str) -> Rule | None:
    lowest = {"job": JACK, "tob": TEN, "kob": ACE - 1}.get(text)
    pair_of = r"(?:a|one|1)?pair(?:of)?[,-]?"
    or_better = rf"(?:{pair_of})?{_ONE_RANK}\1?(?:orbetter|orhigher|andup|\+)(?:pair)?"
    if match := re.fullmatch(or_better, text):
        lowest = RANK_OF_WORD[match[1]]
    elif (match := re.fullmatch(f"{pair_of}(.+)", text)) and (ranks := _parse_ranks(match[1])):
        lowest = min(ranks) if ranks == set(range(min(ranks), 13)) else None
    return None if lowest is None else Rule(Category.PAIR, frozenset(range(lowest, 13)))


def _kickers_apart(ranks: str) -> tuple[str, str | None]:
    """The ranks of quads and of their kicker, in a name that has no `with` between them."""
    ranks = re.sub(r",?(?:no|without|w/o)kickers?$", "", ranks)
    if match := re.fullmatch(r"(aces|deuces)(?:,|and|&)?(.+)kickers?", ranks):
        return match[1], match[2]
    if re.fullmatch(r"aces(?:and|&|/)?[234].*|(?:deuces|2s)(?:and|&|/)?a(?:ce)?", ranks):
        raise VpaError(_KICKER_OR_RANK)
    return ranks, None


def _parse_set(text: str) -> Rule | None:
    """Four or five of a kind, narrowed by rank, kicker or number of wild cards."""
    match = re.fullmatch(
        rf"(?:(four|4|quads?)|five|5|quints?)({_KIND})?[,-]?(.*?)(?:,?(?!without|w/o(?!ne)){_WITH}(.+))?",
        text,
    )
    # "4K" is four of a kind to some and four kings to others.
    if not match or text in ("4k", "5k") or not (match[2] or match[3]):
        return None
    is_four, _, of, extra = match.groups()
    if is_four and extra is None:
        of, extra = _kickers_apart(of)
    ranks = _parse_ranks(of) if of else ALL_RANKS
    if ranks is None:
        return None
    rule = Rule(Category.FOUR_OF_A_KIND if is_four else Category.FIVE_OF_A_KIND, ranks)
    if extra is None:
        return rule
    if is_four:
        extra = re.sub(r"kickers?$", "", extra)
        kickers = _parse_ranks(re.sub(r"^(?:any|an(?=ace|eight|8)|a(?=[a-z]{3}))", "", extra))
        return rule._replace(kickers=kickers) if kickers else None
    if count := re.fullmatch(rf"(one|two|three|four|[1-4]){_WILDS}", extra):
        wilds = int(count[1]) if count[1].isdigit() else COUNT_WORDS.index(count[1])
        return rule._replace(wilds=wilds)
    return None


def _parse_base(text: str) -> Rule | None:
    text = re.sub(r"^(?:(?:all|any)?other|any)|,?(?:all)?others?$", "", text)
    for category, pattern in _SPELLINGS.items():
        if re.fullmatch(pattern, text):
            return Rule(category)
    return _parse_pair(text) or _parse_set(text)


def parse_row(name: str) -> Rule:
    rule = known_row(name)
    if rule is None:
        hint = suggestion(name, _EXAMPLES) or " Rows are named like 'full house' or 'four 2-4'."
        raise VpaError(f"{quoted(name)} is not a paying hand that vpa knows.{hint}")
    return rule


@lru_cache(maxsize=1024)
def known_row(name: str) -> Rule | None:
    """As `parse_row`, but None for an unknown name: finding a suggestion is slow."""
    if name in _CANONICAL:
        return _CANONICAL[name]
    if len(name) > _LONGEST_NAME:
        return None
    text = _squashed(name)
    if text == NOTHING:
        raise VpaError("'nothing' is what is left when no row pays; it cannot be given a pay")
    suit = None
    if match := re.search(r"(?:in|of)?(club|diamond|heart|spade)s?", text):
        suit = SUIT_NAMES.index(match[1] + "s")
        text = (text[: match.start()] + text[match.end() :]).strip(",-")
    text, natural = re.subn(
        rf"^nat(?:ural)?-?|^n(?=rf)|[,-]?(?:nat(?:ural)?|(?:no|without|w/o|withno){_WILDS})$",
        "",
        text,
    )
    rule = _parse_base(text)
    if rule is None:
        return None
    if suit is not None and rule.category not in SUITED:
        raise VpaError(f"{quoted(name)}: only a flush, straight flush or royal can name a suit")
    if natural and (
        rule.wilds or rule.category in (Category.WILD_ROYAL_FLUSH, Category.FIVE_WILDS)
    ):
        raise VpaError(f"{quoted(name)} cannot be both natural and wild")
    return rule._replace(natural=bool(natural), suit=suit)
