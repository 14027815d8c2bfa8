"""Lessons, and the history that they leave."""

import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta

import pytest

import vpanalyzer as vpa
from tests.common import CARDS, ROOT

SIXTEEN_LINES = ROOT / "examples" / "jacks-16-lines.txt"
TRAIN = f"train job-9-6 --strategy {SIXTEEN_LINES} --history h.db"


def dealt(output):
    return [
        line.split()
        for line in output.splitlines()
        if line.split()[:1] and line.split()[0] in CARDS
    ]


def test_the_trainer_scores_the_holds_typed(cli):
    line = f"train job-9-6 --seed 5 --hands 4 --strategy {SIXTEEN_LINES}"
    hands = dealt(cli(line, stdin="none\n" * 4).out)
    best = [vpa.ev(hand).best.hold for hand in hands]
    by_place = " ".join(str(hands[1].index(card) + 1) for card in best[1]) or "0"
    answers = [" ".join(best[0]) or "none", "zz", by_place, " ".join(best[2]) or "none", "all"]
    out = cli(line, stdin="\n".join(answers)).out
    cost = vpa.ev(hands[3], hold="all").chosen.cost
    assert (dealt(out), out.count("Chart: "), out.count("cannot read")) == (hands, 4, 1)
    assert "3 of 4 hands right" in out
    assert f"about {100 * (0.995439 - cost / 4):.0f}% ± " in out


def test_hard_deals_are_closer_calls(cli):
    def close_calls(option):
        line = f"train job-9-6 --seed 1 --no-history --strategy {SIXTEEN_LINES} {option}"
        hands = dealt(cli(line, stdin="all\n" * 200 + "q\n").out)
        return sum(
            any(
                not set(hold.hold) <= set(holds[0].hold) and len(hold.hold) >= 3 and hold.ev > 0.8
                for hold in holds[1:]
                if len({card[0] for card in hold.hold}) == len(hold.hold)
            )
            for holds in (vpa.ev(hand).holds for hand in hands)
        )

    assert close_calls("--hard") > 2 * close_calls("")


def rules_shown(output):
    return [line.partition("Chart: ")[2] for line in output.splitlines() if "Chart: " in line]


def query(file, sql, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql, values).fetchall()


def test_hard_deals_are_spread_over_the_rules(cli):
    shown = rules_shown(cli("train nsud --hard --seed 1 --no-history", stdin="all\n" * 300).out)
    assert max(Counter(shown).values()) < 0.2 * 300
    assert len(set(shown)) > 20


def test_following_the_chart_is_never_wrong(cli, tmp_path):
    (tmp_path / "chart").write_text("discard everything\n")
    out = cli("train job-9-6 --strategy chart --seed 1 --hands 9", stdin="none\n" * 9).out
    assert "9 of 9 hands right" in out
    assert "This deal is an exception" in out
    assert "Your mistakes" not in out


def test_a_lesson_ends_with_its_mistakes_and_a_hint_names_the_rule(cli):
    out = cli(f"{TRAIN} --seed 5 --hands 2", stdin="?\nall\nall\n").out
    assert f"Look for: {rules_shown(out)[0].partition(' (rule')[0]}" in out
    ending = out.partition("Your mistakes")[2]
    for hand in dealt(out):
        assert f"Dealt {' '.join(hand)}: hold {' '.join(vpa.ev(hand).best.hold)}, not" in ending


def test_a_drill_deals_hands_that_fit_its_rule(cli):
    out = cli(f"{TRAIN} --rule FL4 --seed 1", stdin="all\n" * 40).out
    assert all(max(Counter(card[1] for card in hand).values()) >= 4 for hand in dealt(out))
    assert 20 < rules_shown(out).count("4 to a flush (rule 8)") < 40
    assert "Playing like this" not in out
    cli(f"{TRAIN} --rule 'suited 72'").refused("no rule")
    by_number = cli(f"{TRAIN} --rule 5 --seed 1", stdin="none\n" * 5).out
    assert set(rules_shown(by_number)) == {"two pair (rule 5)"}
    cli(f"{TRAIN} --rule 17").refused("1 to 16")


def test_stats_price_the_mistakes_by_rule(cli):
    out = cli(f"{TRAIN} --seed 5 --hands 12 --denom 2", stdin="all\n" * 12).out
    costs = [10 * vpa.ev(hand, hold="all").chosen.cost for hand in dealt(out)]
    stats = cli("train --stats --history h.db -f json").json
    assert (stats["hands"], stats["accuracy"]) == (12, pytest.approx(costs.count(0) / 12))
    by_rule = [rule["cost"] for rule in stats["rules"]]
    assert sum(by_rule) == pytest.approx(sum(costs))
    assert by_rule == sorted(by_rule, reverse=True)
    assert [day["hands"] for day in stats["days"]] == [12]
    assert cli("train fpdw --stats --history h.db -f json").json["hands"] == 0


