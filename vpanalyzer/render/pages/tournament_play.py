"""A tournament in play: where it stands, and how it ended."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, money_text

if TYPE_CHECKING:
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
