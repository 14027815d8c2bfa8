"""Pricing and generating strategy charts, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, run


def measure(scratch: Path) -> Iterator[Figure]:
    chart = scratch / "chart.txt"
    for game in ("job-9-6", "fpdw", "jw-20-7-5", "oej-200-75-50"):
        for level, limit in (("basic", 10), ("advanced", 40)):
            done = run(VPA, "strategy", game, "--level", level, "--save", chart)
            yield Figure(f"{game}: the {level} chart", done.seconds, "s", at_most=limit)
        done = run(VPA, "strategy", game, "--check", chart)
        yield Figure(f"{game}: pricing that chart", done.seconds, "s", at_most=2)
