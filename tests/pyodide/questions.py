"""Questions that are asked both natively and under Pyodide, which is handed this file alone.

numpy's index and default integer have 32 bits there, so several are chosen for their large numbers.
"""

import json
from functools import partial

import vpanalyzer as vpa
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.features import feature_names
from vpanalyzer.results import as_data
from vpanalyzer.training.practice import PracticeMachine

JACKS = "job-9-6"
HAND = "Ah Qh Th 6c 4h"
FEATURES = {name: {"game": JACKS} for name in feature_names()} | {
    "bonus-streak": {"game": "job-8-6", "lines": 3},
    "wheel-poker": {"game": "ddb-9-6"},
    "ultimate-x": {"game": "ddb-9-6", "lines": 3},
    "spin-poker": {"game": "ddb-9-6", "handpay": 1200, "tax": "25%"},
}
METERED = vpa.load(JACKS).with_meters({"royal": 8000}, denom=1)
IN_ORDER = vpa.load(JACKS).with_pays({"sequential royal": 10_000})


def with_royal(pay):
    return vpa.load(JACKS).with_pays({"royal": f"{pay}/coin"})


def practice():
    """Five rounds from one seed, holding the first and third cards."""
    machine = PracticeMachine(make_scenario(JACKS, lines=3), "advanced", history=None)
    seat, rounds = machine.new_seat(seed=7), []
    for _ in range(5):
        seat = machine.draw(machine.deal(seat), 0b101)
        rounds.append((seat.cards, seat.lines, seat.verdict, seat.credits))
    return rounds


QUESTIONS = {
    "hand": partial(vpa.ev, HAND, JACKS),
    "chart": partial(vpa.strategy, JACKS, level="advanced"),
    "practice": practice,
    "trip": partial(vpa.risk, JACKS, bankroll=500, hands=2400, cashback="0.3%"),
    "trip to a goal": partial(vpa.risk, JACKS, bankroll=200, goal=200, hands=500),
    "holds for a goal": partial(vpa.risk, JACKS, bankroll=50, goal=50, strategy="goal"),
    "trip with a meter": partial(vpa.risk, METERED, bankroll=500, hands=1000),
    "trip on several lines": partial(vpa.risk, with_royal(50_000), bankroll=30, hands=3, lines=2),
    "progressive": partial(vpa.progressive, "job-8-5", denom=0.25),
    "comparison": partial(vpa.compare, [JACKS, "nsud"], bankroll=500, hands=1000),
    "tournament": partial(vpa.tournament, with_royal(10**6), hands=500, target=2500, deal=HAND),
    "field": partial(vpa.tournament, JACKS, hands=20, field=50, prizes="100,50x3", deal=HAND),
    "sessions": partial(
        vpa.simulate,
        "job-8-6",
        feature="bonus-streak",
        lines=10,
        hands=600,
        sessions=40,
        seed=1,
        jobs=1,
    ),
    "royal in order": partial(vpa.rtp, IN_ORDER),
    **{name: partial(vpa.rtp, feature=name, **terms) for name, terms in FEATURES.items()},
    **{entry.id: partial(vpa.rtp, entry.id) for entry in vpa.games()},
}


def answer(name):
    """As JSON, in which exact figures are text."""
    return json.dumps(as_data(QUESTIONS[name]()))
