"""Risk and progressives, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, run


def measure(scratch: Path) -> Iterator[Figure]:
    for game in ("job-8-5", "ddb-9-6"):
        done = run(VPA, "progressive", game)
        yield Figure(f"`vpa progressive {game}`", done.seconds, "s", at_most=2)
    for game in ("job-9-6", "ddb-9-6"):
        for hands, bankroll, limit in ((10_000, 5000, 3), (100_000, 20_000, 30)):
            done = run(VPA, "risk", game, f"--hands={hands}", f"--bankroll={bankroll}")
            what = f"{game}: {hands:,} hands from {bankroll // 5:,} bets"
            yield Figure(what, done.seconds, "s", at_most=limit)
        yield Figure("its memory", done.megabytes, "MB", at_most=500)
    done = run(VPA, "risk", "job-9-6", "--hands=100000", "--ruin=5")
    yield Figure("job-9-6: the bankroll for 5% over 100,000 hands", done.seconds, "s", at_most=30)
    done = run(VPA, "risk", "job-9-6", "--hands=2000", "--bankroll=10000", "--lines=10")
    yield Figure("job-9-6: 2,000 deals of 10 lines", done.seconds, "s")
