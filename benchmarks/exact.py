"""The exact engine: whole processes, warm calls and files of hands."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

import vpanalyzer as vpa
from benchmarks.harness import VPA, Figure, against_import, import_seconds, run, seconds

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
OTHER_GAMES = ("bp-8-5", "fpdw", "ddb-9-6", "job-8-5", "db-10-7-5", "bdw-9-4-4-3", "tob-6-5")


def measure(scratch: Path) -> Iterator[Figure]:
    for command in ("rtp job-9-6", "ev Ah Qh Th 6c 4h"):
        ratio, megabytes = against_import(VPA, *command.split())
        yield Figure(f"`vpa {command}`", ratio, "imports", at_most=2.2)
        yield Figure("its memory", megabytes, "MB", at_most=150)

    # Each game has other rows than the one before, so only the deck's index is reused.
    vpa.rtp("job-9-6")
    warm = median(seconds(partial(vpa.rtp, game)) for game in OTHER_GAMES * 3)
    yield Figure("`rtp` of another paytable, warm", warm / import_seconds(), "imports", at_most=0.5)

    shuffler = random.Random(1)
    hands = [" ".join(shuffler.sample(CARDS, 5)) for _ in range(100_000)]
    for what, game in (("a loaded game", vpa.load("job-9-6")), ("a game's name", "job-9-6")):
        warm = median(seconds(partial(vpa.ev, hand, game)) for hand in hands[:2000])
        yield Figure(f"`ev` with {what}, warm", 1000 * warm, "ms", at_most=0.5)

    table = "import vpanalyzer as vpa; vpa.hold_table('job-9-6')"
    ratio, _ = against_import(sys.executable, "-c", table)
    yield Figure("`hold_table`, a whole process", ratio, "imports", at_most=4)

    decks = np.tile(np.arange(52, dtype=np.uint8), (1_000_000, 1))
    dealt = np.random.default_rng(1).permuted(decks, axis=1)[:, :5].astype(np.int64)
    warm = median(seconds(partial(vpa.ev_array, dealt, "job-9-6")) for _ in range(5))
    yield Figure("`ev_array`, 1 million hands", len(dealt) / warm, "hands/s", at_least=1_000_000)

    for millions in (1, 5):
        file = scratch / "hands.txt"
        file.write_text("\n".join(hands * 10 * millions))
        done = run(VPA, "ev", "--file", file, "-f", "csv")
        what = f"`vpa ev --file`, {millions} million hands"
        yield Figure(what, millions * 1e6 / done.seconds, "hands/s", at_least=200_000)
        yield Figure("its memory", done.megabytes, "MB", at_most=150)

    # Holds chosen at random are nearly all mistakes, of every kind: the most work to grade.
    rows = [f"{hand},{hand[: 3 * shuffler.randrange(6)]}" for hand in hands]
    file.write_text("\n".join(["hand,hold", *rows * 10]))
    done = run(VPA, "ev", "--file", file, "-f", "csv")
    what = "`vpa ev --file`, grading 1 million holds"
    yield Figure(what, 1e6 / done.seconds, "hands/s", at_least=200_000)
