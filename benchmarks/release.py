"""This checkout against the first release, run in turns. It needs the git history."""

import compileall
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, run

RELEASE = "90826ad"
ROOT = Path(__file__).parent.parent
MOST = 1.1
# Each command and its turns. `rtp` and `ev` alone have targets of their own, in imports.
COMMANDS = {
    "rtp fpdw --multi-strike --free-ride 8.25,7.8,7.8 -f json": 9,
    "rtp job-9-6 --lines 10 --handpay 1200 --tax 24": 5,
    "compare --all": 3,
    "simulate job-9-6 --hands 5e7 --jobs 1 --seed 1": 5,
    "simulate job-9-6 --hands 3e6 --lines 10 --jobs 1 --seed 1": 5,
    "simulate fpdw --hands 1e7 --multi-strike --free-ride 8,8,8 --jobs 1 --seed 1": 5,
    "simulate job-9-6 --sessions 1e4 --hands 1600 --bankroll 800 --jobs 1 --seed 1": 5,
    "risk job-9-6 --hands 10000 --bankroll 5000": 5,
    "progressive ddb-9-6": 7,
    "strategy ddb-9-6": 5,
    "sweep job-9-6 --vary 'full house=6..10' --vary royal=250..2000 -f csv": 7,
    "ev --file HANDS -f csv": 5,
    "squares simulate --games 4 --seed 1 --jobs 1": 3,
    "games": 15,
    "show job-9-6": 15,
    "rank AsKs QdQh --board 'Qs 7s 2c'": 15,
}
_START = "import sys; sys.path.insert(0, sys.argv.pop(1)); import vpanalyzer.cli.main as m; m.run()"
_WARM = """
import sys, timeit
sys.path.insert(0, sys.argv[1])
import vpanalyzer as vpa
games = [vpa.load(name) for name in ("bp-8-5", "fpdw", "ddb-9-6", "job-8-5", "db-10-7-5")]
print(min(timeit.repeat(sys.argv[2], number=int(sys.argv[3]), globals=globals())))
"""
WARM_CALLS = {"vpa.ev('Ah Qh Th 6c 4h', games[0])": 300, "[vpa.rtp(each) for each in games]": 1}


def _warm(checkout: Path, call: str, times: int) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _WARM, checkout, call, str(times)]))


def measure(scratch: Path) -> Iterator[Figure]:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
    compileall.compile_dir(scratch / "vpanalyzer", quiet=1)
    hands = scratch / "hands.txt"
    hands.write_text("Ah Qh Th 6c 4h\n2c 3d 5h 7s 9c\n" * 500_000)

    # Other work on the machine can only add time, so the least of the turns is the fairest.
    for command, turns in COMMANDS.items():
        words = [hands if word == "HANDS" else word for word in shlex.split(command)]
        times = [
            [run(sys.executable, "-c", _START, each, *words).seconds for each in (scratch, ROOT)]
            for _ in range(turns)
        ]
        then, now = map(min, zip(*times, strict=True))
        yield Figure(f"`vpa {command}`", now / then, "times", at_most=MOST)
    for call, number in WARM_CALLS.items():
        times = [[_warm(each, call, number) for each in (scratch, ROOT)] for _ in range(3)]
        then, now = map(min, zip(*times, strict=True))
        yield Figure(f"`{call}`, warm", now / then, "times", at_most=MOST)
