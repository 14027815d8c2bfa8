"""Plots for a page of any width: every place is a percentage of the plot, from its top left."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from vpanalyzer.plots import Plotted, plot_of
from vpanalyzer.plots.marks import GREEN, Curve, Dot, Histogram, Panel, Point, Regions
from vpanalyzer.quantities import decimal_text

_MOST_STEPS = 5  # between the marks of an axis, which must fit a phone


class Bar(NamedTuple):
    left: float
    top: float
    width: float
    is_ahead: bool


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    colour: str


class SvgPlot(NamedTuple):
    title: str
    x_label: str
    y_label: str  # empty where the marks are percentages
    x_marks: list[tuple[float, str]]
    y_marks: list[tuple[float, str]]
    bars: Sequence[Bar]
    boxes: Sequence[Box]
    lines: Sequence[Curve]
    key: Sequence[Regions | Curve]  # the marks that a legend names
    dots: Sequence[tuple[Point, str]]  # each with its label


class _Axis(NamedTuple):
    low: float
    high: float
    step: float
    is_reversed: bool = False

    @classmethod
    def over(cls, values: Sequence[float], *, to_marks: bool = False) -> "_Axis":
        low, high = min(values), max(values)
        least = (high - low or 1) / _MOST_STEPS
        power = 10.0 ** floor(log10(least))
        step = next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least)
        if to_marks:
            low, high = floor(low / step) * step, ceil(high / step) * step
        return cls(low, high if high > low else low + step, step)

    def across(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(100 * (1 - share if self.is_reversed else share), 2)

    def down(self, value: float) -> float:
        return round(100 - self.across(value), 2)

    @property
    def _marks(self) -> list[float]:
        first, last = ceil(self.low / self.step - 1e-9), floor(self.high / self.step + 1e-9)
        return [count * self.step for count in range(first, last + 1)]

    def x_marks(self) -> list[tuple[float, str]]:
        return [(self.across(mark), decimal_text(mark)) for mark in self._marks]

    def y_marks(self, *, in_percent: bool) -> list[tuple[float, str]]:
        return [
            (self.down(mark), f"{mark:.4g}%" if in_percent else decimal_text(mark))
            for mark in self._marks
        ]


def _placed(panel: Panel) -> SvgPlot | None:
    """A page draws curves, bars, regions and dots."""
    curves = [mark for mark in panel.marks if isinstance(mark, Curve)]
    regions = [mark for mark in panel.marks if isinstance(mark, Regions)]
    line = [point for curve in curves for point in curve.points]
    bars = [bar for mark in panel.marks if isinstance(mark, Histogram) for bar in mark.bars]
    dots = [mark for mark in panel.marks if isinstance(mark, Dot)]
    if not line and not bars:
        return None
    corners = [(edge, height) for *edges, height, _ in bars for edge in edges]
    across, up = zip(*line, *corners, *(dot.point for dot in dots), strict=True)
    x = _Axis.over([*across, *(end for end in panel.x_range if end is not None)])
    y = _Axis.over([*up, *(end for end in panel.y_range if end is not None)], to_marks=not regions)
    if (first := panel.x_range[0]) is not None and first == x.high:
        x = x._replace(is_reversed=True)
    in_percent = panel.y_label.endswith("%")

    def placed(point: Point) -> Point:
        return x.across(point[0]), y.down(point[1])

    def bar(left: float, right: float, height: float, colour: str) -> Bar:
        width = round(x.across(right) - x.across(left), 2)
        return Bar(*placed((left, height)), width, is_ahead=colour == GREEN)

    def box(edges: tuple[float, float, float, float], colour: str) -> Box:
        left, right = sorted(map(x.across, edges[:2]))
        top, bottom = sorted(map(y.down, edges[2:]))
        return Box(left, top, round(right - left, 2), round(bottom - top, 2), colour)

    return SvgPlot(
        panel.title,
        panel.x_label,
        "" if in_percent else panel.y_label,
        x.x_marks(),
        y.y_marks(in_percent=in_percent),
        bars=[bar(*each) for each in bars],
        boxes=[box(edges, mark.colour) for mark in regions for edges in mark.boxes],
        lines=[curve._replace(points=list(map(placed, curve.points))) for curve in curves],
        key=[*regions, *(curve for curve in curves if curve.label)],
        # The highest is labelled above, and the rest below, so that their labels part.
        dots=[(placed(dot.point), dot.label) for dot in sorted(dots, key=lambda d: -d.point[1])],
    )


def svg_plots(result: Plotted) -> list[SvgPlot]:
    return list(filter(None, map(_placed, plot_of(result).panels)))
