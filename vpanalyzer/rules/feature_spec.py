"""A feature as a paytable records it: its kind, and its settings, not yet checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from vpanalyzer.errors import VpaError, say
from vpanalyzer.quantities import counted
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Rule

MOST_LINES = 100


class FeatureKind(NamedTuple):
    """What is known of a feature without its rule: the head of its file in paytables/features."""

    name: str
    title: str
    other_names: Sequence[str] = ()
    bets: Fraction = Fraction(1)  # what a round costs on a line, in bets of the base game
    bet_on: str = ""  # where any bet is made that many times over, what each is on
    most_lines: int = MOST_LINES
    # More lines, on which only this is known: the return and the holds are those of one.
    lines_like_one: Sequence[int] = ()
    figures: Sequence[str] = ()  # the fields that it may add to a result
    goes_with: Sequence[str] = ()  # for a way of drawing lines, the features that it can carry
    parts: Sequence[str] = ()  # for such a pair: the way of drawing lines, and what it carries
    by_hand: str = ""  # its table of settings in which each row has what its hands earn

    @property
    def takes_extra_coins(self) -> bool:
        return self.bets > 1 and not self.bet_on

    def has(self, name: str | None) -> bool:
        return name in (self.name, *self.parts)

    def coins_bet(self, coins: int) -> Fraction:
        """The coins on a hand with this feature, where the base game would take `coins`."""
        return coins * (Fraction(1) if self.bet_on else self.bets)

    def bet_text(self, coins: int) -> str:
        return counted(self.coins_bet(coins), "coin") + f" a {self.bet_on}" * bool(self.bet_on)

    def check_lines(self, lines: int) -> None:
        if lines > self.most_lines and lines not in self.lines_like_one:
            most = "one line" if self.most_lines == 1 else f"at most {self.most_lines} lines"
            most += "".join(f", and in part for {more}" for more in self.lines_like_one)
            raise VpaError(say("{} is solved for {}; change {lines=}", self.title, most))

    def is_bought(self, coins: int, max_coins: int) -> bool:
        """Whether a bet plays it, and not the base game. Refuses one that plays neither."""
        price = self.coins_bet(max_coins)
        if self.takes_extra_coins and coins > max_coins and coins != price:
            takes = f"{counted(price, 'coin')} a line, or up to {max_coins} for the base game"
            refusal = f"a machine with {self.name} takes {takes}, but not {coins}"
            raise VpaError(say("{}; change {coins=}", refusal))
        return not self.takes_extra_coins or coins == price


@dataclass(frozen=True)
class FeatureSpec:
    about: FeatureKind = field(hash=False)
    # Numbers, text, lists and tables of those, as in the [feature] section of a file.
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # A preset is looked up again whenever the game or its lines change.
    is_preset: bool = field(default=False, compare=False)
    designed: Any = field(default=None, hash=False)  # the Feature itself, if it is a designer's own

    @property
    def kind(self) -> str:
        return self.about.name

    def by_row(self, key: str) -> dict[Rule | None, Any]:
        """A table of settings, by rule. The feature itself refuses one that is wrong."""
        table = self.settings.get(key)
        rows = table.items() if isinstance(table, Mapping) else ()
        return {known_row(str(name)): value for name, value in rows}
