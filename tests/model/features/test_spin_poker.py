"""Spin Poker, against published deviations, real cards and a grid that is dealt by hand."""

import random
from fractions import Fraction
from math import sqrt

import pytest

import vpanalyzer as vpa
from tests.common import twin_of
from tests.model.features.test_features import PAYS, SETTINGS
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.cards import CARD_NAMES
from vpanalyzer.training.practice import PracticeMachine

NINE = ["MMMMM", "TTTTT", "BBBBB", "TMBMT", "BMTMB", "TTMBB", "BBMTT", "MTMBM", "MBMTM"]
# Wizard of Odds, for 1 to 9 lines of 9/6 Jacks. They are sampled; another ran up to 0.06 lower.
DEVIATIONS = [4.42, 4.64, 4.82, 5.40, 5.90, 6.25, 6.55, 6.89, 7.28]
PARTNERS = ["super-times-pay", "double-super-times-pay", "hot-roll", "dream-card"]


def grid(paylines, partner=None, pays=PAYS):
    kind = f"spin-poker-{partner}" if partner else "spin-poker"
    settings = SETTINGS.get(partner, {}) | {"lines": len(paylines), "paylines": paylines}
    return vpa.load({"pays": pays, "feature": {"kind": kind, **settings}})


def on_line(rows, payline):
    return [rows["TMB".index(row)][column] for column, row in enumerate(payline)]


@pytest.mark.parametrize(("lines", "published"), list(enumerate(DEVIATIONS, 1)))
def test_published_deviations(lines, published):
    result = vpa.rtp("spin poker 9/6 jacks", lines=lines)
    assert result.std_dev_per_line == pytest.approx(published, rel=0.009)
    assert result.rtp_exact == vpa.rtp("9/6 jacks").rtp_exact
    assert any("unconfirmed" in note for note in result.notes) == (lines > 7)
    assert (result.seed is None) == (result.variance_error is None) == (lines == 1)


@pytest.mark.parametrize(
    ("other", "covariance"), [("TTTTT", 1.78), ("TMBMT", 5.17), ("MMTMM", 12.85)]
)
def test_two_lines_covary_by_the_cells_that_they_share(other, covariance):
    """From a separate solver's sample. Independent lines would give 1.97."""
    base = vpa.rtp("9/6 jacks")
    both = vpa.rtp(grid(["MMMMM", other], pays=vpa.load("9/6 jacks").pays))
    assert 2 * both.variance - base.variance == pytest.approx(covariance, rel=0.015)


def test_the_simulator_deals_as_a_shuffled_pack_does(tmp_path):
    """With nothing held, the chance that either line pays depends on the cells they share."""
    paylines, twin, rng, rounds = ["MMMMM", "MMTMM"], twin_of("job-9-6"), random.Random(1), 3000
    packs = (rng.sample(CARD_NAMES[:52], 15) for _ in range(rounds))
    grids = ([pack[:5], pack[5:10], pack[10:]] for pack in packs)
    paid = sum(any(twin.pay(on_line(rows, line)) for line in paylines) for rows in grids) / rounds
    (tmp_path / "chart.txt").write_text("discard everything\n")
    terms = {"strategy": tmp_path / "chart.txt", "handpay": 5}
    solved = vpa.rtp(grid(paylines), **terms)
    played = vpa.simulate(grid(paylines), hands=1e5, seed=1, **terms)
    for chance in (solved.handpay_probability, played.hand_pays / played.hands):
        assert chance == pytest.approx(paid, abs=4 * sqrt(paid * (1 - paid) / rounds))


@pytest.mark.parametrize("partner", ["double-super-times-pay", "dream-card"])
def test_real_cards_agree_with_a_pair_of_features(partner):
    """These lines part only in the last column, which is the Dream Card's."""
    game, terms = grid(["MMMMM", "MMMMT", "MMMMB"], partner), {"handpay": 100}
    solved, played = vpa.rtp(game, **terms), vpa.simulate(game, hands=1e6, seed=1, **terms)
    assert played.sample_std_error**2 * played.hands == pytest.approx(solved.variance, rel=0.03)
    chance = solved.handpay_probability
    doubt = 4 * sqrt(chance / played.hands) + solved.handpay_error
    assert played.hand_pays / played.hands == pytest.approx(chance, abs=doubt)


@pytest.mark.parametrize("paylines", [["AAAAA", "BBBBB", "ABABA"], ["ABCDE", "AACCE", "EDCBA"]])
def test_real_cards_agree_with_a_designers_grid(paylines):
    class Consolation(vpa.Feature):
        grid = vpa.CardGrid("".join(sorted(set("".join(paylines)))), paylines)

        def step(self, state, row, pay):
            return vpa.Step(pay or 3)

    terms = {"feature": Consolation(), "handpay": 45}
    solved, played = vpa.rtp(PAYS, **terms), vpa.simulate(PAYS, hands=3e5, seed=1, **terms)
    assert solved.lines == len(paylines)
    variance = played.sample_std_error**2 * played.hands
    assert variance == pytest.approx(solved.variance, rel=0.03, abs=solved.variance_error)
    assert played.hand_pays / played.hands == pytest.approx(solved.handpay_probability, abs=0.02)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([vpa.Step(prize, chance=Fraction(1, 2)) for prize in (0, 9)], "a prize drawn"),
        ([vpa.Step(1, then="again")], "changes the next"),
    ],
)
def test_a_rule_that_a_grid_cannot_carry_is_refused(steps, cause):
    members = {"grid": vpa.CardGrid("TMB", NINE), "step": lambda *_: steps}
    with pytest.raises(vpa.VpaError, match=f"{cause} .* share their cards"):
        vpa.rtp(PAYS, feature=type("Mine", (vpa.Feature,), members)())


