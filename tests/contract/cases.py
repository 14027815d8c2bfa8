"""The uses of vpa whose answers are pinned. Commands run in a folder that holds `saved/`."""

import sys

import vpanalyzer as vpa

HAND = "Ah Qh Th 6c 4h"
GRID = "As Ks 7s . 2s/Ah . . 9h ./. Kd 7d 9d ./. . . . 2c/. Kc . . ."
STRIKE = "--multi-strike --free-ride 8.25,7.8,7.8"
MONEY = "--denom 25c --cashback 0.5 --handpay 1000 --tax 24 --tip 20"
JACKS_CHART = "saved/jacks-advanced.txt"
# Answers 1 to every hand, which is wrong for most of them.
PAYS_ONE = "import sys; sys.stdout.write((chr(49) + chr(10)) * sys.stdin.read().count(chr(10)))"

INPUTS = {
    "hands.txt": f"{HAND}\n2c 3d 5h 7s 9c\n",
    "deals.log": f"{HAND}\n9c 3d Kh 7s 2c\n5s Jd 2h Qs 8c\n" * 50,
}

# Every key and column of these, and its value.
COMMANDS = [
    f"ev {HAND} --hold AQT4",
    f"ev {HAND} --coins 1 --denom 25c --samples 2000 --seed 1",
    "ev Jk 2c Qh Th 6h -g djw-12-9-6",
    f"ev 2h Qh Th Jh Js -g fpdw {STRIKE} --strike-level 1",
    f"ev {HAND} --multi-strike --strike-level 3",
    "ev --file hands.txt -g nsud",
    "rtp job-9-6",
    "rtp 9/7/5 double bonus --coins 1",
    "rtp bp 1-2-3-4-5-8-25-40-80-50-800 --dealt",
    "rtp job-9-6 --wild 2 --jokers 1 --pay royal=4880coins --pay 'five of a kind=15'",
    "rtp job-8-5 --denom 25c --meter royal=2310.50",
    "rtp job-9-6 --lines 10 --cashback 1",
    f"rtp job-9-6 {MONEY}",
    f"rtp job-9-6 --lines 3 {MONEY}",
    f"rtp fpdw {STRIKE} --cashback 0.5",
    f"rtp job-9-6 {STRIKE} --strategy {JACKS_CHART}",
    "rtp ddb-9-6 --strategy job-9-6",
    "rtp saved/format-1.toml",
    "rtp saved/shown.toml",
    "rtp fpdw --strategy saved/chart-format-1.txt",
    "rtp fpdw --strategy saved/deuces-printed.txt",
    "rtp jw-20-7-5 --strategy saved/joker-basic.txt",
    "show saved/format-1.toml --coins 2",
    "show sbdw-15-10-4 --rows",
    "compare job-8-5 fpdw '9/6 JoB'",
    "simulate job-9-6 --hands 2.5e6 --seed 1 --jobs 1",
    "simulate job-9-6 --precision 1 --seed 2 --jobs 1",
    f"simulate job-9-6 --hands 1e5 --seed 3 {MONEY} --strategy {JACKS_CHART}",
    f"simulate job-9-6 --hands 1e5 --seed 4 --lines 5 {MONEY}",
    f"simulate fpdw --hands 6e5 --seed 5 --jobs 1 {STRIKE}",
    f"simulate fpdw --sessions 40 --hands 300 --seed 6 --bankroll 900 {STRIKE}",
    f"simulate job-9-6 --sessions 300 --hands 500 --seed 7 --bankroll 50 --goal 40 {MONEY}",
    "simulate job-9-6 --sessions 20 --hands 50 --seed 8 --lines 10",
    f"strategy ddb-9-6 --check {JACKS_CHART}",
    "strategy ddb-9-6 --versus job-9-6",
    "risk fpdw --bankroll 5000",
    "risk job-9-6 --cashback 1 --ruin 5 --speed 800",
    "risk fpdw --lines 3 --bankroll 9000",
    f"risk job-9-6 --hours 1 --bankroll 60 --goal 50 {MONEY}",
    f"risk job-9-6 --hands 200 --ruin 5 --lines 3 --strategy {JACKS_CHART}",
    "progressive job-8-5",
    f"progressive job-8-5 --meter royal=2310.50 {MONEY} --speed 800",
    "progressive ddb-9-6 --row 'four aces'",
    "sweep job-9-6 --vary 'full house=8..10' --vary flush=5,6",
    "sweep job-9-6 --vary 'full house=5..10' --any-order --target 98..99.9 --top 1",
    "report job-9-6 nsud --dir out",
    "audit shuffle deals.log",
    f'audit evaluator job-9-6 --seed 1 --run \'"{sys.executable}" -c "{PAYS_ONE}"\'',
    "rank AhKd AsQc --board 'Ad 9s 9c 5h 2d'",
    "rank AsKs QdQh --board 'Qs 7s 2c'",
    f"squares score '{GRID}' --points british --diagonals",
    f"squares advise '{GRID}' --card 7h --samples 50 --seed 1",
    "squares simulate --games 2 --samples 10 --seed 1 --jobs 1",
    "affinity",
    "affinity --have 'Js Ts' --offered 'Qs Jd'",
]

