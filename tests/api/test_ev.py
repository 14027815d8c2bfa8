"""Holds in money, after tax, and as a strategy plays them."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import twin_of

HAND = "Ah Qh Th Kh Ks"
TAX = {"handpay": 2000, "tax": "25%", "tip": 100}  # leaves 2,900 of a royal's 4,000


def test_money_is_the_value_of_every_line(cli):
    outcomes = twin_of("job-9-6").outcomes(HAND.split(), (0, 1, 2, 3))
    pays = vpa.load("job-9-6").pays
    value = Fraction(sum(pays.get(row, 0) * count for row, count in outcomes.items()), 47)
    best = cli(f"ev {HAND} --denom 25c --lines 3 -f json").json["holds"][0]
    assert best["ev_money"] == pytest.approx(value * 1.25 * 3)


def test_a_holds_columns_come_before_those_that_every_row_repeats(cli):
    header = cli(f"ev {HAND} --denom 1 --samples 10 --seed 1 -f csv").out.splitlines()[0]
    assert "std_error,ev_money,cost_money,game,hand,seed" in header


def test_a_taxed_royal_is_a_smaller_royal():
    taxed = vpa.ev(HAND, **TAX)
    smaller = vpa.ev(HAND, vpa.load("job-9-6").with_pays({"royal": "2900coins"}))
    assert [(h.hold, h.ev_exact) for h in taxed.holds] == [
        (h.hold, h.ev_exact) for h in smaller.holds
    ]
    assert taxed.best.handpay_probability == 1 / 47


def test_tax_can_change_the_hold_of_a_file_too():
    hand = "Ah Qh Th 6c 4h"  # three to a royal beats four to a flush, but only just
    assert len(next(vpa.ev_many([hand])).hold) == 3
    assert len(next(vpa.ev_many([hand], **TAX)).hold) == len(vpa.ev(hand, **TAX).best.hold) == 4


def test_a_strategy_picks_its_own_hold(cli, tmp_path):
    (tmp_path / "chart.txt").write_text("pair\ndiscard everything\n")
    assert cli(f"ev {HAND} --strategy chart.txt -f json").json["chosen"]["hold"] == ["Kh", "Ks"]
    assert "Kh Ks" in cli("ev --file - --strategy chart.txt -f csv", stdin=HAND).out.split(",")[-2]
    cli(f"ev {HAND} --strategy chart.txt --hold KK").refused("--hold", "--strategy")


def test_a_chart_is_made_and_priced_for_the_taxed_pays():
    taxed = vpa.strategy("job-9-6", level="simple", **TAX)
    same = vpa.strategy(vpa.load("job-9-6").with_pays({"royal": "2900coins"}), level="simple")
    assert (taxed.chart_lines, taxed.rtp_exact) == (same.chart_lines, same.rtp_exact)
    assert taxed.strategy == "the simple chart after tax and tips"


def test_one_pasted_chart_is_compared_on_several_games(cli):
    chart = "pair\ndiscard everything\n"
    compared = cli("compare job-9-6 bp-8-5 --strategy - -f json", stdin=chart).json
    for game in compared:
        assert game["rtp"] == vpa.rtp(game["game"], strategy=chart).rtp
        assert game["rtp"] + game["strategy_cost"] == pytest.approx(vpa.rtp(game["game"]).rtp)
    cli("compare job-9-6 fpdw --strategy job-9-6").refused("fpdw", "wild")


@pytest.mark.parametrize(
    ("line", "option"),
    [("show job-9-6 --denom 1", "--denom"), ("risk fpdw --ruin 5 --seed 1", "--seed")],
)
def test_an_option_with_nothing_to_do_gets_a_note(cli, line, option):
    done = cli(line)
    assert (done.status, option in done.err) == (0, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9h 9c 2d 5s Kc", "a pair of nines does not pay here; the lowest row is jacks or better"),
        ("9h 9c 5d 5s Kc -g fpdw", "two pair does not pay here; the lowest row is three of a kind"),
        ("2h 9c 5d 4s Kc -g fpdw", "wild cards make does not pay"),
    ],
)
def test_a_pair_that_does_not_pay_is_explained(cli, line, words):
    assert words in cli(f"ev {line}").out


@pytest.mark.parametrize(
    ("typed", "game", "ranks"),
    [
        ("AAKK5", "job-9-6", "A A K K 5"),
        ("10 j q k a", "job-9-6", "T J Q K A"),
        ("7,7,7,7,2", "fpdw", "7 7 7 7 2"),
        ("AAJK5", "jw-20-7-5", "A A J K 5"),
        ("AAJk55", "jw-20-7-5", "A A Jk 5 5"),
        ("a a jk 5 5", "jw-20-7-5", "A A Jk 5 5"),
        ("AKQ5", "pick-em", "A K Q 5"),
    ],
)
def test_ranks_alone_get_unlike_suits_which_are_reported(typed, game, ranks):
    result = vpa.ev(typed, game)
    assert [card.rstrip("cdhs") for card in result.hand] == ranks.split()
    assert len({card[1] for card in result.hand if card != "Jk"}) == 4
    assert result.suits_assumed and " ".join(result.hand) in " ".join(result.notes)


@pytest.mark.parametrize(
    ("typed", "game", "suited"), [("AKQJ9", "job-9-6", "A9"), ("A8342", "fpdw", "82")]
)
def test_the_two_cards_that_share_a_suit_gain_least_by_it(typed, game, suited):
    hand = vpa.ev(typed, game).hand
    suits = [card[1] for card in hand]
    assert "".join(card[0] for card in hand if suits.count(card[1]) == 2) == suited


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("AAAAA", "only four aces"),
        ("AAKK", "5 cards, not 4"),
        ("Ah Kh Q J 5", "no suit"),
        ("AAKKJk", "no joker"),
        ("AAKK5 --wild Jh,Js", "suits apart"),
        ("AAKK5 --pay 'red flush=9'", "suits apart"),
    ],
)
def test_ranks_that_make_no_one_hand_are_refused(cli, line, words):
    cli(f"ev {line}").refused(words)


def test_card_numbers_are_not_taken_for_ranks():
    with pytest.raises(vpa.VpaError):
        vpa.ev([2, 3, 4, 5, 6])


def test_the_sampled_columns_are_those_that_change_with_the_seed():
    first, second = (vpa.ev("Ah Qh Th 6c 4h", samples=2000, seed=n).records() for n in (1, 2))
    changed = {
        key
        for one, other in zip(first, second, strict=True)
        for key in one
        if one[key] != other[key]
    }
    said = set(first[0]["sampled"].split("; "))
    assert {"ev", "flush"} <= changed - {"seed"} <= said
    assert not said & {"ev_exact", "rank", "cost", "variance"}


def test_every_format_says_what_is_sampled(cli):
    line = f"ev {HAND} --samples 10 --seed 1 -f"
    assert cli(f"{line} json").json["sampled"] == ["ev", "draws", "outcomes"]
    assert "are sampled" in cli(f"{line} table").out
    assert "are sampled" in cli(f"{line} markdown").out
    assert "sampled" not in cli(f"ev {HAND} -f json").json
