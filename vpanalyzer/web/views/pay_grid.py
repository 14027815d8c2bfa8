"""The pays as a machine shows them: a row for each hand, and a column for each bet."""

from math import ceil
from typing import NamedTuple

from vpanalyzer.model.scenario import Scenario
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.rules.paytable import Paytable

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
    feature_bet: int | None = None  # the last of `bets`, if it buys a feature


def pay_grid(game: Paytable, unedited: Paytable) -> PayScreen:
    lit = min(game.coins, game.max_coins)
    bets = list(range(1, game.max_coins + 1))
    if len(bets) > _MOST_COLUMNS:
        bets = sorted({1, lit, game.max_coins})
    before = {row.rule: row for row in unedited.rows}
    unknown = game.unknown_short_rows
    rows = {
        row.rule.name: [
            PayCell(
                bet,
                ""
                if row in unknown and bet < game.max_coins
                else decimal_text(row.per_coin(bet) * bet, grouped=False),
                row.per_coin(bet) != before[row.rule].per_coin(bet),
            )
            for bet in bets
        ]
        for row in game.rows
    }
    return PayScreen(bets, lit, rows, short_coin_known=not unknown)


def with_feature_bet(grid: PayScreen, full: Scenario, *, is_lit: bool) -> PayScreen:
    """The grid with a column for the bet of `full`, if a feature makes that more than the rest."""
    bet = ceil(kind_named(full.feature.name).coins_bet(full.stake.coins))
    if bet == full.stake.coins:
        return grid
    rows = {
        row: [*grid.rows[row], PayCell(bet, decimal_text(paid, grouped=False), is_edited=False)]
        for row, paid in full.coins_paid.items()
    }
    lit = bet if is_lit else grid.lit_bet
    return grid._replace(bets=[*grid.bets, bet], lit_bet=lit, rows=rows, feature_bet=bet)
