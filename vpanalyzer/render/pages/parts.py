"""What several pages share."""

import textwrap
from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import TYPE_CHECKING, NamedTuple

from vpanalyzer.cards import with_symbols
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.readers.feature_names import feature_title
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.api.session_summary import Percentile
    from vpanalyzer.model.hold_changes import HoldChange

_LINE_WIDTH = 100


class PageStyle(NamedTuple):
    """What the reader's screen can show."""

    symbols: bool = False  # ♠ and █, rather than s and #
    colours: bool = False  # and bold type

    def cards(self, names: Iterable[str]) -> str:
        return (with_symbols(names) if self.symbols else " ".join(names)) or "none"


def percentiles_grid(percentiles: Sequence["Percentile"]) -> Grid:
    header = ["Percentile", *(f"{each.percent}%" for each in percentiles)]
    return Grid(header, [["Result", *(f"{each.result:+,.2f}" for each in percentiles)]], "<>")


def plus_minus(error: float | None, *, percent: bool = False) -> str:
    """What follows an approximate figure: its error to two digits, rounded up."""
    if not error:
        return ""
    shown = 100 * error if percent else error
    unit = 10.0 ** (floor(log10(shown)) - 1)
    rounded = ceil(shown / unit - 1e-6) * unit
    text = f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:.2g}"
    return f" ± {text}{'%' * percent}"


def hand_pay_facts(chance: float | None, error: float | None) -> list[tuple[str, str]]:
    if chance is None:
        return []
    if not error:
        return [("Hand pays", f"1 in {1 / chance:,.1f} deals" if chance else "never")]
    if error > chance / 2:
        return [("Hand pays", f"at most 1 in {1 / (chance + error):,.1f} deals")]
    rarest = 1 / (chance - error)
    return [("Hand pays", f"1 in {1 / chance:,.1f}{plus_minus(rarest - 1 / chance)} deals")]


def shortened(name: str, width: int) -> str:
    """A game's name lists every change made to it. The notes do too, so it can lose the last."""
    return textwrap.shorten(name, width, placeholder=" ...")


def heading(game: str, name: str, coins: int, stake: str | None = None) -> str:
    bet = "" if counted(coins, "coin") in name else f", {counted(coins, 'coin')}"
    title = f"{name}{bet}" if name == game else f"{name}{bet} ({game})"
    if len(title) > _LINE_WIDTH:
        title = shortened(name, _LINE_WIDTH - len(bet)) + bet
    return f"{title}\n{stake}" if stake else title


def play_text(strategy: str, feature: str | None) -> str:
    return f"{strategy}, {feature_title(feature)}" if feature else strategy


def changes_page(changes: Sequence["HoldChange"], style: PageStyle, most: int = 20) -> Page:
    if not changes:
        return ["No play changes."]
    rows = [
        [
            change.play,
            change.instead_of,
            percent_text(change.gain, 5),
            f"{style.cards(change.hand)}: {style.cards(change.hold)}",
        ]
        for change in changes[:most]
    ]
    more = f"{most} of {len(changes)} changes; JSON lists them all." if len(changes) > most else ""
    return [Grid(["Hold", "Instead of", "Gain", "Example"], rows, "<<><"), more]
