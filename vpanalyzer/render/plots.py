"""Pictures of results. Each draws only what the result holds as data."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.montecarlo.statistics import Z_95
from vpanalyzer.output_files import writing
from vpanalyzer.render.pages.parts import play_text, plus_minus
from vpanalyzer.render.pages.rebate import offer_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from vpanalyzer.api.compare import ComparedGame
    from vpanalyzer.api.par_sheet import ParSheet
    from vpanalyzer.api.rebate import RebateResult
    from vpanalyzer.api.risk.risk import RiskResult
    from vpanalyzer.api.rtp import RtpResult
    from vpanalyzer.api.simulate.simulate import SimulationResult
    from vpanalyzer.api.sweep.sweep import SweepResult
    from vpanalyzer.combinatorics import Array
    from vpanalyzer.sidegames.affinity import AffinityResult

_FORMATS = ("png", "svg", "pdf", "jpg")
BLUE, RED, GREEN, GREY = "#2b6cb0", "#c53030", "#2f855a", "#718096"


def check_plot_file(file: str) -> None:
    """Fail now, not after a long run, if the plot could not be saved."""
    if Path(file).suffix.lower()[1:] not in _FORMATS:
        raise VpaError(f"cannot tell the format of the plot {file}; end it in .png, .svg or .pdf")
    new_figure()


def new_figure(width: float = 9, height: float = 5) -> "Figure":
    with needing_extra("report", "A plot"):
        from matplotlib.figure import Figure

    return Figure(figsize=(width, height), dpi=120, layout="constrained")


def _literal(text: str) -> str:
    """A user's text, in which $ starts no formula. Wrapped text ignores `parse_math=False`."""
    return text.replace("$", r"\$")


def labelled(axes: "Axes", title: str, x: str, y: str) -> "Axes":
    axes.set_title(_literal(title), loc="left", fontsize=11, wrap=True)
    axes.set(xlabel=_literal(x), ylabel=_literal(y))
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save(figure: "Figure", file: str) -> None:
    with writing(file) as output:
        figure.savefig(output, format=Path(file).suffix.lower()[1:])


def as_svg(figure: "Figure", name: str) -> str:
    """Markup to put inside a page. `name` keeps its ids apart from other figures' there."""
    import matplotlib

    text = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    # Labels are drawn as outlines; the comments beside them would carry users' text as markup.
    markup = re.sub(r"(?s)<!--.*?-->", "", text.getvalue())
    return markup[markup.index("<svg") :]


def session_paths(result: "SimulationResult") -> "Figure":
    sessions = result.sessions
    assert sessions is not None
    figure = new_figure()
    start = sessions.bankroll or 0
    title = (
        f"{result.name}: {len(sessions.paths)} of {sessions.count:,} sessions\n"
        f"{result.stake}, seed {result.seed}" + " (partial)" * result.partial
    )
    if result.versus:
        title += f"; played by {result.strategy}"
    axes = labelled(figure.add_subplot(), title, "Hands", "Bankroll" if start else "Result")
    shown = set()
    for path in sessions.paths:
        ending = ("played on" if result.partial else "played to the end", BLUE)
        if sessions.goal and path.results[-1] >= sessions.goal:
            ending = ("reached the goal", GREEN)
        elif path.hands[-1] < sessions.hands:
            ending = ("ruined", RED)
        money = [start + value for value in path.results]
        label = None if ending in shown else ending[0]
        axes.plot(path.hands, money, color=ending[1], linewidth=0.8, alpha=0.55, label=label)
        shown.add(ending)
    axes.axhline(start, color="black", linewidth=0.8)
    axes.set_xlim(0, sessions.hands)
    figure.legend(frameon=False, loc="outside lower center", ncols=3)
    return figure


