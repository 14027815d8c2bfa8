"""The whole answer for a log: its luck, its years and its plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Unpack

from vpanalyzer.api.log.course import course_panel
from vpanalyzer.api.log.luck import (
    EFFORT,
    LogCount,
    LoggedPlay,
    LogGroup,
    chances_around,
    grouped,
    judged_counts,
    judged_groups,
    luck_of,
    play_of,
)
from vpanalyzer.api.log.sessions import PricedRow, priced_rows
from vpanalyzer.api.log.years import IncomeTax, LogYear, years_of
from vpanalyzer.api.scenarios import takes_terms
from vpanalyzer.errors import VpaError, located, quoted, say, term
from vpanalyzer.model.terms import ListTerms, given_in, parsed, terms_in
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import Plot
from vpanalyzer.quantities import Count, Number, parse_count, parse_rate
from vpanalyzer.readers.records.headed_tables import heading_key
from vpanalyzer.readers.records.session_logs import LoggedRow, read_log, text_columns
from vpanalyzer.readers.records.typed_dates import NO_YEAR, ORDERS
from vpanalyzer.readers.text_files import FileName, source_name
from vpanalyzer.results import Progress, Record, Result, as_record, no_progress


@dataclass(frozen=True, kw_only=True)
class LogPlan(LoggedPlay):
    """The rows that have no result yet.

    Attributes:
        chance_ahead: The chance that they end with a profit, with cash back and before income tax.
        chance_error: Its error.
        expected_tax: With `income_tax`, what they add to the tax on average.
        expected_net: The expected result, plus the cash back, less that tax.
        expected_tax_error: The error of that tax.
    """

    chance_ahead: float
    chance_error: float
    expected_tax: float | None
    expected_net: float
    expected_tax_error: float | None = None


@dataclass(frozen=True, kw_only=True)
class LogResult(LoggedPlay, Result, Plotted):
    """A log. Its own totals are of the rows with a result, or if there are none, of the plan.

    Attributes:
        result: The profit, as written down. None if the log is all a plan, as are the next four.
        chance_at_most: The chance of that result or a worse one.
        chance_at_least: Of that result or a better one.
        chance_error: The error of each: a bound, or with a `seed`, a standard error.
        verdict: In words, whether that is ordinary luck.
        expected_tax: With `income_tax`, what the plan adds to the tax on average.
        expected_tax_error: Its error.
        income_tax: The rate given.
        deduct: The share of losses that is deducted.
        seed: Where a game had to be sampled, the seed.
        groups: The same by game, by casino and by any other column asked for.
        counts: The hands that the log counts: in all, and then in each group.
        years: Each year's wins, losses and tax.
        plan: The rows with no result, if there are any.
        notes: What was assumed.
    """

    result: float | None
    chance_at_most: float | None
    chance_at_least: float | None
    chance_error: float | None
    verdict: str | None
    expected_tax: float | None
    expected_tax_error: float | None = None
    income_tax: float | None = None
    deduct: float | None = None
    seed: int | None = None
    groups: tuple[LogGroup, ...]
    counts: tuple[LogCount, ...]
    years: tuple[LogYear, ...]
    plan: LogPlan | None
    notes: tuple[str, ...]
    _courses: dict[str, list[PricedRow]] = field(repr=False, compare=False)

    _repeated = ("seed",)

    def _own_records(self) -> list[Record]:
        parts: dict[str, Sequence[Any]] = {"all": [self], "group": self.groups}
        parts |= {"count": self.counts, "year": self.years, "plan": [self.plan] * bool(self.plan)}
        return [
            {"part": part, "by": None, "name": None}
            | {name: value for name, value in as_record(item).items() if name not in _NESTED}
            for part, items in parts.items()
            for item in items
        ]

    def _plot(self) -> Plot:
        seed = "" if self.seed is None else f" (sampled, seed {self.seed})"
        panels = [course_panel(title + seed, rows) for title, rows in self._courses.items()]
        return Plot("", panels, (8, 4.5 * len(panels)))


_NESTED = ("groups", "counts", "years", "plan")
_OF_LUCK = ("result", "chance_at_most", "chance_at_least", "chance_error", "verdict")


@takes_terms
def log(
    file: FileName,
    *,
    game: str | None = None,
    by: str | Iterable[str] = (),
    income_tax: Number | None = None,
    deduct: Number | None = None,
    date_order: str | None = None,
    year: Count | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[ListTerms],
) -> LogResult:
    """A player's sessions against what they should have brought, with their income tax.

    Args:
        file: A CSV file or workbook with a session on each row. The terms fill its empty cells.
        game: The name or the file of the game, for rows that name none.
        by: The headings of columns to group by, besides the game and the casino.
        income_tax: The rate on a year's winning sessions, such as 0.24 or "24%". `tax` is another
            thing: what is withheld from a hand pay.
        deduct: The share of the year's losing sessions that comes off those wins. By default, none.
        date_order: "mdy", "dmy" or "ymd", where the dates do not show it.
        year: That of the rows which have none.
        seed: For a game that has to be sampled. By default, one is chosen and reported.

    >>> round(log("examples/sessions.csv").coin_in)
    116000
    """
    if deduct is not None and income_tax is None:
        raise VpaError(say("{deduct=} lowers an income tax; give its rate with {income_tax=}"))
    if date_order not in (None, *ORDERS):
        raise VpaError(say("{date_order=} is mdy, dmy or ymd, not {}", quoted(date_order)))
    if not isinstance(game, str | None):
        raise VpaError(say("{game=} fills cells, so it is the name of a game or of its file"))
    tax = None
    if income_tax is not None:
        tax = IncomeTax(
            parse_rate(income_tax, "the income tax"), parse_rate(deduct or 0, term("deduct"))
        )
    usual_year = None if year is None else parse_count(year, "the year", 1970, 2099)
    defaults, sample = given_in(ListTerms, terms), chosen_seed(seed)
    parsed(ListTerms, defaults)  # so that a bad option is not blamed on every row

    notes: list[str] = []
    logged = read_log(file, terms_in(ListTerms), game, date_order, usual_year, notes)
    with located(source_name(file)):
        headings = _headings_to_group(logged, by, notes)
        _check_results(logged, tax, notes)
        rows = priced_rows(logged, defaults, sample, progress, notes)
    rows.sort(key=lambda row: row.logged.day or date.max)
    played = [row for row in rows if row.logged.result is not None]
    planned = [row for row in rows if row.logged.result is None]
    years, groups = years_of(rows, tax), grouped(played, headings)
    plan = _plan(planned, years, tax) if planned else None
    luck: dict[str, Any] = luck_of(played, EFFORT) if played else dict.fromkeys(_OF_LUCK)
    is_sampled = any(row.law.seed is not None for row in rows)
    if seed is not None and not is_sampled:
        notes.append(say("nothing had to be sampled, so {seed=} was not used."))
    if tax and any(row.stake.tax for row in rows):
        notes.append(
            "the income tax is on results after what is withheld from hand pays, and gives no "
            "credit for that."
        )
    courses = {f"Played: {luck['verdict']}": played, "Planned": planned}
    return LogResult(
        **play_of(played or planned),
        **{name: luck[name] for name in _OF_LUCK},
        expected_tax=plan.expected_tax if plan else None,
        expected_tax_error=plan.expected_tax_error if plan else None,
        income_tax=float(tax.rate) if tax else None,
        deduct=float(tax.deduct) if tax else None,
        seed=sample if is_sampled else None,
        groups=judged_groups(groups),
        counts=judged_counts(played, groups),
        years=years,
        plan=plan,
        notes=tuple(dict.fromkeys(notes)),
        _courses={title: part for title, part in courses.items() if part},
    )


def _headings_to_group(
    rows: list[LoggedRow], by: str | Iterable[str], notes: list[str]
) -> list[str]:
    texts = {heading_key(name): name for name in text_columns(rows)}
    chosen = ["casino"] * ("casino" in texts)
    for typed in by if isinstance(by, Iterable) and not isinstance(by, str) else [by]:
        if (key := heading_key(str(typed))) in texts:
            chosen.append(texts[key])
        elif key != "game":
            listed = ", ".join(["game", *map(quoted, texts.values())])
            raise VpaError(say("{by=} is one of {}, not {}", listed, quoted(typed)))
    if unused := [quoted(name) for name in texts.values() if name not in chosen]:
        notes.append(f"columns that change no figure: {', '.join(unused)}.")
    return list(dict.fromkeys(chosen))


def _check_results(rows: Sequence[LoggedRow], tax: IncomeTax | None, notes: list[str]) -> None:
    if joint := next((row for row in rows if row.sessions > 1 and row.result is not None), None):
        if tax:
            raise VpaError(
                "one result for several sessions hides which of them won, and the income tax "
                "depends on that; give each a row of its own",
                line=joint.machine.line,
            )
        notes.append(
            "on a row of several sessions, the length is that of each and the result that of all. "
            "The year's wins and losses count it as one session."
        )
    if tax and any(not row.day or row.day.year == NO_YEAR for row in rows):
        notes.append("the rows with no year are taxed together, as a year of their own.")


def _plan(rows: list[PricedRow], years: Sequence[LogYear], tax: IncomeTax | None) -> LogPlan:
    play = play_of(rows)
    behind, _ = chances_around(rows, -play["cashback"], EFFORT)
    added = sum(year.expected_tax or 0 for year in years)
    return LogPlan(
        **play,
        chance_ahead=1 - behind.value,
        chance_error=behind.error,
        expected_tax=added if tax else None,
        expected_net=play["expected_result"] + play["cashback"] - added,
        expected_tax_error=sum(year.expected_tax_error or 0 for year in years) or None,
    )
