"""Where two ways of playing one machine differ, and what that costs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import numbered
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import describe, narrowed
from vpanalyzer.combinatorics import Array, column_numbers
from vpanalyzer.engine.classes import SuitClasses, moved_holds
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategies.sources import ChartSubject
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.quantities import whole_numbers


@dataclass(frozen=True)
class HoldChange:
    """Deals on which one sort of hold gives way to another.

    Attributes:
        play: The better hold, in a chart's words.
        instead_of: The hold that it replaces.
        gain: What the change adds to the return.
        probability: The chance of such a deal.
        hand: The deal on which it matters most.
        hold: The better hold of that deal.
        old_hold: The replaced hold of that deal.
        share: With `versus`: of the deals on which `instead_of` was held and `play` could be, the
            share on which `play` is better. Under 1, the other cards decide.
    """

    play: str
    instead_of: str
    gain: float
    probability: float
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    old_hold: tuple[str, ...]
    share: float | None = None


class Shortfall(NamedTuple):
    """For each class of deal, the EV lost by playing one way instead of a better one."""

    better: Array  # the holds
    played: Array
    per_hand: Array
    overall: Array  # what that takes from the return
    deals: SuitClasses


class Mistakes(NamedTuple):
    """An entry for each wrong hold that is made on each of a game's classes of deal."""

    cards: Array  # one deal on which it is made, in the order of the class's standard form
    classes: Array
    weights: Array  # the deals on which it is made
    better: Array
    played: Array
    per_hand: Array
    overall: Array


def shortfall(best: Solution | ChartSubject, strategy: Strategy) -> Shortfall:
    """What a strategy loses against the best holds for the values that a chart is made for."""
    machine, terms = best.machine, best.chart_terms
    table, (whole, unit) = machine.table, whole_numbers(terms.values)
    plays = [
        SolvedPlay(machine, each, terms.values, meters=terms.meters) for each in (OPTIMAL, strategy)
    ]
    better, played = (play.policy.holds for play in plays)
    # Whole numbers are subtracted first, so a tie loses exactly 0.
    lost = table.scaled_totals(better, whole) - table.scaled_totals(played, whole)
    per_hand = (lost / table.deck.common_draws).astype(float) * float(unit)
    if terms.meters.shared:
        ours, theirs = (
            np.array(each, float)[at] for each, at in map(SolvedPlay.class_overlaps, plays)
        )
        per_hand -= ours - theirs
    found = Shortfall(better, played, per_hand, per_hand * terms.weights, table.index.deals)
    return _over_all_orders(found, table) if machine.is_ordered else found


def _over_all_orders(lost: Shortfall, table: DrawTable) -> Shortfall:
    """Each class's mean loss, with the holds of the order that loses most."""
    classes, weights = table.classes_of(slice(None)), table.deals.weights
    worst = np.lexsort([lost.overall, classes])[np.bincount(classes).cumsum() - 1]
    per_hand = np.bincount(classes, lost.per_hand * weights) / np.bincount(classes, weights)
    overall = np.bincount(classes, lost.overall)
    return Shortfall(lost.better[worst], lost.played[worst], per_hand, overall, lost.deals)


def mistakes(types: HoldTypes, lost: Shortfall) -> Mistakes:
    """`lost` may tell apart suits that `types` does not, and so play one class in several ways."""
    wrong = np.flatnonzero(lost.per_hand > 0)
    cards, weights = lost.deals.cards[:, wrong], lost.deals.weights[wrong]
    better, played = lost.better[wrong], lost.played[wrong]
    if lost.deals.count == types.cards.shape[1]:
        return Mistakes(
            cards, wrong, weights, better, played, lost.per_hand[wrong], lost.overall[wrong]
        )
    classes, places = subset_index(types.deck).deals.locate_sorted(cards)
    better, played = moved_holds(better, places), moved_holds(played, places)
    _, first, entry = np.unique(classes * HOLDS + played, return_index=True, return_inverse=True)
    return Mistakes(
        np.take_along_axis(cards[:, first], places[:, first].argsort(axis=0), axis=0),
        classes[first],
        np.bincount(entry, weights).astype(np.int64),
        better[first],
        played[first],
        lost.per_hand[wrong[first]],
        np.bincount(entry, lost.overall[wrong]),
    )


def cards_of(types: HoldTypes, deal: Array, hold: int = HOLD_ALL) -> tuple[str, ...]:
    """The cards held from an ascending deal, highest first."""
    return types.kinds.pack.names(deal[at] for at in range(4, -1, -1) if (int(hold) >> at) & 1)


def named_groups(
    types: HoldTypes, deals: Array, new: Array, old: Array
) -> dict[tuple[str, str], Array]:
    """Places in `deals`, by the names of the new and old holds there."""
    held = np.array([types.type_of[holds, deals] for holds in (new, old)])
    keys, pair_of = numbered(column_numbers(held, (types.count, types.count)))
    pairs = np.array(np.divmod(keys, types.count))
    names = {each: describe(types, each) for each in np.unique(pairs).tolist()}
    labels = [(names[one], names[other]) for one, other in pairs.T.tolist()]
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    label_of = np.array([numbers[label] for label in labels], np.intp)[pair_of]
    groups = np.split(label_of.argsort(kind="stable"), np.bincount(label_of).cumsum())
    return {
        (narrowed(types, name, held[0, group]), old_name): group
        for (name, old_name), group in zip(numbers, groups, strict=False)
    }


def hold_changes(types: HoldTypes, lost: Shortfall) -> tuple[HoldChange, ...]:
    """The plays that change, most valuable first."""
    wrong, found = mistakes(types, lost), []
    for names, group in named_groups(types, wrong.classes, wrong.better, wrong.played).items():
        worst = int(group[wrong.overall[group].argmax()])
        found.append(
            HoldChange(
                *names,
                gain=float(wrong.overall[group].sum()),
                probability=int(wrong.weights[group].sum(dtype=np.int64)) / types.deck.deals,
                hand=cards_of(types, wrong.cards[:, worst]),
                hold=cards_of(types, wrong.cards[:, worst], wrong.better[worst]),
                old_hold=cards_of(types, wrong.cards[:, worst], wrong.played[worst]),
            )
        )
    return tuple(sorted(found, key=lambda change: -change.gain))
