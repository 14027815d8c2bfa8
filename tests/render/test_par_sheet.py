"""The page and the workbook."""

import re
import sys
from html.parser import HTMLParser

import openpyxl
import pytest
from scipy import stats

import vpanalyzer as vpa
from tests.common import JACKS
from vpanalyzer.api.par_sheet import par_sheet

NAME = "=1+1 --><script>$x^$</script>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if re.search("href|src", name)]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    games = ["job-9-6", {"name": NAME, "pays": {"flush": 5.5}}]
    vpa.report(games, dir=folder, html=True, xlsx=True, confidence="95%", command="vpa report x")
    return folder


def test_the_page_holds_the_published_figures_and_nothing_from_outside(folder):
    page = Page(folder / "job-9-6" / "report.html")
    index = f"{1.959964 * 19.51468**0.5:.3f}"
    for figure in ("99.5439%", "98.37%", "493,512,264", "19.5147", "40,391", index, "10,000,000"):
        assert figure in page.text
    for words in (
        "4 to a royal",
        vpa.__version__,
        "vpa report x",
        "lower variance",
        "not approved",
    ):
        assert words in page.text
    assert all(link.startswith("#") for link in page.links)


def test_the_index_links_each_game_and_names_stay_text(folder):
    for path in (folder / "index.html", folder / "custom" / "report.html"):
        assert (NAME in Page(path).text, "script" in Page(path).tags) == (True, False)
    links = [link for link in Page(folder / "index.html").links if link[0] != "#"]
    assert [(folder / link).exists() for link in links] == [True, True]


def test_the_workbook_holds_numbers_and_no_formulas(folder):
    royal = openpyxl.load_workbook(folder / "job-9-6" / "report.xlsx")["Combinations"][2]
    assert [cell.value for cell in royal[:3]] == ["royal flush", 800, 493512264]
    assert (royal[3].value, royal[3].number_format) == (pytest.approx(1 / 40390.55), "0.000000%")
    name = openpyxl.load_workbook(folder / "summary.xlsx")["Games"]["A3"]
    assert (name.value, name.data_type) == (NAME, "s")


def test_one_more_unit_on_a_row_is_the_next_published_table():
    sheet = par_sheet(vpa.load("job-8-5"), 0.9, [1000])
    assert sheet.one_more["full house"] == pytest.approx(0.984498 - 0.972984, abs=2e-6)


@pytest.mark.parametrize("games", [1000, 10_000_000])
def test_with_one_row_the_true_bands_are_binomial(games):
    sheet = par_sheet(vpa.load({"flush": 7}), 0.9, [games])
    low, high = stats.binom.ppf([0.05, 0.95], games, sheet.result.hit_frequency) * 7 / games
    assert (sheet.bands[0].low, sheet.bands[0].high) == pytest.approx((low, high), abs=1e-9)


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "vpanalyzer.render.templating", raising=False)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    cli("report job-9-6 --html").refused('pip install ".[report]"')
    assert list(tmp_path.iterdir()) == []


def test_band_lengths_as_typed(cli, tmp_path):
    assert cli("report job-9-6 --xlsx --games 5,000,1e5 --games 20").status == 0
    bands = openpyxl.load_workbook(tmp_path / "reports/job-9-6/report.xlsx")["Return bands"]
    assert [cell.value for cell in bands["A"][1:]] == [20, 5000, 100_000]


@pytest.mark.parametrize("games", [10_000, "1e4"])
def test_one_band_length_in_python(tmp_path, games):
    vpa.report("job-9-6", dir=tmp_path, xlsx=True, band_games=games)
    bands = openpyxl.load_workbook(tmp_path / "job-9-6/report.xlsx")["Return bands"]
    assert [cell.value for cell in bands["A"][1:]] == [10_000]


@pytest.mark.parametrize("option", ["--games 1e4", "--confidence 95"])
def test_band_options_need_a_sheet(cli, option):
    cli(f"report job-9-6 {option}").refused("--html")


def test_bands_narrow_where_pays_are_not_whole_bets():
    sheet = par_sheet(vpa.load("8/5 bonus stp"), 0.9, [10**5, 10**6, 10**7])
    assert sheet.bands[0].low is not None
    for band in (band for band in sheet.bands if band.low is not None):
        assert band.high - band.low == pytest.approx(band.usual_high - band.usual_low, rel=0.1)


def bets_of(game, folder, **terms):
    """The header, the royal's pays, the returns and the last line of the sheet of bets."""
    vpa.report(game, dir=folder, xlsx=True, band_games=100, **terms)
    (file,) = folder.glob("*/report.xlsx")
    lines = list(openpyxl.load_workbook(file)["Pays and return by bet"].values)
    returns = next(line for line in lines if line[0] == "Return")
    return lines[0][1:], lines[1][1:], returns[1:], lines[-1][0]


@pytest.mark.parametrize("coins", [None, 5, 2])
def test_each_bet_of_a_feature_game_has_its_own_return(tmp_path, coins):
    header, royal, returns, _ = bets_of("stp 9/6 jacks", tmp_path, coins=coins)
    assert (header[0], header[-2:]) == ("1 coin", ("5 coins", "6 coins"))
    assert royal == (250, 500, 750, 1000, 4000, 4000)
    # Wizard of Odds
    assert returns == pytest.approx([*[0.983735] * 4, 0.995439, 0.998204], abs=1e-6)


def test_a_meter_is_paid_on_the_largest_bet_alone(tmp_path):
    game = vpa.load("job-9-6").with_meters({"royal": 4880}, denom=1)
    assert bets_of(game, tmp_path)[1] == (250, 500, 750, 1000, 4880)


def test_a_bet_whose_pays_are_not_known_has_no_figures(cli, tmp_path):
    (tmp_path / "table.txt").write_text("".join(f"{row} {pay}\n" for row, pay in JACKS.items()))
    game = vpa.load(tmp_path / "table.txt").with_pays({"royal": 900})
    _, royal, returns, last = bets_of(game, tmp_path / "out", html=True)
    assert royal[:4] == returns[:4] == (None,) * 4
    assert "short-coin pays are not known" in last
    assert last in Page(next(tmp_path.glob("out/*/report.html"))).text


def test_a_sheet_for_ten_lines(tmp_path):
    vpa.report("job-9-6", lines=10, dir=tmp_path, xlsx=True)
    book = openpyxl.load_workbook(tmp_path / "job-9-6-10-lines" / "report.xlsx")
    figures = dict(book["Summary"].values)
    # One line's variance is published, and the deal's part of it is from a separate solver.
    variance = 1.966389 + (19.51468 - 1.966389) / 10
    assert figures["Variance"] == pytest.approx(variance, abs=1e-5)
    index = stats.norm.ppf(0.95) * variance**0.5
    assert figures["Volatility index at 90%"] == pytest.approx(index, abs=1e-5)
    # Ten royals all but never come but from a dealt one, which is 4 deals in 2,598,960.
    assert figures["Games with it on all, 1 in"] == pytest.approx(2_598_960 / 4)
    on_a_line = figures["Top award (royal flush) on a line, 1 in"]
    assert on_a_line / 10 < figures["Games with it on any, 1 in"] < on_a_line / 9
