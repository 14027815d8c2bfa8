"""A machine's return in plain words, and beside the best of its family."""

from functools import cache
from typing import NamedTuple

from vpanalyzer.api.rtp import RtpResult, rtp
from vpanalyzer.quantities import approximately, percent_text
from vpanalyzer.readers import catalog
from vpanalyzer.rules.paytable import Paytable

_GRADES = (  # by the least return of each
    (0.995, "A very good machine"),
    (0.99, "A good machine"),
    (0.98, "A fair machine"),
    (0.97, "A poor machine"),
    (0, "A bad machine"),
)
_NO_DIFFERENCE, _SMALL_GAP = 1e-11, 1e-4


class MachineVerdict(NamedTuple):
    grade: str
    meaning: str
    beside_best: str  # empty for a table of no family


@cache
def _best_of(family: str) -> tuple[str, RtpResult]:
    """Its full-pay table, since the catalog has promotions too. With none, the highest return."""
    own = catalog.family(family)
    if own.full_pay:
        return "full pay in this family", rtp(own.paytable(own.full_pay))
    unbeaten = [
        table
        for table in own.tables
        if not any(_pays_more(own.pays_of(other), own.pays_of(table)) for other in own.tables)
    ]
    results = (rtp(own.paytable(table)) for table in unbeaten)
    return "the best of this family", max(results, key=lambda result: result.rtp)


def _pays_more(one: catalog.Pays, other: catalog.Pays) -> bool:
    return one != other and all(one[row] >= other[row] for row in one)


def _beside_best(game: Paytable, result: RtpResult) -> str:
    if game.origin.family is None or not catalog.family(game.origin.family).has_deck_of(
        game.schedule
    ):
        return ""
    what, best = _best_of(game.origin.family)
    gap = result.rtp - best.rtp
    if abs(gap) < _NO_DIFFERENCE:
        return f"That is {what}."
    side, plain = "above" if gap > 0 else "below", " with no feature" * bool(result.feature)
    return (
        f"That is {_in_points(gap, result)} points {side} {what}: "
        f"{best.name}{plain}, at {percent_text(best.rtp, 2)}."
    )


def _in_points(gap: float, result: RtpResult) -> str:
    style = ".2f" if abs(gap) > _SMALL_GAP else ".4f"
    return approximately(100 * abs(gap), 100 * (result.rtp_error or 0), style)


def verdict_on(game: Paytable, result: RtpResult) -> MachineVerdict:
    has_edge = result.rtp > 1
    grade = next(words for least, words in _GRADES if result.rtp >= least)
    amount = _in_points(result.rtp - 1, result)
    outcome = "win" if has_edge else "lose"
    meaning = f"With no mistakes you {outcome} {amount} for each 100 that you bet, on average."
    return MachineVerdict(
        "You have the edge" if has_edge else grade, meaning, _beside_best(game, result)
    )
