"""What the pages answer, with no server. Figures are published ones, or the command line's."""

import re
import subprocess
import sys

import pytest

import vpanalyzer as vpa
from tests.common import JACKS, ROOT
from tests.web.asking import ask, fetch
from vpanalyzer.web.pages import page
from vpanalyzer.web.records import Records
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.views.glass import families_by_glass

WITH_NO_SERVER = """
import sys
sys.modules.update(flask=None, werkzeug=None, waitress=None, sqlite3=None)
from vpanalyzer.web.pages import PAGES, page, respond
from vpanalyzer.web.seats import Seats
assert all("<form" in page(path) for path in PAGES)
print(list(respond("/", [("game", "job-9-6")]))[-1].text)
"""


def test_pages_are_answered_without_flask_or_sqlite():
    done = subprocess.run([sys.executable, "-c", WITH_NO_SERVER], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("9/6 Jacks or Better returns 99.5439%.\n", "")


def test_every_name_on_offer_means_its_own_game():
    assert [game.id for game in vpa.games() if vpa.load(game.name).id != game.id] == []


def test_a_short_bet_waits_for_a_royal_that_is_not_known():
    machine = {"game": "jw-20-7-5-royal-940", "coins": 1}
    waiting = ask("/", **machine)
    assert "Fill the empty cells" in waiting.refusal["message"]
    assert waiting.cell("natural royal flush, bet of 1") == ""
    cells = {"pay.1.natural royal flush": 400, "pay.5.natural royal flush": 4000}
    filled = ask("/", **machine, **cells)
    assert filled.figure("Return") == f"{vpa.rtp('jw-20-7-5', coins=1).rtp:.4%}"
    assert filled.cell("natural royal flush, bet of 4") == "1600"


def test_the_grid_shows_a_pay_that_the_feature_sets(cli):
    answer = ask("/", feature="quick-quads")
    rows = cli("rtp job-9-6 --feature quick-quads -f json").json["rows"]
    (pay,) = (row["pay"] for row in rows if row["row"] == "four of a kind")
    assert answer.cell("four of a kind, bet of 6") == f"{5 * pay:g}"
    assert "readonly" in answer.tag("four of a kind, bet of 6")


def test_a_feature_is_priced_on_its_lines():
    answer = ask("/", game="9/6 ddb", lines=10, feature="ultimate-x")
    assert answer.figure("Return").startswith("99.866")  # VideoPoker.com gives 99.87%


def test_your_own_chart_is_priced():
    chart = (ROOT / "examples/jacks-16-lines.txt").read_text()
    # The Wizard of Odds' simple strategy.
    assert ask("/card/yours", chart=chart).figure("Return by this chart") == "99.4583%"


def test_a_trip_has_the_command_s_risk_and_its_plots(cli):
    answer = ask("/money", denom="25c", hours=1, cashback=0.5, bankroll=100)
    trip = cli("risk job-9-6 --denom 25c --hours 1 --cashback 0.5 --bankroll 100 -f json").json
    assert answer.figure("Risk of ruin") == f"{trip['risk_of_ruin']:.2%}"
    assert answer.html.count("<rect") == len(trip["distribution"])
    assert len(re.findall('points="(.*?)"', answer.html)[-1].split()) > 10


def test_a_trip_is_paid_a_meter_once():
    # From a separate solver.
    fields = {"game": "8/5 jacks", "denom": "25c", "meter": "2,310.50"}
    answer = ask("/money", hours=40, speed=500, **fields)
    assert (answer.figure("Mean result"), answer.figure("Hit the meter")) == ("-105.00", "45.98%")
    assert "until the royal flush meter" in ask("/money", bankroll=2000, **fields).html


def test_a_progressive_has_the_command_s_break_even(cli):
    answer = ask("/money/progressive", game="8/5 jacks", denom="25c", meter=2500)
    printed = cli("progressive 8/5 jacks --denom 25c --meter royal=2500 -f json").json
    assert answer.figure("Break-even meter") == f"{printed['break_even_money']:,.2f}"
    assert answer.figure("Return today") == f"{printed['today']['rtp']:.4%}"


@pytest.mark.parametrize(
    ("path", "fields", "name", "words"),
    [
        ("/", {"lines": 101}, "lines", "from 1 to 100"),
        ("/", {"game": "jaks"}, "game", "No game is named 'jaks'"),
        ("/", {"game": "99/6 jacks"}, "game", "the grid of the Game page"),
        ("/", {"table": "flush 6\nfull house nine"}, "table", "Line 2"),
        ("/hand", {"hand": "Ah Ah Kd 2c 3c"}, "hand", "Ah appears twice"),
        ("/money", {"bankroll": ",250"}, "bankroll", "',250'"),
        ("/", {"game": "ultimate x fpdw", "lines": 7}, "feature", "paytable file"),
        ("/", {"feature": "multi-strike", "game": "nsud"}, "free_ride", "8.25, 7.8, 7.8"),
        ("/money", {"bankroll": 1, "hours": 1}, "bankroll", "cannot pay for one hand"),
        ("/money", {"hours": 1, "tax": 24}, "handpay", "“Tax on it”"),
        ("/money", {"hours": 1, "tax": 0.2}, "tax", "0.2 is unclear"),
        ("/money", {"hours": 400}, "hours", "200,000 hands"),
        ("/money/compare", {"coin_in": 2e6}, "coin_in", "200,000 hands"),
        ("/money/progressive", {"meter": 12}, "meter", "under its base pay"),
        ("/money/compare", {"denom": 1, "seed": 1}, "seed", "“Seed” is for a trip"),
    ],
)
def test_a_refusal_stands_beside_its_field_in_the_page_s_words(path, fields, name, words):
    answer = ask(path, **fields)
    refusal = answer.refusal
    assert words in refusal["message"]
    assert not re.search(r"--|shell|`vpa |\w=|\w\(\)", refusal["message"])
    assert refusal["field"] == name
    assert all(f'name="{given}"' in page(path) + answer.html for given in fields)


def test_a_note_is_in_the_page_s_words():
    assert "“Seed” was not used" in ask("/money", hours=0.1, seed=1).text


@pytest.mark.parametrize(("path", "name"), [("/", "game"), ("/money/compare", "game2")])
def test_a_family_s_games_are_offered_by_name_and_not_listed(path, name):
    refusal = ask(path, **{name: "jacks or better"}).refusal
    assert (refusal["field"], refusal["message"].count("\n")) == (name, 0)
    assert "8/5 Jacks or Better" in refusal["choices"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/", {}),
        ("/card/yours", {"chart": "flush"}),
        ("/money", {"hours": 0.1}),
        ("/money/compare", {"denom": 1}),
    ],
)
def test_a_game_s_name_stays_text_in_every_part_of_an_answer(path, fields):
    answer = ask(path, table='name = "<img src=x>"\n[pays]\nflush = 6\n', **fields)
    assert "<img src=x>" in answer.text
    assert "<img" not in answer.html


