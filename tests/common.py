"""Paths and pays that several test files use."""

import json
from pathlib import Path

import vpanalyzer as vpa
from tests.reference import twin

ROOT = Path(__file__).parent.parent
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
# Returns, variances and combinations as published; each entry names its source.
PUBLISHED = json.loads((ROOT / "tests" / "reference" / "published.json").read_text())
JACKS = PUBLISHED[0]["pays"]


def twin_of(game):
    game = vpa.load(game)
    return twin.Game(game.pays, game.wild, game.jokers, game.fifth_ace)


TOTAL = PUBLISHED[0]["published_combinations"]["total"]
# The chance of each pay in 9/6 Jacks, from the published combinations.
CHANCES = {
    PUBLISHED[0]["pays"].get(row, 0): count / TOTAL
    for row, count in PUBLISHED[0]["published_combinations"].items()
    if row != "total"
}


def agrees(result):
    return result.p_value > 0.001 and abs(result.rtp - result.expected_rtp) < 4 * result.std_error
