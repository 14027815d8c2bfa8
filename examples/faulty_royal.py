"""The fault of the Animate CC chapter's game: a king-high straight flush is paid as a royal.

vpa audit evaluator chapter-9-5 --run "python examples/faulty_royal.py"
"""

from evaluator import evaluate, serve


def faulty(cards: list[str]) -> str:
    row = evaluate(cards)
    has_king = row == "straight flush" and any(card[0] == "K" for card in cards)
    return "royal flush" if has_king else row


if __name__ == "__main__":
    serve(faulty)