def test_no_request_can_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "secret.toml", "fpdw":
        (tmp_path / name).write_text('name = "the secret"\n[pays]\nflush = 7\n')
    (tmp_path / "chart.txt").write_text("two pair\n")
    assert vpa.load("secret.toml").name == "the secret"
    for name in "secret.toml", tmp_path / "secret.toml", "-":
        for path, field in ("/", "game"), ("/", "table"), ("/money/compare", "game2"):
            assert ask(path, **{field: name}).refusal["field"] == field
    assert "Full-pay Deuces Wild" in fetch("/api/rtp", game="fpdw").content
    assert fetch("/api/rtp", game="job-9-6", strategy="chart.txt").status == 400
    assert fetch("/card/print", chart="chart.txt").status == 400


@pytest.mark.parametrize(
    ("path", "fields", "command"),
    [
        ("rtp", {"game": "job-9-6"}, "job-9-6"),
        (
            "rtp",
            {"game": "8/5 jacks", "pay": ["flush=6", "straight=+1"], "lines": 3, "cashback": 0.5},
            "8/5 jacks --pay flush=6 --pay straight=+1 --lines 3 --cashback 0.5",
        ),
        (
            "rtp",
            {"game": "jacks 9/6", "denom": "5", "meter": "royal=25000", "handpay": 2000, "tax": 24},
            "jacks 9/6 --denom 5 --meter royal=25000 --handpay 2000 --tax 24",
        ),
        ("ev", {"hand": "AAKK5", "coins": 1}, "AAKK5 --coins 1"),
        (
            "ev",
            {"game": "fpdw", "hand": "2s Kc Jc 2d 9c", "hold": "22", "samples": 99, "seed": 1},
            "2s Kc Jc 2d 9c -g fpdw --hold 22 --samples 99 --seed 1",
        ),
    ],
)
def test_the_api_gives_the_commands_json(cli, path, fields, command):
    assert fetch(f"/api/{path}", **fields).content == cli(f"{path} {command} -f json").out


