"""The side games: affinity, Auction Poker, showdowns and Poker Squares."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, by_columns, facts
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.sidegames.affinity import AffinityResult
    from vpanalyzer.sidegames.auction.advice import AuctionAdvice
    from vpanalyzer.sidegames.auction.simulation import AuctionSimulation
    from vpanalyzer.sidegames.rank import RankResult
    from vpanalyzer.sidegames.squares.squares import SquaresAdvice, SquaresScore, SquaresSimulation

_MOST_SETS = 12


def _offers_page(result: "AffinityResult", style: PageStyle) -> Page:
    offers = result.offers or ()
    shown = [offer for at, offer in enumerate(offers) if at < _MOST_SETS or len(offer.take) == 1]
    columns = {
        "Take": [style.cards(offer.take) for offer in shown],
        "Mean pay": [f"{offer.mean_pay:.4f}" for offer in shown],
        "Gain": [f"{offer.gain:+.4f}" for offer in shown],
        "Rules out": [", ".join(offer.rules_out) for offer in shown],
    }
    having = f"Having {style.cards(result.have)}: mean pay {result.mean_pay:.4f}"
    more = f"{len(shown)} of {len(offers)} choices; CSV lists them all."
    return [having, by_columns(columns, "<>><"), more if len(shown) < len(offers) else ""]


def _grid_page(result: "AffinityResult") -> Page:
    ranks = result.ranks or ()
    rows = [
        [rank, *(f"{pay:.2f}" for pay in row)]
        for rank, row in zip(ranks, result.grid or (), strict=True)
    ]
    return [
        Grid(["", *ranks], rows),
        f"Suited above the diagonal, unsuited below. All hands average {result.mean_pay:.4f}.",
    ]


def affinity_page(result: "AffinityResult", style: PageStyle) -> Page:
    body = _offers_page(result, style) if result.offers else _grid_page(result)
    return [heading(result.game, result.name, result.coins), *body]


def _measured(value: float, error: float, unit: str = "") -> str:
    """The error is rounded up, so that it never reads as 0."""
    return f"{value:.1f}{unit} ± {ceil(10 * error) / 10:.1f}{unit}"


def bids_page(result: "AuctionAdvice", style: PageStyle) -> Page:
    rows = [
        [style.cards([each.card]), str(each.bid or "pass"), f"{each.gain:+.1f}", each.reason]
        for each in result.bids
    ]
    return [
        f"Having {style.cards(result.have) if result.have else 'no cards'}: "
        f"mean bonus {result.mean_bonus:.1f} ({result.bonuses})",
        Grid(["Card", "Bid", "Gain", "Why"], rows, "<>><"),
        f"The {result.personality} player bids {sum(each.bid for each in result.bids)} chips in "
        "all. A gain is the change in the mean bonus.",
    ]


def tournaments_page(result: "AuctionSimulation") -> Page:
    rows = [
        [
            player.name,
            str(player.seats),
            _measured(100 * player.win_rate, 100 * player.std_error, "%"),
            _measured(player.mean_chips, player.mean_chips_error),
            _measured(100 * player.unfinished_rate, 100 * player.unfinished_error, "%"),
        ]
        for player in sorted(result.players, key=lambda player: -player.win_rate)
    ]
    return [
        Grid(["Player", "Seats", "Wins per seat", "Mean chips", "Unfinished hands"], rows),
        f"{result.games:,} tournaments, seed {result.seed}; {result.bonuses}.\n"
        "Each ± is one standard error.",
    ]


def rank_page(result: "RankResult", style: PageStyle) -> Page:
    hands = result.hands
    words = {
        "#": [str(number + 1) for number in range(len(hands))],
        "Hand": [style.cards(hand.hand) for hand in hands],
    }
    figures = {}
    if hands[0].best:
        words["Best five"] = [style.cards(hand.best or ()) for hand in hands]
        if hands[0].plays_as:
            words["Plays as"] = ["".join(hand.plays_as or ()) for hand in hands]
        words["Name"] = [hand.name or "" for hand in hands]
        figures["Strength"] = [f"{hand.strength:,}" for hand in hands]
    if not result.winners:
        figures["Win"] = [percent_text(hand.win, 2) for hand in hands]
        figures["Tie"] = [percent_text(hand.tie, 2) for hand in hands]
    grid = by_columns(words | figures, "<" * len(words) + ">")
    verdict = f"Over all {counted(result.boards, 'board')}."
    if len(result.winners) > 1:
        verdict = f"Split between hands {' and '.join(map(str, result.winners))}."
    elif result.winners:
        verdict = f"Hand {result.winners[0]} wins." if len(hands) > 1 else ""
    return [f"Board: {style.cards(result.board)}" if result.board else "", grid, verdict]


def _picture(grid: Sequence[str | None], style: PageStyle, marks: Mapping[int, str]) -> Grid:
    cells = [
        marks.get(at) or (style.cards([card]) if card else ".") for at, card in enumerate(grid)
    ]
    return Grid(
        ["", *"12345"], [[str(row + 1), *cells[5 * row : 5 * row + 5]] for row in range(5)], ">"
    )


def score_page(result: "SquaresScore", style: PageStyle) -> Page:
    columns = {
        "Line": [line.line for line in result.lines],
        "Cards": [style.cards(line.cards) for line in result.lines],
        "Makes": [line.row for line in result.lines],
        "Points": [decimal_text(line.points) for line in result.lines],
    }
    total = f"{decimal_text(result.score)} ({result.points})"
    if result.finished:
        return [by_columns(columns, "<<<>"), f"Score: {total}"]
    columns["If filled at random"] = [f"{line.expected:.2f}" for line in result.lines]
    caveat = "Each line is filled as if alone: the cards in other lines may come again."
    return [by_columns(columns, "<<<>"), f"Score so far: {total}", caveat]


def placement_page(result: "SquaresAdvice", style: PageStyle) -> Page:
    best, card = result.cells[0], style.cards([result.card])
    rows = [
        [
            str(cell.row),
            str(cell.column),
            f"{cell.score:.2f} ± {cell.std_error:.2f}",
            "best" if cell is best else f"{cell.behind:.2f} ± {cell.behind_error:.2f}",
        ]
        for cell in result.cells
    ]
    return [
        f"Put {card} in row {best.row}, column {best.column}.",
        _picture(result.grid, style, {5 * best.row + best.column - 6: f"[{card}]"}),
        Grid(["Row", "Column", "Final score", "Behind"], rows, ">"),
        f"{result.points}; {result.samples:,} play-outs each, seed {result.seed}.\n"
        "Each ± is one standard error.",
    ]


def advisor_page(result: "SquaresSimulation") -> Page:
    figures = facts(
        ("Mean score", f"{result.mean:.2f} ± {result.std_error:.2f} (one standard error)"),
        ("Range", f"{decimal_text(min(result.scores))} to {decimal_text(max(result.scores))}"),
        ("Games", f"{result.games:,}, {result.points}"),
        ("Play-outs", f"{result.samples:,} for each cell"),
        ("Seed", str(result.seed)),
    )
    return [figures]
