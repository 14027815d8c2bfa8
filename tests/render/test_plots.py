"""`.plot()`, and the page's drawing of the same description."""

import sys

import pytest

import vpanalyzer as vpa
from vpanalyzer.web.views.svg_plots import svg_plots


@pytest.fixture(scope="module")
def trip():
    return vpa.risk("job-9-6", hands=200, bankroll=100)


def test_a_figure_draws_the_results_own_figures(trip):
    results, ruin = trip.plot().axes
    heights = [bar.get_height() / 100 for bar in results.patches]
    assert heights == pytest.approx([band.probability for band in trip.distribution])
    assert list(ruin.lines[0].get_xydata()[-1]) == pytest.approx([200, 100 * trip.risk_of_ruin])


def test_the_page_draws_the_same_panels(trip):
    figure, page = trip.plot(), svg_plots(trip)
    assert [plot.title for plot in page] == [axes.get_title("left") for axes in figure.axes]
    heights = [bar.get_height() for bar in figure.axes[0].patches]
    scale = float(page[0].y_marks[-1][1].rstrip("%")) / 100
    assert [scale * (100 - bar.top) for bar in page[0].bars] == pytest.approx(heights, abs=0.01)


def test_a_heat_map_has_the_first_row_varied_upwards():
    swept = vpa.sweep("job-9-6", vary={"full house": "8..9", "flush": "5..6"})
    axes = swept.plot().axes[0]
    written = {text.get_position(): text.get_text() for text in axes.texts}
    # Wizard of Odds: 9/5 and 8/6 Jacks or Better
    assert (written[0, 1], written[1, 0], axes.yaxis_inverted()) == ("98.45", "98.39", False)


def test_the_command_saves_a_progressive_plot(cli, tmp_path):
    assert cli(f"progressive job-9-6 --plot {tmp_path}/meter.png").status == 0
    assert (tmp_path / "meter.png").read_bytes().startswith(b"\x89PNG")


def test_a_progressive_marks_its_break_even():
    result = vpa.progressive("job-9-6")
    (dot,) = (line for line in result.plot().axes[0].lines if line.get_label() == "break-even")
    assert list(dot.get_xydata()[0]) == pytest.approx([result.break_even_money, 100], abs=0.01)


def test_a_notebook_shows_a_figure(trip):
    assert trip.plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: vpa.rebate("job-9-6", rate="20%", bankroll=50), "curve=True"),
        (lambda: vpa.sweep("job-9-6", vary={"flush": "5..6"}), "two rows"),
        (lambda: vpa.affinity(have="As Ks Qs Js", offered="Ts Th"), "offered="),
    ],
    ids=["rebate", "sweep", "affinity"],
)
def test_a_result_with_nothing_to_draw_says_why(make, words):
    result = make()
    with pytest.raises(vpa.VpaError, match=words):
        result.plot()


def test_only_the_figure_needs_matplotlib(trip, monkeypatch):
    monkeypatch.delitem(sys.modules, "vpanalyzer.plots.drawing", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert len(svg_plots(trip)) == 2
    with pytest.raises(vpa.VpaError, match=r"\.\[report\]"):
        trip.plot()
