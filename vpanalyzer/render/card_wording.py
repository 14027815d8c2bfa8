"""What a strategy card says: its rules, their footnotes, and the key to its words."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from vpanalyzer.api.strategy_mistakes import PricedLine
from vpanalyzer.cards import RANK_NAMES, RANKS, held_places, with_symbols
from vpanalyzer.charts.language.chart_rule import NAMES, Penalty, parse_penalties
from vpanalyzer.charts.language.glossary import GLOSSARY
from vpanalyzer.charts.language.naming import either, with_article
from vpanalyzer.model.solving.hold_changes import HoldChange
from vpanalyzer.render.pages.parts import share_text
from vpanalyzer.rules.paytable import Paytable

_EXCEPTION = r", (?=(?:with|no|unless|at most 1) [^,]*penalt)"
# The first that a rule's words match gives its colour.
_SORTS = {
    "royal": r"to a (?:natural |wild )?royal",
    "straight-flush": r"to an? [a-z ]*straight flush",
    "flush": r"to a flush",
    "straight": r"to an? [a-z ]*straight|^unsuited \w{4}\b",
    "made": r"pair|kind|house|flush|straight|^(?:three|four|five) ",
}
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # without those that look like digits
_OVERLAPS = ("one card may be both", "which may be one of them", "which may be the same")


class CardRule(NamedTuple):
    number: int
    words: str
    sort: str
    letter: str  # of its footnote, if it has one
    footnote: str
    cards: list[tuple[str, bool]]  # an example, and whether each card is held


class CardSection(NamedTuple):
    title: str
    rules: list[CardRule]

    @property
    def footnotes(self) -> dict[str, str]:
        noted = sorted(self.rules, key=lambda rule: (rule.letter[1:].zfill(2), rule.letter))
        return {rule.letter: rule.footnote for rule in noted if rule.letter}


def _wild_noun(game: Paytable) -> str:
    if not game.wild:
        return "joker"
    return "deuce" if (game.wild, game.jokers) == (("2",), 0) else "wild card"


def _section_title(wilds: str, game: Paytable) -> str:
    if not wilds:
        return "Play the first rule that fits"
    return f"{'No' if wilds == '0' else wilds} {_wild_noun(game)}{'s' * (wilds != '1')}"


def _discard(test: Penalty) -> str:
    """Such as `a king`, `no flush card` or `at most 1 high card`."""
    name = NAMES[test.bit]
    if two := re.fullmatch(r"2 (.+?)(?: card)? penalties", name):
        return f"2 or more {two[1]} cards" if test.present else f"at most 1 {two[1]} card"
    card = name.removesuffix(" penalty").removesuffix(" card")
    if card[-1] not in RANKS:
        card += " card"
    elif card[-1].isalpha():
        card = card[:-1] + RANK_NAMES[RANKS.index(card[-1])]
    return with_article(card) if test.present else f"no {card}"


def _all_of(tests: Sequence[Penalty]) -> str:
    """It says so where one discard can pass two tests, as a suited 9 is a flush card and a 9."""
    thrown = [_discard(test) for test in tests if test.present]
    thrown.sort(key=lambda cards: "or more" not in cards)
    words = " and ".join(thrown)
    are_high = "high" in words and all(
        re.search("high|jack|queen|king|ace", cards) for cards in thrown
    )
    if len(thrown) > 1 and (are_high or re.search("flush|straight", words)):
        words += f" ({_OVERLAPS[min(words.count('or more'), 2)]})"
    elif len(thrown) == 2 and "or more" not in words:
        words = f"both {words}"
    kept = [_discard(test) for test in tests if not test.present]
    return " and ".join([words] * bool(thrown) + kept)


def _footnote(exceptions: Sequence[str]) -> str:
    """A rule's conditions on penalty cards, as what the player throws away."""
    requires, sentences = list[Penalty](), []
    for exception in exceptions:
        terms = parse_penalties(exception.lower())
        assert terms, "these are the words that vpa wrote"
        requires += terms.requires
        for tests in terms.unless:
            if all(test.present for test in tests):
                sentences.append(f"Not if you discard {_all_of(tests)}.")
            else:
                others = (test._replace(present=not test.present) for test in tests)
                sentences.append(f"Only if you discard {either(map(_discard, others))}.")
    return " ".join([f"Only if you discard {_all_of(requires)}."] * bool(requires) + sentences)


