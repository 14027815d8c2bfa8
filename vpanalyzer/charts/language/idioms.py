"""Players' phrases that the grammar would take too literally, such as `a king` for ace and king."""

import re

from vpanalyzer.charts.language.context import uncounted
from vpanalyzer.charts.language.held_cards import as_one_hold
from vpanalyzer.charts.language.wording import COUNTS, GOAL, NUMBER
from vpanalyzer.rules.spelling import Rewrites, rewritten

KEEP = r"(?:(?:keep|hold|any) )*"
RANK_SIGN = r"(?:10|[2-9tjqka])"
_OR_TO = r"(?: or | ?/ ?)(?:to )?(?:an? )?"
_ENDS = r"(?=$| with| ?\(|, (?:draw|keep|hold))"
_TWO_GOALS = rf"^{KEEP}({COUNTS})((?: cards?)?(?: to(?: an?)?)? {GOAL}){_OR_TO}({GOAL}){_ENDS}"
_SORTS_OF_DRAW = r"(?: (?:cards?|of|suited|consecutive|royal(?: flush)?))+(?=$| ?[,:(]| with)"
_ONE_OF_SLASHED = (
    rf"(?:high card|joker|deuce|lone|single)(?:[ ,:(+]|with)+{RANK_SIGN}(?:/{RANK_SIGN})+(?=\)?$)"
)
_MEANINGS: Rewrites = (
    (
        r"^(?:one )?pair \((?:(low|small)|high|big)\)",
        lambda pair: "low pair" if pair[1] else "high pair",
    ),
    (r"^(?:one )?pair \((?:paying|winning)\)", "paying pair"),
    (r"\b(?:2s, 3s|twos, threes),? (?:or |and )?(?:4s|fours)\b", "2s-4s"),
    (r"\b222, 333,? (?:or |and )?444\b", "222-444"),
    (r" (?:with|plus|\+) kicker \(([^()]*)\)$", r" with \1"),  # AAA plus kicker (2, 3 or 4)
    (r"(?<= )\(s\)$", "suited"),
    (r"^([2-9tjqka])\1 (or \w+er)$", r"pair of \1s \2"),  # TT or better
    (r"\b([3-9]-?[4-9t])\+", r"\1 or higher"),
    (
        rf"^(deuces? (?:with|\+) )suited ({RANK_SIGN}-?{RANK_SIGN} or \w+er)$",
        r"\g<1>2 suited connectors, \2",
    ),
    (r"\((?:[ou]|off|rainbow|mixed)\)$", "unsuited"),
    (rf"^({GOAL}) \(draw\)", r"\1 draw"),
    (rf"^({GOAL}) \(([34])\)", r"\2 to a \1"),
    (r"^(straight(?: flush)?)(?: draw)?[ ,(]+(outside|inside)\)?$", r"\2 \1"),
    (_ONE_OF_SLASHED, lambda ranks: ranks[0].replace("/", ", ")),
    (r"^((?:any )?pair) (?:\+|with|plus) (?:the |a )?(deuces?|joker)$", r"\2 + \1"),
    (rf"^{KEEP}(straight|flush){_OR_TO}(straight|flush) draw$", r"4 to a \1 or \2"),
    (_TWO_GOALS, r"\1\2 or \1 to a \3"),
    (r"(?:^|(?<=, ))(?:an? )?set(?=$|,)", "trips"),
    (rf"^{KEEP}(?:(?:an?|single|one|(?:one )?card,?) jack or \w+er|jack or higher)$", "high card"),
    (r"(?:^|(?<=or )|(?<=, ))an? (?=(?:ten|jack|queen|king|ace|(?:un)?suited)\b)", ""),
    (rf"^{KEEP}(?:all |the )*high cards\b", "1+ high cards"),
    (rf"^{KEEP}(?:all |the )*suited high cards\b", "2+ suited high cards"),
    (r"^((?:three|four|[34]) .*s with) an (?=a\b|ace\b)", r"\1 "),  # a kicker
    (r"^(?:one )?pair only$", "pair"),
    (
        rf"(.*(?:{GOAL}|side)\W+)with (?:an? high card|(?:an? )?jack or \w+er)\b(?! penalty)",
        r"\1with high cards",
    ),
    (r"^pair (?:and|plus|\+) (?:an? )?(?=\w+(?: kicker)?$)", "pair with "),
)


def without_idioms(words: str, section: range) -> str:
    """From plain words to plain words."""

    def named(cards: re.Match[str]) -> str:
        is_run, is_suited = "consecutive" in cards[2], "suited" in cards[2]
        goal = "royal" if "royal" in cards[2] else "straight " * is_run + "flush" * is_suited
        if goal and 0 not in section and re.search("cards|suited|consecutive", cards[2]):
            raise uncounted(words)
        manner = "" if not is_run else ", no gaps" if is_suited else ", outside"
        return f"{cards[1]} to a {goal.strip()}{manner}" if goal else cards[0]

    words = re.sub(rf"^{KEEP}({NUMBER})({_SORTS_OF_DRAW})", named, words)  # four suited cards
    words = rewritten(words, _MEANINGS)
    if 0 not in section and re.fullmatch(
        r"(?:keep|hold) (?:them|it|all \w+)(?: all| cards)?|stand pat", words
    ):
        wilds = "4 deuces" if section[0] == 4 else "deuces only"
        words = f"{wilds}, {words}"
    return as_one_hold(words) if "suited" in words else words
