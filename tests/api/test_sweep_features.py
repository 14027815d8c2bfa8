"""A sweep of a feature game, held to a full solve of each table."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.model.features.test_features import PAYS, SETTINGS, game

# More tables than may be solved one by one, so only the quick method can answer.
WIDE = {"royal flush": "20..1020:10", "straight flush": "15..20", "flush": "5..7"}


class Capped(vpa.Feature):
    """No hand pays over 100, and a third of the deals show a bonus on flushes."""

    bets = Fraction(6, 5)

    def reveal(self, position):
        return [(0, Fraction(2, 3)), (9, Fraction(1, 3))]

    def step(self, state, row, pay):
        return vpa.Step(min(pay, 100) + state * row.is_a("flush"))

    def state_text(self, state):
        return f"with {state} more for a flush"


def solved(base, table, **terms):
    pays = {row: f"{pay}/coin" for row, pay in table.pays.items()}
    return vpa.rtp(vpa.load(base).with_pays(pays), **terms)


@pytest.mark.parametrize("kind", ["wheel-poker", "super-times-pay", "quick-quads"])
def test_the_quick_method(kind):
    tables = vpa.sweep(game(kind), vary=WIDE)
    assert (len(tables), tables.feature) == (101 * 6 * 3, kind)
    for table in (tables[0], tables[1000], tables[-1]):
        assert table.rtp == pytest.approx(solved(game(kind), table).rtp, abs=1e-12)


def test_a_designers_own_rule_need_not_be_linear(tmp_path):
    tables = vpa.sweep(PAYS, vary=WIDE, feature=Capped())
    for table in (tables[0], tables[-1]):
        assert table.rtp == pytest.approx(solved(PAYS, table, feature=Capped()).rtp, abs=1e-12)
    saved = vpa.sweep(PAYS, vary={"flush": 5}, feature=Capped(), save=tmp_path)
    assert "give it as feature=" in saved.notes[-1]


@pytest.mark.parametrize("kind", SETTINGS)
def test_every_feature_is_swept_and_kept_in_the_files(kind, tmp_path):
    [table] = vpa.sweep(game(kind), vary={"two pair": 1}, target="1%..200%", save=tmp_path)
    saved = vpa.rtp(table.file)
    assert saved.feature == kind
    assert (table.rtp, table.variance) == pytest.approx((saved.rtp, saved.variance), abs=1e-12)


def test_a_new_row_takes_its_hands_only_where_it_pays_more():
    for table in vpa.sweep(game("wheel-poker"), vary={"four aces": [5, 50]}):
        assert table.rtp == pytest.approx(solved(game("wheel-poker"), table).rtp, abs=1e-12)


@pytest.mark.parametrize("row", ["dealt royal", "sequential royal"])
def test_rows_that_depend_on_the_play(row):
    for table in vpa.sweep(PAYS, vary={row: "5000/coin,9000/coin"}):
        assert table.rtp == pytest.approx(solved(PAYS, table).rtp, abs=1e-12)


@pytest.mark.parametrize("base", ["ux job-9-6", game("ultimate-x")], ids=["preset", "file"])
def test_a_new_row_keeps_its_multiplier(base):
    [table] = vpa.sweep(base, vary={"red flush": 6}, lines=5)
    assert table.rtp == pytest.approx(vpa.rtp(base, lines=5).rtp, abs=1e-9)


def test_the_settings_stand_for_tables_that_have_none(cli):
    done = cli("sweep job-9-6 --feature super-triple-play --vary flush=4..6 -f json")
    assert [round(100 * each["rtp"], 4) for each in done.json[1:]] == [98.8580, 99.7477]
    assert "keeps this game's settings" in done.err


@pytest.mark.parametrize("terms", [{}, {"feature": "wheel-poker"}])
def test_a_range_of_variance_is_for_the_lines_played(terms):
    [table] = vpa.sweep("8/5 bonus", vary={"flush": 5}, variance="..99", lines=3, **terms)
    assert table.variance == pytest.approx(vpa.rtp("8/5 bonus", lines=3, **terms).variance)


def test_lines_in_the_name_are_saved(tmp_path):
    [table] = vpa.sweep("five play wheel poker 8/5 bonus", vary={"flush": 5}, save=tmp_path)
    assert round(vpa.rtp(table.file).variance, 4) == 11.8828  # from a separate solver


def test_a_sampled_variance_has_its_error_and_seed(cli):
    alone = vpa.rtp("spin poker 9/6 jacks")
    line = "sweep spin poker 9/6 jacks --vary flush=6 --target 99"
    assert cli(f"{line} -f json").json[0]["variance_error"] == alone.variance_error
    assert all(word in cli(line).out + cli(line).err for word in ("±", "seed 1"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("multi-strike fpdw --vary royal=800..2000", "the limit is 1,000"),
        ("hot roll job-9-6 --vary royal=800..20000", "the limit is 10,000"),
        ("quick quads job-9-6 --vary quads=25,30", "sets the pay"),
        ("job-9-6 --feature quick-quads --vary 'four 7s=25,30'", "sets the pay"),
        ("hot roll job-9-6 --vary 'flush=+1usd,+2usd' --denom 1", "amount of money"),
        ("hot roll job-9-6 --vary royal=900 --denom 1 --meter royal=5000", "has a meter"),
        ("hot roll job-9-6 --vary flush=5 --denom 1 --meter royal=5000 --save new", "--meter"),
        ("job-9-6 --vary flush=5 --free-ride 1,2,3", "--feature multi-strike"),
    ],
)
def test_refusals(cli, line, words):
    cli(f"sweep {line}").refused(words)
