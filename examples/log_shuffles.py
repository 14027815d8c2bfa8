"""Print deals for `vpa audit shuffle`. Put your game's own shuffle in place of these two."""

import argparse
import random

DECK = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]


def fair(deck: list[str], rng: random.Random) -> None:
    rng.shuffle(deck)


def naive(deck: list[str], rng: random.Random) -> None:
    """Swap each place with any place. Its 52^52 paths cannot fall evenly on 52! orders."""
    for place, other in enumerate(rng.choices(range(len(deck)), k=len(deck))):
        deck[place], deck[other] = deck[other], deck[place]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int)
    parser.add_argument("--cards", type=int, default=10, help="to log from each deal")
    parser.add_argument("--naive", action="store_true", help="use the biased shuffle")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    for _ in range(arguments.deals):
        deck = DECK.copy()
        (naive if arguments.naive else fair)(deck, rng)
        print(" ".join(deck[: arguments.cards]))