def test_a_missed_deal_comes_back_in_other_suits_at_growing_intervals(cli, tmp_path):
    [missed] = dealt(cli(f"{TRAIN} --seed 5 --hands 1", stdin="all\n").out)

    def review_after(days):
        """Move the whole history back in time, and answer whatever is due rightly."""
        for row, when in query(tmp_path / "h.db", "SELECT rowid, answered_at FROM answers"):
            earlier = (datetime.fromisoformat(when) - timedelta(days=days)).isoformat()
            sql = "UPDATE answers SET answered_at = ? WHERE rowid = ?"
            query(tmp_path / "h.db", sql, earlier, row)
        hands = dealt(cli(f"{TRAIN} --review --seed 1", stdin="q\n").out)
        for hand in hands:
            cli(f"{TRAIN} --review --seed 1", stdin=" ".join(vpa.ev(hand).best.hold) or "none")
        return hands

    [again] = review_after(0)
    assert set(again) != set(missed)
    assert vpa.ev(again).best.ev_exact == vpa.ev(missed).best.ev_exact
    assert [len(review_after(days)) for days in (0.9, 0.2, 2.5, 0.6, 6, 2)] == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize("game", ["ux job-9-6 --lines 3", "multi-strike fpdw", "pick-em"])
def test_a_review_keeps_the_state_of_a_feature(cli, game):
    chart = f"--strategy {SIXTEEN_LINES}" * game.startswith("ux")
    line = f"train {game} {chart} --history h.db --seed 2"
    first = cli(f"{line} --hands 8", stdin="4\n" * 8).out.partition("Your mistakes")[2]
    again = cli(f"{line} --review", stdin="4\n" * 8).out
    assert again.count("\nHand ") == first.count("Dealt") > 0
    for heading in (each for each in again.splitlines() if each.startswith("Hand ")):
        assert " ".join(heading.split()[2:]) in first


def test_two_trainers_at_once_lose_nothing_and_a_killed_one_keeps_its_answers(tmp_path):
    command = [sys.executable, "-u", "-m", "vpanalyzer", *TRAIN.split()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(command, cwd=tmp_path, **pipes) as one,
        subprocess.Popen(command, cwd=tmp_path, **pipes) as other,
    ):
        for trainer in (one, other):
            trainer.stdin.write("all\n" * 40)
            trainer.stdin.flush()
        for trainer in (one, other):
            assert any(line.startswith("Hand 41") for line in trainer.stdout)
            trainer.kill()
    assert query(tmp_path / "h.db", "SELECT count(*) FROM answers") == [(80,)]


@pytest.mark.parametrize("harm", ["text", "cut", "newer", "foreign"])
def test_a_history_that_cannot_be_used_is_left_as_it_is(cli, tmp_path, harm):
    file = tmp_path / "h.db"
    if harm == "foreign":
        query(file, "CREATE TABLE recipes (name)")
    else:
        cli(TRAIN, stdin="all\n" * 60)
    if harm == "newer":
        query(file, "PRAGMA user_version = 2")
    elif harm != "foreign":
        file.write_bytes(b"my notes" if harm == "text" else file.read_bytes()[:-5000])
    before = file.read_bytes()
    for line in (TRAIN, "train --stats --history h.db"):
        cli(line, stdin="all\n").refused("h.db", "newer" if harm == "newer" else "left as it is")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *(("answered_at", time) for time in ("yesterday", "2026-01-02", "9999-12-31T00:00+00:00")),
        *(("cost", cost) for cost in ("much", 9e999)),
        ("state", "fresh"),
        ("hand", "As As"),
        ("is_right", "yes"),
        ("rule", b"pair"),
    ],
)
def test_an_edited_value_in_a_history_is_named(cli, tmp_path, column, value):
    cli(f"{TRAIN} --hands 1", stdin="none\n")
    query(tmp_path / "h.db", f"UPDATE answers SET {column} = ?", value)
    for line in "train --stats --history h.db", f"{TRAIN} --review":
        cli(line).refused("h.db", "row 1", column)


def test_ctrl_c_shows_the_score_and_exits_130(cli, monkeypatch):
    answers = ["none"]

    def typed(prompt):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("builtins.input", typed)
    done = cli(TRAIN)
    assert (done.status, "of 1 hand" in done.out) == (130, True)


def test_no_history_writes_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    line = f"train job-9-6 --strategy {SIXTEEN_LINES}"
    cli(f"{line} --no-history", stdin="all\n")
    assert list(tmp_path.iterdir()) == []
    cli(line, stdin="all\n")
    assert cli("train --stats -f json").json["hands"] == 1


@pytest.mark.parametrize(
    "options", ["--review --hard", "--stats --hands 3", "--no-history --review", "-f json"]
)
def test_options_that_do_not_go_together(cli, options):
    cli(f"train job-9-6 {options}").refused(options.split()[0])


def test_a_tilde_that_names_no_user_is_part_of_the_history_name(cli, tmp_path):
    cli(f"train job-9-6 --strategy {SIXTEEN_LINES} --history ~no-such-user.db", stdin="all\nq\n")
    assert (tmp_path / "~no-such-user.db").is_file()


def test_spaces_around_the_number_of_a_rule_do_not_matter(cli):
    def drilled(rule):
        line = f"train job-9-6 --seed 1 --strategy {SIXTEEN_LINES} --no-history --rule '{rule}'"
        return dealt(cli(line, stdin="all\nq\n").out)

    assert drilled(" " * 10 + "3") == drilled("3") != []
