"""Progressive meters."""

import pytest

import vpanalyzer as vpa
from tests.common import CHANCES, PUBLISHED, TOTAL


@pytest.mark.parametrize(("game", "coins"), [("job-9-6", 4879.97), ("job-8-5", 8665.71)])
def test_break_even_royal(cli, game, coins):
    # The Wizard of Odds publishes 4,880; the decimals are from a separate solver.
    result = cli(f"progressive {game} --denom 0.25 -f json").json
    assert round(result["break_even_coins"], 2) == coins
    assert result["break_even_money"] == result["break_even_coins"] / 4


METERS = {"royal": 4318, "four aces with 2-4": 2187, "four 2-4 with A-4": 833}


def test_grochowskis_three_meters(cli):
    meters = [f"--meter={row}={coins / 4}" for row, coins in METERS.items()]
    assert round(100 * cli("rtp ddb-9-6 --denom 25c -f json", *meters).json["rtp"], 2) == 99.47
    out = cli("progressive ddb-9-6 --denom 25c", *meters).out
    assert out.index("Break-even") < out.index("Return               99.4")


@pytest.mark.parametrize(
    "terms", [{"cashback": "0.2%"}, {"handpay": 2000, "tax": "24%", "tip": 20}]
)
@pytest.mark.parametrize("row", ["royal", "four 2-4 with A-4"])
def test_the_return_crosses_100_at_the_break_even(row, terms):
    base = vpa.load("ddb-9-6")
    even = vpa.progressive(base.with_meters(METERS, denom=1), row=row, **terms).break_even_money
    under, over = (
        vpa.rtp(
            base.with_meters({**METERS, row: round(even + cents, 2)}, denom=1), **terms
        ).rtp_exact
        for cents in (-0.01, 0.01)
    )
    assert under < 1 < over


def test_each_hold_changes_at_its_stated_meter():
    base = vpa.load("job-8-5")
    changes = vpa.progressive(base).meter_changes
    assert (changes[0].play, changes[0].instead_of) == ("3 to a royal", "high pair")
    for change in changes[:12]:
        for cents, hold in ((-0.01, change.old_hold), (0.01, change.hold)):
            game = base.with_pays({"royal": f"{change.meter + cents:.3f}coins"})
            assert vpa.ev(change.hand, game, hold=hold).chosen.rank == 1, change


def test_holds_change_at_their_meters_when_the_base_royal_is_taxed():
    # At 50c the royal starts at the hand pay's limit, so what is left of it is under that limit.
    base = vpa.load("job-8-5")
    changes = vpa.progressive(base, denom="50c", handpay=2000, tax="30%").meter_changes
    for change in sorted(changes, key=lambda change: change.meter)[:6]:
        for cents, hold in ((-0.01, change.old_hold), (0.01, change.hold)):
            game = base.with_pays({"royal": f"{0.7 * (change.meter + cents) / 0.5:.3f}coins"})
            assert vpa.ev(change.hand, game, hold=hold).chosen.rank == 1, change


def test_tax_can_take_back_a_break_even():
    # The Wizard of Odds' 4,880 coins are 1,220 in quarters.
    result = vpa.progressive("job-9-6", denom="25c", handpay=1250, tax="20%")
    assert round(result.break_even_money) == 1220
    assert "from 1,250 to 1,524.99" in result.notes[-1]
    rich = vpa.load("job-9-6").with_pays({"royal": 1000})
    result = vpa.progressive(rich, denom="25c", handpay=1250, tax="20%")
    assert round(result.break_even_money) == 1525
    assert not any("ahead" in note for note in result.notes)


def test_todays_figures():
    today = vpa.progressive(vpa.load("job-9-6").with_meters({"royal": 4880}, denom=1)).today
    published = PUBLISHED[6]["published_combinations"]
    assert today.cycle == pytest.approx(TOTAL / published["royal flush"])
    assert today.cost_to_hit == pytest.approx(4880, abs=0.1)  # at break-even, the meter itself
    base_play = 0.99543904 + 176 * CHANCES[800]
    assert today.base_strategy_cost == pytest.approx(today.rtp - base_play, abs=1e-8)


