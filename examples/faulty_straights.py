"""The fault of the Raphaël tutorial's game: ranks sorted as text put 10 before 9, so no straight
that holds a ten is seen. Royals have a test of their own, and are still paid.

vpa audit evaluator raphael-9-6 --run "python examples/faulty_straights.py"
"""

from evaluator import evaluate, serve

UNSEEN = {"straight": "nothing", "straight flush": "flush"}


def faulty(cards: list[str]) -> str:
    row = evaluate(cards)
    return UNSEEN[row] if row in UNSEEN and any(card[0] == "T" for card in cards) else row


if __name__ == "__main__":
    serve(faulty)
