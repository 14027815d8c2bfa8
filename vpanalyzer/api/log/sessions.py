"""From the rows of a log to sessions, each with the law of what it could have brought."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from vpanalyzer.api.compare_list import listed_scenario
from vpanalyzer.bankroll.totals import Gains, Runs
from vpanalyzer.errors import Faults, VpaError, quoted, say
from vpanalyzer.model.money.session_laws import SessionLaw, hits_of, session_law
from vpanalyzer.model.named_rows import finer_rows, rows_named
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.quantities import Estimate, counted, money_text, parse_count
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.readers.records.session_logs import LoggedRow, count_columns
from vpanalyzer.results import Progress, no_progress

_MOST_HANDS = 10**8  # of one row
_AGREEMENT = Fraction(1, 50)  # between a row's hands and its coin-in
_NOT_COUNTED = ("?", "n/a", "na")
_MANY_DUE = "is left out where many were due. Write 0 if there were none"
_MOST_DUE_IF_EMPTY = 7  # with more hits due, an empty cell is far likelier to be uncounted than 0


class CountedHits(NamedTuple):
    law: Gains
    expected: float
    seen: int


class PricedRow(NamedTuple):
    logged: LoggedRow
    game: str  # in words
    stake: Stake
    hands: int  # of each session
    coin_in: Fraction  # of them all
    law: SessionLaw
    hits: dict[str, CountedHits]  # by the heading of each column that counts a hand

    @property
    def expected(self) -> Estimate:
        """Where the coin-in is not whole bets, the rest is at the same rate."""
        per_bet = float(self.coin_in / self.hands)
        return Estimate(*(per_bet * each for each in self.law.mean(self.hands)))

    def runs(self, version: int, sessions: int | None = None) -> Runs:
        count = sessions or self.logged.sessions
        return self.law.runs(float(self.stake.bet), self.hands, count, version)


def runs_of(rows: Iterable[PricedRow], version: int) -> Runs:
    runs: Runs = Counter()
    for row in rows:
        runs.update(row.runs(version))
    return runs


class _Play(NamedTuple):
    logged: LoggedRow
    scenario: Scenario
    hands: int
    coin_in: Fraction


def priced_rows(
    rows: Sequence[LoggedRow],
    defaults: Mapping[str, Any],
    seed: int,
    progress: Progress,
    notes: list[str],
) -> list[PricedRow]:
    """`defaults` fill the empty cells. Every row is checked before any game is solved."""
    terms = {name: value for name, value in defaults.items() if name != "strategy"}
    scenario_of = cache(lambda cells: listed_scenario(dict(cells), terms))
    has_denoms = any("denom" in row.machine.terms for row in rows)
    if not has_denoms and "denom" not in terms:
        notes.append(say("the log has no denom, so a coin is 1. For another, add {denom=}."))
    alike: dict[tuple[Scenario, str | None], list[_Play]] = defaultdict(list)
    with Faults() as faults:
        for row in rows:
            with faults.at(row.machine.line):
                cells = row.machine.terms
                if has_denoms and "denom" not in cells and "denom" not in terms:
                    raise VpaError(say("the denom is missing; fill it in, or add {denom=}"))
                scenario, speed = scenario_of(tuple(cells.items()))
                play = _Play(row, scenario, *_length(row, scenario.stake, speed))
                alike[_in_bets(scenario), cells.get("strategy")].append(play)

    priced, noted, sources = [], set[str](), cache(StrategySource)
    usual, hands_counted = StrategySource(defaults.get("strategy")), count_columns(rows)
    # Rows of one game are taken together, so that it is solved once.
    turns = sorted(alike, key=lambda key: key[0].paytable.id)
    with Faults() as faults:
        for done, (scenario, strategy) in enumerate(turns, 1):
            plays = alike[scenario, strategy]
            with faults.at(plays[0].logged.machine.line):
                source = sources(strategy) if strategy else usual
                played = scenario.unsolved().following(source, no_progress)
                law = session_law(played, max(play.hands for play in plays), seed)
                game = _game_name(played)
                counts = _Counts(hands_counted, played, notes)
                for play in plays:
                    with faults.at(play.logged.machine.line):
                        length, stake = (play.hands, play.coin_in), play.scenario.stake
                        row_hits = counts.of(play)
                        priced.append(PricedRow(play.logged, game, stake, *length, law, row_hits))
                # Each reading of a meter would have the same notes, but for its figures.
                if not (played.stake.meters and game in noted):
                    notes += [say("{} ({})", note, played.paytable.id) for note in played.notes]
                noted.add(game)
            progress(done / len(turns))
    for stake in {row.stake for row in priced}:
        notes += stake.idle_handpay_notes("nothing here")
    if any(row.stake.meters for row in priced):
        notes.append("in each session a meter pays once, and its row is then at its base pay.")
    if rounded := sum(
        row.coin_in != row.logged.sessions * row.hands * row.stake.bet for row in priced
    ):
        notes.append(
            f"in {counted(rounded, 'row')} the coin-in is not a whole number of bets. "
            "The chances are for the nearest number."
        )
    return sorted(priced, key=lambda row: row.logged.machine.line)


def _in_bets(scenario: Scenario) -> Scenario:
    """Without the terms that change no chance, so that all its stakes share one solution."""
    stake = scenario.stake._replace(cashback=Fraction(0))
    if not (stake.deducts or scenario.paytable.meters):
        stake = stake.before_tax()._replace(denom=Fraction(1))
    return replace(scenario, stake=stake, stake_given=True)


def _length(row: LoggedRow, stake: Stake, speed: Fraction) -> tuple[int, Fraction]:
    """The hands of each session, and the coin-in of them all."""
    lengths = row.lengths
    hands = lengths["hands"] if "hands" in lengths else round(lengths.get("hours", 0) * speed)
    coin_in = lengths.get("coin-in", hands * stake.bet)
    if "hands" not in lengths:
        hands = round(coin_in / stake.bet)
    elif abs(hands * stake.bet - coin_in) > stake.bet + _AGREEMENT * coin_in:
        raise VpaError(
            f"{counted(hands, 'hand')} make a coin-in of {money_text(hands * stake.bet)}, not "
            f"{money_text(coin_in)} ({stake}); mend the row, or empty one of the two"
        )
    count = parse_count(hands, "the hands of a session", 1, _MOST_HANDS // row.sessions)
    coin_in *= row.sessions
    if row.result is not None and -row.result > coin_in:
        raise VpaError(
            f"a loss of {money_text(-row.result)} is more than the whole coin-in of "
            f"{money_text(coin_in)} ({stake})"
        )
    return count, coin_in


def _game_name(played: Scenario) -> str:
    """A progressive is one game, whatever its meters read."""
    name = re.sub(r"( meters?)(?: [\d,.]*\d| /)+", r"\1", played.paytable.name)
    feature = played.feature.name
    title = feature_title(feature) if feature else ""
    return name if title in name else f"{name}, {title}"


class _Counts:
    """The columns that count hands, on one game."""

    def __init__(self, hands: Mapping[str, str], played: Scenario, notes: list[str]) -> None:
        self._hands, self._played, self._notes = hands, played, notes
        self._laws: dict[str, Gains] = {}

    def _law(self, heading: str) -> Gains:
        if heading not in self._laws:
            solution, game = self._played.solve(), self._played.paytable
            rows = rows_named(solution.machine, game.schedule, self._hands[heading])
            self._laws[heading] = hits_of(self._played, [solution.machine.rows[at] for at in rows])
            self._notes += [
                f"{quoted(heading)} leaves out {name}, which has a row of its own ({game.id})."
                for name in finer_rows(solution.machine, rows)
            ]
        return self._laws[heading]

    def of(self, play: _Play) -> dict[str, CountedHits]:
        found, sessions, game = {}, play.logged.sessions, self._played.paytable.id
        for heading in self._hands:
            cell = play.logged.machine.others[heading].strip("-–—")
            if play.logged.result is None or cell.lower() in _NOT_COUNTED:
                continue
            try:
                law = self._law(heading)
            except VpaError:
                if cell:
                    raise
                self._notes.append(
                    f"{quoted(heading)} is not counted in {game}: it has no such row."
                )
                continue
            most = sessions * play.hands * int(law.amounts[-1])
            seen = parse_count(cell or 0, f"the count under {quoted(heading)}", 0, most)
            expected = sessions * law.mean(play.hands)
            is_counted = cell or expected <= _MOST_DUE_IF_EMPTY
            if is_counted:
                found[heading] = CountedHits(law, expected, seen)
            if not cell:
                meaning = "is 0. Write ? if you did not count" if is_counted else _MANY_DUE
                self._notes.append(f"an empty cell under {quoted(heading)} {meaning}.")
        return found
