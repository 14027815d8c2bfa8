"""The practice machine's screen, and the same in words."""

from typing import NamedTuple

from vpanalyzer.cards import held_places
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.training.seat import Coins, Seat
from vpanalyzer.web.views.faces import spoken
from vpanalyzer.web.views.pay_grid import PayCell, PayScreen, pay_grid


class ScreenCard(NamedTuple):
    name: str
    is_held: bool
    is_fixed: bool


class Screen(NamedTuple):
    grid: PayScreen
    lit_rows: set[str]
    cards: list[ScreenCard]  # of the first line, or the middle row of a grid
    best: list[tuple[str, bool]]  # the deal, and the cards that its best play holds
    next_bet: int | None  # for Bet One, which goes round to 1


def screen_of(game: Paytable, seat: Seat, pays: dict[str, Coins], *, bet_is_fixed: bool) -> Screen:
    """`pays` are those of the hand shown, which a feature may have changed."""
    grid = pay_grid(game, game)
    if bet_is_fixed or game.coins > game.max_coins:
        rows = {row: [PayCell(game.coins, decimal_text(pay), False)] for row, pay in pays.items()}
        grid = grid._replace(bets=[game.coins], lit_bet=game.coins, rows=rows)
    made = [seat.dealt_row] if seat.is_waiting else [line.row for line in seat.lines]
    names = seat.grid[1] if seat.grid else seat.lines[0].cards or seat.cards
    # A picked card moves up, so a finished hand's held cards are found by name.
    kept = tuple(card for place, card in enumerate(seat.cards) if (seat.held >> place) & 1)
    is_held = [bool((seat.held >> place) & 1) for place in range(len(names))]
    if len(names) != len(seat.cards):
        is_held = [name in kept for name in names]
    return Screen(
        grid=grid,
        lit_rows={row for row in made if row},
        cards=[
            ScreenCard(name, is_held[place], is_fixed=bool((seat.fixed >> place) & 1))
            for place, name in enumerate(names)
        ],
        best=held_places(seat.cards, seat.verdict.best.hold) if seat.verdict else [],
        next_bet=None if bet_is_fixed else game.coins % game.max_coins + 1,
    )


def announcement(seat: Seat, standing: str = "") -> str:
    """A tournament's `standing` takes the place of the credits."""
    if seat.is_waiting and seat.verdict:
        return "Wait."
    if seat.is_waiting:
        made = f": {seat.dealt_row}" if seat.dealt_row else ""
        return f"Dealt {spoken(seat.cards)}{made} {seat.state_text}".strip() + "."
    credits = standing or f"You have {counted(seat.credits, 'credit')}."
    if not seat.cards:
        return credits
    first = seat.lines[0]
    made = f"{spoken(first.cards)}: {first.row or 'nothing'}"
    if len(seat.lines) > 1:
        made += f". {sum(bool(line.win) for line in seat.lines)} of {len(seat.lines)} lines pay"
    if prizes := sum(line.prize for line in seat.lines):
        made += f". Prizes add {decimal_text(prizes)}"
    return f"You drew to {made}. You win {decimal_text(seat.win)}. {credits}"
