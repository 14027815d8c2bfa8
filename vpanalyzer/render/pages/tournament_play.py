"""A tournament in play: where it stands, what a hold did to the aim, and how it ended."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, money_text

if TYPE_CHECKING:
    from vpanalyzer.training.seat import Seat
    from vpanalyzer.training.tournament import Standing

_LEAST_SHOWN = 1e-4


def worth_text(standing: "Standing", worth: float) -> str:
    """A chance or a mean prize, or what a mistake takes off one."""
    figure, sign = (worth, "") if standing.contest.field else (100 * worth, "%")
    if 0 < figure < _LEAST_SHOWN:
        return f"under {_LEAST_SHOWN}{sign}"
    return f"{figure:,.4f}{sign}"


def worth_name(standing: "Standing") -> str:
    return "mean prize" if standing.contest.field else "chance"


def standing_text(standing: "Standing") -> str:
    needed = f", {money_text(standing.needed)} more needed" if standing.needed else ""
    return f"{counted(standing.left, 'hand')} left, score {money_text(standing.score)}{needed}"


def aimed_sentences(
    seat: "Seat", standing: "Standing", cards: Callable[[Sequence[str]], str]
) -> list[str]:
    """A warning while the hand waits, and else how it was played."""
    if (verdict := seat.verdict) is None:
        return []

    def holding(hold: Sequence[str]) -> str:
        return f"holding {cards(hold)}" if hold else "discarding everything"

    yours, usual = holding(verdict.yours.hold), verdict.usual_hold
    if verdict.is_right and seat.warned:
        said = [f"Mended: {yours} is right. The hand still counts as missed."]
    elif verdict.is_right:
        said = [f"You are right in {yours}."]
    else:
        takes, is_best = ("would take", "is") if seat.is_waiting else ("took", "was")
        cost = worth_text(standing, verdict.yours.cost)
        said = [
            f"The best play {is_best} {holding(verdict.best.hold)}.",
            f"By {yours} you {takes} {cost} off your {worth_name(standing)}.",
        ]
    return said if usual is None else [*said, f"The usual play would be {holding(usual)}."]


def result_sentence(standing: "Standing") -> str:
    score, left = money_text(standing.score), counted(standing.left, "hand")
    if standing.needed is None:
        return (
            f"You end on {score}, which wins a mean prize of {standing.value:,.2f} "
            "against a field that plays the usual holds."
        )
    if not standing.needed:
        return f"You have reached the target, with a score of {score} and {left} to spare."
    short = f"{score}, which is {money_text(standing.needed)} short of the target"
    if standing.left:
        return f"You have {short}. That is out of reach in {left}."
    return f"You end on {short}."