def _closing_in(axes: "Axes", points: "Array", expected: float, bound: float | None) -> None:
    """`points` has a row for each: the rounds, the estimate and its standard error."""
    hands, values, margins = points[:, 0], 100 * points[:, 1], 100 * Z_95 * points[:, 2]
    axes.fill_between(
        hands, values - margins, values + margins, color=BLUE, alpha=0.2, label="95% interval"
    )
    label = f"estimate: {values[-1]:.4f}%, standard error {100 * points[-1, 2]:.4f}%"
    axes.plot(hands, values, ".-", color=BLUE, markersize=4, label=label)
    label = f"{'solved' if bound else 'exact'}: {expected:.4%}{plus_minus(bound, percent=True)}"
    axes.axhline(100 * expected, color=RED, linewidth=1, label=label)
    # The first points swing so widely that fitting them in would flatten the last.
    late = hands >= hands[-1] / 1000
    reach = 1.1 * (np.abs(values - 100 * expected) + margins)[late].max()
    if reach:
        axes.set_ylim(100 * expected - reach, 100 * expected + reach)
    axes.set_xscale("log")
    axes.legend(loc="upper right")


def convergence(result: "SimulationResult") -> "Figure":
    trace, rival = result.trace or (), result.versus
    figure = new_figure(9, 8 if rival else 5)
    title = (
        f"{result.name}: {play_text(result.strategy, result.feature)}\n"
        f"{result.stake}, seed {result.seed}" + " (partial)" * result.partial
    )
    axes = labelled(figure.add_subplot(2 if rival else 1, 1, 1), title, "Hands", "Return, %")
    points = np.array([(point.hands, point.rtp, point.std_error) for point in trace])
    _closing_in(axes, points, result.expected_rtp, result.expected_rtp_error)
    if rival and result.expected_difference is not None:
        title = f"Less the return of {rival.strategy}, on the same cards"
        axes = labelled(figure.add_subplot(2, 1, 2), title, "Hands", "Difference, %")
        points = np.array([(p.hands, p.difference, p.difference_std_error) for p in trace])
        _closing_in(axes, points, result.expected_difference, result.expected_difference_error)
    return figure


def risk(result: "RiskResult") -> "Figure":
    figure = new_figure(11 if result.distribution else 8, 4.8)
    figure.suptitle(_literal(f"{result.name}\n{result.stake}"), x=0.01, ha="left")
    risks = [100 * point.risk_of_ruin for point in result.curve]
    if not result.distribution:
        axes = labelled(figure.add_subplot(), "Playing forever", "Bankroll", "Risk of ruin, %")
        if result.curve and result.bankroll:
            axes.plot([point.bankroll or 0 for point in result.curve], risks, color=BLUE)
            axes.plot([result.bankroll], [100 * result.risk_of_ruin], "o", color=RED)
        else:
            verdict = "Ruin is certain" if result.risk_of_ruin else "No hand loses"
            axes.axhline(100 * result.risk_of_ruin, color=RED)
            axes.text(0.5, 50, f"{verdict}, whatever the bankroll", ha="center")
            axes.set_xticks([])
        axes.set(xlim=(0, None), ylim=(0, 102))
        return figure
    title = f"Result of {result.hands:,} hands"
    axes = labelled(figure.add_subplot(1, 1 + any(risks), 1), title, "Result", "Chance, %")
    bands = result.distribution
    axes.bar(
        [band.low for band in bands],
        [100 * band.probability for band in bands],
        [band.high - band.low for band in bands],
        align="edge",
        color=[GREEN if band.low + band.high > 0 else BLUE for band in bands],
    )
    if any(risks):
        title = f"Going broke from {result.bankroll:,.2f}"
        axes = labelled(figure.add_subplot(1, 2, 2), title, "Hands", "Chance so far, %")
        axes.plot([point.hands or 0 for point in result.curve], risks, color=RED)
    return figure


def rebate(result: "RebateResult") -> "Figure":
    figure, curve = new_figure(8, 4.8), result.curve or ()
    title = f"{result.name}\n{result.stake}\nRebate: {offer_text(result)}"
    axes = labelled(figure.add_subplot(), title, "Quit when ahead by", "Value")
    label = "the same point throughout" if result.hands else None
    axes.plot(
        [each.quit_at for each in curve], [each.value for each in curve], color=BLUE, label=label
    )
    axes.axhline(0, color="black", linewidth=0.8)
    best = f"{result.value:+,.2f}{plus_minus(result.value_error)}"
    if result.hands:
        axes.axhline(result.value, color=GREEN, linestyle="--", label=f"the best play: {best}")
    elif result.quit_at:
        axes.plot(
            [result.quit_at],
            [result.value],
            "o",
            color=GREEN,
            label=f"{best} at {result.quit_at:,.2f}",
        )
    else:
        axes.plot([0], [0], "o", color=RED, label="the best play is not to start")
    axes.set_xlim(left=0)
    axes.legend(frameon=False)
    return figure


