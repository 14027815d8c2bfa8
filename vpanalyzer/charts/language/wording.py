"""From the many ways that players write a rule to the plain words that the grammar reads."""

import re
from functools import lru_cache

from vpanalyzer.cards import RANK_NAMES, RANK_OF_WORD, RANK_PATTERN, RANK_PLURALS, SUIT_NAMES
from vpanalyzer.rules.rule import COUNT_WORDS
from vpanalyzer.rules.spelling import Rewrites, rewritten

COUNT = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)}|an?)"
NUMBER = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)})"
RANK = rf"(?:{RANK_PATTERN})"
WILD_WORD = r"(?:wild cards?|wilds?|deuces?|jokers?)"
OR = r"(?:,? or |, )"


def any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


# The many ways to compare high cards with gaps are all put as `high cards minus gaps >= 0`. Their
# patterns are slow to compile, and few rules need them.
_SIGN_OF_A_SUM = r"[<>=≥≤]|minus|less|than| as |exceed|outnumber|equal|- ?g|s ?- ?h|s (?:are )?at "
_NUMBER_OF = r"(?:(?:the )?(?:number|no\.) of )?"
_HIGHS = rf"{_NUMBER_OF}(?:high cards?|highs?|hc|h)"
_GAPS = rf"{_NUMBER_OF}(?:gaps?|insides|g)"
_COMPARISONS = {
    ">=": any_of(
        *(">=", "=>", "≥", "at least(?: as many)?", "equals? or exceeds?", "no fewer(?: than)?"),
        *("(?:greater|more) than or equal to", "equal to or (?:greater|more) than"),
    ),
    "<=": r"<=|=<|≤|at most|(?:less|fewer) than or equal to|no more(?: than)?|do(?:es)? not exceed",
    ">": r">|exceeds?|outnumbers?|(?:greater|more)(?: than)?",
    "<": r"<|less than|fewer(?: than)?",
    "=": r"==?|equal to|equals?|exactly",
}
_COMPARED = rf" ?(?:(?:is|are) )?({'|'.join(_COMPARISONS.values())}|is|of|:) ?"
_AS_MANY = r"(?<!one )(?<!two )(?<!\d )(?<!not )\b((?:at least )?as many|(?:no )?(?:more|fewer))"
_EITHER = f"{_HIGHS}|{_GAPS}"
_BALANCE = "high cards minus gaps"


def _balance(compared: str, number: int | str = 0, *, gaps_first: bool = False) -> str:
    sign = next((sign for sign, said in _COMPARISONS.items() if re.fullmatch(said, compared)), "=")
    return (
        f"{_BALANCE} {sign.translate(str.maketrans('<>', '><')) if gaps_first else sign} {number}"
    )


_SUM_REWRITES: Rewrites = (
    (rf"\b{_HIGHS} ?(?:-|minus) ?{_GAPS}\b", _BALANCE),
    (rf"\b{_HIGHS} less {_GAPS}\b(?! [+-]?\d(?! or))", _BALANCE),
    (
        rf"\b{_GAPS} ?(?:-|minus) ?{_HIGHS}{_COMPARED}([+-]?\d)\b(?! or)",  # gaps - highs <= 1
        lambda said: _balance(said[1], -int(said[2]), gaps_first=True),
    ),
    (rf"{_BALANCE}{_COMPARED}", lambda said: _balance(said[1], number="")),
    (rf"\b{_HIGHS}{_COMPARED}{_GAPS}\b", lambda said: _balance(said[1])),
    (rf"\b{_GAPS}{_COMPARED}{_HIGHS}\b", lambda said: _balance(said[1], gaps_first=True)),
    (
        rf"{_AS_MANY} ({_EITHER}) (?:as|than) (?!\2)(?:{_EITHER})\b",  # more highs than gaps
        lambda said: _balance(said[1], gaps_first=not re.fullmatch(_HIGHS, said[2])),
    ),
)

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
    (f"^.*(?:{_SIGN_OF_A_SUM}).*", lambda rule: rewritten(rule[0], _SUM_REWRITES)),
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

# A bracket with none of these holds a remark, and is left out.
_CHART_WORDS = {
    *("royal", "flush", "straight", "pair", "pairs", "kind", "house", "trips", "quads", "gap"),
    *("gaps", "high", "highest", "low", "lowest", "suited", "unsuited", "inside", "outside"),
    *("consecutive", "penalty", "penalties", "wild", "joker", "natural", "end", "ended"),
    *("kicker", "type", "only", "if", "when", "unless", "except", "not", "without", "from"),
    "fifth",
    *COUNT_WORDS,
    *SUIT_NAMES,
}
_SPELLINGS = _CHART_WORDS | {
    *("discard", "everything", "better", "higher", "lower", "card", "cards", "deuce", "deuces"),
    *("naturals", "ways", "with", "keep", "hold", "draw", "full", "even", "most", "least", "hand"),
    *RANK_NAMES,
    *RANK_PLURALS,
}
_VERDICT = r"discard|toss|avoid|never|(?:never|don't) (?:keep|hold|play)"
_EXAMPLE = r"(?:e\.? ?g\b|ex\b|example|like\b|such as\b)"


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else 1 if word[0] == "a" else COUNT_WORDS.index(word)


def counts_in(words: str) -> list[int]:
    """The numbers of `3 or 4`, ascending."""
    return sorted({count_of(word) for word in re.split(OR, words)})


@lru_cache(maxsize=1024)  # a rule passes through here several times
def plain_words(text: str) -> str:
    return " ".join(rewritten(text.lower(), _REWRITES).split())


def is_remark(words: str) -> bool:
    """Whether these plain words say nothing of which cards to hold."""
    from difflib import get_close_matches

    if re.match(_EXAMPLE, words):
        return True
    return not re.fullmatch(_VERDICT, words) and not any(
        re.fullmatch(r"[0-9tjqka]+s?", word)
        or word.rstrip("s") in RANK_OF_WORD
        or get_close_matches(word, _CHART_WORDS, n=1, cutoff=0.8)
        for word in re.findall(r"\w+", re.sub(r"\ba(?= [a-z]{3})", "", words))
    )


def respelled(words: str) -> str:
    """With each misspelt word put right, where it is like only one word of the language."""
    from difflib import get_close_matches

    def nearest(typed: re.Match[str]) -> str:
        word = typed[0]
        like = [] if word in _SPELLINGS else get_close_matches(word, _SPELLINGS, cutoff=0.8)
        is_one_word = len({each.removesuffix("s") for each in like}) == 1
        loses_denial = word.startswith(("un", "non")) and not any("un" in each for each in like)
        return like[0] if is_one_word and not loses_denial else word

    return re.sub(r"[a-z]{3,}", nearest, words)


def tokens(words: str) -> list[str]:
    return re.findall(r"[^\s,:()]+|[,:()]", words.strip(" ,."))


def joined(some_tokens: list[str]) -> str:
    return re.sub(r" ([,:])", r"\1", " ".join(some_tokens))
