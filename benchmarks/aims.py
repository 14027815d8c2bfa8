"""Tournaments and the safest strategy, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, against_import

_TOURNAMENT = ("tournament", "job-9-6")


def measure(scratch: Path) -> Iterator[Figure]:
    imports, _ = against_import(VPA, *_TOURNAMENT, "--hands=200", "--target=1300", repeats=3)
    yield Figure("200 hands to 1,300 coins, with the plan", imports, "imports", at_most=30)
    field = "--hands=1000", "--field=500", "--prizes=5000,2500,1000,250x7,50x40"
    imports, megabytes = against_import(VPA, *_TOURNAMENT, *field, repeats=1)
    yield Figure("1,000 hands in a field of 500", imports, "imports", at_most=120)
    yield Figure("its memory", megabytes, "MB", at_most=1000)
    safest = "risk", "job-9-6", "--cashback=1", "--ruin=5", "--strategy=safest"
    imports, _ = against_import(VPA, *safest, repeats=5)
    yield Figure("The bankroll by the safest strategy", imports, "imports", at_most=8)
