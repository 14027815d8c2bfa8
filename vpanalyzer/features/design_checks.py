"""Finding the slips in a designer's own feature that would give a wrong figure and no error."""

import inspect
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from types import CodeType

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.machine import Machine
from vpanalyzer.model.feature import Feature, FinalRow
from vpanalyzer.model.solving.play import proportions
from vpanalyzer.model.solving.state_graph import StateGraph, Turn, exact_amount, pay_of
from vpanalyzer.montecarlo.lines import CardGrid
from vpanalyzer.readers.names.feature_names import register
from vpanalyzer.rules.feature_spec import FeatureKind
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.schedule import PaySchedule

_REPEATED_TURNS = 200  # in all, to see whether a rule rolls dice of its own
_MEMBERS = ("bets", "grid", "step", "reveal", "state_text", "state_asked")
_MEANT = {"cost": "bets", "price": "bets", "coins": "bets", "paylines": "grid"}
_ALIKE = 0.8


def designed_kind(feature: Feature) -> FeatureKind:
    with located(feature.title):
        if not isinstance(feature.name, str) or not feature.name:
            raise VpaError(f"its name must be text, not {quoted(feature.name)}")
        _refuse_misnamed_members(feature)
        if not isinstance(feature.grid, CardGrid | None):
            raise VpaError(f"its grid must be a vpanalyzer.CardGrid, not {quoted(feature.grid)}")
        if (bets := exact_amount(feature.bets, "bets")) < 1:
            raise VpaError(f"bets counts the base game's bet too, so it is 1 or more, not {bets}")
    register(kind := FeatureKind(feature.name, feature.title, bets=bets))
    return kind


def check_rule(feature: Feature, schedule: PaySchedule) -> None:
    machine = feature.machine(schedule, None)
    dice = random.getstate()
    graph = StateGraph(feature, machine)
    with located(feature.title):
        if random.getstate() != dice or not _is_steady(graph):
            raise VpaError(
                "reveal and step must answer alike each time. Draw nothing at random: return a "
                "list of steps, each with its chance=. Remember nothing but the position, then="
            )
        _refuse_unknown_rows(feature, machine, graph)
        for turns in graph.turns_at.values():
            _refuse_unseen_states(feature, turns)


def _refuse_misnamed_members(feature: Feature) -> None:
    own = _own_members(feature)
    for name in own.keys() - {*_MEMBERS}:
        near = get_close_matches(name, _MEMBERS, n=1, cutoff=_ALIKE)
        meant = near[0] if near else _MEANT.get(name)
        if meant and meant not in own:
            raise VpaError(f"it has {name}, which vpa does not read, but no {meant}; rename it")


def _own_members(feature: Feature) -> dict[str, object]:
    owners = [cls for cls in reversed(type(feature).__mro__) if cls not in Feature.__mro__]
    members = (member for owner in (*owners, feature) for member in vars(owner).items())
    return {name: value for name, value in members if not name.startswith("__")}


def _is_steady(graph: StateGraph) -> bool:
    def rules(turns: list[Turn]) -> list[object]:
        return [(turn.state, turn.chance, turn.steps) for turn in turns]

    return all(
        rules(graph.turns_from(position)) == rules(turns)
        for _ in range(1 + _REPEATED_TURNS // len(graph.turns))
        for position, turns in graph.turns_at.items()
    )


def _refuse_unknown_rows(feature: Feature, machine: Machine, graph: StateGraph) -> None:
    """A test for a row that the game lacks is never true, and its prize would never be paid."""
    sought: set[str] = set()

    class WatchedRow(FinalRow):
        def __eq__(self, other: object) -> bool:
            sought.update([other] if isinstance(other, str) else [])
            return super().__eq__(other)

        def __hash__(self) -> int:
            # A dict or a set does not show its keys to the row, so look at the rule's own words.
            sought.update(row_like)
            return super().__hash__()

        def is_a(self, hand: str) -> bool:
            hands.add(hand)
            return super().is_a(hand)

    hands: set[str] = set()
    row_like = {
        word
        for word in _words_in(_own_members(feature), set())
        if known_row(word) or get_close_matches(word, machine.rows, n=1, cutoff=_ALIKE)
        if word not in (feature.name, feature.title)
    }
    for turn in graph.turns:
        for name, pay in zip(machine.rows, machine.pays, strict=True):
            feature.step(turn.state, WatchedRow.of(machine, name), pay)
    known = {*machine.rows, *hands, *graph.turns_at, *(turn.state for turn in graph.turns)}
    if unknown := sorted(word for word in sought if word not in known):
        raise VpaError(
            f"step looks for the row {quoted(unknown[0])}, but this game's rows are "
            f"{', '.join(machine.rows)}. For a kind of hand in any game, use row.is_a(...)"
        )


def _words_in(value: object, seen: set[int]) -> Iterator[str]:
    """The text in a value: in its containers, and in its functions and the variables they use."""
    if isinstance(value, str):
        yield value
    elif id(value) not in seen:
        seen.add(id(value))
        for part in _parts_of(value):
            yield from _words_in(part, seen)


def _parts_of(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return [*value.keys(), *value.values()]
    if isinstance(value, set | frozenset | tuple | list):
        return list(value)
    if isinstance(value, CodeType):
        return list(value.co_consts)
    if inspect.isfunction(value):
        with suppress(ValueError):  # a variable that it uses is not set yet
            used = inspect.getclosurevars(value)
            return [value.__code__, *used.nonlocals.values(), *used.globals.values()]
    return []


def _refuse_unseen_states(feature: Feature, turns: list[Turn]) -> None:
    """Holds that knew of a prize which is really drawn after them would overstate the return."""
    stakes_by_text: dict[str, object] = {}
    for turn in turns:
        leads = [{(step.then, step.same_round) for step in steps} for steps in turn.steps]
        stakes = proportions(turn.means(pay_of)), leads
        if stakes_by_text.setdefault(feature.state_text(turn.state), stakes) != stakes:
            raise VpaError(
                "the player sees what reveal gives before holding, and here that would change the "
                "holds. For a prize drawn after the hold, have step return a list of steps, each "
                "with its chance=. If the player does see these states, word each with state_text"
            )
