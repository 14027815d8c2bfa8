"""The whole catalog, and the games that cost the engine most."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, against_import


def measure(scratch: Path) -> Iterator[Figure]:
    ratio, _ = against_import(VPA, "compare", "--all", repeats=3)
    yield Figure("`vpa compare --all`", ratio, "imports", at_most=60)
    for game in ("jw-20-7-5", "jwd-9-5-4"):
        ratio, _ = against_import(VPA, "rtp", game)
        yield Figure(f"`vpa rtp {game}`", ratio, "imports", at_most=4)
    suits = {"spades": 2000, "hearts": 1500, "clubs": 1000}
    royals = [f"--pay=royal in {suit}={pay}" for suit, pay in suits.items()]
    for game in ("job-9-6", "jwd-9-5-4"):
        ratio, megabytes = against_import(VPA, "rtp", game, *royals, repeats=5)
        yield Figure(f"{game} with a different royal in each suit", ratio, "imports", at_most=30)
        yield Figure("its memory", megabytes, "MB", at_most=1000)
