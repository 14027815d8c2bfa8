"""Feature games, as whole processes."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, against_import, run

OTHERS = (
    *("stp 9/6 ddb", "dstp 9/6 ddb", "hot roll 9/6 ddb", "dream card 9/6 ddb"),
    *("multi-strike fpdw", "quick quads 9/6 ddb", "shockwave 12/8", "pick-em"),
    *("wheel poker 9/6 ddb --lines 5", "super triple play 9/6 jacks", "multi-strike 9/6 jacks"),
    "five aces 8/6 ddb",
    *("spin poker 9/6 jacks", "spin poker dream card 9/6 ddb"),
    *("job-9-6 --pay 'reversible royal=10000'", "job-8-5 --pay 'dealt royal=2000'"),
)
ROUNDS = 20_000_000


def measure(scratch: Path) -> Iterator[Figure]:
    ratio, megabytes = against_import(VPA, "rtp", "ultimate x 9/6 ddb", repeats=9)
    yield Figure("`vpa rtp ultimate x 9/6 ddb`, ten lines", ratio, "imports", at_most=8)
    yield Figure("its memory", megabytes, "MB", at_most=300)
    for game in ("9/5 jacks", "9/5 ddb"):
        for lines, limit in ((3, 10), (5, 50)):
            command = "rtp", f"bonus streak {game}", f"--lines={lines}"
            ratio, megabytes = against_import(VPA, *command, repeats=3)
            yield Figure(f"Bonus Streak {game}, {lines} lines", ratio, "imports", at_most=limit)
        yield Figure("its memory", megabytes, "MB", at_most=600)
    for game in OTHERS:
        ratio, _ = against_import(VPA, "rtp", *shlex.split(game), repeats=7)
        yield Figure(f"`vpa rtp {game}`", ratio, "imports", at_most=8)
    done = run(VPA, "simulate", "ultimate x 9/6 ddb", f"--hands={ROUNDS}", "--jobs=1", "--seed=1")
    speed = 10 * ROUNDS / done.seconds / 1e6
    yield Figure("Simulating Ultimate X on one core", speed, "million lines/s", at_least=10)
