"""Finding a short chart for a paytable."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.terms import some, wild_word
from vpanalyzer.charts.search.candidates import Phrasebook, candidate_rules, searched_rule
from vpanalyzer.charts.search.ordering import choose_rules
from vpanalyzer.charts.search.refining import refined
from vpanalyzer.charts.search.section import UNIT, Section
from vpanalyzer.charts.search.tidying import tidied
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress
from vpanalyzer.rules.rule import Rule


class ChartLevel(NamedTuple):
    price: float  # the share of the return that a rule must save to earn its place
    most_rules: int  # past this many in a section, each must save more
    exception_price: float | None = None  # the same for mending a rule with penalty cards


LEVELS = {
    "simple": ChartLevel(price=1e-4, most_rules=45),
    "basic": ChartLevel(price=1.5e-6, most_rules=55),
    "advanced": ChartLevel(price=5e-7, most_rules=80, exception_price=1e-7),
}


def _losses(types: HoldTypes, evs: Array, best_evs: Array) -> Array:
    """(32, deals) floats: what each hold costs the whole game's return, in whole UNITs."""
    losses = best_evs - evs
    whole_return = abs(best_evs @ types.weights) or 1  # a game may pay nothing at all
    losses *= types.weights / (UNIT * whole_return)
    return np.asarray(np.rint(losses, out=losses))


def _candidates(
    section: Section, wilds: int, phrasebook: Phrasebook, rows: Sequence[Rule]
) -> list[ChartRule]:
    types = section.types
    offered, best = np.zeros((2, types.count), np.bool_)
    for _, type_of, losses in section.blocks():
        offered[type_of] = True
        # Among equal holds, the one with fewest cards and the one with most stand for the rest.
        is_best = losses == 0
        first_best = is_best.argmax(axis=0)
        last_best = len(is_best) - 1 - is_best[::-1].argmax(axis=0)
        for hold in (first_best, last_best):
            best[np.take_along_axis(type_of, hold[None], axis=0)] = True
    offered &= ~types.drops_wilds | (types.real_royal & (types.size > 0))
    only_wilds = f"{wild_word(types)}{'s' * (wilds > 1)} only"
    words = only_wilds if wilds else "discard everything"
    closing = searched_rule(words, types)._replace(holds=words)
    return [closing, *candidate_rules(phrasebook, offered, best & offered, rows)]


def generate(
    types: HoldTypes, evs: Array, rows: Sequence[Rule], level: ChartLevel, progress: Progress
) -> str:
    """A chart's sections and lines. `evs` is (32, deals) floats: the value of each hold."""
    best_evs = evs.max(axis=0)
    losses = _losses(types, evs, best_evs)
    counts = np.unique(types.deal_wilds)[::-1].tolist()
    phrasebook, blocks = Phrasebook(types), []
    for done, wilds in enumerate(counts):
        progress((done + 0.5) / len(counts))
        section = Section(types, types.deal_wilds == wilds, losses)
        candidates = _candidates(section, wilds, phrasebook, rows)
        rules = choose_rules(section, candidates, level.price / UNIT, level.most_rules)
        if level.exception_price:
            rules = refined(section, rules, candidates, level.exception_price / UNIT)
        heading = [f"{some(wilds, wild_word(types))}:"] * types.kinds.has_wilds
        blocks.append("\n".join(heading + tidied(section, rules, best_evs)))
    return "\n\n".join(blocks) + "\n"
