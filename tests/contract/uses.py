"""Quick uses of every function and command, which between them give every kind of result."""

import csv
import io
import json
import shlex
import sys
from pathlib import Path

import vpanalyzer as vpa
from tests.contract.meanings import printed

EXAMPLES = Path(__file__).parents[2] / "examples"
HAND = "Ah Qh Th 6c 4h"
GRID = "As Ks 7s . 2s/Ah . . 9h ./. Kd 7d 9d ./. . . . 2c/. Kc . . ."
JACKS = {"game": "job-9-6"}
# Answers 1 to every hand, which is wrong for most of them.
PAYS_ONE = "import sys; sys.stdout.write('1\\n' * sys.stdin.read().count('\\n'))"
INPUTS = {
    "chart.txt": (EXAMPLES / "jacks-16-lines.txt").read_text(encoding="utf-8"),
    "hands.txt": f"{HAND}\n",
    "deals.log": f"{HAND}\n9c 3d Kh 7s 2c\n5s Jd 2h Qs 8c\n" * 50,
    "rounds.csv": f"deal,hold,final,pay\n{HAND},{HAND},{HAND},9\n",
    "machines.csv": "casino,game,denom\nHeron,job-9-6,25c\n",
    "pays_one.py": PAYS_ONE,
}

CALLS = [
    ("affinity", {"have": "Js Ts", "offered": "Qs Jd"}),
    ("auction_advise", {"offered": HAND, "chips": 200, "remaining": 42}),
    ("auction_simulate", {"games": 2}),
    ("audit_evaluator", {**JACKS, "run": [sys.executable, "pays_one.py"]}),
    ("audit_rounds", {**JACKS, "log": "rounds.csv"}),
    ("audit_shuffle", {"log": "deals.log"}),
    ("compare", {"games": ["job-9-6"]}),
    ("compare", {"file": "machines.csv"}),
    ("deals", JACKS),
    ("ev", {"hand": HAND}),
    ("ev_array", {"hands": [HAND]}),
    ("ev_many", {"hands": [HAND]}),
    ("games", {}),
    ("hold_table", {}),
    ("load", JACKS),
    ("progressive", JACKS),
    ("rank", {"hands": [HAND]}),
    ("rebate", {**JACKS, "rate": 0.2, "bankroll": 20, "curve": True}),
    ("rebate", {**JACKS, "rate": 0.2, "bankroll": 20, "hands": 5}),
    ("report", {"games": "job-9-6"}),
    ("risk", {**JACKS, "hands": 5, "bankroll": 10, "count": "flush"}),
    ("rtp", {**JACKS, "feature": "multi-strike", "free_ride": [0, 0, 0]}),
    ("show", {**JACKS, "rows": True}),
    ("show", JACKS),
    ("simulate", {**JACKS, "hands": 10, "sessions": 2, "versus": "chart.txt"}),
    ("simulate", {**JACKS, "hands": 1000}),
    ("squares_advise", {"grid": GRID, "card": "2h", "samples": 2}),
    ("squares_score", {"grid": GRID}),
    ("squares_simulate", {"games": 2, "samples": 2}),
    ("strategy", {**JACKS, "check": "chart.txt", "exceptions": True}),
    ("strategy", {**JACKS, "versus": "job-8-5"}),
    ("sweep", {**JACKS, "vary": {"flush": [6]}}),
    ("vectorized", {"function": len}),
]

COMMANDS = [
    "affinity",
    "affinity --have 'Js Ts' --offered 'Qs Jd'",
    "auction advise --offered 'Qs Jd' --chips 170 --remaining 32",
    "auction simulate --games 2",
    "audit evaluator job-9-6 --run 'PYTHON pays_one.py'",
    "audit rounds job-9-6 rounds.csv",
    "audit shuffle deals.log",
    "compare job-9-6 job-8-5",
    "compare --file machines.csv --hours 0.1 --bankroll 10",
    f"ev {HAND} --hold AQT4 --denom 25c --samples 10",
    f"ev {HAND} --feature multi-strike --free-ride 0,0,0 --strike-level 2",
    f"ev {HAND} -g 'ux 9/6 jacks' --lines 3 --multipliers 2,1,1",
    f"ev {HAND} -g 'shockwave 12/8' --countdown 3",
    "ev --file hands.txt --denom 25c",
    "ev --file hands.txt --all",
    "games",
    "progressive job-9-6 --denom 25c --meter royal=1100 --rise 1",
    "rank AsKs QdQh --board 'Qs 7s 2c'",
    "rebate job-9-6 --rate 20 --bankroll 20 --hands 5",
    "report job-9-6 --dir out",
    "risk job-9-6 --cashback 1 --ruin 5",
    "risk job-9-6 --hands 5 --bankroll 10 --goal 10 --result 0 --handpay 100",
    "risk job-9-6 --hands 5 --count flush",
    "rtp job-9-6 --samples 100",
    "rtp job-9-6 --lines 3 --denom 25c --cashback 0.5 --handpay 1000 --tax 24 --tip 20",
    "rtp job-9-6 --feature multi-strike --free-ride 0,0,0",
    "rtp 'ux 9/6 jacks' --lines 3 --multipliers 2,1,1",
    "show job-9-6 --rows",
    "simulate job-9-6 --hands 1000 --versus chart.txt",
    "simulate job-9-6 --sessions 2 --hands 10 --bankroll 50 --goal 40",
    f"squares advise '{GRID}' --card 7h --samples 2",
    f"squares score '{GRID}'",
    "squares simulate --games 2 --samples 2 --jobs 1",
    "strategy job-9-6 --level simple",
    "strategy job-9-6 --check chart.txt",
    "strategy job-9-6 --versus job-8-5",
    "sweep job-9-6 --vary flush=5,6 --target 98..100",
]

# Each command, and the CSV files that it writes.
WRITERS = {
    "report job-9-6 --dir out --deals": [
        "out/summary.csv",
        "out/job-9-6/rtp.csv",
        "out/job-9-6/deals.csv",
    ],
    "strategy job-9-6 --check chart.txt --exceptions misplays.csv": ["misplays.csv"],
}


def write_inputs():
    for name, text in INPUTS.items():
        Path(name).write_text(text)


def rules_of(id):
    game = vpa.load(id)
    pays = ", ".join(f"{row} {pay}" for row, pay in game.pays.items())
    return f"wild {list(game.wild)}, {game.jokers} jokers, {game.coins} coins: {pays}"


def keys_in(value, path=""):
    """The path of every key, looking into the first item of each list."""
    if isinstance(value, list) and value:
        yield from keys_in(value[0], path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}{key}"
            yield from keys_in(item, f"{path}{key}/")


def columns_in(text):
    return next(csv.reader(io.StringIO(text)))


def names_given_by(line):
    """The JSON keys and CSV columns of a command, or the columns of the files that it writes."""
    words = [word.replace("PYTHON", shlex.quote(sys.executable)) for word in shlex.split(line)]
    if line in WRITERS:
        printed(*words)
        return {file: columns_in(Path(file).read_text(encoding="utf-8")) for file in WRITERS[line]}
    return {
        "json": list(keys_in(json.loads(printed(*words, "-f", "json")))),
        "csv": columns_in(printed(*words, "-f", "csv")),
    }
