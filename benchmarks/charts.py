"""Pricing and generating strategy charts, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, against_import

IMPORTS = {"basic": 12, "advanced": 16}


def measure(scratch: Path) -> Iterator[Figure]:
    chart = scratch / "chart.txt"
    for game in ("job-9-6", "ddb-9-6", "nsud"):
        for level, limit in IMPORTS.items():
            command = "strategy", game, "--level", level, "--save", chart
            ratio, _ = against_import(VPA, *command, repeats=7)
            yield Figure(f"{game}: the {level} chart", ratio, "imports", at_most=limit)
        ratio, _ = against_import(VPA, "strategy", game, "--check", chart, repeats=7)
        yield Figure(f"{game}: pricing that chart", ratio, "imports", at_most=12)
    ratio, _ = against_import(VPA, "strategy", "oej-200-75-50", repeats=3)
    yield Figure("oej-200-75-50: the basic chart", ratio, "imports", at_most=60)
