"""Strategy cards as Chromium prints them, and as a player reads them."""

import io
import re
from itertools import combinations
from math import hypot

import pytest
from pypdf import PdfReader

import vpanalyzer as vpa
from tests.reference import twin_player

LEVELS = ("simple", "basic", "advanced")
SAMPLE = [("jw-20-7-5", "basic"), ("fpdw", "advanced")]
CARDS = [
    pytest.param(game.id, level, marks=() if (game.id, level) in SAMPLE else pytest.mark.slow)
    for game in vpa.games()
    for level in LEVELS
    if not game.id.startswith(("pick-em", "shockwave"))  # these have no chart
]
SECTIONS = """sections => sections.map(section => ({
    title: section.querySelector("h2").textContent,
    footnotes: [...section.querySelectorAll(".note")].map(note => note.textContent),
    rules: [...section.querySelectorAll("li")].map(rule => ({
        words: rule.querySelector(".words").firstChild.textContent,
        letter: rule.querySelector("sup")?.textContent,
        hand: [...rule.querySelectorAll(".hand span")].map(card => card.textContent),
        hold: [...rule.querySelectorAll(".held")].map(card => card.textContent),
    })),
}))"""
OVERFLOWS = """sheets => sheets.map(sheet =>
    sheet.offsetHeight - parseFloat(getComputedStyle(sheet).minHeight))"""


@pytest.fixture
def card(cli, tmp_path, page):
    def opened(line):
        assert cli(f"strategy {line} -o card.html").status == 0
        page.set_content((tmp_path / "card.html").read_text("utf-8"))
        return page

    return opened


def type_sizes(pdf):
    """In points, of every piece of text."""
    sizes = []

    def measure(text, scaling, placing, _font, size):
        if text.strip():
            sizes.append(size * hypot(*scaling[:2]) * hypot(*placing[:2]))

    for sheet in pdf.pages:
        sheet.extract_text(visitor_text=measure)
    return sizes


def printed_sections(page):
    pdf = PdfReader(io.BytesIO(page.pdf(format="Letter")))
    assert 7 <= min(type_sizes(pdf)) < 8
    assert len(pdf.pages) == page.locator("main").count()
    assert max(page.locator("main").evaluate_all(OVERFLOWS)) < 2
    return page.locator("section:has(ol)").evaluate_all(SECTIONS)


def names(symbols):
    letters = str.maketrans("♣♦♥♠★", "cdhsx")
    return tuple(sorted("Jk" if card == "★" else card.translate(letters) for card in symbols))


def rules_by_wilds(sections):
    """Each rule's words and footnote, which must be in the same column."""
    by_wilds, meanings = {}, {}
    for section in sections:
        footnotes = dict(note.split(" ", 1) for note in section["footnotes"])
        assert len(footnotes) == len(section["footnotes"])
        for letter, text in footnotes.items():
            assert meanings.setdefault(letter, text) == text
        rules = by_wilds.setdefault(int(re.sub(r"\D", "", section["title"]) or 0), [])
        for rule in section["rules"]:
            words = rule["words"][0].lower() + rule["words"][1:]
            rules.append((words, footnotes[rule["letter"]] if rule["letter"] else ""))
    return by_wilds


@pytest.mark.parametrize(("game", "level"), CARDS)
def test_a_card_can_be_read_and_followed(card, game, level):
    page = card(f"{game} --level {level}")
    paytable, sections = vpa.load(game), printed_sections(page)
    wild = [rank + suit for rank in paytable.wild for suit in ("cdhs" if len(rank) == 1 else [""])]
    wild_cards, by_wilds = frozenset([*wild, "Jk"]), rules_by_wilds(sections)

    def holds(hand):
        rules = by_wilds[sum(card in wild_cards for card in hand)]
        return twin_player.choices(rules, hand, wild_cards)[1]

    for rule in (rule for section in sections for rule in section["rules"]):
        assert holds(names(rule["hand"])) == {names(rule["hold"])}, rule
    # Where a rule is wrong, the player must be wrong with it, or the card's return is not theirs.
    for line in vpa.strategy(game, level=level).lines:
        assert not line.cost or tuple(sorted(line.worst_hold)) in holds(line.worst_hand), line
    assert ("★: the joker" in page.inner_text("body")) == bool(paytable.jokers)
    assert ("A★: the fifth ace" in page.inner_text("body")) == paytable.fifth_ace


def test_a_long_chart_takes_more_sheets_and_new_letters(card, tmp_path):
    pairs = list(combinations("23456789T", 2))
    lines = [f"J, with {one} penalty and {other} penalty\n" for one, other in pairs]
    (tmp_path / "chart.txt").write_text("".join(lines) * 2)
    page = card("job-9-6 --check chart.txt")
    footnotes = [footnote for _, footnote in rules_by_wilds(printed_sections(page))[0]]
    assert page.locator("main").count() > 1
    assert (len(footnotes), len(set(footnotes))) == (2 * len(pairs), len(pairs))


def test_the_pays_for_one_coin_are_those_of_that_bet(card):
    rows = card("job-9-6 --level simple").locator("tr").all_inner_texts()
    assert rows[0].split()[1:] == ["1", "coin", "5", "coins"]
    assert rows[1].split()[2:] == ["250", "4,000"]


def test_an_ultimate_x_card_says_what_it_is_for(card):
    text = card("job-9-6 --feature ultimate-x --lines 5 --level simple").inner_text("body")
    assert "5 lines at 10 coins a line, 50 coins in all" in text
    assert "One chart serves whatever multipliers are showing" in text
    assert re.search(r"Full house\s+9\s+45\s+12×", text)  # Wizard of Odds
    assert "±" not in text
