"""Telling pays for a whole bet from pays per coin, where nothing says which they are."""

from collections.abc import Sequence
from fractions import Fraction

from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import decimal_text
from vpanalyzer.rules.schedule import USUAL_COINS

# Per coin, the top awards of real machines at their largest bet, and below it.
FULL_BET_AWARDS = (800, 940, 976, 1000, 2000)
SHORT_BET_AWARDS = (250, 300, 400, 500)
_FIVE_COIN_ROYAL = 4000
_BEST_FIXED_ROYAL = 1000  # per coin


def bet_behind(pays: Sequence[Fraction]) -> Fraction:
    """The bet that a column of pays is for. The lowest hand of nearly every game returns it."""
    paid = sorted(filter(None, pays))
    below_top = paid[:-1]  # the top award may be a progressive meter
    # Pick'em's lowest hand pays twice the bet.
    for bet in (*paid[:1], Fraction(USUAL_COINS)):
        if below_top and paid[0] % bet == 0:
            multiples = sum(pay % bet == 0 for pay in below_top)
            if 4 * multiples >= 3 * len(below_top):
                return bet
    return Fraction(1)


def award_per_coin(pay: Fraction, notes: list[str]) -> Fraction:
    """Among pays per coin, a top award is often quoted for five coins, as 4,000 is for 800."""
    if pay < _FIVE_COIN_ROYAL:
        return pay
    per_coin = pay / USUAL_COINS
    if per_coin not in FULL_BET_AWARDS:
        raise VpaError(
            f"no machine pays {decimal_text(pay)} a coin. If that is for five coins, write "
            f"{decimal_text(per_coin, grouped=False)}"
        )
    notes.append(f"{decimal_text(pay)} is read as a pay for five coins: {per_coin} a coin.")
    return per_coin


def check_royal_beside_five_coin_pays(royal: Fraction | None) -> None:
    """There, 1250 is more likely for five coins too, but may be a progressive's pay for one."""
    if royal is not None and royal > _BEST_FIXED_ROYAL:
        raise VpaError(
            f"a royal of {decimal_text(royal)} may be for one coin or for five; give every pay "
            "for one coin"
        )
