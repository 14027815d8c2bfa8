"""Checking pays, as they were read, by their return: a misreading seldom gives a likely one."""

from collections.abc import Sequence
from decimal import Decimal

from vpanalyzer.errors import VpaError
from vpanalyzer.machine import machine_for
from vpanalyzer.quantities import percent_text
from vpanalyzer.rules.paytable import Paytable

# Nevada allows no less (Regulation 14.040), and the best catalog table returns 101.6%.
LEAST_RETURN, MOST_RETURN = 0.75, 1.05
# In percent. Published lists are up to this far from the exact returns.
_PUBLISHED_ERROR = Decimal("0.025")


def stated_percent(text: str) -> Decimal:
    return Decimal(text.rstrip(" %").replace(",", "."))


def check_return_is_real(game: Paytable, mend: str) -> None:
    """`mend` says how to have the pays taken as they stand."""
    rtp = _optimal_return(game)
    if not LEAST_RETURN <= rtp <= MOST_RETURN:
        raise VpaError(
            f"as read, these pays return {percent_text(rtp, 2)}, and real machines return "
            f"{LEAST_RETURN:.0%} to {MOST_RETURN:.0%}. Check that each is for one coin and on its "
            f"own row, and which cards are wild. For a game of your own, {mend}"
        )


def check_stated_return(game: Paytable, stated: Sequence[str]) -> list[str]:
    """One of the stated returns must be the game's: others may be for other bets or play."""
    if not stated:
        return []
    said = " or ".join(stated)
    if game.feature:
        return [f"the stated return, {said}, is not checked in a game with a feature."]
    rtp = _optimal_return(game)
    for text in stated:
        percent = stated_percent(text)
        last_digit = Decimal(10) ** int(percent.as_tuple().exponent)
        if abs(100 * rtp - float(percent)) < max(last_digit, _PUBLISHED_ERROR):
            return [f"the pays agree with the stated return, {text}."]
    raise VpaError(
        f"the stated return is {said}, but the pays as read return {percent_text(rtp, 4)}. Mend "
        "the pay that is wrong or missing, or delete a return that is for other play"
    )


def _optimal_return(game: Paytable) -> float:
    return float(machine_for(game.schedule).optimal_rtp)
