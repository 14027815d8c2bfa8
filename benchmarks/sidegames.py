"""Hold'em chances, the Poker Squares advisor and Auction Poker."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, run

GAMES = 300


def measure(scratch: Path) -> Iterator[Figure]:
    yield Figure("`vpa rank AsKs QdQh`", run(VPA, "rank", "AsKs", "QdQh").seconds, "s", at_most=3)
    first = run(VPA, "squares", "advise", ". " * 25, "--card=As")
    yield Figure("`vpa squares advise` on an empty grid", first.seconds, "s", at_most=1)
    file = scratch / "squares.json"
    done = run(VPA, "squares", "simulate", f"--games={GAMES}", "--seed=1", "--jobs=2", "-o", file)
    result = json.loads(file.read_text())
    yield Figure(f"The advisor's mean over {GAMES} games", result["mean"], "points", at_least=115)
    yield Figure("its standard error", result["std_error"], "points")
    yield Figure("a move, on one core", 2 * done.seconds / GAMES / 25, "s", at_most=1)
    auction = run(VPA, "auction", "simulate", "--games=1000", "--seed=1")
    yield Figure("`vpa auction simulate --games 1000`", auction.seconds, "s", at_most=5)
