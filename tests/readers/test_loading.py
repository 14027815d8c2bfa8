"""`load` as Python calls it."""

import pytest

import vpanalyzer as vpa
from tests.common import JACKS

ODD = [b"2", [None], object(), {"flush": None}, {1: 2}, {None: object()}, {}, 1.5, True]


@pytest.mark.parametrize("game", [*ODD, None, ["job-9-6"], {"pays": [6]}, {"pays": {}, 1: 2}])
def test_a_game_of_the_wrong_type_is_refused_by_name(game):
    with pytest.raises(vpa.VpaError, match=r"^game"):
        vpa.load(game)


@pytest.mark.parametrize("value", ODD)
@pytest.mark.parametrize("argument", ["coins", "wild", "jokers"])
@pytest.mark.parametrize("game", ["job-9-6", JACKS])
def test_an_option_of_the_wrong_type_is_refused_by_name(game, argument, value):
    with pytest.raises(vpa.VpaError, match=f"^{argument}"):
        vpa.load(game, **{argument: value})


@pytest.mark.parametrize("path", ["a\0.txt", "~no-such-user/a.txt"])
def test_an_impossible_path_is_refused(path):
    with pytest.raises(vpa.VpaError, match="cannot read"):
        vpa.load(path)


def test_counts_and_wild_cards_may_be_written_in_several_ways():
    game = vpa.load(JACKS, coins="3", jokers=1.0, wild=iter([2, "Jh"]))
    assert (game.coins, game.jokers, game.wild) == (3, 1, ("2", "Jh"))


def test_notes_name_keywords(tmp_path):
    (tmp_path / "table").write_text("Deuces Wild\nRoyal 250\nWild royal 25")
    _, wilds, royal = vpa.load(tmp_path / "table").notes
    assert "wild= and jokers=" in wilds
    assert "with_pays" in royal


def test_errors_name_keywords(tmp_path):
    (tmp_path / "table").write_text("Wild royal 50\nFlush 4\nTwo pair 1")
    with pytest.raises(vpa.VpaError, match="jokers=1"):
        vpa.load(tmp_path / "table")
    with pytest.raises(vpa.VpaError, match="with_pays"):
        vpa.load("deuces 99/98")