@pytest.mark.parametrize(
    ("path", "fields", "words"),
    [
        ("rtp", {}, "name a game"),
        ("rtp", {"game": ["fpdw", "nsud"]}, "more than once"),
        ("rtp", {"game": "fpdw", "samples": 1e9}, "1,000,000"),
        ("rtp", {"game": "fpdw", "scheduler": "somewhere"}, "no use for 'scheduler'"),
        ("rtp", {"game": "fpdw", "run": "touch ran"}, "no use for 'run'"),
        ("ev", {"hand": "AhKh"}, "a hand has 5 cards"),
    ],
)
def test_the_api_refuses_with_a_message(path, fields, words):
    reply = fetch(f"/api/{path}", **fields)
    assert reply.status == 400
    assert words in reply.message


def machine(**fields):
    seats = Seats(None)
    return lambda move, **more: ask(
        "/play", seats, move, level="simple", advice="none", **fields, **more
    )


def test_a_move_is_made_once_and_only_on_the_hand_that_it_was_meant_for():
    press = machine()
    assert "Dealt" in press("deal 0 0").summary
    assert "no longer on the machine" in press("draw 0 31").summary
    assert "You drew" in press("draw 1 31").summary
    assert "No hand is waiting" in press("draw 1 31").summary


def test_a_hand_that_bought_a_feature_keeps_it_until_the_draw():
    press = machine(game="stp 9/6 jacks", seed=8)
    press("deal 0 0")
    waiting = press(None, coins=5)
    assert "starts with the next" in waiting.text
    assert waiting.figure("Bet") == "6"
    press("draw 1 0", coins=5)
    assert press("deal 1 0", coins=5).figure("Bet") == "5"


def test_ultimate_x_moves_each_earned_multiplier_to_its_line():
    def of_each_line(answer, words):
        lines = re.findall(r'class="(?:outcome|banner)">(.*?)</(?:li|p)>', answer.html, re.S)
        return ["".join(re.findall(rf"{words}(\d+)×", line)) for line in lines]

    press = machine(game="ultimate x 9/6 ddb", lines=3, seed=5)
    for deal in range(20):
        assert press(f"deal {deal} 0").figure("Bet") == "30"
        if any(earned := of_each_line(press(f"draw {deal + 1} 0"), "next ")):
            break
    assert len(earned) == 3
    assert any(earned)
    in_force = of_each_line(press(f"deal {deal + 1} 0"), "Multiplier </span>")
    assert in_force == [each or "1" for each in earned]


def five_columns():
    rows = {row: [pay * bet for bet in range(1, 6)] for row, pay in JACKS.items()}
    rows |= {"royal flush": [250, 500, 750, 1000, 4000]}
    return "\n".join(" ".join(map(str, [row, *pays])) for row, pays in rows.items())


@pytest.mark.parametrize(("row", "pay"), [("flush", 7), ("flush", 5), ("royal flush", 940)])
def test_a_pay_changed_in_the_first_column_is_counted(row, pay):
    answer = ask("/", table=five_columns(), **{f"pay.1.{row}": pay})
    assert f"{vpa.rtp(JACKS | {row: pay}).rtp:.4%}" in answer.summary
    assert answer.cell(f"{row}, bet of 5") == str(5 * pay)


def test_a_pay_that_is_for_another_bet_is_named_so():
    answer = ask("/", game="job-9-6", **{"pay.1.royal flush": 300})
    assert answer.summary.endswith("royal flush 300 at 1 coin returns 99.5439%.")


@pytest.mark.parametrize("coins", [1, 3])
def test_the_file_of_a_short_bet_gives_its_return(tmp_path, coins):
    path = tmp_path / "short.toml"
    path.write_text(fetch("/download/paytable", game="job-9-6", coins=coins).content, "utf-8")
    assert vpa.rtp(path).rtp == vpa.rtp(JACKS | {"royal flush": 250}).rtp


def test_a_choice_of_table_keeps_the_feature_and_the_lines():
    choices = ask("/", game="triple play Ultimate X Bonus Poker").refusal["choices"]
    answer = ask("/", game=next(each for each in choices if "7/5" in each))
    assert f"{vpa.rtp('bp-7-5', feature='ultimate-x', lines=3).rtp:.4%}" in answer.summary
    assert "Poker, Hot Roll</h2>" in ask("/", game="bp-7-5", feature="hot-roll").html


