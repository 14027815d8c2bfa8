"""Noticing pays that were read as per coin but look like those of a whole bet."""

from fractions import Fraction

from vpanalyzer.quantities import decimal_text
from vpanalyzer.rules.schedule import USUAL_COINS

_FIVE_COIN_ROYAL = 4000
_FEWEST_ROWS = 6  # to show that all pays share a factor


def whole_bet_warning(pays: dict[str, Fraction]) -> list[str]:
    """A warning, if pays that were read as per coin look like those of a whole bet."""
    paid = sorted(filter(None, pays.values()))
    below_top = paid[:-1]  # the top award may be a progressive meter
    if len(paid) >= _FEWEST_ROWS and paid[0] > 1 and all(pay % paid[0] == 0 for pay in below_top):
        lowest = decimal_text(paid[0])
        return [
            f"Warning: as read, the lowest hand pays {lowest} for each coin bet. If it only "
            f"returns the bet, divide every pay by {lowest}."
        ]
    royal = pays.get("natural royal flush", pays.get("royal flush", Fraction(0)))
    if royal >= _FIVE_COIN_ROYAL:
        return [
            f"Warning: as read, the royal pays {decimal_text(royal)} for each coin bet. If that "
            f"is for all five coins, write {decimal_text(royal / USUAL_COINS, grouped=False)}."
        ]
    return []
