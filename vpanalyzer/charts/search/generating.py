"""Finding a short chart for a paytable."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import some
from vpanalyzer.charts.language.reading import ChartRule, parse_rule
from vpanalyzer.charts.search import layout
from vpanalyzer.charts.search.candidates import candidate_rules
from vpanalyzer.charts.search.ordering import choose_rules
from vpanalyzer.charts.search.refining import Refiner
from vpanalyzer.charts.search.section import Section
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress
from vpanalyzer.rules.rule import Rule


class ChartLevel(NamedTuple):
    price: float  # the share of the return that a rule must save to earn its place
    lines: int  # past this many, neighbouring rules share a line
    wild_lines: int  # the same for a game with wild cards
    most_rules: int  # past this many in a section, each must save more
    penalties: bool = False


LEVELS = {
    "simple": ChartLevel(price=1e-4, lines=16, wild_lines=26, most_rules=45),
    "basic": ChartLevel(price=1.5e-6, lines=30, wild_lines=40, most_rules=45),
    "advanced": ChartLevel(price=5e-7, lines=36, wild_lines=50, most_rules=80, penalties=True),
}
_PENALTY_PRICE = 1e-10
_MOST_ATTEMPTS = 250
# An advanced chart mends any mistake while it has lines to spare. Rules that must share a line,
# or add one, have to save this much.
_WORTH_SHARING = 1e-7
_WORTH_A_LINE = 2e-6
_SPARE_RULES = 2  # a chart may have this many more rules than lines before they count as sharing
_ACCEPTABLE_LOSS = 9e-5  # until the whole loss is under this, the chart may grow freely
_UNIT = 1e-13  # losses are whole numbers of this share of the return, which floats add exactly


def _losses(types: HoldTypes, evs: Array) -> Array:
    """(32, deals) floats: what each hold costs the whole game's return, in whole _UNITs."""
    best = evs.max(axis=0)
    losses = best - evs
    whole_return = abs(best @ types.weights) or 1  # a game may pay nothing at all
    losses *= types.weights / (_UNIT * whole_return)
    return np.asarray(np.rint(losses, out=losses))


def _candidates(section: Section, wilds: int, rows: Sequence[Rule]) -> list[ChartRule]:
    types = section.types
    offered, best = np.zeros((2, types.count), np.bool_)
    in_section = types.type_of[:, section.deals]
    offered[in_section] = True
    # Among equal holds, the one with fewest cards and the one with most stand for the rest.
    is_best = section.losses[:, section.deals] == 0
    first_best = is_best.argmax(axis=0)
    last_best = len(is_best) - 1 - is_best[::-1].argmax(axis=0)
    for hold in (first_best, last_best):
        best[np.take_along_axis(in_section, hold[None], axis=0)] = True
    offered &= ~types.drops_wilds | (types.real_royal & (types.size > 0))
    closing = parse_rule("wild cards only" if wilds else "discard everything", types)
    return [closing, *candidate_rules(types, offered, best & offered, rows)]


def _least_worth_mending(refiners: list[Refiner], budget: int) -> float:
    """The share of the return that a mistake must cost, which rises as the lines run out."""
    texts = [[rule.text for rule in refiner.rules] for refiner in refiners]
    if sum(map(len, layout.into_lines(texts, budget - 1))) >= budget:
        is_good = sum(refiner.loss for refiner in refiners) * _UNIT < _ACCEPTABLE_LOSS
        return _WORTH_A_LINE if is_good else _WORTH_SHARING
    return _WORTH_SHARING if sum(map(len, texts)) > budget + _SPARE_RULES else _PENALTY_PRICE


def _refine(refiners: list[Refiner], budget: int, progress: Progress) -> None:
    """Mend the costliest mistake of any section, for as long as that is worth the room."""
    mistakes = [refiner.next_mistake() for refiner in refiners]
    for attempt in range(_MOST_ATTEMPTS):
        progress(attempt / _MOST_ATTEMPTS)
        worst = mistakes.index(max(mistakes))
        if mistakes[worst].cost * _UNIT <= _least_worth_mending(refiners, budget):
            return
        refiners[worst].mend(mistakes[worst].deal)
        mistakes[worst] = refiners[worst].next_mistake()


def generate(
    types: HoldTypes, evs: Array, rows: Sequence[Rule], level: ChartLevel, progress: Progress
) -> str:
    """A chart's sections and lines. `evs` is (32, deals) floats: the value of each hold."""
    losses = _losses(types, evs)
    counts = np.unique(types.deal_wilds)[::-1].tolist()
    budget = level.wild_lines if types.kinds.has_wilds else level.lines
    first_part = 0.4 if level.penalties else 1  # of the progress shown; refining takes the rest
    sections, charts, refiners = [], [], []
    for done, wilds in enumerate(counts):
        progress(first_part * (done + 0.5) / len(counts))
        section = Section(types, types.deal_wilds == wilds, losses)
        candidates = _candidates(section, wilds, rows)
        rules = choose_rules(section, candidates, level.price / _UNIT, level.most_rules)
        sections.append(section)
        charts.append(rules)
        if level.penalties:
            refiners.append(Refiner(section, rules, candidates, _PENALTY_PRICE / _UNIT))
    if refiners:
        _refine(refiners, budget, lambda done: progress(first_part + (1 - first_part) * done))
        charts = [refiner.rules for refiner in refiners]

    best_evs = evs.max(axis=0)
    texts = [layout.tidied(s, rules, best_evs) for s, rules in zip(sections, charts, strict=True)]
    blocks = [
        [f"{some(wilds, 'wild card')}:"] * types.kinds.has_wilds + lines
        for wilds, lines in zip(counts, layout.into_lines(texts, budget), strict=True)
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
