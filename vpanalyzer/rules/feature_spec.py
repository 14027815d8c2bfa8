"""A feature as a paytable records it: its kind and its settings, not yet checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from vpanalyzer.errors import VpaError, option
from vpanalyzer.quantities import counted
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Rule

# The features that extra coins buy, and a line's bet with each, in largest bets of the base game.
PRICES = {
    "double-super-times-pay": Fraction(7, 5),
    "dream-card": Fraction(2),
    "hot-roll": Fraction(2),
    "quick-quads": Fraction(6, 5),
    "super-times-pay": Fraction(6, 5),
    "ultimate-x": Fraction(2),
}
# The features that take the base game's bet several times over, and what each bet is on.
BET_ON: dict[str | None, str] = {"multi-strike": " a level"}


def coins_bet(coins: int, kind: str | None) -> Fraction:
    """The coins on a line when that feature is played, where the base game would take `coins`."""
    return coins * PRICES.get(kind or "", Fraction(1))


def bet_text(coins: int, kind: str | None) -> str:
    return counted(coins_bet(coins, kind), "coin") + BET_ON.get(kind, "")


def is_bought(kind: str, coins: int, max_coins: int) -> bool:
    """Whether a bet plays the feature, and not the base game. Refuses one that plays neither."""
    price = coins_bet(max_coins, kind)
    if kind in PRICES and coins > max_coins and coins != price:
        raise VpaError(
            f"a machine with {kind} takes {counted(price, 'coin')} a line, or up to {max_coins} "
            f"for the base game, but not {coins}; change {option('coins')}"
        )
    return kind not in PRICES or coins == price


@dataclass(frozen=True)
class FeatureSpec:
    kind: str
    # Numbers, text, lists and tables of those, as in the [feature] section of a file.
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # A preset is looked up again whenever the game or its lines change.
    is_preset: bool = field(default=False, compare=False)

    def by_row(self, key: str) -> dict[Rule | None, Any]:
        """A table of settings, by rule. The feature itself refuses one that is wrong."""
        table = self.settings.get(key)
        rows = table.items() if isinstance(table, Mapping) else ()
        return {known_row(str(name)): value for name, value in rows}
