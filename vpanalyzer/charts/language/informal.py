"""Readings and refusals for a chart with no format line. Idioms, in format 2 too, are apart."""

import re
from collections.abc import Iterable

from vpanalyzer.cards import RANK_OF_WORD
from vpanalyzer.charts.language.context import LONGEST_RULE, uncounted
from vpanalyzer.charts.language.idioms import KEEP, RANK_SIGN
from vpanalyzer.charts.language.wording import GOAL, NUMBER, WILD_WORD, plain_words
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.spelling import Rewrites, any_of, rewritten

A_PENALTY = r"\b(?:with|without|unless|if|and) a penalty"
# As typed, and why each is refused.
_UNCLEAR = {
    A_PENALTY: "'a penalty' could be any penalty card, or an ace. Name the sort, such as "
    "'flush penalty' or 'ace penalty'",
    r"(?i)^(?!.* to ).*(?:flush|house|straight|pair) ?, ?\d+[ ,]*$": "the number at the end "
    "could be a pay, or cards. Take it out, or name the ranks, like 'pair of 8s'",
    rf"(?i)^[^,]* to (?:an? )?{GOAL}(?:, {GOAL})+(?:,? or {GOAL})?$": "the hands after the first "
    "could be made, or draws as well. Give each a line",
    rf"(?i)^{RANK_SIGN}(?:/{RANK_SIGN})+$": "the slash could mean 'or', or 'and'. Write "
    "'K or Q', or 'KQ'",
    r"(?i)^(?:deuces|wilds|jokers?)\W+(?:hold|hand|play)\W*$": "this may head a table. Give each "
    "row the same columns, or head each section like '2 deuces:'",
    rf"(?i)(?<!royal )flush\W+(?:{RANK_SIGN}s\b\W*){{5}}$": "these five could be spades, or "
    "ranks. Put # before an example",
}
_ANY_KICKER = r"(?:with|w/|\+) an? (?:paying |low )?[Kk]icker|With [Aa] Kicker"  # not `with A`
_PAYING_KICKER = r"(?:keep|hold) (?:a paying kicker|\w+ kicker if it pays)"
_IF_IT_PAYS = rf"(?i)^(?:quads|(?:4|four) of a kind)\W+{_PAYING_KICKER}\W*$"
_ADVICE = any_of(
    r"(?:keep|hold) (?:an? |any )?kickers?(?: with (?:a pair|trips|three of a kind))?",
    r"(?:discard|throw away) (?:an? |any |the )?(?:deuce|joker|wild(?: card)?)s?",
)
_RUN_OR_HIGHER = (
    rf"\b((?!10 |[345]k|(\w)\2)(?:{RANK_SIGN}[/-]?){{2,4}}) (?:or (?:better|higher)|and up)"
)
_FACES = rf"^{KEEP}((?:{NUMBER} |an? )?(?:(?:un)?suited )?)(?:face cards?|faces)(?=$|,)"
_LONE_ACE = rf"(?m)^{KEEP}(?:an? |one |single |lone )*(?:a|ace)(?: only| alone)?$"
_INSIDE_STRAIGHT = r"inside straight(?! flush)|straight(?: 4)?[ ,(]+inside|\b(?:akqj|jqka)\b"
_ONE_WORDING: Rewrites = (
    (r"; ?", "\n"),
    (r"(?m)^(inside )?(straight(?: flush)?) ([34])", r"\3 to a \1\2"),
    (r"an? inside (straight(?: flush)?)", r"a \1 inside"),
)
_OF_GAPS = r"\b(?:gaps?|gapped|inside|outside|consecutive|connectors|spread|ways?)\b"
# Each draw, how a lower line marks its inside sort, and what the unmarked one then is.
_UNMARKED = (
    (4, "straight", "(?:inside|1 gap)", "outside"),
    (4, "straight flush", "(?:inside|1 gap)$", "outside"),
    (3, "straight flush", "(?:inside|1 gap)$", "no gaps"),
)
_NATURALS_ONLY = rf"{KEEP}(?:(?:2|two)(?: cards)? to |(?:one |a )?pair$)"


def is_advice(text: str) -> bool:
    """Whether the line only says what vpa does anyway, unless a rule says otherwise."""
    return bool(re.fullmatch(rf"(?i)\W*(?:\w+:\W+)?(?:never|do not|don['’]t) {_ADVICE}\W*", text))


def checked(text: str) -> str:
    """The line as typed, with what its letter case shows put into words."""
    for pattern, doubt in _UNCLEAR.items():
        if re.search(pattern, text):
            raise VpaError(doubt)
    text = re.sub(_IF_IT_PAYS, "quads with kicker; quads", text)
    return re.sub(_ANY_KICKER, "with kicker", text)


def _without_gaps(run: re.Match[str]) -> str:
    """`6-7 or higher` is 67, 78 and so on."""
    ranks = sorted(RANK_OF_WORD[rank] for rank in re.findall(RANK_SIGN, run[1]))
    if ranks[-1] - ranks[0] != len(ranks) - 1:
        raise VpaError(
            f"say which gaps {quoted(run[0])} may have, like 'no gaps' or 'at most 1 gap'"
        )
    return f"{run[0]}, no gaps"


def own_meanings(lines: Iterable[str], *, has_usual_highs: bool) -> Rewrites:
    """Rewrites for words whose meaning the rest of the chart settles."""
    text = "\n".join(plain_words(line[:LONGEST_RULE]) for line in lines)
    meanings = []
    if has_usual_highs and re.search(_LONE_ACE, text):
        meanings.append((_FACES, r"\1high cards, no ace"))
    # A-K-Q-J and A-2-3-4 have no gap, but such a chart counts them as inside.
    if re.search(_INSIDE_STRAIGHT, text):
        meanings.append(
            (r"(straight(?: 4)?[ ,(]+(?:with )?)(?:no gaps?|0 gaps|consecutive)", r"\1outside")
        )
    # Above a line for its inside draws, a draw with no mark is the other sort. Sections
    # each have their own order, so a chart with any is left as it is.
    draws = (
        ""
        if re.search(rf"(?m)^\W*(?:\w+ ){{0,3}}{WILD_WORD}\W*$", text)
        else rewritten(text, _ONE_WORDING)
    )
    for count, goal, inside, other in _UNMARKED:
        draw = f"{count} to a {goal}"
        first = re.search(f"(?m)^{draw}$", draws)
        if first and re.search(rf"(?m){draw}[ ,(]+{inside}", draws[first.end() :]):
            meanings.append((f"^(?:{draw}|{goal} {count})$", f"{draw}, {other}"))
    return meanings


def as_meant(words: str, section: range) -> str:
    """From plain words to plain words."""
    words = "".join(
        draw if re.search(_OF_GAPS, draw) else re.sub(_RUN_OR_HIGHER, _without_gaps, draw)
        for draw in re.split(r"(?=[2-4] to a)", words)
    )
    if re.search(r"^jack or better$|[34] to .*[,(] ?(?:j|jack) or \w+er", words):
        raise VpaError("this could be one card, or a pair. Write '1+ high cards' or 'high pair'")
    if 0 not in section and re.fullmatch(r"redraw|discard(?: everything| all(?: five)?)?", words):
        raise VpaError("this would throw the wild cards away too. To keep them, write 'wilds only'")
    # A chart with `2 to a royal` under `2 deuces` leaves the wild cards out of all its counts.
    if 0 not in section and re.match(_NATURALS_ONLY, words):
        raise uncounted(words)
    return words
