"""How well cards go together: every pair, or the cards on offer."""

from typing import TYPE_CHECKING

from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.sidegames.affinity import AffinityResult

_MOST_SETS = 12


def _offers_page(result: "AffinityResult", style: PageStyle) -> Page:
    offers = result.offers or ()
    shown = [offer for at, offer in enumerate(offers) if at < _MOST_SETS or len(offer.take) == 1]
    rows = [
        [
            style.cards(offer.take),
            f"{offer.mean_pay:.4f}",
            f"{offer.gain:+.4f}",
            ", ".join(offer.rules_out),
        ]
        for offer in shown
    ]
    return [
        f"Having {style.cards(result.have)}: mean pay {result.mean_pay:.4f}",
        Grid(["Take", "Mean pay", "Gain", "Rules out"], rows, "<>><"),
        f"{len(shown)} of {len(offers)} choices; CSV lists them all."
        if len(shown) < len(offers)
        else "",
    ]


def _grid_page(result: "AffinityResult") -> Page:
    ranks = result.ranks or ()
    rows = [
        [rank, *(f"{pay:.2f}" for pay in row)]
        for rank, row in zip(ranks, result.grid or (), strict=True)
    ]
    return [
        Grid(["", *ranks], rows, "<>"),
        f"Suited above the diagonal, unsuited below. All hands average {result.mean_pay:.4f}.",
    ]


def affinity_page(result: "AffinityResult", style: PageStyle) -> Page:
    body = _offers_page(result, style) if result.offers else _grid_page(result)
    return [heading(result.game, result.name, result.coins), *body]
