"""The engine against figures from outside."""

from fractions import Fraction
from math import comb

import pytest

import vpanalyzer as vpa
from tests.common import PUBLISHED


def holds_to_last_digit(value, published):
    digits = published.rstrip("%")
    scale = 100 if published.endswith("%") else 1
    return abs(value * scale - float(digits)) <= 10 ** -len(digits.partition(".")[2])


@pytest.mark.parametrize("table", PUBLISHED, ids=lambda t: f"{t['family']} {t['published_return']}")
def test_published_table(table):
    result = vpa.rtp(
        {key: table[key] for key in ("pays", "wild", "jokers", "fifth_ace") if key in table}
    )
    if "within_points" in table:  # the source's last digit is off
        percent = float(table["published_return"].rstrip("%"))
        assert 100 * result.rtp == pytest.approx(percent, abs=table["within_points"])
    else:
        assert holds_to_last_digit(result.rtp, table["published_return"]), table["source"]
    if "published_variance" in table:
        assert holds_to_last_digit(result.variance, table["published_variance"])
    counts = dict(table.get("published_combinations", {}))
    total = counts.pop("total", None)
    ours = {row.row: Fraction(row.combinations, result.combinations) for row in result.rows}
    assert {row: ours[row] for row in counts} == {r: Fraction(n, total) for r, n in counts.items()}
    assert result.notes == ()


def test_compare_all_covers_the_catalog():
    # This stands here because the catalog's tables have just been solved.
    assert {game.game for game in vpa.compare(all=True)} == {entry.id for entry in vpa.games()}


def test_full_pay_jacks_as_ethier_kim_and_lee_give_it():
    result = vpa.rtp("job-9-6")
    assert result.rtp_exact == Fraction(1653526326983, 1661102543100)
    assert result.combinations == 19933230517200
    deals = vpa.deals("job-9-6")
    assert len(deals) == 134459
    assert len({deal.ev for deal in deals}) == 1153
    assert sum(deal.weight for deal in deals) == comb(52, 5)
    mean = sum(deal.weight * deal.ev for deal in deals) / comb(52, 5)
    assert mean == pytest.approx(1653526326983 / 1661102543100, abs=1e-11)


@pytest.mark.parametrize(
    ("game", "percent"),
    # From a separate exact solver, which also reproduces the published tables.
    [
        ("chapter-9-5", 97.215578),
        ("raphael-9-6", 98.373457),
        ("fpdw", 100.761961),
        ("nsud", 99.728295),
    ],
)
def test_fixed_ids(game, percent):
    assert round(100 * vpa.rtp(game).rtp, 6) == percent


def test_a_close_hand_as_the_wizard_of_odds_gives_it():
    first, second = vpa.ev("Ac Qd Td 3s 5d").holds[:2]
    assert (first.hold, round(first.ev, 6)) == (("Ac", "Qd"), 0.474314)
    assert (second.hold, round(second.ev, 6)) == (("Qd", "Td"), 0.469812)


@pytest.mark.parametrize(
    ("hand", "hold", "ev"),
    # From the separate solver.
    [
        ("Ks Jh Th 7s 5c", "Jh Th", "8056/16215"),
        ("Ks Jh Th 6s 5h", "Ks Jh", "7883/16215"),
        ("Ah Qh Th 6c 4h", "Ah Qh Th", "1391/1081"),
    ],
)
def test_penalty_cards_change_the_hold(hand, hold, ev):
    best = vpa.ev(hand).best
    assert (" ".join(best.hold), best.ev_exact) == (hold, Fraction(ev))


def test_dealt_hands_are_the_textbook_counts():
    counts = [row.combinations for row in vpa.rtp("job-9-6", dealt=True).rows]
    assert counts[:-1] == [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920]
    assert sum(counts) == comb(52, 5)


def test_a_short_bet_is_solved_again():
    # At one coin, 9/6 Jacks is the Raphaël game.
    assert vpa.rtp("job-9-6", coins=1).rtp_exact == Fraction(35523565111, 36110924850)
