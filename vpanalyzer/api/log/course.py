"""A log's plot: its running result, against the expected line and the band around that."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from vpanalyzer.api.log.sessions import PricedRow
from vpanalyzer.bankroll.totals import Runs, total_of
from vpanalyzer.plots.marks import BLUE, GREY, RED, Curve, Level, LineStyle, Mark, Panel, Ribbon

_BAND = (0.025, 0.975)
_STOPS = 40
_MOST_MARKED = 100  # rows


def course_panel(title: str, rows: Sequence[PricedRow]) -> Panel:
    def running(amounts: list[float]) -> list[tuple[float, float]]:
        return list(zip(coin_in, np.cumsum([0, *amounts]).tolist(), strict=True))

    coin_in = np.cumsum([0, *(float(row.coin_in) for row in rows)]).tolist()
    marks: list[Mark] = [
        Ribbon([(0, 0, 0), *_band(rows, coin_in[-1])], "95% of such play"),
        Level(0, GREY),
        Curve(running([row.expected.value for row in rows]), BLUE, "Expected"),
    ]
    if results := [float(row.logged.result) for row in rows if row.logged.result is not None]:
        style: LineStyle = "marked" if len(rows) <= _MOST_MARKED else "solid"
        marks.append(Curve(running(results), RED, "Your result", style))
    return Panel(title, "Coin-in", "Result before cash back", marks, x_range=(0, None))


def _band(rows: Sequence[PricedRow], whole: float) -> Iterator[tuple[float, float, float]]:
    """It widens fastest at the start, so its points are closest there. They may cut a session."""
    stops = (whole * np.linspace(1, 0, _STOPS, endpoint=False) ** 2).tolist()
    before: Runs = Counter()
    start = 0.0
    for row in rows:
        end, bet = start + float(row.coin_in), float(row.stake.bet)
        while stops and (stops[-1] <= end or row is rows[-1]):
            stop = stops.pop()
            played = max(1, round((stop - start) / (end - start) * row.hands * row.logged.sessions))
            sessions, hands = divmod(played - 1, row.hands)
            runs = before + row.law.runs(bet, row.hands, sessions, 0)
            low, high = total_of(runs + row.law.runs(bet, hands + 1, 1, 0)).results.quantiles(_BAND)
            yield stop, low, high
        before.update(row.runs(0))
        start = end
