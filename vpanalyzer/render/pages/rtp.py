"""A machine's return, row by row."""

from math import isclose, sqrt
from typing import TYPE_CHECKING

from vpanalyzer.quantities import decimal_text, percent_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import hand_pay_facts, heading, places_for, play_text

if TYPE_CHECKING:
    from vpanalyzer.api.rtp import RtpResult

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
    return Grid(header, rows)


def _spread_facts(result: "RtpResult") -> list[tuple[str, str]]:
    lines = [("Lines", str(result.lines))] if result.lines else []
    if result.variance is None or result.std_dev is None or result.hit_frequency is None:
        return lines
    error = result.variance_error or 0
    variance = f"{result.variance:,.6f}{plus_minus(error)}"
    std_dev_error = result.std_dev - sqrt(max(0, result.variance - error)) if error else None
    std_dev = f"{result.std_dev:,.6f}{plus_minus(std_dev_error)}"
    parts = {"  from the deal": result.deal_variance, "  from the draw": result.draw_variance}
    if result.long_run_variance != result.variance:
        parts["  in the long run"] = result.long_run_variance
    if result.lines:
        variance += " per unit of the whole bet"
        line_error = plus_minus(std_dev_error and std_dev_error * sqrt(result.lines))
        std_dev += f" ({result.std_dev_per_line:,.2f}{line_error} per line)" * (result.lines > 1)
    return [
        *lines,
        ("Variance", variance),
        *(
            (label, f"{part:,.6f}{plus_minus(error)}")
            for label, part in parts.items()
            if part is not None
        ),
        ("Standard deviation", std_dev),
        ("Hit frequency", percent_text(result.hit_frequency, 4) + " a line" * bool(lines)),
    ]


def _sampled(result: "RtpResult") -> list[tuple[str, str]]:
    if result.sampled_rtp is None:
        return []
    places = places_for(result.std_error)
    seen = " ± ".join(
        percent_text(each or 0, places) for each in (result.sampled_rtp, result.std_error)
    )
    return [("Sampled return", f"{seen} in {result.samples:,} hands, seed {result.seed}")]


def _rows_multiply_out(result: "RtpResult") -> bool:
    return all(isclose(row.pay * row.probability, row.contribution) for row in result.rows)


def rtp_page(result: "RtpResult") -> Page:
    favours = " (the player has the edge)" if result.house_edge < 0 else ""
    exact = f" = {result.rtp_exact}" if len(str(result.rtp_exact)) <= _LONGEST_FRACTION else ""
    error = plus_minus(result.rtp_error, percent=True)
    edge_error = plus_minus(result.rtp_error, percent=True, places=6)
    gross = [] if result.gross_rtp is None else [("Machine pays", percent_text(result.gross_rtp))]
    own = [list(line) for line in result.feature_figures.table]
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        facts(
            ("Return", percent_text(result.rtp) + (error or exact)),
            *_sampled(result),
            *gross,
            *result.feature_figures.facts,
            ("Play", play_text(result.strategy, result.feature)),
            ("House edge", percent_text(result.house_edge) + edge_error + favours),
            *_spread_facts(result),
            *hand_pay_facts(result.handpay_probability, result.handpay_error),
        ),
        Grid(own[0], own[1:]) if own else "",
        _rows_grid(result),
        ""
        if _rows_multiply_out(result)
        else "A row's Return is of the whole bet, feature included.",
    ]
