"""Wording whose meaning depends on the game, on the rest of its line, or on the whole chart."""

import re
from collections.abc import Iterable, Sequence

from vpanalyzer.charts.language.wording import (
    COUNT,
    NUMBER,
    RANK,
    WILD_WORD,
    count_of,
    plain_words,
)
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import Category, Rule, ranks_text
from vpanalyzer.rules.spelling import any_of

LONGEST_RULE = 400
_WINNER = any_of(
    r"(?:paying|winning|paid)(?: made)? (?:hand|combination|combo)s?|winners?|wins?",
    r"(?:hands?|anything) (?:that|which) (?:already )?(?:pays?|wins?)",
)
_PAYING = rf"(?:(?:any|all|every|an?) )?(?:(?:made|dealt|already)[ ,]+)*{_WINNER}\b"
_WILDS = rf"\b(?:(?P<wilds>{COUNT}) )?(?P<word>{WILD_WORD})"
_PLUS = r"(?: ?\+ ?| (?:and|with|plus) )(?:any |an? )?"
_BEFORE_GOAL = r"(?: card)? (?=(?:royal|flush|straight)(?! cards| flush cards))"
_SORT_OF_CARDS = any_of(
    rf"(?P<draw>(?: cards?)? to (?=\w)|{_BEFORE_GOAL})",
    r" (?:suited )?(?P<royal>royal(?: flush)? cards?)",
    r" (?:suited consecutive|consecutive suited)(?: naturals| cards)?| suited connectors",
    r" suited (?:naturals|cards) consecutive",
)
_WILDS_PLUS = rf"{_WILDS}{_PLUS}(?P<cards>{NUMBER}){_SORT_OF_CARDS}"  # deuce + 3 to a royal
_GOES_ON = r"(?:(?:draw|discard) (?:[1-4]|one|two|three|four|the)|if (?:more|there|3|three))\b"
_GLOSS = r"(?: \((?:a )?(?:pair of )?(?:jacks|tens|kings) or better\))?"
_BEATS = r" > (?![^(\[]*[)\]])(?!\d(?! ?\w))"  # but not in `high cards > 2`
_WITH_KICKER = r"(?: with | plus | ?\+ ?)kicker(?=$|, | or )"
_LOW_RANKS = r"(?:,| or|/) ?2s?(?:-|, 3s?,? (?:or )?)4s?"
_SETS = {
    "aces": ("aaa|(?:three|3) aces", "aaaa|(?:four|4) aces"),
    "2-4": ("222-444|(?:three|3) 2s?-4s?", "2222-4444|(?:four|4) 2s?-4s?"),
}
_RANK_RUN = r"(?:(?:10|[2-9tjqka])[-/]?){2,4}"
_RANK_RUNS = rf"(?:or )?{_RANK_RUN}(?:(?:,? or |, ?){_RANK_RUN})*"


def rule_texts(line: str, format: int | None) -> list[str]:
    """The plain words of each rule on a line. A semicolon parts rules, or the items of a list."""
    chain = re.split(_BEATS, line)
    # A single `>` only compares two holds, and does not say where they stand in the chart.
    if len(chain) > 2 and "minus gaps" not in plain_words(line[:LONGEST_RULE]):
        return [words for link in chain for words in rule_texts(link, format)]
    typed = re.split(rf"(?i);(?![^(\[]*[)\]])(?! ?{_GOES_ON})", line)
    if max(map(len, typed)) > LONGEST_RULE:
        raise VpaError(f"a rule is at most {LONGEST_RULE} characters long")
    parts = [words for part in typed if (words := plain_words(part).replace(";", ","))]
    if format is not None or len(parts) < 2:
        return parts
    if ":" in parts[0] and all(re.fullmatch(rf"{RANK}e?s?", part) for part in parts[1:]):
        return [", ".join(parts)]  # pair: jacks; queens
    first, *others = (re.sub(r" (?:un)?suited$", "", part) for part in parts)
    if not all(re.fullmatch(_RANK_RUNS, part) for part in others):
        return parts
    if re.search(rf"(?::| to .*(?:,|royal|flush|straight)) {_RANK_RUNS}$", first):
        return [", ".join(parts)]  # 3 to a straight flush: 456; 567
    has_one_suits_word = sum("suited" in part for part in parts) == 1
    is_at_an_end = re.fullmatch(rf"(?:un)?suited {_RANK_RUNS}", first) or (
        re.fullmatch(_RANK_RUNS, first) and "suited" in parts[-1]
    )
    # Quotes say of each item whether it is suited.
    is_one_list = has_one_suits_word and is_at_an_end and not re.search("['‘’]", line)
    return [", ".join(parts)] if is_one_list else parts


