"""A machine's return, row by row."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import hand_pay_facts, heading, play_text

if TYPE_CHECKING:
    from vpanalyzer.api.rtp import RtpResult
    from vpanalyzer.model.features.multi_strike import StrikeLevel

_LONGEST_FRACTION = 60


def _rows_grid(result: "RtpResult") -> Grid:
    header = ["Row", "Pay", "Combinations", "Probability", "1 in", "Return", "Share"]
    rows = [
        [
            row.row,
            decimal_text(row.pay),
            f"{row.combinations or 0:,}",
            percent_text(row.probability),
            "never" if row.one_in is None else f"{row.one_in:,.1f}",
            percent_text(row.contribution, 4),
            percent_text(row.share, 1),
        ]
        for row in result.rows
    ]
    total = ["total", "", f"{result.combinations:,}", percent_text(1), ""]
    rows.append([*total, percent_text(sum(row.contribution for row in result.rows), 4), ""])
    if result.rows[0].combinations is None:
        header, *rows = ([*line[:2], *line[3:]] for line in (header, *rows))
    return Grid(header, rows, "<>")


def _levels_grid(levels: "tuple[StrikeLevel, ...]") -> Grid:
    rows = [
        [
            str(level.level),
            f"{level.multiplier}×",
            percent_text(level.free_ride, 2),
            percent_text(level.chance_reached, 4),
            f"{level.value:.6f}",
            percent_text(level.contribution, 4),
        ]
        for level in levels
    ]
    return Grid(["Level", "Pays", "Free Ride", "Reached", "Value", "Return"], rows, "<>")


def _spread_facts(result: "RtpResult") -> list[tuple[str, str]]:
    variance, std_dev = f"{result.variance:,.6f}", f"{result.std_dev:,.6f}"
    parts = {"  from the deal": result.deal_variance, "  from the draw": result.draw_variance}
    if result.long_run_variance != result.variance:
        parts["  in the long run"] = result.long_run_variance
    if result.lines:
        variance += " per unit of the whole bet"
        std_dev += f" ({result.std_dev_per_line:.2f} per line)"
    return [
        *([("Lines", str(result.lines))] if result.lines else []),
        ("Variance", variance),
        *((label, f"{part:,.6f}") for label, part in parts.items() if part is not None),
        ("Standard deviation", std_dev),
    ]


def rtp_page(result: "RtpResult") -> Page:
    favours = " (the player has the edge)" if result.house_edge < 0 else ""
    exact = f" = {result.rtp_exact}" if len(str(result.rtp_exact)) <= _LONGEST_FRACTION else ""
    if result.rtp_error is not None:
        exact = f" ± {100 * result.rtp_error:.1g}%"
    gross = [] if result.gross_rtp is None else [("Machine pays", percent_text(result.gross_rtp))]
    hits = percent_text(result.hit_frequency, 4) + (" a line" if result.lines else "")
    return [
        heading(result.game, result.name, result.coins, result.stake),
        facts(
            ("Return", percent_text(result.rtp) + exact),
            *gross,
            ("Play", play_text(result.strategy, result.feature)),
            ("House edge", percent_text(result.house_edge) + favours),
            *_spread_facts(result),
            ("Hit frequency", hits),
            *hand_pay_facts(result.handpay_probability),
        ),
        _levels_grid(result.levels) if result.levels else "",
        _rows_grid(result),
    ]
