"""Plots for a page of any width: every place is a percentage of the plot, from its top left."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from vpanalyzer.api.progressive import ProgressiveResult
from vpanalyzer.api.risk.risk import RiskResult
from vpanalyzer.quantities import decimal_text

_MOST_STEPS = 5  # between the marks of an axis, which must fit a phone

Point = tuple[float, float]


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
    bars: Sequence[Bar] = ()
    line: Sequence[Point] = ()
    dots: Sequence[tuple[Point, str]] = ()  # each with its label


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


def _curve(
    title: str,
    x_label: str,
    points: Sequence[Point],
    dots: Sequence[tuple[Point, str]] = (),
    *,
    from_zero: bool = True,
) -> SvgPlot:
    """Each point is an amount and a share."""
    shown = [*points, *(point for point, _ in dots), *[(0, 0)] * from_zero]
    x = _Axis.over([amount for amount, _ in shown])
    y = _Axis.over([100 * share for _, share in shown], to_marks=True)

    def placed(point: Point) -> Point:
        return x.across(point[0]), y.down(100 * point[1])

    labelled = [(placed(point), label) for point, label in dots]
    line = list(map(placed, points))
    return SvgPlot(title, x_label, x.x_marks(), y.y_marks(), line=line, dots=labelled)


def _results(result: RiskResult) -> SvgPlot:
    bands = result.distribution or ()
    x = _Axis.over([bands[0].low, bands[-1].high])
    y = _Axis.over([0, *(100 * band.probability for band in bands)], to_marks=True)
    bars = [
        Bar(
            left=x.across(band.low),
            top=y.down(100 * band.probability),
            width=round(x.across(band.high) - x.across(band.low), 2),
            is_ahead=band.low + band.high > 0,
        )
        for band in bands
    ]
    title = "The chance of each result"
    return SvgPlot(title, "Result", x.x_marks(), y.y_marks(), bars=bars)


def risk_plots(result: RiskResult) -> list[SvgPlot]:
    if not result.distribution:
        if not result.curve or not result.bankroll:
            return []
        points = [(point.bankroll or 0, point.risk_of_ruin) for point in result.curve]
        yours = ((result.bankroll, result.risk_of_ruin), "yours")
        return [_curve("The risk of ruin, playing forever", "Bankroll", points, [yours])]
    points = [(point.hands or 0, point.risk_of_ruin) for point in result.curve]
    if not any(risk for _, risk in points):
        return [_results(result)]
    return [_results(result), _curve("The chance of having gone broke", "Hands", points)]


def meter_plots(result: ProgressiveResult) -> list[SvgPlot]:
    points = [(step.meter, step.rtp) for step in result.steps]
    even = min(points, key=lambda point: abs(point[0] - result.break_even_money))
    dots = [(even, "break-even")] if abs(even[0] - result.break_even_money) < 0.01 else []
    if result.today:
        dots.append(((result.today.meter, result.today.rtp), "today"))
    return [_curve("The return as the meter climbs", "Meter", points, dots, from_zero=False)]
