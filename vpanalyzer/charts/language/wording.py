"""From the many ways that players write a rule to the plain words that the grammar reads."""

import re
from functools import lru_cache

from vpanalyzer.cards import RANK_PATTERN
from vpanalyzer.charts.language.comparisons import with_plain_comparison
from vpanalyzer.rules.rule import COUNT_WORDS
from vpanalyzer.rules.spelling import Rewrites, rewritten

COUNT = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)}|an?)"
NUMBER = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)})"
RANK = rf"(?:{RANK_PATTERN})"
WILD_WORD = r"(?:wild cards?|wilds?|deuces?|jokers?)"
OR = r"(?:,? or |, )"

_GOALS = {"rf": "royal", "sf": "straight flush", "fl": "flush", "st": "straight", "str": "straight"}
_GOAL = rf"({'|'.join(_GOALS)})"
_BEFORE_PENALTY = r"(\b(?:no|with|without|unless|if|and|or|suited) |\()"
_PENALTIES = {"f": "flush", "s": "straight", "sf": "straight flush", "h": "high card"}
_REAL_CARD = r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?"
_LADDER = ("three of a kind", "straight", "flush", "full house", "four of a kind", "straight flush")
_RUNG = "|".join(reversed(_LADDER))
_TWO_CARDS = r"(?:a[kqjt]|k[qjt]|q[jt]|jt)[so]"  # QJs, KQo
_SUIT_LETTERS: Rewrites = ((r"\b(\w\w)s\b", r"suited \1"), (r"\b(\w\w)o\b", r"unsuited \1"))
_NEVER = r"(?<=[(,]) ?(?:never|don['’]t|do not) (?:keep|hold)"
_EV = r"(?:\bev\b[ =:]*)?(?<![\w.])\d*\.\d+%?"


def _hands_between(ends: re.Match[str]) -> str:
    """`three of a kind to straight flush` is those hands and all that lie between."""
    low, high = sorted(map(_LADDER.index, ends.groups()))
    return " or ".join(_LADDER[low : high + 1]) if high > low + 1 else ends[0]


