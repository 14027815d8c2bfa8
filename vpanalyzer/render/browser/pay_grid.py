"""The pays as a machine shows them: a row for each hand, and a column for each bet."""

from typing import NamedTuple

from vpanalyzer.quantities import decimal_text
from vpanalyzer.rules.paytable import Paytable, origin_of, schedule_of

_MOST_COLUMNS = 5


class PayCell(NamedTuple):
    bet: int
    coins: str
    is_edited: bool


class PayScreen(NamedTuple):
    bets: list[int]
    lit_bet: int
    rows: dict[str, list[PayCell]]
    short_coin_known: bool


def pay_grid(game: Paytable, unedited: Paytable) -> PayScreen:
    lit = min(game.coins, game.max_coins)
    bets = list(range(1, game.max_coins + 1))
    if len(bets) > _MOST_COLUMNS:
        bets = sorted({1, lit, game.max_coins})
    before = {row.rule: row for row in schedule_of(unedited).rows}
    rows = {
        row.rule.name: [
            PayCell(
                bet,
                decimal_text(row.per_coin(bet) * bet, grouped=False),
                row.per_coin(bet) != before[row.rule].per_coin(bet),
            )
            for bet in bets
        ]
        for row in schedule_of(game).rows
    }
    return PayScreen(bets, lit, rows, origin_of(game).short_coin_known)