# The catalog may grow and generated charts may improve, so these pin only keys and types.
GROWING_COMMANDS = ["games", "strategy job-9-6 --level simple"]

# Each command, and the CSV files that it writes.
WRITTEN = {
    "report job-9-6 --dir out --deals": [
        "out/summary.csv",
        "out/job-9-6/rtp.csv",
        "out/job-9-6/deals.csv",
    ],
    f"strategy ddb-9-6 --check {JACKS_CHART} --exceptions misplays.csv": ["misplays.csv"],
}

# Every field of these results, and their records.
CALLS = {
    "affinity": lambda: vpa.affinity("fpdw", have="Js", offered=["Qs", "2d"]),
    "audit_shuffle": lambda: vpa.audit_shuffle(INPUTS["deals.log"].splitlines()),
    "compare": lambda: vpa.compare(["job-9-6", "nsud"], coins=1),
    "ev": lambda: vpa.ev(HAND.split(), "job-9-6", hold="AQT"),
    "ev_many": lambda: list(vpa.ev_many([HAND], "fpdw")),
    "load": lambda: vpa.load("djw-12-9-6").with_coins(5).with_pays({"flush": 3.5}),
    "progressive": lambda: vpa.progressive(
        vpa.load("job-9-6").with_meters({"royal": 1300}, denom="25c"), cashback=0.001
    ),
    "rank": lambda: vpa.rank(["As 2d 3c 4h 5s", "2s 3d 4c 5h 6s"]),
    "risk": lambda: vpa.risk("job-9-6", hands=100, bankroll=100, goal=100, handpay=100),
    "rtp": lambda: vpa.rtp({"flush": 6, "pair": 1}, lines=2, cashback="1%"),
    "rtp, Multi-Strike": lambda: vpa.rtp("job-9-6", multi_strike=True, free_ride=[0, 0.1, 1]),
    "show": lambda: vpa.show("nsud", rows=True),
    "simulate": lambda: vpa.simulate("fpdw", sessions=3, hands=20, seed=1, handpay=10),
    "squares_advise": lambda: vpa.squares_advise(GRID, card="2h", samples=5, seed=1),
    "squares_score": lambda: vpa.squares_score(GRID),
    "squares_simulate": lambda: vpa.squares_simulate(games=2, samples=2, seed=1),
    "strategy": lambda: vpa.strategy("bp-8-5", check=JACKS_CHART, exceptions=True),
    "sweep": lambda: vpa.sweep("job-9-6", vary={"flush": range(5, 7)}, target="98%..100%"),
}
