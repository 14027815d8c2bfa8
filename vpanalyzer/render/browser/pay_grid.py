"""The pays as a machine shows them: a row for each hand, and a column for each bet."""

from typing import NamedTuple

from vpanalyzer.model.scenario import Scenario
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
    feature_rows: tuple[str, ...] = ()  # whose pay at the lit bet is a feature's own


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


def with_feature_pays(grid: PayScreen, scenario: Scenario) -> PayScreen:
    """Where a feature replaces a row's pay, the grid shows the one that the return rests on."""
    machine, own = scenario.solve().machine, scenario.paytable.pays
    replaced = {
        row: PayCell(grid.lit_bet, decimal_text(pay * grid.lit_bet, grouped=False), is_edited=False)
        for row, pay in zip(machine.rows, machine.pays, strict=True)
        if own.get(row, pay) != pay
    }
    rows = {
        row: [replaced.get(row, cell) if cell.bet == grid.lit_bet else cell for cell in cells]
        for row, cells in grid.rows.items()
    }
    return grid._replace(rows=rows, feature_rows=tuple(replaced))
