"""Multi-Strike: four bets buy four levels, each reached by a win or a Free Ride below it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.engine.policy import Policy
from vpanalyzer.errors import VpaError
from vpanalyzer.model.machine import mean
from vpanalyzer.model.player import Player
from vpanalyzer.quantities import Number, parse_rate

MULTIPLIERS = (1, 2, 4, 8)
FreeRide = str | Iterable[Number] | None


class SolvedLevel(NamedTuple):
    multiplier: int
    free_ride: Fraction
    policy: Policy  # with no Free Ride
    chances: list[Fraction]  # of each row, Free Ride or not
    moves_up: Fraction
    # The mean pay, and mean squared pay, of this level and all above, for one who gets here.
    value: Fraction
    square: Fraction


def parse_free_ride(
    typed: FreeRide, *, multi_strike: bool, lines: int = 1
) -> list[Fraction] | None:
    """The Free Ride rates, or None if the game is not Multi-Strike."""
    if not multi_strike:
        if typed is not None:
            raise VpaError("--free-ride belongs to --multi-strike; add that")
        return None
    if lines != 1:
        raise VpaError("Multi-Strike is solved for one line; drop --lines")
    rates = typed.split(",") if isinstance(typed, str) else list(typed or ())
    if len(rates) != len(MULTIPLIERS) - 1:
        raise VpaError(
            "Multi-Strike needs the machine's Free Ride rates on levels 1 to 3, which differ by "
            "game: --free-ride 8.25,7.8,7.8 for full-pay Deuces, or 0,0,0 for none"
        )
    return [parse_rate(rate, "a Free Ride rate") for rate in rates]


def worth(pays: list[Fraction], multiplier: int, above: Fraction) -> list[Fraction]:
    """Each row's pay on a level, plus, for a win, the value of moving up."""
    return [multiplier * pay + above * (pay > 0) for pay in pays]


def solve_levels(player: Player, rates: list[Fraction]) -> list[SolvedLevel]:
    """The levels from 1 up. They are solved from the top, since each needs the one above."""
    pays, total = player.machine.pays, sum(player.counts)
    levels: list[SolvedLevel] = []
    above = above_square = Fraction(0)
    for multiplier, ride in reversed([*zip(MULTIPLIERS, [*rates, Fraction(0)], strict=True)]):
        policy = player.policy_for(worth(pays, multiplier, above)) if levels else player.policy
        counts = player.machine.table.counts(policy.holds)
        value = square = moves_up = Fraction(0)
        for share, played, moves in (
            (ride, player.counts, [Fraction(1)] * len(pays)),
            (1 - ride, counts, [Fraction(pay > 0) for pay in pays]),
        ):
            paid = [(multiplier * pay, up) for pay, up in zip(pays, moves, strict=True)]
            value += share * mean(played, [pay + up * above for pay, up in paid])
            square += share * mean(
                played, [pay**2 + up * (2 * pay * above + above_square) for pay, up in paid]
            )
            moves_up += share * mean(played, moves)
        chances = [
            (ride * riding + (1 - ride) * striking) / total
            for riding, striking in zip(player.counts, counts, strict=True)
        ]
        levels.insert(0, SolvedLevel(multiplier, ride, policy, chances, moves_up, value, square))
        above, above_square = value, square
    return levels


def chances_of_reaching(levels: list[SolvedLevel]) -> list[Fraction]:
    chances = [Fraction(1)]
    for level in levels[:-1]:
        chances.append(chances[-1] * level.moves_up)
    return chances
