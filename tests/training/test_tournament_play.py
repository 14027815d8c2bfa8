"""Playing a tournament. On its last hand, a hold is worth its share of the draws that win."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import twin_of
from tests.training.test_practice import bits_of, paired
from tests.training.test_trainer import dealt
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.api.tournament.contests import parse_contest
from vpanalyzer.results import no_progress
from vpanalyzer.training.tournament import TournamentMachine

PAYS = vpa.load("job-9-6").pays


def machine_of(**contest):
    return TournamentMachine(make_scenario("job-9-6"), parse_contest(**contest)[0], no_progress)


def chances_of(coins, cards):
    """For each hold, the share of its draws that pay that much."""
    return {
        each.hold: Fraction(
            sum(count for row, count in each.outcomes.items() if 5 * PAYS.get(row, 0) >= coins),
            each.draws,
        )
        for each in vpa.ev(cards, "job-9-6").holds
    }


def test_on_the_last_hand_a_hold_costs_the_draws_to_the_target_that_it_gives_up():
    machine, unusual = machine_of(hands=1, score=70, target=100), 0
    for seed in range(12):
        seat = machine.deal(machine.new_seat(seed=seed))
        chances = chances_of(30, seat.cards)
        usual, most = next(iter(chances)), max(chances.values())
        drawn = machine.draw(seat, bits_of(seat, usual))
        assert chances[drawn.verdict.best.hold] == most
        assert drawn.cost == pytest.approx(float(most - chances[usual]))
        assert drawn.mistakes == (chances[usual] < most)
        assert drawn.verdict.usual_hold == (usual if drawn.mistakes else None)
        unusual += drawn.mistakes
    assert 0 < unusual < 12


def test_the_score_is_the_coins_won_and_a_warning_uses_up_no_hand():
    machine, twin = machine_of(hands=8, field=10, prizes="100,50"), twin_of("job-9-6")
    seat, won = machine.new_seat(seed=2), 0
    for left in range(8, 0, -1):
        seat = machine.check(machine.deal(seat), 0b10001)
        assert machine.standing(seat).left == left
        seat = machine.draw(seat, paired(seat))
        won += 5 * twin.pay(seat.lines[0].cards)
        assert machine.standing(seat).score == won
    assert won
    with pytest.raises(vpa.VpaError, match="is over"):
        machine.deal(seat)


def test_the_trainer_judges_by_the_aim_and_leaves_the_history_alone(cli):
    before = cli("train --stats -f json").json
    line = "train job-9-6 --hands 1 --target 30 --seed 3"
    out = cli(line, stdin="none\n").out
    chances = chances_of(30, *dealt(out))
    best = max(chances, key=chances.get)
    assert "1 hand left, score 0, 30 more needed" in out
    assert f"{float(chances[best] - chances[()]):.4%} off your chance" in out
    assert "You end on " in out
    assert "1 of 1 hand right" in cli(line, stdin=" ".join(best)).out
    assert cli("train --stats -f json").json == before


@pytest.mark.parametrize(
    ("terms", "ending", "deals"),
    [
        ("--hands 50 --target 5", "You have reached the target", range(1, 50)),
        ("--hands 2 --target 8000", "out of reach in 1 hand", [1]),
        ("--hands 2 --target 9 --score 10", "2 hands to spare", [0]),
        ("--hours 3min --speed 60 --field 2 --prizes 10", "wins a mean prize of", [3]),
    ],
)
def test_a_tournament_ends_as_soon_as_it_is_settled(cli, terms, ending, deals):
    out = cli(f"train job-9-6 --seed 1 {terms}", stdin="all\n" * 60).out
    assert ending in out
    assert len(dealt(out)) in deals


@pytest.mark.parametrize("other", ["--hard", "--review", "--strategy simple", "--history h.db"])
def test_a_tournament_refuses_the_options_of_a_lesson(cli, other):
    cli(f"train job-9-6 --hands 2 --target 30 {other}").refused("do not go together")


def test_the_chance_shown_is_that_of_the_coins_still_needed():
    machine = machine_of(hands=2, score=70, target=100)
    paying = {row: int(5 * pay >= 20) for row, pay in PAYS.items()}
    standing = machine.standing(machine.new_seat(seed=1)._replace(hands=1, credits=80))
    assert standing.value == pytest.approx(vpa.rtp({"pays": paying}).rtp, rel=1e-4)
