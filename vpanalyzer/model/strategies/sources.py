"""From what a user gives as a strategy to the holds that it allows in a game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, get_args, runtime_checkable

from vpanalyzer.cards import RANKS, Pack
from vpanalyzer.engine.solver import best_holds
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.machine import Machine, deck_of, machine_for
from vpanalyzer.model.solving.solution import ChartTerms, Solution
from vpanalyzer.model.strategies.functions import AskedFunction, StrategyFunction
from vpanalyzer.model.strategy import Strategy
from vpanalyzer.quantities import counted
from vpanalyzer.readers.catalog import game_of_id
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.text_files import (
    MOST_BYTES,
    STANDARD_INPUT,
    FileName,
    decode,
    is_file,
    read_small,
    source_name,
)
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable

if TYPE_CHECKING:
    from vpanalyzer.charts.language.holds import HoldTypes


@runtime_checkable
class ChartResult(Protocol):
    """What the library's `strategy` returns."""

    @property
    def chart(self) -> str | None: ...
    @property
    def strategy(self) -> str: ...


LevelName = Literal["simple", "basic", "advanced"]
LEVEL_NAMES: tuple[LevelName, ...] = get_args(LevelName)
# A level's name, a chart's file, text or result, another game, or a function.
StrategyName = (
    Literal["optimal", "safest", "goal"] | LevelName | Game | ChartResult | StrategyFunction
)

_MOST_CHARTS_KEPT = 100
# The rules generated so far, the last used last. A browser keeps them from visit to visit.
made_charts: dict[bytes, str] = {}


class ChartSubject(NamedTuple):
    """What a chart is made for, where that is no solution's own."""

    machine: Machine
    chart_terms: ChartTerms


class StrategySource:
    """A strategy as it was named. It is read once, however many games it is used for."""

    def __init__(self, typed: StrategyName | None) -> None:
        self._function = typed if callable(typed) else None
        self._asked: dict[Pack, AskedFunction] = {}
        self._chart_name = "your chart"
        if isinstance(typed, ChartResult) and typed.chart:
            self._chart_name = typed.strategy
            typed = typed.chart + "\n"
        if not self._function and not isinstance(typed, str | PathLike | Mapping | Paytable | None):
            raise VpaError(
                f"the strategy is a level, a chart, a game or a function, not {quoted(typed)}"
            )
        self._typed: Any = "optimal" if typed is None else typed
        self._word = self._typed.strip().lower() if isinstance(self._typed, str) else None

    @property
    def is_optimal(self) -> bool:
        return self._word == "optimal"

    @property
    def is_safest(self) -> bool:
        return self._word == "safest"

    @property
    def is_for_goal(self) -> bool:
        return self._word == "goal"

    @property
    def is_generated(self) -> bool:
        return self._word in LEVEL_NAMES

    def for_game(self, game: Paytable, progress: Progress, made_for: Solution | None) -> Strategy:
        """A generated chart is for the plain game, unless it is `made_for` a solution."""
        typed = self._typed
        if self._function:
            if game.pack not in self._asked:
                self._asked[game.pack] = AskedFunction(self._function, game.pack, progress)
            return self._asked[game.pack].strategy(deck_of(game.schedule))
        if self.is_generated:
            chart = generated_chart(game, str(self._word), progress, made_for)
            return replace(chart, is_for_gross_pays=made_for is None)
        if not isinstance(typed, str | PathLike) or not _may_be_chart(typed):
            return optimal_for(self._other_game, game)
        try:
            name = self._chart_name if _is_text(typed) else f"the chart {quoted(typed)}"
            return _follow_written(game, self._chart_text, typed, name)
        except VpaError as chart_error:
            if not is_file(typed):
                raise
            try:
                other = self._other_game
            except VpaError:
                raise chart_error from None
        return optimal_for(other, game)

    @cached_property
    def _chart_text(self) -> str:
        return _read_chart(self._typed)

    @cached_property
    def _other_game(self) -> Paytable:
        with located(
            f"the strategy is not {', '.join(LEVEL_NAMES)}, safest, a chart file or a game"
        ):
            return load(self._typed)


