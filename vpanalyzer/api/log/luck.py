"""How likely the results and the counts of a log were, in all and group by group."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import numpy as np

from vpanalyzer.api.log.sessions import PricedRow, runs_of
from vpanalyzer.bankroll.fourier import hit_chances
from vpanalyzer.bankroll.totals import Runs, by_game, chances_below, of_runs
from vpanalyzer.quantities import Estimate

EFFORT = 1 << 22  # for `total_of`: a few tenths of a second
ORDINARY = "ordinary luck"
_UNUSUAL, _SUSPECT = 0.05, 0.001  # the chances of luck so far out, either way
_SLACK = 1e-5  # of money: less than any two results differ by

Groups = dict[tuple[str, str], list[PricedRow]]  # by a column's heading and its text


@dataclass(frozen=True, kw_only=True)
class LoggedPlay:
    """Some rows of a log. Results are money, after hand pays' tax and tips and before cash back.

    Attributes:
        sessions: How many they stand for.
        hands: Their rounds.
        coin_in: All that is bet.
        expected_result: The mean result of that play.
        cashback: What it earns besides, in money.
        expected_result_error: Where that mean is not exact, its error.
    """

    sessions: int
    hands: int
    coin_in: float
    expected_result: float
    cashback: float
    expected_result_error: float | None = None


@dataclass(frozen=True, kw_only=True)
class LogGroup(LoggedPlay):
    """The sessions of one game or casino.

    Attributes:
        by: "game", or the heading of the column that they share.
        name: What they have there.
        result: Their profit.
        chance_at_most: The chance of that result or a worse one.
        chance_at_least: Of that result or a better one.
        chance_error: The error of each.
        chance_in_any: At most this is the chance that luck takes some group so far out, either way.
        verdict: What that says, in words.
    """

    by: str
    name: str
    result: float
    chance_at_most: float
    chance_at_least: float
    chance_error: float
    chance_in_any: float
    verdict: str


@dataclass(frozen=True, kw_only=True)
class LogCount:
    """How often a hand came, in the sessions that counted it.

    Attributes:
        counted: The heading of its column.
        by: For a group, "game" or the heading of the column that it shares. None for the whole log.
        name: What the group has there.
        hands: The rounds of those sessions.
        hits: The count, over all the lines.
        expected_hits: Its mean.
        chance_at_most: The chance of that many or fewer, to within 1e-7.
        chance_at_least: Of that many or more.
        chance_in_any: At most this is the chance that luck takes some count so far out, either
            way: among the counts of the whole log, or for a group, among those of all groups.
        verdict: What that says, in words.
    """

    counted: str
    by: str | None
    name: str | None
    hands: int
    hits: int
    expected_hits: float
    chance_at_most: float
    chance_at_least: float
    chance_in_any: float
    verdict: str


def play_of(rows: Sequence[PricedRow]) -> dict[str, Any]:
    """The fields of LoggedPlay."""
    mean, error = np.sum([row.expected for row in rows], axis=0).tolist()
    return {
        "sessions": sum(row.logged.sessions for row in rows),
        "hands": sum(row.logged.sessions * row.hands for row in rows),
        "coin_in": float(sum(row.coin_in for row in rows)),
        "expected_result": mean,
        "cashback": float(sum(row.coin_in * row.stake.cashback for row in rows)),
        "expected_result_error": error or None,
    }


def with_doubt(
    rows: Sequence[PricedRow], figures: Callable[[int], list[Estimate]]
) -> list[Estimate]:
    """The figures under the best version of each row's law, with how far the others stray."""
    best, doubts = figures(0), max(row.law.doubts for row in rows)
    others = np.array([figures(1 + number) for number in range(doubts)] or [best])[:, :, 0]
    strays = np.sqrt(((others - [each.value for each in best]) ** 2).mean(axis=0)).tolist()
    return [
        Estimate(value, error + more) for (value, error), more in zip(best, strays, strict=True)
    ]


def chances_around(rows: Sequence[PricedRow], result: float, effort: int) -> list[Estimate]:
    """Of that result or less, and of that result or more."""

    def chances(version: int) -> list[Estimate]:
        around = result - _SLACK, result + _SLACK
        under, at_most = chances_below(runs_of(rows, version), around, effort)
        return [at_most, Estimate(1 - under.value, under.error)]

    return with_doubt(rows, chances)


