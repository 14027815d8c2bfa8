"""The chances with which a lesson deals each class of hand, where they are not the natural ones."""

from contextlib import suppress

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes, hold_types_of
from vpanalyzer.charts.language.playing import Chart, placed_rules
from vpanalyzer.charts.language.reading import FORMAT
from vpanalyzer.charts.language.rule_reading import parse_rules
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.solver import unpack_holds
from vpanalyzer.errors import VpaError, command, quoted, say, suggestion
from vpanalyzer.machine import Machine

_HARD_SHARE = 0.8  # the rest stay ordinary, so that every deal can come and count in the score
_TEMPTING = 0.7  # a wrong hold tempts if it is worth this much of the best
_SPREAD = 0.3  # a rule's share of hard deals is as this power of what is at stake on it
_DECOY_SHARE = 0.3  # of a drill: deals that fit the rule, but a higher one too
_MOST_DIGITS = 9  # of a rule's number; Python refuses to read a very long one


def natural_chances(types: HoldTypes) -> Array:
    return np.asarray(types.weights / types.deck.deals)


def hard_chances(chart: Chart, machine: Machine) -> Array:
    """Each deal's chance, raised by the cost of the best wrong hold that the chart names."""
    types, evs = hold_types_of(machine), machine.table.hold_evs(machine.pays)
    best, natural = evs.max(axis=0), natural_chances(types)
    named = np.any([rule.types for line in chart.lines for rule in line.rules], axis=0)
    # Holding only part of the right cards is a slip, not a choice between two plays.
    holds = np.arange(len(evs), dtype=np.uint8)[:, None]
    keeps_another_card = (holds & ~evs.argmax(axis=0).astype(np.uint8)) != 0
    is_rival = named[types.type_of] & keeps_another_card
    is_rival &= ~unpack_holds(chart.allowed) & (evs < best * (1 - 1e-9))
    rival = np.where(is_rival, evs, 0).max(axis=0)
    stakes = natural * (best - rival) * (rival >= _TEMPTING * best)
    if not stakes.any():
        return natural
    lines = chart.line_of_deal + 1  # 0 for deals that no line covers
    on_its_line = np.bincount(lines, stakes)[lines]
    stakes[stakes > 0] *= on_its_line[stakes > 0] ** (_SPREAD - 1)
    return np.asarray(_HARD_SHARE * stakes / stakes.sum() + (1 - _HARD_SHARE) * natural)


def drill_chances(chart: Chart, types: HoldTypes, typed: str) -> Array:
    places = _lines_named(chart, types, typed)
    natural, is_decided = natural_chances(types), np.isin(chart.line_of_deal, places)
    if not is_decided.any():
        raise VpaError(f"{quoted(typed)} never decides a deal in this chart")
    is_decoy = np.zeros_like(is_decided)
    for place, rule, in_section in placed_rules(chart.lines, types):
        if place in places:
            is_decoy[types.play_deals[rule.plays(types, in_section & ~is_decided)]] = True
    parts = ((is_decided, 1 - _DECOY_SHARE), (is_decoy, _DECOY_SHARE))
    chances = sum(
        share * natural * deals / natural[deals].sum() for deals, share in parts if deals.any()
    )
    return np.asarray(chances / np.sum(chances))


def _lines_named(chart: Chart, types: HoldTypes, typed: str) -> list[int]:
    """By number or by words, which may stand in several sections or start several rules."""
    wanted = typed.strip()
    if wanted.isdecimal():
        if len(wanted) > _MOST_DIGITS or not 1 <= int(wanted) <= len(chart.lines):
            raise VpaError(f"the chart has rules 1 to {len(chart.lines)}, not {quoted(typed)}")
        return [int(wanted) - 1]
    with suppress(VpaError):
        wanted = "; ".join(rule.text for rule in parse_rules(typed, types, FORMAT, []))
    known = [line.understood for line in chart.lines]
    exact = [place for place, words in enumerate(known) if words == wanted]
    starts = (f"{wanted},", f"{wanted} (")
    places = exact or [place for place, words in enumerate(known) if words.startswith(starts)]
    if not places:
        hint = suggestion(wanted, known) or say(" {} prints its rules.", command("strategy"))
        raise VpaError(f"the chart has no rule {quoted(typed)}." + hint)
    return places
