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
    (tmp_path / "table").write_text(
        "\n".join(f"{row} {min(pay, 250)}" for row, pay in vpa.load("fpdw").pays.items())
    )
    wilds, royal, _ = vpa.load(tmp_path / "table").notes
    assert "wild= and jokers=" in wilds
    assert "with_pays" in royal


def test_errors_name_keywords(tmp_path):
    (tmp_path / "table").write_text("Wild royal 50\nFlush 4\nTwo pair 1")
    with pytest.raises(vpa.VpaError, match="jokers=1"):
        vpa.load(tmp_path / "table")
    with pytest.raises(vpa.VpaError, match="with_pays"):
        vpa.load("deuces 99/98")


def test_an_id_is_never_shadowed_by_a_file(cli, tmp_path):
    for name in ("job-9-6", "illinois", "mine"):
        (tmp_path / name).write_text("[pays]\nflush = 6")
    assert vpa.load("job-9-6").pays == JACKS
    assert vpa.load("./job-9-6").pays == vpa.load("mine").pays == {"flush": 6}
    cli("rtp illinois").refused("./illinois", "dw-25-15-9-4-4-3")
    assert cli("rtp job-8-5 --strategy job-9-6 -f json").json["strategy"] == "optimal for job-9-6"


def test_a_paytable_files_name_gives_it_no_feature():
    game = vpa.load({"name": "Hot Roll Jacks", "pays": JACKS})
    assert (game.feature, game.pays) == (None, JACKS)
    assert "no Hot Roll" in game.notes[0]