def _footnote_letters() -> Iterator[str]:
    """After z comes a2, since `ab` would look like two footnotes."""
    yield from _LETTERS
    yield from (f"{letter}{turn}" for turn in count(2) for letter in _LETTERS)


def _sort(words: str) -> str:
    return next((sort for sort in _SORTS if re.search(_SORTS[sort], words)), "cards")


def _spelled_out(words: str) -> str:
    words = re.sub(r"^(?=[2-9TJQKA](?:$|,| or ))", "lone ", words)
    return re.sub(r"^(three|four|five) (\w-\w)", r"\1 of a kind (\2)", words)


def _held_first(hand: tuple[str, ...], hold: tuple[str, ...]) -> list[tuple[str, bool]]:
    return sorted(held_places(hand, hold), key=lambda card: not card[1])


def card_sections(
    game: Paytable, lines: Sequence[PricedLine], *, as_understood: bool
) -> list[CardSection]:
    """A footnote has the same letter all over the card, and no other has that letter."""
    sections, letters, unused = [], {"": ""}, _footnote_letters()
    numbered = enumerate((line for line in lines if line.line), 1)
    for wilds, group in groupby(numbered, lambda pair: pair[1].wilds):
        rules = []
        for number, line in group:
            whole = line.understood if as_understood else line.rule
            words, *exceptions = [whole] if ";" in whole else re.split(_EXCEPTION, whole)
            footnote = _footnote(exceptions)
            if footnote not in letters:
                letters[footnote] = next(unused)
            noted, example = (letters[footnote], footnote), _held_first(line.hand, line.hold)
            rules.append(CardRule(number, _spelled_out(words), _sort(words), *noted, example))
        sections.append(CardSection(_section_title(wilds, game), rules))
    return sections


def changes_section(changes: Sequence[HoldChange]) -> CardSection:
    rules = []
    for number, change in enumerate(changes, 1):
        old = change.instead_of.replace("discard everything", "five new cards")
        words = f"{_spelled_out(change.play)}, not {_spelled_out(old)}"
        if change.share is not None and change.share < 1:
            words += f": {share_text(change.share)} of the time"
        example = _held_first(change.hand, change.hold)
        rules.append(CardRule(number, words, _sort(change.play), "", "", example))
    return CardSection("Changes, costliest first", rules)


def card_key(
    game: Paytable, sections: Sequence[CardSection], versus: str | None
) -> list[tuple[str, str]]:
    """Each term that this card uses, with its meaning. The first is the way to read it."""
    text = "\n".join(f"{rule.words}. {rule.footnote}" for each in sections for rule in each.rules)
    start, key = "Play", [("★", "the joker.")] * bool(game.jokers)
    key += [("A★", "the fifth ace. It is not wild, and is in no suit.")] * game.fifth_ace
    if game.wild or game.jokers:
        noun = _wild_noun(game)
        but = ", except to draw to a natural royal" * ("to a natural royal" in text)
        start = f"Count your {noun}s, and keep them{but}. Then play"
        if noun == "wild card":
            wilds = [f"any {card}" if card in RANKS else with_symbols([card]) for card in game.wild]
            key.append(("Wild", f"{either(wilds + ['★'] * bool(game.jokers))}."))
        others = "Ranks, gaps and suits are those of your other cards."
        key.append(("Draws", f"a {noun} is one of the 4 in “4 to a flush”. {others}"))
    how = (
        f"{start} the first rule that fits. Its words are about the cards that you hold. "
        "If two holds fit, take either. In each example, hold the boxed cards."
    )
    if versus:
        how = (
            f"Play as in {versus}, except here. Where you would make the second hold of a line, "
            "make the first if you can. In each example, hold the boxed cards."
        )
    return [("", how), *key, *(term for words, term in GLOSSARY.items() if re.search(words, text))]