def optimal_for(other: Paytable, game: Paytable) -> Strategy:
    """The holds that are best in `other`, to be played in `game`."""
    other.refuse_feature("only a plain game's best holds can serve as a strategy")
    if (other.wild, other.pack) != (game.wild, game.pack):
        raise VpaError(
            f"{other.id} has {_deck_text(other)}, and {game.id} has {_deck_text(game)}; "
            "a strategy carries over only with the same pack and wild cards"
        )
    theirs = machine_for(other.schedule, machine_for(game.schedule).deck)
    notes = tuple(note + f" ({other.id})" for note in other.notes)
    allowed = best_holds(theirs.table, theirs.pays)
    return Strategy(f"optimal for {other.id}", allowed, theirs.deck, notes=notes)


def _deck_text(game: Paytable) -> str:
    wilds = [f"{card}s" if card in RANKS else card for card in game.wild]
    wilds += [counted(game.jokers, "joker")] * bool(game.jokers)
    return f"{game.pack.size} cards with {' and '.join(wilds) or 'none'} wild"


def written_chart(game: Paytable, source: FileName) -> Strategy:
    return _follow_written(game, _read_chart(source), source, "your chart")


def generated_chart(
    game: Paytable, level: str, progress: Progress, made_for: Solution | ChartSubject | None = None
) -> Strategy:
    """The chart of that level for the game's plain pays, or for some other `chart_terms`."""
    from hashlib import sha256

    from vpanalyzer.charts.language.naming import wild_word
    from vpanalyzer.charts.language.reading import FORMAT

    if not isinstance(level, str) or level not in LEVEL_NAMES:
        raise VpaError(f"the level is one of {', '.join(LEVEL_NAMES)}, not {quoted(level)}")
    machine = made_for.machine if made_for else machine_for(game.schedule)
    schedule = machine.schedule
    values = tuple(made_for.chart_terms.values if made_for else machine.pays)
    key = sha256(repr((schedule, values, level)).encode() + machine.rows_by_play.tobytes()).digest()
    if (rules := made_charts.pop(key, None)) is None:
        from vpanalyzer.charts.search.generating import LEVELS, generate
        from vpanalyzer.charts.search.section import Losses

        types = _hold_types(game)  # first, as its working arrays are large too
        losses = Losses(machine.table, values)
        rules = generate(types, losses, schedule.rules, LEVELS[level], progress)
    made_charts[key] = rules
    for oldest in list(made_charts)[:-_MOST_CHARTS_KEPT]:
        made_charts.pop(oldest, None)
    title = f"{level} chart {made_for.chart_terms.title if made_for else ''}".strip()
    advice = "Play the first rule that fits"
    if schedule.kinds.has_wilds:
        wilds = f"{wild_word(_hold_types(game))}s"
        advice += f", and keep {wilds}, except to draw to a natural royal"
    # What is priced is this very text, read like anyone else's.
    text = f"format {FORMAT}\n# {game.name}: {title}\n# {advice}.\n\n{rules}"
    return _follow(game, text, f"the {title}")


def _hold_types(game: Paytable) -> "HoldTypes":
    from vpanalyzer.charts.language.holds import hold_types_of

    return hold_types_of(machine_for(game.schedule))


def _follow(game: Paytable, text: str, name: str) -> Strategy:
    from vpanalyzer.charts.language.playing import follow

    schedule = game.schedule
    paid = [row.rule for row in schedule.rows if row.per_coin(schedule.coins) >= 1]
    chart = follow(text, _hold_types(game), paid)
    return Strategy(name, chart.allowed, chart=chart, notes=chart.notes)


def _follow_written(game: Paytable, text: str, source: FileName, name: str) -> Strategy:
    if _is_text(source):
        return _follow(game, text, name)
    with located(source_name(source)):
        return _follow(game, text, name)


def _is_text(source: object) -> bool:
    return isinstance(source, str) and "\n" in source


def _may_be_chart(source: FileName) -> bool:
    is_id = isinstance(source, str) and game_of_id(source.lower())
    is_only_for_games = is_id or re.search(r"(?i)\.(toml|json|xlsx)$", str(source))
    return (
        _is_text(source) or source == STANDARD_INPUT or (is_file(source) and not is_only_for_games)
    )


def _read_chart(source: object) -> str:
    if not isinstance(source, str | PathLike):
        raise VpaError(f"a chart is a file's name or several lines of text, not {quoted(source)}")
    if _is_text(source):
        if len(str(source)) > MOST_BYTES:
            raise VpaError("the chart is over 1 MB, the limit for a chart")
        return str(source)
    data = read_small(source, "chart")
    with located(source_name(source)):
        return decode(data)
