"""What several pages share."""

import textwrap
from collections.abc import Iterable, Sequence
from math import floor, log10
from typing import TYPE_CHECKING, NamedTuple

from vpanalyzer.cards import with_symbols
from vpanalyzer.errors import hint
from vpanalyzer.quantities import counted, percent_text, plus_minus
from vpanalyzer.readers.names.feature_names import feature_title, kind_named
from vpanalyzer.render.formats import LINE_WIDTH, Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.api.simulate.session_summary import Percentile
    from vpanalyzer.model.solving.hold_changes import HoldChange


class PageStyle(NamedTuple):
    """What the reader's screen can show."""

    symbols: bool = False  # ♠ and █, rather than s and #
    colours: bool = False  # and bold type

    def cards(self, names: Iterable[str]) -> str:
        return (with_symbols(names) if self.symbols else " ".join(names)) or "none"


def percentiles_grid(percentiles: Sequence["Percentile"]) -> Grid:
    header = ["Percentile", *(f"{each.percent}%" for each in percentiles)]
    return Grid(header, [["Result", *(f"{each.result:+,.2f}" for each in percentiles)]])


def places_for(error: float | None, most: int = 4) -> int:
    """The decimals of a percentage that its error leaves worth reading: two of the error's own."""
    return min(most, max(0, 1 - floor(log10(100 * error)))) if error else most


def hand_pay_facts(chance: float | None, error: float | None) -> list[tuple[str, str]]:
    if chance is None:
        return []
    if not error:
        return [("Hand pays", f"1 in {1 / chance:,.1f} hands" if chance else "never")]
    if error > chance / 2:
        return [("Hand pays", f"at most 1 in {1 / (chance + error):,.1f} hands")]
    rarest = 1 / (chance - error)
    return [("Hand pays", f"1 in {1 / chance:,.1f}{plus_minus(rarest - 1 / chance)} hands")]


def shortened(name: str, width: int) -> str:
    """A game's name lists every change made to it. The notes do too, so it can lose the last."""
    return textwrap.shorten(name, width, placeholder=" ...")


def with_feature(name: str, feature: str | None) -> str:
    is_unsaid = feature and feature_title(feature) not in name
    return f"{name}, {feature_title(feature)}" if feature and is_unsaid else name


def heading(
    game: str, name: str, coins: int, stake: str | None = None, feature: str | None = None
) -> str:
    """`coins` are the base game's, to which the feature that is played may add."""
    name, bet = with_feature(name, feature), f", {kind_named(feature).bet_text(coins)}"
    name = name.replace(f", {counted(coins, 'coin')}", bet)
    bet = "" if bet in name else bet
    title = f"{name}{bet}" if name == game else f"{name}{bet} ({game})"
    if len(title) > LINE_WIDTH:
        title = shortened(name, LINE_WIDTH - len(bet)) + bet
    return f"{title}\n{stake}" if stake else title


def play_text(strategy: str, feature: str | None) -> str:
    return f"{strategy}, {feature_title(feature)}" if feature else strategy


def share_text(share: float) -> str:
    return "always" if share == 1 else percent_text(min(max(share, 0.01), 0.99), 0)


def changes_page(changes: Sequence["HoldChange"], style: PageStyle, most: int = 20) -> Page:
    if not changes:
        return ["No play changes."]
    rows = [
        [
            change.play,
            change.instead_of,
            *([share_text(change.share)] if change.share is not None else []),
            percent_text(change.gain, 5),
            f"{style.cards(change.hand)}: {style.cards(change.hold)}",
        ]
        for change in changes[:most]
    ]
    rest = hint("; JSON lists them all.", page=".")
    more = f"{most} of {len(changes)} changes" + rest if len(changes) > most else ""
    if changes[0].share is None:
        return [Grid(["Hold", "Instead of", "Gain", "Example"], rows, "<<><"), more]
    return [
        Grid(["Hold", "Instead of", "Better", "Gain", "Example"], rows, "<<>><"),
        "Under Better, a percentage is the share of such deals on which the new hold beats the old."
        * any(change.share != 1 for change in changes[:most]),
        more,
    ]
