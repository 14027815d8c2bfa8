"""From the many ways that players write a rule to the plain words that the grammar reads."""

import re
from functools import lru_cache

from vpanalyzer.cards import RANK_PATTERN
from vpanalyzer.charts.language.comparisons import with_plain_comparison
from vpanalyzer.charts.language.synonyms import with_usual_words
from vpanalyzer.rules.rule import COUNT_WORDS
from vpanalyzer.rules.spelling import FOOTNOTE_MARKS, Rewrites, any_of, rewritten

COUNT = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)}|an?)"
NUMBER = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)})"
RANK = rf"(?:{RANK_PATTERN})"
WILD_WORD = r"(?:wild cards?|wilds?|deuces?|jokers?)"
OR = r"(?:,? or |, )"
COUNTS = rf"{NUMBER}(?:{OR}{NUMBER})*"
GOAL = r"(?:royal(?: flush)?|straight flush|flush|straight)"


_GOALS = {"rf": "royal", "sf": "straight flush", "fl": "flush", "st": "straight", "str": "straight"}
_GOAL_CODE = rf"({'|'.join(_GOALS)})"
_BEFORE_PENALTY = r"(\b(?:no|with|without|unless|if|and|or|suited) |\()"
_PENALTIES = {"f": "flush", "s": "straight", "sf": "straight flush", "h": "high card"}
_REAL_CARD = r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?"
_LADDER = ("three of a kind", "straight", "flush", "full house", "four of a kind", "straight flush")
_RUNG = "|".join(reversed(_LADDER))
_WITH_SUIT_LETTER = r"(?=\w{3})a?k?q?j?t?[so]"  # QJs, KQJo
_SUIT_LETTERS: Rewrites = ((r"\b(\w{2,4})s\b", r"suited \1"), (r"\b(\w{2,4})o\b", r"unsuited \1"))
_HAND = rf"(?:{_RUNG}|[34] of a kind|(?:two|2) pairs?|quads|trips|\bfh|\bsf)"
_HANDS_ONLY = rf"{_HAND}(?:{OR}(?:an? )?{_HAND})*(?:$|[,)])"
_PAT = r"(?:made |pat |dealt )?"
_MADE = rf"{_PAT}(?:{_HAND}|royal(?: flush)?)"
_SET = any_of(*(f"{rank}{{2,3}}" for rank in "23456789tjqka"))  # JJ, 222
_CARDS_SHORT = r"\b(one|two|[12]) cards? (?:(?:away )?from|short of)\b"
_WHOLE_DEAL = rf"(?<!\w)(?=.*[cdh♣♦♥♠])(?:{_REAL_CARD}[ ,-]*){{5}}(?=\)?$)"
_OF_CARDS = rf"(?:,| with)? (\()?({NUMBER}) cards(?(2)\))(?! to)"  # flush draw (4 cards)
_HIGH_CARDS = rf"(?:{NUMBER} )?(?:(?:un)?suited )?high cards?"
_RUN = r"[2-9tjqka]{2,4}"
_PAIR_OF_SIGNS = "[tjqka]{2}"
_ROYAL_TOO = r" \((?:royals? included|incl(?:uding|\.)? (?:a |the )?royal)\)"
_OF_A_DRAW = r" to | card|draw|sf ?[34]|[34] ?sf|flush [34]"
_ACE_LOW = "a23456789tjqka"
_ORDER = "keep|hold|(?:re)?draw|discard|stand|toss|throw"
_NEVER = r"(?<=[(,]) ?(?:never|don['’]t|do not)(?: keep| hold)?"
_ONE_OF_TWO_PAIRS = any_of(
    rf"{_NEVER} (?:two|2|both)(?: pairs?\b|(?=\)))",
    r"(?<=\()(?:if|with) (?:two|2) pairs?, (?:keep|hold) (?:only |just )?(?:one|1)(?=\))",
    r"(?<=[(,]) ?discard (?:the |a |any )?second pair",
    r"(?<=[(,]) ?(?:keep |hold )?(?:only|just) one(?: pair)? if (?:you have|dealt) two(?: pairs?)?",
)
_EVEN_FROM = any_of(
    r"\beven (?:if (?:it|that|this) (?:breaks|means breaking)|with|in|over|out of)",
    r"\beven (?:if|when) (?:you have|(?:you are )?dealt)",
    r"(?<=[(,]) ?(?:always )?(?:break(?:s|ing)?|split)",
)
_EV = r"(?:\bev\b[ =:]*)?(?<![\w.])\d*\.\d+%?"


def _hands_between(ends: re.Match[str]) -> str:
    """`three of a kind to straight flush` is those hands and all that lie between."""
    low, high = sorted(map(_LADDER.index, ends.groups()))
    return " or ".join(_LADDER[low : high + 1]) if high > low + 1 else ends[0]


def _places(run: str) -> list[int]:
    is_ace_low = set(run) <= set(_ACE_LOW[:5])
    return sorted(map(_ACE_LOW.index if is_ace_low else _ACE_LOW.rindex, run))


