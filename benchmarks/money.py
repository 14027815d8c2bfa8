"""Risk, rebates, lists of machines, logs and progressives, as whole processes."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.harness import VPA, Figure, against_import, run
from vpanalyzer import games

_TRIP = ("risk", "ddb-9-6")
_METER = ("risk", "job-8-5", "--denom=25c", "--meter=royal=2310.50", "--bankroll=5000")
_REBATE = ("rebate", "ddb-9-6", "--rate=20")


def _list_of(rows: int, scratch: Path) -> str:
    """Every game of the catalog in turn, at various stakes."""
    ids, path = cycle(entry.id for entry in games()), scratch / f"machines-{rows}.csv"
    lines = [f"{next(ids)},{1 + row % 7},1 per {400 + row}" for row in range(rows)]
    path.write_text("\n".join(["game,denom,cashback", *lines]))
    return f"--file={path}"


def _log_of(rows: int, scratch: Path) -> tuple[str, ...]:
    """Sessions of all lengths on ten games, at three stakes and in five casinos, with their tax."""
    ids, path = [entry.id for entry in games()][::7][:10], scratch / f"log-{rows}.csv"
    lines = [
        f"{2021 + 5 * row // rows}-03-14,casino {row % 23 % 5},{ids[row % 10]},"
        f"{(0.25, 0.5, 1)[row % 3]},{500 + 37 * row % 3001},{row * 89 % 500 - 300},{row % 20 // 19}"
        for row in range(rows)
    ]
    path.write_text("\n".join(["date,casino,game,denom,hands,result,royals", *lines]))
    return "log", str(path), "--income-tax=24", "--deduct=90"


def measure(scratch: Path) -> Iterator[Figure]:
    for game in ("job-8-5", "ddb-9-6"):
        done = run(VPA, "progressive", game)
        yield Figure(f"`vpa progressive {game}`", done.seconds, "s", at_most=2)
    done = run(VPA, "risk", "job-9-6", "--hands=100000", "--ruin=5")
    yield Figure("job-9-6: the bankroll for 5% over 100,000 hands", done.seconds, "s", at_most=30)
    # Each with its target in imports, and the same at ten times the size.
    cases = {
        "ddb-9-6: 100,000 hands from 4,000 bets": (
            15,
            (*_TRIP, "--hands=1e5", "--bankroll=2e4"),
            {
                "hands": (*_TRIP, "--hands=1e6", "--bankroll=2e4"),
                "bankroll": (*_TRIP, "--hands=1e5", "--bankroll=2e5"),
            },
        ),
        "job-8-5: 100,000 hands with a meter": (
            20,
            (*_METER, "--hands=1e5"),
            {"hands": (*_METER, "--hands=1e6")},
        ),
        "job-9-6: 2,000 deals of 10 lines": (
            12,
            ("risk", "job-9-6", "--hands=2000", "--bankroll=1e4", "--lines=10"),
            {"deals": ("risk", "job-9-6", "--hands=20000", "--bankroll=1e4", "--lines=10")},
        ),
        "ddb-9-6: a 20% rebate on 1,000 bets": (
            15,
            (*_REBATE, "--bankroll=5000"),
            {"bankroll": (*_REBATE, "--bankroll=50000")},
        ),
        "50 machines ranked": (
            60,
            ("compare", _list_of(50, scratch)),
            {"rows": ("compare", _list_of(500, scratch))},
        ),
        "a log of 1,000 sessions on 10 games": (
            30,
            _log_of(1000, scratch),
            {"sessions": _log_of(10_000, scratch)},
        ),
    }
    for what, (limit, command, larger) in cases.items():
        imports, megabytes = against_import(VPA, *command, repeats=5)
        yield Figure(what, imports, "imports", at_most=limit)
        yield Figure("its memory", megabytes, "MB", at_most=500)
        for size, longer in larger.items():
            times = against_import(VPA, *longer, repeats=3)[0] / imports
            yield Figure(f"with ten times the {size}", times, "times as long", at_most=12)