def test_ruin_forever_is_that_of_a_long_trip():
    terms = {"cashback": "15%", "bankroll": 450, "seed": 1}
    forever = vpa.risk(grid(NINE), **terms)
    played = vpa.simulate(grid(NINE), sessions=2000, hands=600, **terms).sessions
    assert (forever.method, forever.seed) == ("simulation", 1)
    assert abs(forever.risk_of_ruin - played.ruined) < 4 * played.ruined_error + forever.error


@pytest.mark.parametrize("partner", PARTNERS)
def test_every_way_to_name_a_pair_gives_one_game(partner, tmp_path):
    title = partner.replace("-", " ")
    game = vpa.load(f"spin poker {title} 9/6 jacks")
    (tmp_path / "saved.toml").write_text(vpa.show(game).text)
    assert f'kind = "spin-poker-{partner}"' in vpa.show(game).text
    assert vpa.load(tmp_path / "saved.toml") == game
    assert vpa.load(f"9/6 jacks spin poker with {title}") == game
    assert vpa.load(f"{title} 9/6 jacks spin poker") == game
    for name, feature in [
        ("9/6 jacks", f"spin poker {title}"),
        ("spin poker 9/6 jacks", partner),
        (f"{title} 9/6 jacks", "spin-poker"),
    ]:
        assert vpa.show(name, feature=feature).text == vpa.show(game).text
    assert vpa.rtp(game, lines=1).rtp_exact == vpa.rtp(f"{title} 9/6 jacks").rtp_exact


def test_a_bet_that_buys_no_multiplier_still_plays_the_grid():
    plain = vpa.rtp("spin poker 9/6 jacks")
    assert vpa.rtp("spin poker stp 9/6 jacks", coins=5).variance == plain.variance
    assert vpa.rtp("spin poker 9/6 jacks", feature="stp", coins=5).variance == plain.variance


def test_a_short_bet_has_the_base_games_return():
    short = vpa.rtp("spin poker 9/6 jacks", coins=1)
    assert (short.lines, short.rtp_exact) == (9, vpa.rtp("9/6 jacks", coins=1).rtp_exact)


def test_a_pasted_title_and_a_file_with_no_paylines_mean_the_usual_nine(tmp_path):
    named = vpa.load("spin poker hot roll 9/6 jacks")
    rows = (f"{row} {pay}" for row, pay in named.pays.items())
    (tmp_path / "glass.txt").write_text("\n".join(["Hot Roll Spin Poker", *rows]))
    own = {"kind": "spin-poker-hot-roll", "lines": 9, "chance": "1/6"}
    for game in (tmp_path / "glass.txt", {"pays": named.pays, "feature": own}):
        assert vpa.rtp(game).variance == vpa.rtp(named).variance


def test_the_practice_machine_draws_one_grid():
    machine = PracticeMachine(make_scenario("spin poker 9/6 jacks"), None, history=None)
    seat, twin = machine.new_seat(seed=1), twin_of("job-9-6")
    for _ in range(10):
        seat = machine.draw(machine.deal(seat), 0b00101)
        assert {(row[0], row[2]) for row in seat.grid} == {(seat.cards[0], seat.cards[2])}
        assert len({*seat.cards, *(card for row in seat.grid for card in row)}) == 5 + 9
        pays = [5 * twin.pay(on_line(seat.grid, line)) for line in NINE]
        assert [line.win for line in seat.lines] == pays


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rtp spin poker 9/6 jacks --lines 10", "at most 9"),
        ("rtp spin poker deluxe 9/6 jacks", "does not model Spin Poker Deluxe"),
        ("rtp super times pay spin poker deluxe 8/5 bonus", "does not model Spin Poker Deluxe"),
        ("rtp spin poker ultimate x 9/6 jacks", "not solved together"),
        ("rtp spin poker stp hot roll 9/6 jacks", "not solved together"),
        ("rtp spin poker 9/6 jacks --pay 'sequential royal=10000'", "share their cards"),
        ("rtp spin poker 9/6 jacks --denom 1 --meter royal=6000", "share their cards"),
        ("progressive spin poker 9/6 jacks", "share their cards"),
        ("rebate spin poker 9/6 jacks --rate 10% --bankroll 500", "share their cards"),
        ("risk spin poker 9/6 jacks --hands 100 --count royal", "share their cards"),
    ],
)
def test_refusals(cli, line, cause):
    done = cli(line)
    assert done.status and cause in " ".join(done.err.split())


@pytest.mark.parametrize(
    ("paylines", "cause"),
    [(["MMMM"], "five letters"), (["MMMMM", "mmmmm"], "twice"), (["MMXMM"], "five letters")],
)
def test_bad_paylines_are_refused(paylines, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        vpa.rtp(grid(paylines))
