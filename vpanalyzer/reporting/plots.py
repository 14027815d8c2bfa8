"""Pictures of results. Each draws only what the result holds as data."""

from pathlib import Path
from typing import TYPE_CHECKING

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.output.files import writing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from vpanalyzer.analysis.risks import RiskResult
    from vpanalyzer.analysis.simulation import SimulationResult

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


def labelled(axes: "Axes", title: str, x: str, y: str) -> "Axes":
    # A game's name is the user's text: dollar signs in it must not start a formula.
    axes.set_title(title, loc="left", fontsize=11, parse_math=False, wrap=True)
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save(figure: "Figure", file: str) -> None:
    with writing(file) as output:
        figure.savefig(output, format=Path(file).suffix.lower()[1:])


def session_paths(result: "SimulationResult") -> "Figure":
    sessions = result.sessions
    assert sessions is not None
    figure = new_figure()
    start = sessions.bankroll or 0
    title = (
        f"{result.name}: {len(sessions.paths)} of {sessions.count:,} sessions\n"
        f"{result.stake}, seed {result.seed}"
    )
    axes = labelled(figure.add_subplot(), title, "Hands", "Bankroll" if start else "Result")
    shown = set()
    for path in sessions.paths:
        ending = ("played to the end", BLUE)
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


def risk(result: "RiskResult") -> "Figure":
    figure = new_figure(11 if result.distribution else 8, 4.8)
    figure.suptitle(f"{result.name}\n{result.stake}", x=0.01, ha="left", parse_math=False)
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
