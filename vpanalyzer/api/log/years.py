"""Each year's wins and losses, the income tax on them, and what a plan adds to that tax."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.log.luck import EFFORT, with_doubt
from vpanalyzer.api.log.sessions import PricedRow
from vpanalyzer.bankroll.totals import Gains, Runs, Total, total_of
from vpanalyzer.quantities import Estimate
from vpanalyzer.readers.records.typed_dates import NO_YEAR

_BINS = 1000  # of one session's wins, and of its losses. A plan of many rows has fewer
_NOISE = 1e-15  # below this, a transform's output is only rounding


class IncomeTax(NamedTuple):
    rate: Fraction
    deduct: Fraction  # the share of the losses that comes off the wins


@dataclass(frozen=True)
class LogYear:
    """One calendar year of a log.

    Attributes:
        year: None for the rows that have none.
        wins: The total of its winning sessions so far.
        losses: That of its losing sessions, as a positive amount.
        tax: With `income_tax`, the tax on those.
        expected_tax: If the year has a plan too, what that adds to the tax on average.
        expected_tax_error: Its error.
    """

    year: int | None
    wins: float
    losses: float
    tax: float | None
    expected_tax: float | None = None
    expected_tax_error: float | None = None


def years_of(rows: Sequence[PricedRow], terms: IncomeTax | None) -> tuple[LogYear, ...]:
    years: dict[int | None, list[PricedRow]] = defaultdict(list)
    for row in rows:
        day = row.logged.day
        years[day.year if day and day.year != NO_YEAR else None].append(row)
    return tuple(_year(year, years[year], terms) for year in sorted(years, key=lambda y: y or 1e4))


def _year(year: int | None, rows: list[PricedRow], terms: IncomeTax | None) -> LogYear:
    results = [row.logged.result or Fraction(0) for row in rows]
    wins = sum((each for each in results if each > 0), Fraction(0))
    losses = wins - sum(results)
    if not terms:
        return LogYear(year, float(wins), float(losses), None)
    taxable, rate = wins - terms.deduct * losses, float(terms.rate)
    tax = float(terms.rate * taxable) if taxable > 0 else 0.0
    figures = year, float(wins), float(losses), tax
    if plan := [row for row in rows if row.logged.result is None]:
        (mean,) = with_doubt(
            plan, partial(_mean_taxable, plan, float(taxable), float(terms.deduct))
        )
        return LogYear(*figures, rate * mean.value - tax, rate * mean.error)
    return LogYear(*figures)


def _mean_taxable(
    plan: list[PricedRow], so_far: float, deduct: float, version: int
) -> list[Estimate]:
    """Each session adds its win, or takes off a share of its loss. Only a sum above 0 is taxed."""
    alike: dict[object, list[PricedRow]] = defaultdict(list)
    for row in plan:
        alike[row.law, row.stake.bet, row.hands].append(row)
    runs: Runs = Counter()
    effort, error, lost_variance = EFFORT // (len(alike) + 1), 0.0, 0.0
    for rows in alike.values():
        sessions = sum(row.logged.sessions for row in rows)
        total = total_of(rows[0].runs(version, sessions=1), effort)
        gains, lost = _taxable(total, deduct, _BINS / len(alike) ** 0.5)
        runs.update(gains.played(1, sessions))
        lost_variance += sessions * lost
        error += sessions * (1 - deduct) * _error_at_bend(total, 0)
    total = total_of(runs, effort)
    amounts, chances = total.results
    # Variance that is lost moves the mean by half itself times the density at the bend.
    reach = lost_variance**0.5
    error += _error_at_bend(total, -so_far) + reach * _chance_near(total, -so_far, reach)
    return [Estimate(float((amounts + so_far).clip(0) @ chances), error)]


def _taxable(total: Total, deduct: float, bins: float) -> tuple[Gains, float]:
    """What a session adds, gathered in bins at their own means, and the variance lost by that."""
    results, chances = (each[total.results.chances > _NOISE] for each in total.results)
    amounts = np.where(results > 0, results, deduct * results)
    if len(amounts) < bins:
        return Gains.independent(amounts, chances), 0.0
    # The bins are narrowest near 0, and none holds both a win and a loss.
    places = np.sign(amounts) * np.ceil(bins * np.sqrt(abs(amounts) / abs(results).max()))
    _, bin_of = np.unique(places, return_inverse=True)
    shares = np.bincount(bin_of, chances)
    means = np.bincount(bin_of, chances * amounts) / shares
    return Gains.independent(means, shares), float((amounts - means[bin_of]) ** 2 @ chances)


def _chance_near(total: Total, amount: float, reach: float) -> float:
    return abs(total.chance_below(amount + reach).value - total.chance_below(amount - reach).value)


def _error_at_bend(total: Total, bend: float) -> float:
    """Blur moves the mean of a bent line only through the results that are near its bend."""
    return total.blur * _chance_near(total, bend, total.blur)
