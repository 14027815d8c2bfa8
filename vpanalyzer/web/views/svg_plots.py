"""Plots for a page of any width: every place is a percentage of the plot, from its top left."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from vpanalyzer.plots import Plotted, plot_of
from vpanalyzer.plots.marks import GREEN, Curve, Dot, Histogram, Panel, Point
from vpanalyzer.quantities import decimal_text

_MOST_STEPS = 5  # between the marks of an axis, which must fit a phone


class Bar(NamedTuple):
    left: float
    top: float
    width: float
    is_ahead: bool


class SvgPlot(NamedTuple):
    title: str
    x_label: str
    x_marks: list[tuple[float, str]]
    y_marks: list[tuple[float, str]]
    bars: Sequence[Bar]
    line: Sequence[Point]
    dots: Sequence[tuple[Point, str]]  # each with its label


class _Axis(NamedTuple):
    low: float
    high: float
    step: float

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
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.across(value), 2)

    @property
    def _marks(self) -> list[float]:
        first, last = ceil(self.low / self.step - 1e-9), floor(self.high / self.step + 1e-9)
        return [count * self.step for count in range(first, last + 1)]

    def x_marks(self) -> list[tuple[float, str]]:
        return [(self.across(mark), decimal_text(mark)) for mark in self._marks]

    def y_marks(self) -> list[tuple[float, str]]:
        return [(self.down(mark), f"{mark:.4g}%") for mark in self._marks]


def _placed(panel: Panel) -> SvgPlot | None:
    """A page draws a curve, bars and dots, against a scale of percent."""
    line = [point for mark in panel.marks if isinstance(mark, Curve) for point in mark.points]
    bars = [bar for mark in panel.marks if isinstance(mark, Histogram) for bar in mark.bars]
    dots = [mark for mark in panel.marks if isinstance(mark, Dot)]
    if not line and not bars:
        return None
    corners = [(edge, height) for *edges, height, _ in bars for edge in edges]
    across, up = zip(*line, *corners, *(dot.point for dot in dots), strict=True)
    x = _Axis.over([*across, *(end for end in panel.x_range if end is not None)])
    y = _Axis.over([*up, *(end for end in panel.y_range if end is not None)], to_marks=True)

    def placed(point: Point) -> Point:
        return x.across(point[0]), y.down(point[1])

    def bar(left: float, right: float, height: float, colour: str) -> Bar:
        width = round(x.across(right) - x.across(left), 2)
        return Bar(*placed((left, height)), width, is_ahead=colour == GREEN)

    return SvgPlot(
        panel.title,
        panel.x_label,
        x.x_marks(),
        y.y_marks(),
        bars=[bar(*each) for each in bars],
        line=list(map(placed, line)),
        # The highest is labelled above, and the rest below, so that their labels part.
        dots=[(placed(dot.point), dot.label) for dot in sorted(dots, key=lambda d: -d.point[1])],
    )


def svg_plots(result: Plotted) -> list[SvgPlot]:
    return list(filter(None, map(_placed, plot_of(result).panels)))
