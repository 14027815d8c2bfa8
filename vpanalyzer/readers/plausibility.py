"""Judging pays, as they were read, by what real machines pay.

That tells pays for a whole bet from pays per coin, where nothing says which they are. And a
misreading seldom gives a likely return.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from vpanalyzer.errors import VpaError
from vpanalyzer.machine import machine_for
from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.schedule import USUAL_COINS

# Per coin, the top awards of real machines at their largest bet, and below it.
FULL_BET_AWARDS = (800, 940, 976, 1000, 2000)
SHORT_BET_AWARDS = (250, 300, 400, 500)
_FIVE_COIN_ROYAL = 4000
_BEST_FIXED_ROYAL = 1000  # per coin
_ROYALS_PER_COIN, _ROYALS_FOR_EITHER = (800, 940, 976), (250, 1000)  # among pays for five coins
_UNCLEAR_ROYAL = "a royal of {} may be for one coin or for five; give every pay for one coin"
_PARTS_OF_A_COIN = 50_000  # a pay for five coins has at most four decimals

# Nevada allows no less (Regulation 14.040), and the best catalog table returns 101.6%.
LEAST_RETURN, MOST_RETURN = 0.75, 1.05
# In percent. Published lists are up to this far from the exact returns.
_PUBLISHED_ERROR = Decimal("0.025")


def bet_behind(pays: Sequence[Fraction]) -> Fraction:
    """The bet that a column of pays is for. The lowest hand of nearly every game returns it."""
    paid = sorted(filter(None, pays))
    below_top = paid[:-1]  # the top award may be a progressive meter
    # Pick'em's lowest hand pays twice the bet.
    for bet in (*paid[:1], Fraction(USUAL_COINS)):
        if below_top and paid[0] % bet == 0 and paid[-1] * _PARTS_OF_A_COIN % bet == 0:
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


def royal_for_bet(pay: Fraction, bet: Fraction, notes: list[str]) -> Fraction:
    """Among pays for five coins, a royal is often quoted for one, as 800 is for 4,000."""
    if bet != USUAL_COINS or pay not in (*_ROYALS_PER_COIN, *_ROYALS_FOR_EITHER):
        return pay
    if pay in _ROYALS_FOR_EITHER:
        raise VpaError(_UNCLEAR_ROYAL.format(decimal_text(pay)))
    notes.append(f"the royal's {pay} is read as its pay for each coin.")
    return pay * bet


def check_royal_beside_five_coin_pays(royal: Fraction | None) -> None:
    """There, 1250 is more likely for five coins too, but may be a progressive's pay for one."""
    if royal is not None and royal > _BEST_FIXED_ROYAL:
        raise VpaError(_UNCLEAR_ROYAL.format(decimal_text(royal)))


def stated_percent(text: str) -> Decimal:
    return Decimal(text.rstrip(" %").replace(",", "."))


def check_return_is_real(game: Paytable, mend: str) -> None:
    """`mend` says how to have the pays taken as they stand."""
    rtp = _optimal_return(game)
    if not LEAST_RETURN <= rtp <= MOST_RETURN:
        raise VpaError(
            f"as read, these pays return {percent_text(rtp, 2)}, and real machines return "
            f"{LEAST_RETURN:.0%} to {MOST_RETURN:.0%}. Check that each is for one coin and on its "
            "own row, and which cards are wild. For a game of your own, " + mend
        )


def agreeing_return(game: Paytable, stated: Sequence[str], rtp: float | None = None) -> str | None:
    """The stated return that is `rtp`, or else that of the pays. Others may be for other play."""
    for text in stated:
        percent = stated_percent(text)
        last_digit = Decimal(10) ** int(percent.as_tuple().exponent)
        gap = abs(100 * (rtp or _optimal_return(game)) - float(percent))
        if gap < max(last_digit, _PUBLISHED_ERROR):
            return text
    return None


def with_stated_return(game: Paytable, stated: Sequence[str], rtp: float | None = None) -> Paytable:
    """The game, if one of them is its return. A feature's, `rtp`, must wait until it is solved."""
    is_unsolved = game.feature and not rtp
    if text := agreeing_return(game, stated, rtp):
        which = ", which is for the game without its feature" if is_unsolved else ""
        return game.noting(f"the pays agree with the stated return, {text}{which}.")
    if not stated:
        return game
    if is_unsolved:
        return game.with_origin(unchecked_return=(game, tuple(stated)))
    raise VpaError(
        f"the stated return is {' or '.join(stated)}, but the pays as read return "
        f"{percent_text(rtp or _optimal_return(game), 4)}. Mend the pay that is wrong or missing, "
        "or delete a return that is for other play"
    )


def _optimal_return(game: Paytable) -> float:
    return float(machine_for(game.schedule).optimal_rtp)
