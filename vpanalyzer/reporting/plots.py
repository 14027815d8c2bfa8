"""Pictures of results. Each draws only what the result holds as data."""

from pathlib import Path
from typing import TYPE_CHECKING

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.output.files import writing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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
