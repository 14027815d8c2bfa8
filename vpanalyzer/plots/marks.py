"""What a plot is made of. A mark with a label is named in the legend."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from vpanalyzer.combinatorics import Array

BLUE, RED, GREEN, GREY, BLACK = "#2b6cb0", "#c53030", "#2f855a", "#718096", "#000000"

Point = tuple[float, float]
LineStyle = Literal["solid", "faint", "marked", "dashed"]


class Curve(NamedTuple):
    points: Sequence[Point]
    colour: str = BLUE
    label: str = ""
    style: LineStyle = "solid"


class Level(NamedTuple):
    """A line across the whole panel."""

    y: float
    colour: str = BLACK
    label: str = ""
    dashed: bool = False


class Dot(NamedTuple):
    point: Point
    colour: str
    label: str


class Ribbon(NamedTuple):
    spans: Sequence[tuple[float, float, float]]  # each an x, and its low and high y
    label: str


class Histogram(NamedTuple):
    bars: Sequence[tuple[float, float, float, str]]  # each a left, a right, a height and a colour


class Regions(NamedTuple):
    boxes: Sequence[tuple[float, float, float, float]]  # each its two x, and then its two y
    colour: str
    label: str


class NamedBars(NamedTuple):
    """Bars that lie across, the first at the top."""

    bars: Sequence[tuple[str, float]]
    figure_format: str  # such as "%.1f"


class HeatMap(NamedTuple):
    values: Array  # (rows, columns) floats, with NaN for no value
    rows: Sequence[str]
    columns: Sequence[str]
    scale_label: str
    log: bool = False
    upwards: bool = False  # whether the first row is at the bottom
    contour: float | None = None  # a percentage to trace, where the values are too many to write


Mark = Curve | Level | Dot | Ribbon | Histogram | Regions | NamedBars | HeatMap


class Panel(NamedTuple):
    title: str
    x_label: str
    y_label: str
    marks: Sequence[Mark]
    x_range: tuple[float | None, float | None] = (None, None)  # None fits the marks
    y_range: tuple[float | None, float | None] = (None, None)
    log_x: bool = False


class Plot(NamedTuple):
    title: str
    panels: Sequence[Panel]  # side by side if the plot is wider than tall, and else stacked
    inches: tuple[float, float] = (9, 5)
