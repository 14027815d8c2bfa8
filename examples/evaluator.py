"""A correct Jacks or Better evaluator: reads a hand on each line and prints its row.

vpa audit evaluator job-9-6 --run "python examples/evaluator.py"
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import cache

RANKS = "23456789TJQKA"
RUNS = ["A2345", *(RANKS[low : low + 5] for low in range(9))]
SETS = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1): "three of a kind",
    (2, 2): "two pair",
}


@cache
def row_of(ranks: str, flush: bool) -> str:
    straight = any(set(ranks) == set(run) for run in RUNS)
    if straight and flush:
        return "royal flush" if set(ranks) == set("TJQKA") else "straight flush"
    if straight or flush:
        return "straight" if straight else "flush"
    (top, most), (_, second) = Counter(ranks).most_common(2)
    return SETS.get((most, second), "jacks or better" if most == 2 and top in "JQKA" else "nothing")


def evaluate(cards: list[str]) -> str:
    text = "".join(cards)
    return row_of("".join(sorted(text[0::2])), text[1::2] == text[1] * 5)


def serve(evaluator: Callable[[list[str]], str]) -> None:
    while lines := sys.stdin.readlines(1 << 16):
        sys.stdout.write("".join([evaluator(line.split()) + "\n" for line in lines]))


if __name__ == "__main__":
    serve(evaluate)
