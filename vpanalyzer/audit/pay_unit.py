"""Whether a program or a log gives its pays per coin, or for the whole bet."""

from collections import Counter

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, say


def coins_paid_for(due: Array, paid: Array, times: Array, coins: int, notes: list[str]) -> int:
    """1, or `coins`. Hands that were `due` one pay per coin were `paid` another so many `times`.

    Each different pay of the table has one vote, so that a fault in a common row decides nothing.
    """
    votes: Counter[float] = Counter()
    for pay in np.unique(due[due > 0]):
        amounts, places = np.unique(paid[due == pay], return_inverse=True)
        votes[round(amounts[np.bincount(places, times[due == pay]).argmax()] / pay, 6)] += 1
    multiple, count = max(votes.items(), key=lambda vote: vote[1], default=(1, 0))
    if multiple in (0, 1) or count < 2 or 2 * count <= votes.total():
        return 1
    if multiple != coins:
        raise VpaError(
            f"most pays are {multiple:g} times the table's, and the bet is {coins}. If they are "
            + say("for another bet, give {coins=}; if they are money, give them in coins. ")
            + "Otherwise the game is at fault"
        )
    notes.append(f"the pays are read as those for the whole bet of {coins} coins.")
    return coins
