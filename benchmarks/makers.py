"""Sweeps and audits, as whole processes."""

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


def measure(scratch: Path) -> Iterator[Figure]:
    ranges = [f"--vary={each}" for each in MILLION]
    done = run(VPA, "sweep", "job-9-6", *ranges, "--any-order", "-o", scratch / "sweep.csv")
    yield Figure("A million Jacks or Better tables, to CSV", done.seconds, "s", at_most=40)
    yield Figure("its memory", done.megabytes, "MB", at_most=500)
    limited = ("--target", "95..96", "--target", "98..99", "--variance", "15..25")
    chosen = run(VPA, "sweep", "job-9-6", *ranges, "--any-order", *limited)
    ratio = chosen.seconds / done.seconds
    yield Figure("The same tables, chosen by return and variance", ratio, "times that", at_most=6)
    yield Figure("its memory", chosen.megabytes, "MB", at_most=500)
    evaluator = shlex.join([sys.executable, "-c", PAYS_ONE])
    done = run(VPA, "audit", "evaluator", "job-9-6", "--run", evaluator, status=1)
    yield Figure("An evaluator audit, less the evaluator's own work", done.seconds, "s", at_most=15)
