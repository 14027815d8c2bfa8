"""A player's log: its luck, its years and its plan."""

import re
from typing import TYPE_CHECKING

from vpanalyzer.errors import printable
from vpanalyzer.quantities import approximately, counted, decimal_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import places_for

if TYPE_CHECKING:
    from vpanalyzer.api.log.log import LogPlan, LogResult
    from vpanalyzer.api.log.luck import LogCount, LoggedPlay, LogGroup

_LEAST_SHOWN = 1e-6
_CHECK_THE_LOG = " Check the games, the denominations and the lengths in the log."
_MISTAKES = " Wrong holds cost money too."


def log_page(result: "LogResult") -> Page:
    page = _played(result) + _groups(result) + _counts(result) + _years(result)
    if result.plan:
        page.append(_plan(result.plan))
    if result.seed is not None:
        page.append(f"A game was sampled, with seed {result.seed}, so ± is a standard error.")
    return page


def _chance(chance: float, error: float = 0.0, most: int = 4) -> str:
    if chance + error < _LEAST_SHOWN:
        return f"under {_LEAST_SHOWN:.4%}"
    places = places_for(error, 4 if chance < 0.001 else most)
    shown = plus_minus(error, percent=True, places=places)
    return f"{chance:.{places}%}{shown and plus_minus(max(error, _LEAST_SHOWN), percent=True)}"


def _expected(play: "LoggedPlay") -> str:
    return approximately(play.expected_result, play.expected_result_error, "+,.2f")


def _play_facts(label: str, play: "LoggedPlay") -> list[tuple[str, str]]:
    return [
        (label, f"{counted(play.sessions, 'session')}, {counted(play.hands, 'hand')}"),
        ("Coin-in", f"{play.coin_in:,.2f}"),
        ("Expected result", _expected(play)),
    ]


def _played(result: "LogResult") -> Page:
    if result.result is None:
        return []
    at_most, at_least = result.chance_at_most or 0.0, result.chance_at_least or 0.0
    error, verdict = result.chance_error or 0.0, str(result.verdict)
    figures = [
        *_play_facts("Played", result),
        ("Result", f"{result.result:+,.2f}"),
        ("That or worse", _chance(at_most, error)),
        ("That or better", _chance(at_least, error)),
    ]
    if result.cashback:
        figures.append(("Cash back", f"{result.cashback:+,.2f}, besides those results"))
    side = "badly or worse" if at_most < at_least else "well or better"
    rarity = min(at_most, at_least)
    share = f"About {rarity:.0%} of players" if rarity >= 0.1 else "Hardly any player"
    if max(_LEAST_SHOWN, 2 * error) < rarity < 0.1:
        share = f"About 1 player in {float(f'{1 / rarity:.2g}'):,.0f}"
    advice = _CHECK_THE_LOG * verdict.startswith("too") + _MISTAKES * verdict.startswith("too bad")
    return [
        facts(*figures),
        f"That is {verdict}. {share} would do as {side} on the same play.{advice}",
    ]


def _group_name(part: "LogGroup | LogCount") -> str:
    """A game's name may explain itself in brackets, for which there is no room."""
    name = printable(part.name or f"(no {part.by})")
    return re.sub(r" \(.*?\)", "", name) if part.by == "game" else name


def _groups(result: "LogResult") -> Page:
    tables: dict[str, list[list[str]]] = {}
    for group in result.groups:
        money = [f"{group.coin_in:,.2f}", _expected(group), f"{group.result:+,.2f}"]
        chance = _chance(group.chance_at_most, group.chance_error, 2)
        tables.setdefault(group.by, []).append([_group_name(group), *money, chance, group.verdict])
    header = ["Coin-in", "Expected", "Result", "That or worse", "Verdict"]
    page: Page = [
        Grid([printable(by).capitalize(), *header], rows, "<>>>><") for by, rows in tables.items()
    ]
    if page:
        page.append(
            f"Among {len(result.groups)} groups, some will stand out by chance. "
            "The verdicts allow for that."
        )
    return page


def _counts(result: "LogResult") -> Page:
    """A group's count is shown only where it stands out, and the whole log's does not."""
    from vpanalyzer.api.log.luck import ORDINARY

    usual = {each.counted for each in result.counts if not each.by and each.verdict == ORDINARY}
    rows = [
        [
            printable(count.counted) + (f", {_group_name(count)}" if count.by else ""),
            *(f"{count.hands:,}", f"{count.expected_hits:,.2f}", f"{count.hits:,}"),
            *(_chance(each, most=2) for each in (count.chance_at_most, count.chance_at_least)),
            count.verdict,
        ]
        for count in result.counts
        if not count.by or (count.verdict != ORDINARY and count.counted in usual)
    ]
    header = ["Count", "Hands", "Expected", "Hits", "That or fewer", "That or more", "Verdict"]
    return [Grid(header, rows, "<>>>>><")] if rows else []


def _years(result: "LogResult") -> Page:
    header, page = ["Year", "Winning sessions", "Losing sessions"], Page()
    rows = [
        [str(each.year or "none"), f"{each.wins:,.2f}", f"{each.losses:,.2f}"]
        for each in result.years
    ]
    if result.income_tax is not None:
        header += ["Income tax", *["The plan adds"] * bool(result.plan)]
        for row, year in zip(rows, result.years, strict=True):
            added = approximately(year.expected_tax or 0, year.expected_tax_error, ",.2f")
            row += [f"{year.tax:,.2f}", *[added] * bool(result.plan)]
        rate, share = (
            decimal_text(100 * (each or 0)) for each in (result.income_tax, result.deduct)
        )
        deducted = f"less {share}% of its losses" if result.deduct else "with no losses deducted"
        page.append(f"The income tax is {rate}% of a year's wins, {deducted}.")
    is_worth_showing = result.result is not None or (page and len(rows) > 1)
    return [Grid(header, rows), *page] if is_worth_showing else page


def _plan(plan: "LogPlan") -> Grid:
    figures = _play_facts("Planned", plan)
    if plan.cashback:
        figures.append(("Cash back", f"{plan.cashback:+,.2f}"))
    if plan.expected_tax is not None:
        figures.append(
            ("Expected tax", approximately(plan.expected_tax, plan.expected_tax_error, ",.2f"))
        )
    if plan.cashback or plan.expected_tax is not None:
        error = (plan.expected_result_error or 0) + (plan.expected_tax_error or 0)
        is_undone = plan.expected_net < 0 < plan.expected_result + plan.cashback
        net = approximately(plan.expected_net, error, "+,.2f")
        figures.append(("Expected in all", net + ": the tax turns an edge into a loss" * is_undone))
    before = " before income tax" * (plan.expected_tax is not None)
    return facts(*figures, ("End ahead", _chance(plan.chance_ahead, plan.chance_error, 2) + before))
