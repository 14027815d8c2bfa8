"""Tournaments, a goal and the least risk on the pages. The figures are the commands' own."""

import io
import re

import pytest
from pypdf import PdfReader

import vpanalyzer as vpa
from tests.web.asking import ask, fetch
from tests.web.test_printed_cards import OVERFLOWS, SECTIONS, type_sizes
from vpanalyzer.web.seats import Seats

EDGE = {"game": "job-9-6", "cashback": "1"}


@pytest.fixture(scope="module")
def solved():
    return vpa.tournament("job-9-6", hands=3, target=50)


def test_a_tournament_has_its_values_and_a_map_that_is_filled(solved):
    answer = ask("/money/tournament", hands=3, target=50)
    assert answer.figure("Chance by the best holds") == f"{solved.value:.4%}"
    assert answer.figure("By the plan") == f"{solved.plan_value:.4%}"
    boxes = re.findall(r'd="M[\d.]+ [\d.]+h([\d.]+)v([\d.]+)H[\d.]*\.\d+z"', answer.html)
    assert len(boxes) == len(solved.plan)
    assert sum(float(wide) * float(high) for wide, high in boxes) == pytest.approx(1e4, rel=1e-3)


def test_the_printed_plan_can_be_read_and_has_every_step_and_rule(solved, page):
    page.set_content(fetch("/money/tournament/print", hands=3, target=50).content)
    assert min(type_sizes(PdfReader(io.BytesIO(page.pdf(format="A4"))))) >= 7
    assert max(page.locator("main").evaluate_all(OVERFLOWS)) < 2
    assert f"{solved.plan_value:.4%} chance by this plan" in page.inner_text("header")
    # A row starts with the fewest coins needed, and the plan with the lowest score.
    steps = sorted(solved.plan, key=lambda step: (-step.most_hands, step.most_needed))
    assert page.locator(".steps b").all_inner_texts() == [step.chart for step in steps]
    sections = page.locator("section:has(ol)").evaluate_all(SECTIONS)
    letters = [each["title"].split()[1][0] for each in sections for _ in each["rules"]]
    assert letters == [chart.name for chart in solved.charts for _ in chart.lines]


def test_a_card_is_refused_where_there_is_no_plan(cli, tmp_path):
    line = "tournament job-9-6 --hands 1 -o plan.html --target"
    cli(line, 9000).refused("no plan to print")
    cli(line, 50, "--deal", "AsKsQsJs2d").refused("--deal makes no plan")
    assert not (tmp_path / "plan.html").exists()


def test_one_hand_against_a_field_has_its_holds_and_the_scores_of_the_prizes():
    answer = ask("/money/tournament", hands=1, field=4, prizes="60,20", deal="As Ks Qs Js Ts")
    assert answer.figure("By the usual holds") == "20.000"  # an even field shares evenly
    assert "Usually takes" in answer.text
    assert re.search(r"1A♠ K♠ Q♠ J♠ T♠[\d.]+best", answer.text)


@pytest.mark.parametrize("path", ["/money/tournament", "/play/tournament"])
@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"field": 5, "prizes": "20", "score": 10}, "score"),
        ({"target": "$50"}, "target"),
        ({"field": 5, "prizes": "10,20"}, "prizes"),
        ({"target": 50, "feature": "hot-roll"}, "feature"),
    ],
)
def test_a_fault_in_a_tournament_stands_beside_its_field(path, fields, at_fault):
    assert ask(path, hands=2, **fields).refusal["field"] == at_fault


def test_the_machine_plays_a_tournament_to_its_end_at_one_bet_and_starts_again():
    seats, contest = Seats(None), {"hands": 2, "target": 4000, "seed": 1, "advice": "after"}

    def press(move, **fields):
        return ask("/play/tournament", seats, move, **contest, **fields)

    assert press("deal 0 0").figure("Hands left") == "2"
    assert "off your chance" in press("draw 1 31").text
    assert "starts with the next tournament" in press("deal 1 0", coins=1).text
    ended = press("draw 2 31")
    assert (ended.figure("Hands left"), ended.figure("Mistakes")) == ("0", "2")
    assert "short of the target" in ended.summary
    assert press("deal 2 0").summary == "This tournament is over"
    again = press("credits 2 0")
    assert [again.figure(each) for each in ("Hands left", "Need", "Hands")] == ["2", "4,000", "0"]


def test_a_goal_needs_no_hours_and_has_holds_of_its_own(cli):
    printed = cli("risk job-9-6 --bankroll 20 --goal 20 --strategy goal -f json").json
    for strategy, chance in {"goal": "chance_goal", "optimal": "base_chance_goal"}.items():
        answer = ask("/money", bankroll=20, goal=20, strategy=strategy)
        assert answer.figure("Reach the goal") == f"{printed[chance]:.2%}"
    assert "only the Trip page" in ask("/money/compare", strategy="goal").refusal["message"]


def test_the_safest_holds_lower_the_risk_and_have_a_card():
    usual, safest = (
        ask("/money", **EDGE, bankroll=10000, strategy=each).figure("Risk of ruin")
        for each in ("optimal", "safest")
    )
    assert float(safest.rstrip("%")) < float(usual.rstrip("%"))
    assert "least risk" in ask("/card", **EDGE, strategy="safest", level="simple").summary
    assert ask("/card", strategy="safest").refusal["field"] == "strategy"
