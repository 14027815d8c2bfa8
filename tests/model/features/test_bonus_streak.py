"""Ultimate X Bonus Streak, against the general solver, a plain iteration and real cards."""

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.model.features.test_features import HAND, PAYS, game
from vpanalyzer import FRESH, Feature, Step

STREAMS = {"three of a kind": (2, 4), "flush": (2, 4, 8), "four of a kind": (3,)}


def after(queue, row):
    waiting = queue[1:]
    if row not in STREAMS:
        return waiting
    return (12,) * len(waiting) if waiting else STREAMS[row]


class OneLine(Feature):
    """The same game for the general solver, which works in fractions and drops no hold."""

    bets = 2

    def step(self, state, row, pay):
        queue = () if state == FRESH else state
        return Step(pay * (queue or (1,))[0], then=after(queue, row) or FRESH)

    def state_asked(self):
        return (4, 8)


def test_one_line_matches_the_general_solver():
    ours, twin = vpa.rtp(game("bonus-streak", lines=1)), vpa.rtp(PAYS, feature=OneLine())
    assert abs(ours.rtp - twin.rtp) <= ours.rtp_error
    assert ours.variance == pytest.approx(twin.variance)
    assert ours.long_run_variance == pytest.approx(twin.long_run_variance)
    holds = vpa.ev(HAND, game("bonus-streak", lines=1), streams="4-8").holds
    twin_holds = vpa.ev(HAND, PAYS, feature=OneLine()).holds
    assert [hold.ev for hold in holds] == pytest.approx([hold.ev for hold in twin_holds])


def test_sitting_down_against_a_plain_iteration():
    # With fixed holds, so that a line's chances are those of the base game.
    rows = vpa.rtp(PAYS).rows
    ev = sum(row.pay * row.probability for row in rows)
    queues = [(), (2, 4), (4,), (2, 4, 8), (4, 8), (8,), (3,), (12,), (12, 12)]
    staying = {(one, other): 0.0 for one in queues for other in queues}
    table = vpa.hold_table(PAYS)
    marks = [{**dict.fromkeys(PAYS, 0), row: 1} for row in STREAMS]
    ends = [chances_of(table, mark) for mark in marks]
    ends = np.array([*ends, 1 - sum(ends)])
    both, names = ends * table.weights @ ends.T / table.weights.sum(), [*STREAMS, "nothing"]
    for _ in range(150):
        staying = {
            (one, other): ev * ((one or (1,))[0] + (other or (1,))[0])
            - 4 * 0.97
            + sum(
                both[a, b] * max(0, staying[after(one, names[a]), after(other, names[b])])
                for a, b in np.ndindex(both.shape)
            )
            for one, other in staying
        }
    for screen, queue in (("2-4", ((2, 4), ())), ("12, 4-8", ((12,), (4, 8))), ("none", ((), ()))):
        terms = {"strategy": vpa.load(PAYS), "streams": screen, "cashback": 0.03}
        result = vpa.rtp(game("bonus-streak"), **terms)
        assert result.leftover_profit == pytest.approx(5 * staying[queue], abs=1e-6)
        assert result.sit_down == (staying[queue] > 0)


def chances_of(table, mark):
    """For each class of deal, that its best hold ends in the row marked."""
    more = vpa.hold_table({row: PAYS[row] + mark[row] / 10_000 for row in PAYS})
    return 10_000 * (more.evs - table.evs)[np.arange(len(table.best)), table.best]


def test_ten_lines_have_the_best_single_strategy_and_never_call_it_optimal(cli):
    done = cli("rtp bonus streak 8/6 jacks --lines 10 --streams 12")
    assert "98.6578" in done.out  # from a separate solver; the published optimum is 98.749%
    assert "optimal" not in done.out.lower()
    assert "sampled, seed 1" in done.out
    chart = cli("strategy bonus streak 8/6 jacks --lines 10 --level simple").out
    assert "for the best single strategy" in chart
    assert "optimal" not in chart.lower()


def test_real_cards_vary_as_ten_lines_should():
    ten = game("bonus-streak", lines=10)
    exact, played = vpa.rtp(ten), vpa.simulate(ten, hands=3e5, seed=2)
    assert abs(played.rtp - exact.rtp) < 3.5 * played.std_error
    assert played.sample_std_error == pytest.approx(played.std_error, rel=0.03)


def test_with_a_poor_return_ten_lines_of_12_are_worth_about_their_one_hand():
    result = vpa.rtp(game("bonus-streak", lines=10), streams=["12"] * 10)
    one_hand = 10 * 5 * (12 * sum(row.probability * row.pay for row in result.rows) - 2)
    assert result.leftover_profit == pytest.approx(one_hand, rel=0.01)
    assert 0 < result.leftover_error < 1
    assert sum(row.contribution for row in result.rows) == pytest.approx(result.rtp)


@pytest.mark.parametrize(("table", "is_published"), [("9/5", True), ("9/6", False)])
def test_streams_are_unconfirmed_on_a_table_with_no_published_return(table, is_published):
    text = vpa.show(f"bonus streak {table} jacks").text
    assert ("unconfirmed" in text) != is_published


def test_a_new_row_keeps_its_stream():
    changed = game("bonus-streak").with_pays({"three aces": 3})
    assert vpa.rtp(changed).rtp == pytest.approx(vpa.rtp(game("bonus-streak")).rtp)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bonus streak nsud", "[feature.streams]"),
        ("bonus streak 9/6/5 db", "must be given"),
        ("bonus streak 9/5 jacks --lines 10", "on 10 lines"),
        ("bonus streak 9/5 jacks --streams 3-4", "no line can show 3-4"),
        ("bonus streak 9/5 jacks --streams 2,4,8,12", "with dashes"),
        ("bonus streak 9/5 jacks --streams 12 --coins 5", "own bet"),
    ],
)
def test_what_is_not_known_or_cannot_be_is_refused(cli, line, words):
    cli(f"rtp {line}").refused(words)


def test_fixed_holds_on_one_line_match_the_general_solver():
    meter, fixed = {"flush": 70}, {"strategy": vpa.load(PAYS)}
    ours = {"game": game("bonus-streak", lines=1).with_meters(meter, denom=1), **fixed}
    twin = {"game": vpa.load(PAYS).with_meters(meter, denom=1), "feature": OneLine(), **fixed}

    def figures(terms):
        result = vpa.rtp(**terms)
        rows = [row.contribution for row in result.rows]
        counts = vpa.risk(**terms, hands=3, count="flush", seed=1).counts
        return result.variance, result.long_run_variance, *rows, *(c.probability for c in counts)

    assert figures(ours) == pytest.approx(figures(twin), abs=1e-9)
