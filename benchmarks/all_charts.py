"""What generated charts cost, over the whole catalog. Takes about twenty minutes."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import vpanalyzer as vpa
from benchmarks.harness import Figure

AIMS = {"basic": 0.06, "advanced": None}


def measure(scratch: Path) -> Iterator[Figure]:
    costs: dict[str, dict[str, float]] = {level: {} for level in AIMS}
    for game in (game for game in vpa.games() if not vpa.load(game.id).feature):
        for level in AIMS:
            chart = vpa.strategy(game.id, level=level)
            costs[level][game.id] = 100 * chart.cost
            lines = len(chart.chart_lines or ())
            print(game.id, level, f"{100 * chart.cost:.6f}%", lines, *chart.notes, file=sys.stderr)
    for level, aim in AIMS.items():
        worst = max(costs[level], key=costs[level].__getitem__)
        yield Figure(f"Cost of {level} charts: median", median(costs[level].values()), "%")
        yield Figure(f"worst ({worst})", costs[level][worst], "%", at_most=aim)