def test_a_game_that_is_ahead_already_says_so(cli):
    assert "ahead at its base pay" in cli("progressive fpdw").err
    assert cli("progressive job-9-6 --cashback 10 -f json").json["break_even_coins"] == 0


def test_a_cycle_is_the_wait_for_a_hit_on_any_line():
    game = vpa.load("job-9-6").with_pays({"dealt royal": "800/coin"})
    steps = vpa.progressive(game, row="dealt royal", lines=3).steps
    assert {round(step.cycle) for step in steps} == {2_598_960 // 4}


def test_a_bank_breaks_even_where_one_line_does_and_a_shared_meter_later():
    bank = vpa.load("job-9-6").with_meters({"royal": [1000, 1100, 1500]}, denom="25c")
    own, shared = vpa.progressive(bank), vpa.progressive("job-9-6", denom="25c", lines=3)
    assert round(own.break_even_money) == 1220  # the Wizard of Odds' 4,880 coins
    assert (own.today.meter, own.lines) == (1200, 3)
    at_even = vpa.load("job-9-6").with_meters({"royal": shared.break_even_money}, denom="25c")
    assert shared.break_even_money > 1225
    assert vpa.rtp(at_even, lines=3).rtp == pytest.approx(1, abs=1e-12)


def test_the_basic_chart_is_the_one_for_the_break_even_and_says_so():
    result = vpa.progressive("job-8-5", denom="25c", strategy="basic")
    assert any("made for the royal flush meter of 2,167" in note for note in result.notes)
    low, *_, high = result.steps
    slope = (high.rtp - low.rtp) / (high.meter - low.meter)
    assert low.rtp + slope * (result.break_even_money - low.meter) == pytest.approx(1)
    at_even = vpa.load("job-8-5").with_meters({"royal": result.break_even_money}, denom="25c")
    assert vpa.rtp(at_even, strategy="basic").rtp == pytest.approx(1, abs=1e-4)


def test_a_fixed_strategy_breaks_even_on_a_straight_line():
    result = vpa.progressive("job-9-6", strategy="job-9-6")
    short = 1 - sum(pay * chance for pay, chance in CHANCES.items())
    assert result.break_even_coins == pytest.approx(5 * (800 + short / CHANCES[800]))
    assert result.meter_changes is None
    assert result.steps[0].strategy_cost == 0 < result.steps[-1].strategy_cost


def test_the_first_of_several_break_evens_is_found():
    # Just under the hand pay, a royal with any win on the other line is taxed already.
    terms = {"lines": 2, "denom": "25c", "handpay": 1200, "tax": 0.24, "cashback": 0.002}
    result = vpa.progressive("job-9-6", **terms)
    even = round(result.break_even_money, 2)
    under, over, later = (
        vpa.rtp(vpa.load("job-9-6").with_meters({"royal": meter}, denom="25c"), **terms).rtp
        for meter in (even - 1, even + 1, 1199)
    )
    assert max(under, later) < 1 < over
    assert even < 1199
    assert any("back under 100%" in note for note in result.notes)


def test_your_own_part_of_the_rise_counts_in_the_return(cli):
    plain, fed = (vpa.progressive("job-8-5", rise=rise) for rise in (None, "1%"))
    assert fed.steps[0].rtp == pytest.approx(plain.steps[0].rtp + 0.01)
    at_even = vpa.load("job-8-5").with_pays({"royal": round(fed.break_even_coins / 5, 4)})
    assert vpa.rtp(at_even).rtp == pytest.approx(0.99, abs=1e-8)
    assert "only if you play until it is hit" in cli("progressive job-8-5 --rise 1").err
