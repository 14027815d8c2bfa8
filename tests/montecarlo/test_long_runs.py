"""Watching a run as it goes: the trace, and sessions that take a long time."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import vpanalyzer as vpa

LONG = {"hands": 50_000, "lines": 100, "seed": 5}  # a session of three legs


def test_the_trace_follows_the_run_to_its_result():
    result = vpa.simulate("job-9-6", hands=10_000, seed=1, cashback="1%")
    hands = [point.hands for point in result.trace]
    assert hands == sorted(set(hands))
    assert hands[:3] == [100, 125, 160]
    assert result.trace[-1] == vpa.TracePoint(10_000, result.rtp, result.std_error)


def test_each_point_of_the_trace_counts_only_its_own_hands():
    # Where a hand pays 1 or nothing, the variance follows from the return.
    result = vpa.simulate({"jacks or better": 1}, hands=2_600_000, seed=1)
    for point in result.trace:
        binomial = (result.expected_rtp * (1 - result.expected_rtp) / point.hands) ** 0.5
        assert point.std_error == pytest.approx(binomial)
        assert point.rtp * point.hands == pytest.approx(round(point.rtp * point.hands), abs=1e-6)
        assert abs(point.rtp - result.expected_rtp) < 4 * binomial


@pytest.mark.parametrize("more", ["--hands 1", "--hands 5000 --versus bp-8-5"])
def test_a_plot_needs_no_sessions(cli, tmp_path, more):
    result = cli(f"simulate job-9-6 {more} --seed 1 --plot run.svg -f json").json
    assert result["trace"][-1].get("difference") == result.get("difference")
    picture = (tmp_path / "run.svg").read_text(encoding="utf-8")
    assert "exact: 99.5439%" in picture  # the Wizard of Odds
    assert ("Difference" in picture) == ("versus" in more)


def test_sessions_are_plotted(cli, tmp_path):
    assert cli("simulate job-9-6 --sessions 20 --hands 50 --plot paths.png").status == 0
    assert (tmp_path / "paths.png").read_bytes().startswith(b"\x89PNG")


def test_one_long_session_shows_progress():
    shares = []
    result = vpa.simulate("job-9-6", sessions=1, progress=shares.append, **LONG)
    assert 0 < shares[0] < shares[1] < shares[2] == 1
    assert (result.hands, result.partial) == (50_000, False)


def test_ctrl_c_in_the_first_session_keeps_it_as_it_stood():
    def interrupt(done):
        raise KeyboardInterrupt

    result = vpa.simulate("job-9-6", sessions=2, progress=interrupt, keep_partial=True, **LONG)
    sessions = result.sessions
    assert (result.partial, sessions.count, sessions.hands) == (True, 1, result.hands)
    assert 0 < result.hands < 50_000
    assert sessions.mean == 5 * sum(row.pay * row.count for row in result.rows) - 500 * result.hands
    assert sessions.paths[0].results[-1] == sessions.mean
    assert "as it stood" in result.notes[-1]


def test_long_sessions_that_end_out_of_order_give_one_result():
    terms = {"sessions": 3, "goal": 20_000, **LONG}
    alone = vpa.simulate("job-9-6", **terms)
    assert 0 < alone.sessions.reached_goal < 1
    with ThreadPoolExecutor(2) as pool:
        assert vpa.simulate("job-9-6", executor=pool, **terms) == alone
