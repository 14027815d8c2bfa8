"""The engine's slow steps, worked out once in a test process for each different input.

The tests ask about the same few games thousands of times, in an order that defeats the package's
small caches. Each step here is a pure function, so the real code still gives every answer, and a
fault in it fails the same tests. The key is the whole content of the arguments, and each caller
gets a copy, or else what it cannot change. Programs that the tests start in other processes run
without this.
"""

import sys
from copy import deepcopy
from functools import cache, lru_cache, wraps
from hashlib import sha1
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np

from vpanalyzer import combinatorics, machine
from vpanalyzer.audit import asking
from vpanalyzer.bankroll import pays
from vpanalyzer.cards import Pack
from vpanalyzer.charts.language import holds, playing
from vpanalyzer.engine import contenders, index, solver, sweep
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import SubsetIndex
from vpanalyzer.engine.ordered_draws import OrderedDrawTable
from vpanalyzer.engine.policy import Policy
from vpanalyzer.features.carried_multipliers import pruning, sums
from vpanalyzer.model.meters import RoundMeters
from vpanalyzer.readers.catalog import Family
from vpanalyzer.readers.names import family_names, feature_names
from vpanalyzer.readers.pasted import lines, rows
from vpanalyzer.rules import kinds, matching, row_names, spelling
from vpanalyzer.rules.rule import Rule

MOST_BYTES = 80_000_000  # for each step, so that large answers do not push out the small ones
MADE_FROM = WeakKeyDictionary()  # the content of the arguments that built each table


def content(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype, value.shape, sha1(np.ascontiguousarray(value)).digest()
    if isinstance(value, np.ndarray | list | tuple):
        return tuple(map(content, value))
    if isinstance(value, dict):
        return content(list(value.items()))
    if isinstance(value, DrawTable):
        return MADE_FROM[value]
    if isinstance(value, RoundMeters):
        return value.each, value.lines, value.rows, tuple(value.rises)
    return value.deck if isinstance(value, SubsetIndex) else value


def size(value):
    if isinstance(value, sums.SumProcess):
        value = tuple(vars(value).values())
    return sum(map(size, value)) if isinstance(value, tuple) else getattr(value, "nbytes", 0)


class Answers:
    """Those used longest ago are forgotten first."""

    def __init__(self, copy=deepcopy):
        self._known, self._bytes, self._lock, self._copy = {}, 0, Lock(), copy

    def get(self, key, work_out):
        with self._lock:
            if key in self._known:
                self._known[key] = self._known.pop(key)
                return self._copy(self._known[key])
        answer = work_out()
        with self._lock:
            self._known[key] = self._copy(answer)
            self._bytes += size(answer)
            while self._bytes > MOST_BYTES and self._known:
                self._bytes -= size(self._known.pop(next(iter(self._known))))
        return answer


def replace(owner, name, new):
    """Also in the modules that have imported it by name already."""
    old = getattr(owner, name)
    modules = [module for key, module in sys.modules.items() if key.startswith("vpanalyzer.")]
    for holder in (owner, *modules):
        if vars(holder).get(name) is old:
            setattr(holder, name, new)


def remember(owner, name):
    function, answers = getattr(owner, name), Answers()

    @wraps(function)
    def remembered(*arguments, **keywords):
        key = content(arguments), content(list(keywords.items()))
        return answers.get(key, lambda: function(*arguments, **keywords))

    replace(owner, name, remembered)


def remember_by(owner, name, key_of):
    """For a quick function, whose list or dict each caller gets a copy of."""
    function, known = getattr(owner, name), {}

    @wraps(function)
    def remembered(*arguments):
        if (key := key_of(*arguments)) not in known:
            known[key] = function(*arguments)
        return known[key].copy()

    replace(owner, name, remembered)


def keep_more(owner, name, count=None):
    replace(owner, name, lru_cache(maxsize=count, typed=True)(getattr(owner, name)))


def remember_every_hand():
    """All the hands of a deck, and their classes. Callers share them, and cannot write to them."""
    list_hands, locate, owners = combinatorics.hand_blocks, SuitClasses.locate_sorted, {}
    note_what_builds(SuitClasses)
    answers = Answers(copy=lambda answer: answer)

    def read_only(arrays):
        for array in arrays:
            array.flags.writeable = False
        return arrays

    @cache
    def blocks(deck_size):
        found = read_only(list(list_hands(deck_size)))
        owners.update({id(block): (deck_size, block.shape) for block in found})
        return found

    def locate_sorted(classes, cards):
        if id(cards) not in owners:
            return locate(classes, cards)
        key = MADE_FROM[classes], owners[id(cards)]
        return answers.get(key, lambda: read_only(locate(classes, cards)))

    def hand_blocks(deck_size):
        return iter(blocks(deck_size)) if deck_size >= 52 else list_hands(deck_size)

    replace(combinatorics, "hand_blocks", hand_blocks)
    SuitClasses.locate_sorted = locate_sorted


def note_what_builds(table_class):
    build = table_class.__init__

    @wraps(build)
    def noted(table, *arguments, **keywords):
        MADE_FROM[table] = content(arguments), content(list(keywords.items()))
        build(table, *arguments, **keywords)

    table_class.__init__ = noted


def line_key(line):
    number, cells, *rest = line
    return number, tuple(cells), *rest


def start():
    for table_class in (DrawTable, OrderedDrawTable):
        note_what_builds(table_class)
        remember(table_class, "counts")
        remember(table_class, "scaled_totals")
    remember_every_hand()
    remember(solver, "solve")
    remember(sums, "best_for_sums")
    remember(pruning, "contenders_in")
    remember(contenders, "grouped")
    remember(contenders, "outcome_vectors")
    remember(sweep, "sweep_totals")  # a caller's own `progress` makes a new key, and is called
    remember(Policy, "by_hand_number")
    remember(pays, "multi_line")
    remember(playing, "follow")
    remember(asking, "questions_about")
    keep_more(holds, "hold_types", 8)
    keep_more(kinds, "hand_kinds", 64)
    keep_more(machine, "class_kinds", 32)
    any_index, small_index = index.subset_index, cache(index.subset_index)

    def subset_index(deck):  # one that tells suits apart is too large to keep
        return any_index(deck) if any(deck.suit_groups) else small_index(deck)

    replace(index, "subset_index", subset_index)
    # These are quick, but the tests of the readers ask them the same things again and again.
    replace(feature_names, "misspelt_feature", cache(feature_names.misspelt_feature))
    remember_by(rows, "readings_of", line_key)
    remember_by(lines, "upright", lambda some: tuple(map(line_key, some)))
    remember_by(family_names, "name_words", str)
    remember_by(matching, "paying_rows", lambda rules, order, kinds: (*rules, *order, kinds))
    keep_more(row_names, "known_row")
    keep_more(rows, "rule_of")
    keep_more(rows, "peeled")
    keep_more(spelling, "squashed")
    remember_by(Family, "pays_of", lambda family, table: (*family.rows, *table.pays))
    Pack.every_name = property(cache(Pack.every_name.fget))
    Rule.name = property(cache(Rule.name.fget))