def luck_of(rows: Sequence[PricedRow], effort: int, looks: int = 1) -> dict[str, Any]:
    result = float(sum(row.logged.result or 0 for row in rows))
    at_most, at_least = chances_around(rows, result, effort)
    error = max(at_most.error, at_least.error)
    # One jackpot that a sample missed explains any win, but a loss needs each session to be rare.
    if at_least.value < at_most.value or sum(row.logged.sessions for row in rows) == 1:
        error += max(row.law.unseen for row in rows)
    return {"result": result, "chance_error": error} | _judged(
        at_most.value, at_least.value, error, looks
    )


def _judged(at_most: float, at_least: float, error: float, looks: int) -> dict[str, Any]:
    """Bonferroni's bound, which holds however the groups overlap."""
    chance = min(1.0, 2 * looks * (min(at_most, at_least) + error))
    side = "bad" if at_most < at_least else "good"
    verdict = f"unusually {side} luck" if chance >= _SUSPECT else f"too {side} to put down to luck"
    return {
        "chance_at_most": at_most,
        "chance_at_least": at_least,
        "chance_in_any": chance,
        "verdict": ORDINARY if chance >= _UNUSUAL else verdict,
    }


def grouped(rows: Sequence[PricedRow], headings: Sequence[str]) -> Groups:
    """By game, and by the text of those columns in any case. A group of every row is left out."""
    groups: Groups = defaultdict(list)
    for by in ("game", *headings):
        spellings: dict[str, str] = {}
        for row in rows:
            name = " ".join((row.game if by == "game" else row.logged.machine.others[by]).split())
            groups[by, spellings.setdefault(_letters(name), name)].append(row)
    return {key: group for key, group in groups.items() if len(group) < len(rows)}


def _letters(name: str) -> str:
    """So that Caesar's and caesars are one casino."""
    return re.sub(r"['’,]|\.(?!\d)", "", normalize("NFKC", name).casefold())


def _looks(groups: Sequence[Sequence[PricedRow]]) -> int:
    """Two groups of the very same rows are one look."""
    return len({tuple(row.logged.machine.line for row in group) for group in groups})


def judged_groups(groups: Groups) -> tuple[LogGroup, ...]:
    looks = _looks(list(groups.values()))
    return tuple(
        LogGroup(by=by, name=name, **play_of(rows), **luck_of(rows, EFFORT // len(groups), looks))
        for (by, name), rows in groups.items()
    )


def judged_counts(rows: Sequence[PricedRow], groups: Groups) -> tuple[LogCount, ...]:
    headings = list(dict.fromkeys(heading for row in rows for heading in row.hits))
    counts = [_count(rows, heading, None, None, len(headings)) for heading in headings]
    looks = len(headings) * _looks(list(groups.values()))
    counts += [
        _count(group, heading, by, name, looks)
        for heading in headings
        for (by, name), group in groups.items()
        if any(heading in row.hits for row in group)
    ]
    return tuple(counts)


def _count(
    rows: Sequence[PricedRow], heading: str, by: str | None, name: str | None, looks: int
) -> LogCount:
    counting = {at: row.hits[heading] for at, row in enumerate(rows) if heading in row.hits}
    runs: Runs = Counter()
    for at, hits in counting.items():
        runs.update(hits.law.played(rows[at].hands, rows[at].logged.sessions))
    games = by_game(runs)

    def generating(z: complex) -> complex:
        by_round = (law.means_of(z**law.amounts) for law in games)
        return complex(np.prod(list(map(of_runs, by_round, games.values()))))

    seen = sum(hits.seen for hits in counting.values())
    expected = sum(hits.expected for hits in counting.values())
    # What one round leaves for the next may bring a second hit with it.
    together = 2 * max(int(law.amounts[-1]) for law in games)
    chances = hit_chances(generating, expected, expected, together)
    at_most = min(1.0, sum(chance for hits, chance in chances.items() if hits <= seen))
    at_least = min(1.0, sum(chance for hits, chance in chances.items() if hits >= seen))
    return LogCount(
        counted=heading,
        by=by,
        name=name,
        hands=sum(rows[at].hands * rows[at].logged.sessions for at in counting),
        hits=seen,
        expected_hits=expected,
        **_judged(float(at_most), float(at_least), 0.0, looks),
    )