def _runs_between(ends: re.Match[str]) -> str:
    """`345-678` is 345, 456, 567 and 678. The ranks that differ all rise by the same step."""
    starts, stops = _places(ends["first"]), _places(ends["last"])
    if len(starts) != len(stops) or len(set(starts)) < len(starts):
        return ends[0]
    steps = [stop - start for start, stop in zip(starts, stops, strict=True)]
    if len(set(steps) - {0}) != 1:
        return ends[0]
    length = max(map(abs, steps))
    runs = (
        "".join(
            _ACE_LOW[start + at * step // length] for start, step in zip(starts, steps, strict=True)
        )
        for at in range(length + 1)
    )
    return ", ".join(ends["wilds"] + run for run in runs)


# Each group reads what the groups above it leave.
_MARKS: Rewrites = (
    (r"[–—−]", "-"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r"['‘’]((?:10|[2-9tjqkahx]){2,5})['’](?!s)", r"suited \1"),  # as Bob Dancer writes it
    (rf"[*\"|`{FOOTNOTE_MARKS}]|['’](?=s\b)|[.!]+$", ""),
    (rf"(?:-+>|=>|[→⇒=?!]| -+ |\.(?= ))(?= ?(?:{_ORDER}|(?<=\. )if)\b)", ", "),
    (rf"{_EV}(?: ?(?:to|-) ?{_EV})?", " "),
    (_WHOLE_DEAL, ""),  # an example
    (r"\s+", " "),
    (r"\b(?:10){2,3}\b", lambda tens: tens[0].replace("10", "t")),
    (
        rf"\b(?P<wilds>w*)(?P<first>{_RUN})(?: ?- ?| thru | through )\1(?P<last>{_RUN})\b",
        _runs_between,
    ),
)
_ABBREVIATIONS: Rewrites = (
    (r"^.+", lambda rule: with_usual_words(rule[0])),
    (r"^hp$", "high pair"),  # elsewhere, a penalty
    (r"(?<=[a-z]{3})\(s\)", "s"),
    (r"&", " and "),
    (r"\bw/ ?", "with "),
    (r"\b(\w+)-of-a-kind", r"\1 of a kind"),
    (r"\bwrf ?([34])\b", r"\1 to a wild royal"),
    (
        r"\b((?:sf|st|straight) ?[34])(d?i)\b",
        lambda code: f"{code[1]} {with_usual_words(code[2])}",
    ),  # ST4i
    (rf"^([2-4])/(?={GOAL}|{_GOAL_CODE})", r"\1 to "),  # 4/flush
    (
        rf"^{_WITH_SUIT_LETTER}(?:{OR}{_WITH_SUIT_LETTER})*(?=$|,? \(?(?:no|with|unless))",
        lambda rule: rewritten(rule[0], _SUIT_LETTERS),
    ),
    (rf"\b({_SET}) (?:thru|through|to|-) (?={_SET}\b)", r"\1-"),  # 22 thru TT
    (rf"\b({RANK}(?:e?s)?) - (?={RANK}(?:e?s)?\b(?! to | of | cards?| gap))", r"\1-"),  # 5s - Ks
    (rf"^{_SET}(?:[ /]{_SET})+$", lambda sets: re.sub("[ /]", ", ", sets[0])),  # KK QQ JJ
)
_SENTENCES: Rewrites = (
    (r"^(?:if|when) (?:you (?:have|hold)|(?:you are |you['’]re )?dealt|you are) ", ""),
    (r"^(?:if )?none of (?:the above|these|those)(?: appl(?:y|ies))?", "nothing"),
    (r"^(?:always|otherwise|else|failing that|if all else fails|finally)[,:]? ", ""),
    (r"^(?:single(?: card)?|1 ?rf|rf ?1): |^(?:any|every)thing else ?[,:] ", ""),
    (r"(?<=\()yes, | for (?:this|it|them)(?=\))", ""),
    (r"[,:] (?:(?:any|all) others?|go for it|obviously)$", ""),
    (rf"(?<= to a )({GOAL})[,:] go for the \1$", r"\1"),
    (rf"\bboth (?={WILD_WORD})", "2 "),
    # A draw to a straight flush takes in the royal's already.
    (_ROYAL_TOO, lambda said: "" if re.search(_OF_A_DRAW, said.string) else " or royal"),
    (
        r"^(?:2|two) or more (.+?)[,: (]+keep the (?:(?:2|two) lowest|lowest (?:2|two))\)?$",
        r"2 \1, lowest",
    ),
    (r"\bthrow (\w+) away\b", r"throw away \1"),
    (r"\b(?:any )?made hands?(?:[,:]? (?:of )?| (\())([^()]* or \w+er)(?(1)\))$", r"\2"),
    (rf"{_NEVER} (?:a |the |any )?kickers?\b", " no kicker"),
    (_ONE_OF_TWO_PAIRS, " even from two pair"),
    (rf"{_EVEN_FROM}(?: up)?(?: an?| the)?(?: made| pat| dealt)? (?={_HANDS_ONLY})", " even from "),
    (r"(?<=unless )one (?:pair |of them )?is (?=\w+s\b)", "pair of "),  # unless one is aces
    (r"\b(?:any )?(?:remaining|other|all other) (?!wise)", ""),
    (r"^.+", lambda rule: with_plain_comparison(rule[0])),
    (rf"\b(?:no more than|max(?:imum)?) (?={NUMBER} )|(\d gaps?) max(?:imum)?\b", r"at most \1"),
)
_HANDS_AND_CARDS: Rewrites = (
    (rf"(?:^|(?<=, )){_PAT}({_RUNG}) (?:to|through|thru) ({_RUNG})(?=$|,)", _hands_between),
    (rf"({_HAND})(?: ?\+| (?:and|or) (?:up|above|higher|better))(?=$|[,:)]| or )", r"\1 or better"),
    (
        rf"^{_MADE}(?: ?/ ?{_MADE})+(?=$| ?[,:]| (?!draw$)(?:{_ORDER}))",
        lambda hands: re.sub(" ?/ ?", ", ", hands[0]),
    ),
    (rf"^({NUMBER})(?: or | and |/)(?={NUMBER} of a kind$)", r"\1 of a kind or "),
    (rf"^({RANK}e?s) (trips|quads)\b", r"\2 \1"),  # aces trips
    (r"(?<=s) (?:and|or) (?:under|below|lower)\b", " or lower"),  # tens and under
    (rf"(?<=\b{_PAIR_OF_SIGNS}) / (?={_PAIR_OF_SIGNS}\b)", "/"),  # KQ / KJ
    (r"^((?:un)?suited) \(([^()]*)\)", r"\1 \2"),  # suited (KQ, KJ)
    (r"(?<=\w) \(((?:un)?suited)\)$", r" \1"),  # KQ, KJ (suited)
    (r"\b(?:of|in) different suits\b(?![^(]*\))|\boff$", "unsuited"),
    (rf"^(?:keep |hold )?(?:the )?((?:low|high)est) ({_HIGH_CARDS})$", r"\2, \1"),
    (rf"^(?:keep |hold )?(?:the )?({NUMBER}) ((?:low|high)est) ({_HIGH_CARDS})$", r"\1 \3, \2"),
    (rf"^({NUMBER}(?: suited| unsuited)? high)s?(?=$| ?[,(])", r"\1 cards"),
    (r"\bmid(?:dle)? card \(([^()]*)\)", r"card \1"),  # the bracket says which they are
    (r" between (?:the )?naturals\b|\bwhere (?=(?:the )?naturals)", " "),
)
_DRAWS: Rewrites = (
    (r"^((?:[1-3]|one|two|three) deuces?), (?=(?:4|four) (?:cards? )?to )", r"\1 + "),
    (_CARDS_SHORT, lambda short: f"{5 - count_of(short[1])} to"),
    (r"\b(?:that )?fills (?=\w+ ways?\b)", ""),
    (r"\b(?:(one|1)|two|2)[ -]way(?= straight| 4| four)", lambda way: f"{1 if way[1] else 2}-way"),
    (r"-(ways?)\b(?! straight| 4| four)", r" \1"),
    (r"\b(?:inside or outside|outside or inside|suited or (?:unsuited|not))\b", ""),
    (r"\bspread (?:of )?5(?= straight)", "double-inside"),
    (r"^inside(?: draw)?$", "inside straight"),
    (r"\b([0-3])/([1-4])(?= gap| high cards)", r"\1 or \2"),  # 0/1 gaps
    (r"\bi\b(?<!type i)", "inside"),
    (r"-(?=card\b)|(?<=[34])-(?=inside|outside|double)", " "),
    (r"\b(outside|inside|consecutive|suited|unsuited|\w+-\w+) only(?=[,)]|$)", r"\1"),
    (rf"^((?:outside |inside )?{GOAL})(?: draw)?{_OF_CARDS}", r"\3 to a \1"),
)
_CODES: Rewrites = (
    (r"\bsf ?3 ?([+-][0-2])\b(?! ?(?:gap|high))", r"sf3, high cards less gaps \1"),
    (
        rf"\b{_GOAL_CODE} ?([2-5])\b(?! gap| high(?! cards minus))",
        lambda code: f"{code[2]} to a {_GOALS[code[1]]}",
    ),
    (rf"\b([2-5])(?: card)? ?{_GOAL_CODE}\b", lambda code: f"{code[1]} to a {_GOALS[code[2]]}"),
    (rf"(?<=to )(an? )?{_GOAL_CODE}\b(?! flush)", lambda code: f"a {_GOALS[code[2]]}"),
    (r"\b(?:([0-4])h|h([0-4]))(?=[0-3][ig]\b|\b)", r"\1\2 high cards "),
    (r"\b([0-3])[ig]\b", r"\1 gaps"),
    (r"\b(sf|f|s|h)p\b", lambda code: f"{_PENALTIES[code[1]]} penalty"),
    (rf"{_BEFORE_PENALTY}(10|[2-9tjqka])p\b", r"\1\2 penalty"),
    (r" - ", ", "),
)
_REWRITES = (*_MARKS, *_ABBREVIATIONS, *_SENTENCES, *_HANDS_AND_CARDS, *_DRAWS, *_CODES)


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
