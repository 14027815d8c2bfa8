"""What several pages share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from vpanalyzer.cards import with_symbols
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.api.session_summary import Percentile
    from vpanalyzer.model.hold_changes import HoldChange


class PageStyle(NamedTuple):
    """What the reader's screen can show."""

    symbols: bool = False  # ♠ and █, rather than s and #

    def cards(self, names: Iterable[str]) -> str:
        return (with_symbols(names) if self.symbols else " ".join(names)) or "none"


def percentiles_grid(percentiles: Sequence["Percentile"]) -> Grid:
    header = ["Percentile", *(f"{each.percent}%" for each in percentiles)]
    return Grid(header, [["Result", *(f"{each.result:+,.2f}" for each in percentiles)]], "<>")


def hand_pay_facts(chance: float | None) -> list[tuple[str, str]]:
    if chance is None:
        return []
    return [("Hand pays", f"1 in {1 / chance:,.1f} deals" if chance else "never")]


def heading(game: str, name: str, coins: int, stake: str | None = None) -> str:
    bet = "" if counted(coins, "coin") in name else f", {counted(coins, 'coin')}"
    title = f"{name}{bet}" if name == game else f"{name}{bet} ({game})"
    return f"{title}\n{stake}" if stake else title


def play_text(strategy: str, feature: str | None) -> str:
    return f"{strategy}, {feature.title()}" if feature else strategy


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
