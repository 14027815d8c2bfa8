"""What one deal really brings a player: all its lines, less tax and tips."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.pays import Bounds, Distribution, multi_line
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.machine import mean, variance
from vpanalyzer.model.player import Player
from vpanalyzer.model.stake import Stake
from vpanalyzer.montecarlo.cabinet import HandPay

_BLOCK = 4096
_SLACK = 1e-9


class Payout(NamedTuple):
    """Per unit bet. Only `rtp` counts the cash back."""

    pays: Bounds
    rtp: float
    rtp_exact: Fraction | None  # None where it rests on the floats in `pays`
    rtp_error: float
    variance: float
    hand_pay: float  # the chance of one
    hand_pay_error: float


def _draw_chances(player: Player) -> tuple[Array, Array]:
    """The different sets of chances that one line has after the hold, and how often each comes."""
    table, holds = player.machine.table, player.policy.holds
    blocks = np.array_split(np.arange(len(holds)), -(-len(holds) // _BLOCK))
    counts = np.concatenate(
        [table.hold_outcomes(deals)[holds[deals], np.arange(len(deals))] for deals in blocks]
    )
    rows = counts.view(f"V{counts.itemsize * counts.shape[1]}").ravel()
    _, first, which = np.unique(rows, return_index=True, return_inverse=True)
    weights = np.bincount(which, table.index.deals.weights) / table.deck.deals
    return counts[first] / counts[first].sum(axis=1, keepdims=True), weights


def hand_pay_of(stake: Stake) -> HandPay:
    if stake.handpay is None:
        return HandPay()
    return HandPay(float(stake.handpay / stake.bet), float(stake.tax), float(stake.tip / stake.bet))


def _after_deductions(gross: Bounds, rounding: float, stake: Stake) -> Bounds:
    limit, net = hand_pay_of(stake).limit - _SLACK, hand_pay_of(stake).net
    low = gross.low._replace(values=net(gross.low.values))
    if gross.exact:
        return Bounds(low, low)
    # Tax makes a pay just over the limit worth less than one just under it.
    under, over = gross.low.values, gross.high.values
    least = np.minimum(
        low.values,
        np.where(under + rounding >= limit, net(np.maximum(under, limit + _SLACK)), np.inf),
    )
    most = np.maximum(net(over), np.where(over - rounding < limit, np.minimum(over, limit), 0))
    return Bounds(low._replace(values=least), gross.high._replace(values=most))


def payout(player: Player, stake: Stake) -> Payout:
    counts, pays = player.counts, player.machine.pays
    if stake.lines == 1:
        possible = np.flatnonzero(counts)
        one = Distribution(
            np.array(player.values, float)[possible], np.array(counts)[possible] / sum(counts)
        )
        exact = mean(counts, player.values) + stake.cashback
        by_hand = player.hand_pay_chance(stake)
        spread = float(variance(counts, player.values))
        return Payout(Bounds(one, one), float(exact), exact, 0.0, spread, by_hand, 0.0)

    gross, rounding = multi_line(*_draw_chances(player), pays, stake.lines)
    is_hand_pay = hand_pay_of(stake).reached
    fewest, most = (float(side.chances[is_hand_pay(side.values)].sum()) for side in gross)
    hand_pay = (fewest + most) / 2, (most - fewest) / 2
    if not stake.deducts:
        exact = mean(counts, pays) + stake.cashback
        spread = float(sum(player.variance_parts(stake.lines)))
        return Payout(gross, float(exact), exact, 0.0, spread, *hand_pay)
    low, high = net = _after_deductions(gross, rounding, stake)
    middle, gap = (low.mean + high.mean) / 2, (high.mean - low.mean) / 2
    spread = (low.variance + high.variance) / 2
    return Payout(net, middle + float(stake.cashback), None, gap + _SLACK, spread, *hand_pay)