def _heat(
    figure: "Figure", axes: "Axes", values: "Array", label: str, *, log: bool = False
) -> bool:
    """Colour the cells, and write in their values if they fit. Returns whether they did."""
    image = axes.imshow(values, aspect="auto", interpolation="nearest", norm="log" if log else None)
    figure.colorbar(image, label=label, format="%g").ax.yaxis.set_minor_formatter("{x:g}")
    fits = values.shape[0] <= 20 and values.shape[1] <= 13
    for (row, column), shade in np.ndenumerate(image.norm(values) if fits else np.zeros((0, 0))):
        if not np.isnan(values[row, column]):
            ink, text = "white" if shade < 0.55 else "black", f"{values[row, column]:.2f}"
            axes.text(column, row, text, ha="center", va="center", color=ink, size=9)
    return bool(fits)


def heat_map(result: "SweepResult") -> "Figure":
    (down, rows), (across, columns) = result.items.axes.items()
    returns = 100 * result.items.returns
    figure = new_figure(9, 5.5)
    axes = labelled(figure.add_subplot(), f"{result.name}: optimal return", across, down)
    has_values = _heat(figure, axes, returns, "Return, %")
    axes.invert_yaxis()
    for axis, pays in ((axes.xaxis, columns), (axes.yaxis, rows)):
        places = range(0, len(pays), -(-len(pays) // 12))
        axis.set_ticks(places, [f"{round(pays[place], 4):,}" for place in places])
    if not has_values and min(returns.shape) > 1 and np.nanmin(returns) < 100 < np.nanmax(returns):
        axes.clabel(axes.contour(returns, [100], colors="white"), fmt="%d%%")
    return figure


def affinity_map(result: "AffinityResult") -> "Figure":
    figure, pays = new_figure(9, 7.5), np.array(result.grid)
    title = f"{result.name}: mean pay of the hands that hold two cards"
    axes = labelled(figure.add_subplot(), title, "Suited above the diagonal, unsuited below", "")
    _heat(figure, axes, pays, "Mean pay", log=bool(pays.min() > 0))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(len(pays)), result.ranks)
    return figure


def _bars(labels: Sequence[str], values: Sequence[float], x: str, style: str) -> "Figure":
    figure = new_figure(4.6, 0.7 + 0.32 * len(labels))
    axes = labelled(figure.add_subplot(), "", x, "")
    bars = axes.barh(range(len(labels)), values, color=[BLUE if v >= 0 else RED for v in values])
    axes.set_yticks(range(len(labels)), [_literal(label) for label in labels])
    axes.bar_label(bars, fmt=style, padding=3, fontsize=9)
    axes.use_sticky_edges = min(values) >= 0
    axes.margins(x=0.2, y=0.01)
    axes.invert_yaxis()
    return figure


def shares_of_return(result: "RtpResult") -> "Figure":
    rows = result.rows[:-1]
    shares = [100 * row.contribution for row in rows]
    return _bars([row.row for row in rows], shares, "Return, % of the bet", "%.1f")


def returns_compared(games: Sequence["ComparedGame"]) -> "Figure":
    edges = [-100 * game.house_edge for game in games]
    return _bars([game.game[:32] for game in games], edges, "Return less 100%", "%+.2f")


def return_bands(sheet: "ParSheet") -> "Figure":
    figure = new_figure(5.2, 3.3)
    axes = labelled(figure.add_subplot(), "", "Games", "Return, %")
    known = [
        (b.games, 100 * b.low, 100 * b.high)
        for b in sheet.bands
        if b.low is not None and b.high is not None
    ]
    if known:
        counts, lows, highs = zip(*known, strict=True)
        axes.fill_between(counts, lows, highs, color=BLUE, alpha=0.3, label="Low to High")
    games = [band.games for band in sheet.bands]
    axes.plot(
        games,
        [100 * band.usual_low for band in sheet.bands],
        ".--",
        color=GREY,
        label="By the index",
    )
    axes.plot(games, [100 * band.usual_high for band in sheet.bands], ".--", color=GREY)
    axes.axhline(100 * sheet.result.rtp, color=BLUE, linewidth=1)
    axes.set_xscale("log")
    axes.legend(frameon=False)
    return figure