_REWRITES: Rewrites = (
    (r"[–—−]", "-"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r"['‘’]((?:10|[2-9tjqka]){2,5})['’](?!s)", r"suited \1"),  # as Bob Dancer writes it
    (r"[*\"|`]|['’](?=s\b)", ""),
    (r"(?:-+>|=>|[→⇒=]| -+ )(?= ?(?:keep|hold|draw|discard|stand|toss|throw)\b)", ", "),
    (_EV, " "),
    (rf"(?<!\w)(?=.*[cdh♣♦♥♠])(?:{_REAL_CARD}[ ,-]*){{5}}$", ""),  # a whole deal, as an example
    (r"\s+", " "),
    (r"&", " and "),
    (r"\bw/o\b", "without"),
    (r"\bw/ ?", "with "),
    (r"\bzero\b", "no"),
    (r"\btowards?\b", "to"),
    (r"\bhi\b", "high"),
    (r"\b(?:lo|small) pair", "low pair"),
    (r"\bof different suits\b(?![^(]*\))", "unsuited"),
    (r"\bduck(?=s?\b)", "deuce"),
    (r"\b1p\b", "pair"),
    (r"\bwrf ?([34])\b", r"\1 to a wild royal"),
    (rf"^(?:made |pat )?({_RUNG}) (?:to|through|thru) ({_RUNG})$", _hands_between),
    (rf"^{_TWO_CARDS}(?:{OR}{_TWO_CARDS})*$", lambda rule: rewritten(rule[0], _SUIT_LETTERS)),
    (r"^(?:if|when) (?:you (?:have|hold)|(?:you are )?dealt) ", ""),
    (r"^.+", lambda rule: with_plain_comparison(rule[0])),
    (r"^((?:un)?suited) \(([^()]*)\)", r"\1 \2"),
    (
        r"^(?:suited )?(?:(?:10|\w) - )+(?:10|\w)(?: suited)?$",
        lambda run: run[0].replace(" - ", "-"),
    ),
    (r"^((?:[1-3]|one|two|three) deuces?), (?=(?:4|four) (?:cards? )?to )", r"\1 + "),
    (r"\b(?:both|either) ways?\b|\b8 outs\b", "2 ways"),
    (r"\b4 outs\b", "1 way"),
    (r"\b(?:that )?fills (?=\w+ ways?\b)", ""),
    (r"\b(?:(one|1)|two|2)[ -]way(?= straight| 4| four)", lambda way: f"{1 if way[1] else 2}-way"),
    (r"-(ways?)\b(?! straight| 4| four)", r" \1"),
    (r"\bsingletons?\b|\bnatural cards?\b|\bnon-?(?:wild|deuce)s?(?: cards?)?\b", "naturals"),
    (r" between (?:the )?naturals\b|\bwhere (?=(?:the )?naturals)", " "),
    (r"\b(?:non-?|not )(?:consecutive|connected)\b", "gapped"),
    (r"\b(?:other than|but not|excluding|except for)\b", "except"),
    (r"\b(?:any )?(?:remaining|other|all other) (?!wise)", ""),
    (r"\b(?:off[ -]?suit(?:ed)?|mixed suits?)\b", "unsuited"),
    (r"\b(?:of (?:the )?)?same suit\b", "suited"),
    (r"\b(?:open (?:at|on) )?(?:both|either) ends?\b|\b(?:double|two)[ -]ended\b", "outside"),
    (r"\bopen(?:[ -]end(?:ed)?)?\b", "outside"),
    (r"\b(?:double|dbl)[ -]inside\b|\bdi\b|\bspread (?:of )?5\b", "double-inside"),
    (r"\b(?:connected|in a row|in sequence|adjacent|touching)\b", "consecutive"),
    (r"\bgutshot\b|\bi\b(?<!type i)", "inside"),
    (r"-card\b", " card"),
    (r"\b(outside|inside|consecutive|suited|unsuited) only(?=[,)]|$)", r"\1"),
    (rf"^((?:{_RUNG}|quads|trips|fh|sf))\+$", r"\1 or better"),
    (r"^((?:[1-4]|one|two|three|four)(?: suited| unsuited)? high)s?$", r"\1 cards"),
    (r"\bmid(?:dle)? card \(([^()]*)\)", r"card \1"),  # the bracket says which they are
    (rf"{_NEVER} (?:a |the |any )?kickers?\b", " no kicker"),
    (rf"{_NEVER} (?:two|2|both) pairs?\b", " even from two pair"),
    (r"\(if (?:two|2) pairs?, (?:keep|hold) (?:only |just )?(?:one|1)\)", "(even from two pair)"),
    (r"\bsf ?3([+-][0-2])\b(?! ?(?:gap|high))", r"sf3, high cards less gaps \1"),
    (
        rf"\b{_GOAL} ?([2-5])\b(?! gap| high(?! cards minus))",
        lambda code: f"{code[2]} to a {_GOALS[code[1]]}",
    ),
    (rf"\b([2-5]) ?{_GOAL}\b", lambda code: f"{code[1]} to a {_GOALS[code[2]]}"),
    (rf"(?<=to )(an? )?{_GOAL}\b(?! flush)", lambda code: f"a {_GOALS[code[2]]}"),
    (r"\b(?:([0-4])h|h([0-4]))(?=[0-3][ig]\b|\b)", r"\1\2 high cards "),
    (r"\b([0-3])[ig]\b", r"\1 gaps"),
    (r"\b(sf|f|s|h)p\b", lambda code: f"{_PENALTIES[code[1]]} penalty"),
    (rf"{_BEFORE_PENALTY}(10|[2-9tjqka])p\b", r"\1\2 penalty"),
    (r" - ", ", "),
)


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else 1 if word[0] == "a" else COUNT_WORDS.index(word)


def counts_in(words: str) -> list[int]:
    """The numbers of `3 or 4`, ascending."""
    return sorted({count_of(word) for word in re.split(OR, words)})


@lru_cache(maxsize=1024)  # a rule passes through here several times
def plain_words(text: str) -> str:
    return " ".join(rewritten(text.lower(), _REWRITES).split())


def tokens(words: str) -> list[str]:
    return re.findall(r"[^\s,:()]+|[,:()]", words.strip(" ,."))


def joined(some_tokens: list[str]) -> str:
    return re.sub(r" ([,:])", r"\1", " ".join(some_tokens))
