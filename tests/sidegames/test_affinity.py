"""Affinity, against enumeration by the twin."""

from itertools import combinations

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CARDS, twin_of


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("job-9-6", "Js", "Ts"),
        ("job-9-6", "5d", "Ac"),
        ("fpdw", "2c", "2h"),
        ("jw-20-7-5", "Kh", "9h"),
    ],
)
def test_affinity_against_enumeration(game, one, other):
    slow = twin_of(game)
    rest = [card for card in slow.deck if card not in (one, other)]
    pays = [slow.pay([one, other, *three]) for three in combinations(rest, 3)]
    result = vpa.affinity(game)
    high, low = sorted(result.ranks.index(card[0]) for card in (one, other))
    cell = result.grid[high][low] if one[1] == other[1] else result.grid[low][high]
    assert cell == float(sum(pays) / len(pays))


def test_offers_against_enumeration(cli):
    offers = cli("affinity --have 'Js Ts' --offered 'Qs Jd 4s' --pay royal=0 -f json").json[
        "offers"
    ]
    slow = twin_of(vpa.load("job-9-6").with_pays({"royal": 0}))
    assert (len(offers), offers[0]["take"]) == (7, ["Jd"])
    assert offers[0]["rules_out"] == ["straight flush", "flush", "straight"]
    for offer in offers:
        held = ["Js", "Ts", *offer["take"]]
        rest = combinations([card for card in CARDS if card not in held], 5 - len(held))
        pays = [slow.pay([*held, *more]) for more in rest]
        assert offer["mean_pay"] == float(sum(pays) / len(pays))


def test_the_table_as_csv_and_as_a_picture(cli, tmp_path):
    lines = cli("affinity -f csv --plot map.png").out.splitlines()
    assert (len(lines), lines[0]) == (14, "rank,A,K,Q,J,T,9,8,7,6,5,4,3,2,game")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_cards_in_arrays():
    have, offered = np.array(["As", "Ks", "Qs", "Js"], object), np.array(["Ts", "Th"], object)
    offers = vpa.affinity(have=have, offered=offered).offers
    assert [(offer.take, offer.mean_pay) for offer in offers] == [(("Ts",), 800), (("Th",), 4)]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("affinity --have As", "--offered"),
        ("affinity --have As --offered As", "As"),
    ],
)
def test_bad_input(cli, line, word):
    cli(line).refused(word)


@pytest.mark.parametrize("value", [[None], b"As", object(), 2.5])
@pytest.mark.parametrize("keyword", ["game", "have", "offered", "coins"])
def test_a_wrong_type_is_refused(keyword, value):
    valid = {"have": "Js Ts 9s", "offered": "Qs"}
    vpa.affinity(**valid)
    with pytest.raises(vpa.VpaError):
        vpa.affinity(**valid | {keyword: value})


def test_python_is_told_of_keywords():
    with pytest.raises(vpa.VpaError, match="have= needs offered="):
        vpa.affinity(have="As")