def uncounted(words: str) -> VpaError:
    return VpaError(
        f"in {quoted(words)}, it is not clear how many cards are held. Count the wild cards "
        "too, like '4 to a royal with 1 wild card'"
    )


def kicker_rows(paid: Sequence[Rule]) -> list[Rule]:
    """Those that a chart has words for."""
    return [row for row in paid if row.kickers and not row.needs_format_2]


def with_kickers_named(words: str, paid: Sequence[Rule]) -> str:
    """A kicker with no rank is one that this game pays for."""
    quads = [row.name.lower() for row in kicker_rows(paid)]
    for name in quads:
        for count, said in zip(("three", "four"), _SETS.get(name.split()[1], ()), strict=False):
            words = re.sub(rf"^(?:{said}){_WITH_KICKER}", name.replace("four", count), words)
    any_quads = rf"\b(?:quads|(?:four|4) (?:of a kind|aces{_LOW_RANKS})){_WITH_KICKER}"
    return re.sub(any_quads, " or ".join(quads), words) if quads else words


def paying_pairs(paid: Sequence[Rule]) -> frozenset[int]:
    return frozenset[int]().union(*(row.ranks for row in paid if row.category is Category.PAIR))


def with_paying_hands(words: str, paid: Sequence[Rule]) -> list[str]:
    """The rules that `any paying hand` stands for in this game."""
    if not paid or not re.search(rf"\b(?:{_PAYING}|paying pair)", words):
        return [words]
    lowest = min(row.category for row in paid)
    hands = f"{Rule(max(lowest, Category.TWO_PAIR)).name} or better"
    if lowest is Category.PAIR:
        ranks = paying_pairs(paid)
        pair = "pair" if ranks == Rule(lowest).ranks else f"pair of {ranks_text(ranks)}"
        if others := Rule(lowest).ranks - ranks:
            words = re.sub(r"\bnon-?paying pair", f"pair of {ranks_text(others)}", words)
        words, hands = re.sub(r"(?<![-\w])(?<!non )paying pair", pair, words), f"{pair} or {hands}"
    said = re.sub(rf"^(?:(?:keep|hold) )?{_PAYING}{_GLOSS}", hands, words)
    return [*(row.name for row in kicker_rows(paid)), said] if said == hands else [said]


def _wilds_named(match: re.Match[str]) -> int | None:
    if match["wilds"]:
        return count_of(match["wilds"])
    return None if match["word"].endswith("s") else 1


def counts_wilds(lines: Iterable[str]) -> bool | None:
    """Whether `deuce + 3 to a royal` is three cards in this chart, or four; None if nothing says.

    `deuce + 4 to a royal` can only count the deuce, and `deuce + 2 to a royal` adds it.
    """
    drawn = {
        count_of(match["cards"])
        for line in lines
        if re.search(WILD_WORD, line.lower())
        for match in re.finditer(_WILDS_PLUS, plain_words(line[:LONGEST_RULE]))
        if match["draw"]
    }
    return 4 in drawn if (4 in drawn) != (2 in drawn) else None


def with_wilds_counted(words: str, section: range, are_counted: bool | None) -> str:
    """`2 deuces + 2 royal cards` becomes `2 deuces in 4 to a royal`."""

    def counted(match: re.Match[str]) -> str:
        wilds, cards = _wilds_named(match) or section[0], count_of(match["cards"])
        is_known = _wilds_named(match) or len(section) == 1
        if match["draw"] and cards == 4:
            return f"{wilds} {match['word']} in 4 to " if is_known else "4 to "
        is_in_doubt = bool(match["draw"]) and cards > wilds
        if not is_known or (is_in_doubt and cards == 3 and are_counted is None):
            raise uncounted(words)
        held = cards if is_in_doubt and are_counted else cards + wilds
        start = f"{wilds} {match['word']} in {held}"
        if match["draw"]:
            return f"{start} to "
        return f"{start} to a {'royal' if match['royal'] else 'consecutive straight flush'}"

    return re.sub(_WILDS_PLUS, counted, words) if re.search(WILD_WORD, words) else words
