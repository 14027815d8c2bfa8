"""Generated charts: their returns, their wording, their examples and their cards."""

import re
from html import escape

import pytest

import vpanalyzer as vpa
from tests.common import JACKS

RANKS = "23456789TJQKA"
AIMS = [
    ("job-9-6", "simple", 99.50, 20),
    ("job-9-6", "basic", 99.542, 30),
    ("job-9-6", "advanced", 99.5438, 36),
    ("ddb-9-6", "advanced", 98.980783 - 0.002, 48),
    ("fpdw", "advanced", 100.761961 - 0.001, 56),
    ("jw-20-7-5", "basic", 100.6463 - 0.06, 56),
]


@pytest.mark.parametrize(("game", "level", "least", "most_rules"), AIMS)
def test_generated_charts(cli, tmp_path, game, level, least, most_rules):
    result = cli(f"strategy {game} --level {level} --save saved.txt -f json").json
    assert 100 * result["rtp"] >= least
    assert len(result["chart_lines"]) <= most_rules
    assert result["notes"] == []
    assert ("penalt" in result["chart"]) == (level == "advanced")
    assert (tmp_path / "saved.txt").read_text() == result["chart"]
    cli(f"strategy {game} --level {level} -o printed.txt")
    for file in ("saved.txt", "printed.txt"):
        assert cli(f"rtp {game} --strategy {file} -f json").json["rtp_exact"] == result["rtp_exact"]
    played = vpa.simulate(game, strategy=result["chart"], hands=2_000_000, seed=2)
    assert played.p_value > 0.001
    assert abs(played.rtp - result["rtp"]) < 4 * played.std_error


@pytest.mark.parametrize(("game", "level"), [aim[:2] for aim in AIMS])
def test_a_player_could_say_each_rule(game, level):
    result = vpa.strategy(game, level=level)
    assert "wild card" not in result.chart
    for line in result.lines:
        assert len(line.rule) <= 70
        assert line.rule.count("penalt") <= 2
        assert not re.search(r";|unless.*\b(no|at most)\b|3 suited high", line.rule)
        assert line.wilds in ("", "0") or "suited" not in line.rule
        for cards in re.findall(f"[{RANKS}]{{2,}}", line.rule):
            assert list(cards) == sorted(cards, key=RANKS.index, reverse=True)


def test_an_example_shows_a_rule_beating_a_lower_one():
    *lines, _ = vpa.strategy("job-9-6").lines
    for line in lines:
        assert line.tempting_line > line.line
        ours, theirs = (
            vpa.ev(line.hand, hold=hold or "none").chosen
            for hold in (line.hold, line.tempting_hold)
        )
        assert ours.rank == 1 < theirs.rank
    by_rule = {line.rule: line for line in lines}
    assert len(by_rule["low pair"].tempting_hold) == 4


def test_the_card_holds_the_pays_the_rules_and_the_return(cli, tmp_path):
    cli("strategy fpdw --level advanced -o card.html")
    page, result = (
        (tmp_path / "card.html").read_text("utf-8"),
        vpa.strategy("fpdw", level="advanced"),
    )
    assert page.count("<li ") == len(result.lines)
    assert f"{100 * result.rtp:.3f}%" in page
    assert "<td>four deuces</td><td>200</td><td>1,000</td>" in page
    rules = re.findall(r'class="words">(.*?)</span>', page)
    assert not any("penalty" in rule for rule in rules)
    assert sum("<sup>" in rule for rule in rules) == result.chart.count(" penalty\n")
    assert "http" not in page


def test_a_name_stays_text_on_the_card(cli, tmp_path):
    name = "<script>alert(1)</script>"
    (tmp_path / "game.toml").write_text(vpa.show({"name": name, "pays": JACKS}).text)
    cli("strategy game.toml --check - -o card.html", stdin="pair\n")
    assert escape(name) in (tmp_path / "card.html").read_text("utf-8")
    cli("rtp job-9-6 -o card.html").refused(".html")


@pytest.mark.parametrize(
    ("exception", "footnote"),
    [
        (
            "unless 2 high card penalties and ace penalty",
            "Not if you discard 2 or more high cards and an ace (which may be one of them).",
        ),
        ("no 2 penalty, with 8 penalty", "Only if you discard an 8 and no 2."),
        ("with 8 or 9 penalty", "Only if you discard an 8 or a 9."),
    ],
)
def test_a_footnote_says_what_to_discard(cli, tmp_path, exception, footnote):
    cli("strategy job-9-6 --check - -o card.html", stdin=f"pair\nsuited JT, {exception}\n")
    assert f"<sup>a</sup> {footnote}" in (tmp_path / "card.html").read_text("utf-8")
