"""A lesson: write a naive strategy, price it, watch a simulation converge, and mend it."""

import vpanalyzer as vpa

GAME = "job-9-6"


def naive(hand):
    """Keep the jacks, queens, kings and aces. A hand is like ('2c', '7h', '7s', 'Jd', 'Ah')."""
    return [card for card in hand if card[0] in "JQKA"]


def mended(hand):
    """Keep cards of the same rank first."""
    text = "".join(hand)
    return [card for card in hand if text.count(card[0]) > 1] or naive(hand)


def price(strategy):
    """Every deal is put to the function once, so this is no estimate."""
    result = vpa.strategy(GAME, check=strategy)
    worst = result.changes[0]
    print(f"{strategy.__name__} returns {result.rtp:.4%}; the best play {result.optimal_rtp:.4%}.")
    print(f"Its worst mistake costs {worst.gain:.2%}: '{worst.instead_of}' for '{worst.play}'.")
    held, better = (" ".join(cards) or "nothing" for cards in (worst.old_hold, worst.hold))
    print(f"From {' '.join(worst.hand)} it holds {held}, and {better} is better.\n")


def watch(strategy):
    """A hundred times the hands buys only one more digit."""
    played = vpa.simulate(GAME, strategy=strategy, hands=1e7, seed=1)
    print(f"Real cards, seed {played.seed}, close in on {played.expected_rtp:.4%}:")
    for point in played.trace[::-10][::-1]:
        print(f"{point.hands:>12,} hands  {point.rtp:8.2%} +/- {point.std_error:.2%}")
    print()


if __name__ == "__main__":
    price(naive)
    watch(naive)
    price(mended)
