"""Plots drawn by matplotlib."""

import io
import re
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.output_files import writing
from vpanalyzer.plots.marks import (
    BLUE,
    RED,
    Curve,
    Dot,
    HeatMap,
    Histogram,
    Level,
    Mark,
    NamedBars,
    Panel,
    Plot,
    Regions,
    Ribbon,
)

with needing_extra("report", "A plot"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf", "jpg")
_MOST_TICKS = 13
_MOST_WRITTEN_ROWS = 20
_LINE_STYLES: dict[str, dict[str, Any]] = {
    "solid": {},
    "faint": {"linewidth": 0.8, "alpha": 0.55},
    "marked": {"marker": ".", "markersize": 4},
    "dashed": {"marker": ".", "linestyle": "--"},
}


class _NotebookFigure(Figure):
    """A notebook shows a plain figure only once pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        data = io.BytesIO()
        self.savefig(data, format="png")
        return data.getvalue()


def _literal(text: str) -> str:
    """A user's text, in which $ starts no formula. Wrapped text ignores `parse_math=False`."""
    return text.replace("$", r"\$")


def _draw_heat_map(axes: Axes, heat: HeatMap) -> None:
    values, level, origin = heat.values, heat.contour, "lower" if heat.upwards else "upper"
    style: dict[str, Any] = {"norm": "log" if heat.log else None, "origin": origin}
    image = axes.imshow(values, aspect="auto", interpolation="nearest", **style)
    scale = axes.figure.colorbar(image, label=heat.scale_label, format="%g")
    scale.ax.yaxis.set_minor_formatter("{x:g}")
    for axis, names in ((axes.xaxis, heat.columns), (axes.yaxis, heat.rows)):
        step = ceil(len(names) / _MOST_TICKS)
        axis.set_ticks(range(0, len(names), step), names[::step])
    if len(heat.rows) <= _MOST_WRITTEN_ROWS and len(heat.columns) <= _MOST_TICKS:
        for (row, column), shade in np.ndenumerate(image.norm(values)):
            if not np.isnan(values[row, column]):
                ink, text = "white" if shade < 0.55 else "black", f"{values[row, column]:.2f}"
                axes.text(column, row, text, ha="center", va="center", color=ink, size=9)
    elif level and min(values.shape) > 1 and np.nanmin(values) < level < np.nanmax(values):
        axes.clabel(axes.contour(values, [level], colors="white"), fmt="%d%%")


def _draw_named_bars(axes: Axes, mark: NamedBars) -> None:
    names, values = zip(*mark.bars, strict=True)
    bars = axes.barh(range(len(names)), values, color=[BLUE if v >= 0 else RED for v in values])
    axes.set_yticks(range(len(names)), list(map(_literal, names)))
    axes.bar_label(bars, fmt=mark.figure_format, padding=3, fontsize=9)
    axes.use_sticky_edges = min(values) >= 0
    axes.margins(x=0.2, y=0.01)
    axes.invert_yaxis()


def _draw_mark(axes: Axes, mark: Mark) -> None:
    match mark:
        case Curve(points, colour, label, style):
            x, y = np.reshape(points, (-1, 2)).T
            axes.plot(x, y, color=colour, label=label, **_LINE_STYLES[style])
        case Level(height, colour, label, dashed):
            dashes = "--" if dashed else "-"
            axes.axhline(height, color=colour, label=label, linewidth=1, linestyle=dashes)
        case Dot(point, colour, label):
            axes.plot(*point, "o", color=colour, label=label, clip_on=False)
        case Ribbon(spans, label):
            axes.fill_between(*np.transpose(spans), color=BLUE, alpha=0.25, label=label)
        case Histogram(bars):
            lefts, rights, heights, colours = zip(*bars, strict=True)
            axes.bar(lefts, heights, np.subtract(rights, lefts), align="edge", color=colours)
        case Regions(boxes, colour, label):
            lefts, rights, lows, highs = np.transpose(boxes)
            axes.bar(
                lefts,
                highs - lows,
                rights - lefts,
                lows,
                align="edge",
                color=colour,
                alpha=0.35,
                label=_literal(label),
            )
        case NamedBars():
            _draw_named_bars(axes, mark)
        case HeatMap():
            _draw_heat_map(axes, mark)


def _draw_panel(axes: Axes, panel: Panel) -> None:
    axes.set_title(_literal(panel.title), loc="left", fontsize=11, wrap=True)
    axes.set(xlabel=_literal(panel.x_label), ylabel=_literal(panel.y_label))
    axes.spines[["top", "right"]].set_visible(False)
    for mark in panel.marks:
        _draw_mark(axes, mark)
    if panel.log_x:
        axes.set_xscale("log")
    if not panel.x_label:
        axes.set_xticks([])
    axes.set(xlim=panel.x_range, ylim=panel.y_range)
    handles, labels = axes.get_legend_handles_labels()
    if named := dict(zip(labels, handles, strict=True)):  # many curves may share a label
        axes.legend(named.values(), named, loc="best", edgecolor="none")


def drawn(plot: Plot) -> Figure:
    figure, count = _NotebookFigure(plot.inches, dpi=120, layout="constrained"), len(plot.panels)
    if plot.title:
        figure.suptitle(_literal(plot.title), x=0.01, ha="left", wrap=True)
    shape = (1, count) if plot.inches[0] > plot.inches[1] else (count, 1)
    for place, panel in enumerate(plot.panels, 1):
        _draw_panel(figure.add_subplot(*shape, place), panel)
    return figure


def format_of(file: str) -> str:
    format = Path(file).suffix.lower()[1:]
    if format not in _FORMATS:
        raise VpaError(f"cannot tell the format of the plot {file}; end it in .png, .svg or .pdf")
    return format


def save(figure: Figure, file: str) -> None:
    with writing(file) as output:
        figure.savefig(output, format=format_of(file))


def as_svg(plot: Plot, name: str) -> str:
    """Markup to put inside a page. `name` keeps its ids apart from other figures' there."""
    text, no_metadata = io.StringIO(), dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with matplotlib.rc_context({"svg.hashsalt": name}):
        drawn(plot).savefig(text, format="svg", metadata=no_metadata)
    # Labels are drawn as outlines; the comments beside them would carry users' text as markup.
    markup = re.sub(r"(?s)<!--.*?-->", "", text.getvalue())
    return markup[markup.index("<svg") :]
