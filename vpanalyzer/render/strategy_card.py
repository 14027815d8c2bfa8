"""A chart as a card to print. It folds once lengthwise, and then into panels like a bank card."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.api.strategy import StrategyResult
from vpanalyzer.cards import held_places
from vpanalyzer.charts.language.naming import with_article
from vpanalyzer.errors import Caveat
from vpanalyzer.quantities import decimal_text, plus_minus
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.render.templating import TEMPLATES
from vpanalyzer.rules.paytable import Paytable

# Heights are in rules of one line. These lengths are in millimetres.
_PANEL = 54
_MARGINS = 7
_MOST_PANELS = 4  # that Letter and A4 both have room for
_ROW_HEIGHTS = (3.5, 5.0)  # the least that can be read, and the most that looks right
_RULE_LETTERS = 42  # on a line
_NOTE_LETTERS = 68
_NOTE_HEIGHT = 0.8
_TALLEST_PAY = 1.5
_HEADING_HEIGHT = 1.6
_TITLE_HEIGHT = 6

_EXCEPTION = r", (?=(?:with|no|unless|at most 1) [^,]*penalt)"
# The first that a rule's words match gives its colour.
_SORTS = {
    "royal": r"to a (?:natural |wild )?royal",
    "straight-flush": r"to an? [a-z ]*straight flush",
    "flush": r"to a flush",
    "straight": r"to an? [a-z ]*straight|^unsuited \w{4}\b",
    "made": r"pair|kind|house|flush|straight|^(?:three|four|five) ",
}
_TERMS = {
    "high (?:card|pair)|low pair": ("High", "J, Q, K or A."),
    r"\b[2-9TJQKA] high": ("Q high", "the top card is a queen, and so on."),
    r"\b[2-9JQKA]*T[2-9]*\b": ("T", "ten."),
    "gap": ("Gap", "a rank missing between the cards held."),
    "outside": ("Outside", "in a row, with no ace."),
    "penalt": ("Penalty", "a discard that would have helped: by suit, by rank, or as a high card."),
}


class CardRule(NamedTuple):
    number: int
    words: str
    sort: str
    footnote: str  # its letter, if it has one
    cards: list[tuple[str, bool]]  # an example, and whether each card is held


class CardSection(NamedTuple):
    title: str
    rules: list[CardRule]
    footnotes: list[tuple[str, str]]

    @property
    def height(self) -> float:
        rules = sum(1 if len(rule.words) <= _RULE_LETTERS else 1.7 for rule in self.rules)
        return _HEADING_HEIGHT + rules + _notes_height([text for _, text in self.footnotes])


def _notes_height(texts: Sequence[str]) -> float:
    return _NOTE_HEIGHT * sum(ceil(len(text) / _NOTE_LETTERS) for text in texts) + 0.4 * bool(texts)


def _section_title(wilds: str, game: Paytable) -> str:
    if not wilds:
        return "Play the first rule that fits"
    noun = "wild card"
    if (game.wild, game.jokers) == (("2",), 0) or not game.wild:
        noun = "deuce" if game.wild else "joker"
    return f"{'No' if wilds == '0' else wilds} {noun}{'s' * (wilds != '1')}"


def _sections(game: Paytable, result: StrategyResult) -> list[CardSection]:
    sections = []
    numbered = enumerate((line for line in result.lines or () if line.line), 1)
    for wilds, group in groupby(numbered, lambda pair: pair[1].wilds):
        rules, letters = [], dict[str, str]()
        for number, line in group:
            whole = line.understood if result.understood else line.rule
            words, *exception = [whole] if ";" in whole else re.split(_EXCEPTION, whole, maxsplit=1)
            letter = "".join(
                letters.setdefault(text, chr(ord("a") + len(letters) % 26)) for text in exception
            )
            sort = next((sort for sort in _SORTS if re.search(_SORTS[sort], words)), "cards")
            words = re.sub(r"^(?=[2-9TJQKA](?:$|,| or ))", "lone ", words)
            held_first = sorted(held_places(line.hand, line.hold), key=lambda card: not card[1])
            rules.append(CardRule(number, words, sort, letter, held_first))
        footnotes = [(letter, _footnote(text)) for text, letter in letters.items()]
        sections.append(CardSection(_section_title(wilds, game), rules, footnotes))
    return sections


def _footnote(exception: str) -> str:
    exception = re.sub(r"(?<=penalty), (?=no |at most)", " and ", exception)
    exception = re.sub(
        r"\b(with|unless|and) (?!no |at most|2 \w+ penalties)([^,]+? penalty)",
        lambda found: f"{found[1]} {with_article(found[2])}",
        exception,
    )
    if exception.startswith("unless"):
        return f"Not with both {exception.removeprefix('unless ')}."
    return f"Only with {exception.removeprefix('with ')}."


def card_page(game: Paytable, result: StrategyResult) -> str:
    sections = _sections(game, result)
    wording = "\n".join(line.understood for line in result.lines or ())
    terms = [term for pattern, term in _TERMS.items() if re.search(pattern, wording)]
    paid = {row: pay * game.coins for row, pay in game.pays.items()}
    kind = kind_named(result.feature)
    if kind.takes_extra_coins:  # its coins may buy other pays
        paid = make_scenario(
            game, for_holds=True, feature=None if game.feature else result.feature
        ).coins_paid
    pays = [(row, decimal_text(pay), decimal_text(paid[row])) for row, pay in game.pays.items()]
    about = [result.stake] if result.stake else []
    about += [note for note in result.notes if isinstance(note, Caveat)]

    # The first column starts with the pays and the key, and takes as many sections as it should.
    front = _TITLE_HEIGHT + 2 * _HEADING_HEIGHT + _NOTE_HEIGHT * len(pays) + 3.5
    front += _notes_height([result.assumes]) if result.assumes else 0
    front += _notes_height([*about, *(" ".join(term) for term in terms)])
    beside: list[tuple[str, str]] = []
    if len(sections) == 1:  # its footnotes can use the room in the first column
        beside, sections = sections[0].footnotes, [sections[0]._replace(footnotes=[])]
        front += _HEADING_HEIGHT + _notes_height([text for _, text in beside])
    heights = [section.height for section in sections]
    tallest, split = min(
        (max(front + sum(heights[:split]), sum(heights[split:])), split)
        for split in range(len(sections))
    )
    panels = min(_MOST_PANELS, ceil((tallest * _ROW_HEIGHTS[0] + _MARGINS) / _PANEL))
    row = min(_ROW_HEIGHTS[1], (panels * _PANEL - _MARGINS) / tallest)
    spare = (panels * _PANEL - _MARGINS) / row - front - sum(heights[:split])
    title = game.name
    if result.feature and not game.feature:
        title += f", {kind.title}"
    return TEMPLATES.get_template("card.html").render(
        title=title,
        game=game,
        result=result,
        error=plus_minus(result.rtp_error, percent=True),
        pays=pays,
        bet=decimal_text(kind.coins_bet(game.coins)),
        terms=terms,
        about=about,
        has_wilds=bool(game.wild or game.jokers),
        columns=(sections[:split], sections[split:]),
        panels=panels,
        panel=_PANEL,
        row=round(row, 2),
        pay_row=round(min(_TALLEST_PAY, _NOTE_HEIGHT + max(0, spare) / len(pays)), 2),
        footnotes=beside,
        least_row=_ROW_HEIGHTS[0],
    )
