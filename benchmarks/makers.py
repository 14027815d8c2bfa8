"""Sweeps and audits, as whole processes."""

import random
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, run

MILLION = (
    "fh=6..15",
    "flush=4..8",
    "straight=3..6",
    "quads=20..44",
    "sf=50..95:5",
    "rf=250..2150:100",
)
# The quickest possible evaluator, and a wrong one, so that the return as coded is solved too.
PAYS_ONE = "import sys; sys.stdout.write('1\\n' * sys.stdin.buffer.read().count(10))"
LOGGED = 200_000


def _write_logs(deals: Path, rounds: Path) -> None:
    """Fair deals, played by keeping the first two cards, in a game that never pays."""
    deck, rng = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], random.Random(1)
    log = [rng.sample(deck, 10) for _ in range(LOGGED)]
    deals.write_text("\n".join(map(" ".join, log)))
    cells = ((cards[:5], cards[:2], cards[:2] + cards[5:8], ["0"]) for cards in log)
    lines = (",".join(map(" ".join, row)) for row in cells)
    rounds.write_text("\n".join(["deal,hold,final,pay", *lines]))


def measure(scratch: Path) -> Iterator[Figure]:
    ranges = [f"--vary={each}" for each in MILLION]
    done = run(VPA, "sweep", "job-9-6", *ranges, "--any-order", "-o", scratch / "sweep.csv")
    yield Figure("A million Jacks or Better tables, to CSV", done.seconds, "s", at_most=40)
    yield Figure("its memory", done.megabytes, "MB", at_most=500)
    limited = ("--target", "95..96", "--target", "98..99", "--variance", "15..25")
    chosen = run(VPA, "sweep", "job-9-6", *ranges, "--any-order", *limited)
    ratio = chosen.seconds / done.seconds
    yield Figure(
        "The same tables, chosen by return and variance", ratio, "times as long", at_most=6
    )
    yield Figure("its memory", chosen.megabytes, "MB", at_most=500)
    evaluator = shlex.join([sys.executable, "-c", PAYS_ONE])
    done = run(VPA, "audit", "evaluator", "job-9-6", "--run", evaluator, status=1)
    yield Figure("An evaluator audit, less the evaluator's own work", done.seconds, "s", at_most=15)
    deals, rounds = scratch / "deals.log", scratch / "rounds.csv"
    _write_logs(deals, rounds)
    done = run(VPA, "audit", "shuffle", deals)
    yield Figure(f"A shuffle audit of {LOGGED:,} deals", done.seconds, "s", at_most=30)
    done = run(VPA, "audit", "rounds", "job-9-6", rounds, status=1)
    yield Figure(f"An audit of {LOGGED:,} rounds", done.seconds, "s", at_most=30)