def test_multi_strike_shows_its_level_above_the_first():
    seats, fields = Seats(None), {"game": "fpdw", "feature": "multi-strike", "seed": 2162}
    fields |= {"level": "simple", "advice": "none"}
    for deal in range(20):
        if '"state">on level 2' in ask("/play", seats, f"deal {deal} 0", **fields).html:
            return
        ask("/play", seats, f"draw {deal + 1} 31", **fields)
    pytest.fail("no second level was shown")


def test_credits_stay_with_the_machine_however_it_is_named():
    seats = Seats(None)
    ask("/play", seats, "deal 0 0", game="9/6 jacks", level="simple")
    for fields, credits in ({"lines": 1}, "995"), ({"pay.5.flush": 25}, "1,000"):
        again = ask("/play", seats, game="job-9-6", level="simple", **fields)
        assert again.figure("Credits") == credits


def test_a_miss_is_due_only_on_the_lines_that_can_deal_it_again(tmp_path):
    seats = Seats(Records(tmp_path / "history.sqlite"))
    fields = {"game": "job-9-6", "feature": "ultimate-x"}
    for move in "deal 0 0", "draw 1 31":
        ask("/play", seats, move, lines=3, seed=1, level="simple", **fields)
    assert "Review at the machine" in ask("/play/progress", seats, lines=3, **fields).text
    elsewhere = ask("/play/progress", seats, lines=5, **fields).text
    assert "Review at the machine" not in elsewhere
    assert "other lines or settings: 1" in elsewhere


def test_the_bet_meter_shows_a_new_bet_once_the_hand_is_drawn():
    seats, fields = Seats(None), {"level": "simple", "advice": "none"}
    ask("/play", seats, "deal 0 0", **fields)
    assert ask("/play", seats, coins=2, **fields).figure("Bet") == "5"
    assert ask("/play", seats, "draw 1 0", coins=2, **fields).figure("Bet") == "2"


def test_with_no_advice_the_count_of_misses_is_not_shown(tmp_path):
    seats = Seats(Records(tmp_path / "history.sqlite"))
    for move in "deal 0 0", "draw 1 31":
        text = ask("/play", seats, move, level="simple", advice="none", seed=3).text
    assert "Review misses" in text
    assert "due" not in text


def test_the_dream_card_is_marked():
    table = '[pays]\npair = 1\n[feature]\nkind = "dream-card"\nchance = "99%"'
    html = ask("/play", Seats(None), "deal 0 0", table=table, level="simple", seed=1).html
    assert re.findall(r'aria-label="(\d): [^"]*, Dream Card"', html) == ["5"]


def test_a_page_asks_for_no_file_s_syntax():
    refusal = ask("/", game="fpdw", feature="wheel-poker").refusal
    assert "must be given" in refusal["message"]
    assert "[feature]" not in refusal["message"]


def test_every_table_on_the_glass_is_the_game_that_its_label_says():
    offered = set()
    for tables in families_by_glass().values():
        games = [vpa.load(table.name) for table in tables]
        for table, game in zip(tables, games, strict=True):
            offered.add(game)
            said = [each.rpartition(" ") for each in table.per_coin.split(", ")]
            also = [each.rpartition(" ") for each in table.also.split(", ") if each]
            pays = {row: int(pay.replace(",", "")) for row, _, pay in said + also}
            assert [each for each in games if pays.items() <= each.pays.items()] == [game]
            assert table.in_coins == ", ".join(str(5 * game.pays[row]) for row, _, _ in said)
    assert len(offered) >= len(vpa.games()) - 1  # one tutorial's game has another's pays


@pytest.mark.parametrize(
    ("fields", "words"),  # the returns are those of the Wizard of Odds
    [
        ({"game": "fpdw"}, "You have the edge. With no mistakes you win 0.76 for each 100"),
        ({"game": "job-9-6"}, "That is full pay in this family."),
        ({"game": "job-6-5"}, "A bad machine. With no mistakes you lose 5.00"),
        ({"game": "ddb-9-6"}, "1.09 points below the best of this family: 10/6 Double Double"),
    ],
)
def test_the_verdict_follows_the_return(fields, words):
    assert words in ask("/", **fields).text
