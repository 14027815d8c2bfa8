"""Paths and pays that several test files use."""

import json
from pathlib import Path

import vpanalyzer as vpa
from tests.reference import twin

ROOT = Path(__file__).parent.parent
SAVED = ROOT / "tests" / "contract" / "saved"
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
# Returns, variances and combinations as published; each entry names its source.
PUBLISHED = json.loads((ROOT / "tests" / "reference" / "published.json").read_text())
JACKS = PUBLISHED[0]["pays"]


def twin_of(game):
    game = vpa.load(game)
    return twin.Game(game.pays, game.wild, game.jokers)
