"""The engine's slow steps, worked out once in a test process for each different input.

The tests ask about the same few games thousands of times, in an order that defeats the package's
small caches. Each step here is a pure function, so the real code still gives every answer, and a
fault in it fails the same tests. The key is the whole content of the arguments, and each caller
gets a copy. Programs that the tests start in other processes run without this.
"""

import sys
from copy import deepcopy
from functools import cache, lru_cache, wraps
from hashlib import sha1
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np

from vpanalyzer.audit import asking
from vpanalyzer.charts.language import holds, playing
from vpanalyzer.engine import contenders, solver, sweep
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import SubsetIndex
from vpanalyzer.engine.ordered_draws import OrderedDrawTable
from vpanalyzer.engine.policy import Policy
from vpanalyzer.readers.names import feature_names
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
    return value.deck if isinstance(value, SubsetIndex) else value


def size(value):
    return sum(map(size, value)) if isinstance(value, tuple) else getattr(value, "nbytes", 0)


class Answers:
    """Those used longest ago are forgotten first."""

    def __init__(self):
        self._known, self._bytes, self._lock = {}, 0, Lock()

    def get(self, key, work_out):
        with self._lock:
            if key in self._known:
                self._known[key] = self._known.pop(key)
                return deepcopy(self._known[key])
        answer = work_out()
        with self._lock:
            self._known[key] = deepcopy(answer)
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


def note_what_builds(table_class):
    build = table_class.__init__

    @wraps(build)
    def noted(table, *arguments, **keywords):
        MADE_FROM[table] = content(arguments), content(list(keywords.items()))
        build(table, *arguments, **keywords)

    table_class.__init__ = noted


def start():
    for table_class in (DrawTable, OrderedDrawTable):
        note_what_builds(table_class)
        remember(table_class, "counts")
        remember(table_class, "scaled_totals")
    remember(solver, "solve")
    remember(contenders, "outcome_vectors")
    remember(contenders, "close_holds")
    remember(sweep, "sweep_totals")  # a caller's own `progress` makes a new key, and is called
    remember(Policy, "by_hand_number")
    remember(playing, "follow")
    remember(asking, "questions_about")
    replace(holds, "hold_types", lru_cache(maxsize=8)(holds.hold_types))
    # These are quick, but the tests of the readers ask them the same things again and again.
    replace(feature_names, "misspelt_feature", cache(feature_names.misspelt_feature))
    Rule.name = property(cache(Rule.name.fget))
