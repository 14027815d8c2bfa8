"""The grammar of one rule. Every word must find a place in it.

    rule      = clause {("or" | after ")") clause}
    clause    = held {("," | "or") held} {condition}
    condition = a phrase of conditions.py, or one on penalty cards
              | ["even"] "from" HANDS | ["except"] narrowing | "(" {condition} ")"
    narrowing = cards or ranks that some of the holds have, as in `2 to a royal (KQ or QJ)`

Phrases may hold commas and "or" themselves. So the parser tries the longest phrase first, and
backtracks if the rest of the rule then makes no sense.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from vpanalyzer.cards import RANK_OF_WORD
from vpanalyzer.charts.language import conditions, wording
from vpanalyzer.charts.language.chart_rule import (
    NO_PREFERENCE,
    parse_penalties,
)
from vpanalyzer.charts.language.clauses import Clause
from vpanalyzer.charts.language.held_cards import as_one_hold, card_list, held_cards
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.made_hands import among, set_ranks
from vpanalyzer.charts.language.naming import Phrase, either
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import Category, ranks_text

_LONGEST_PHRASE = 24  # in words and marks
_LIST_TRIES = 6  # its last words may start a condition
_MOST_STEPS = 3000  # of the parser, on one rule
LINKS = (",", ":", "(", ")", "or", "and")
_WILDS_IN_RUN = r"\bw+(?=[2-9tjqka]{2,3}\b)"  # the draw's size tells of them, in `SF4: W567`
_DENIED_RANK = rf"(?:(?:with )?no|without|(?:not|except) with) (?:an? )?({wording.RANK})"
_ACTIONS = ("keep", "hold", "draw", "discard", "stand")
_OPENINGS = ("with", "without", "no", "unless", "if", "except", "even", "from", "in", *_ACTIONS)


class Parser:
    def __init__(
        self, words: list[str], types: HoldTypes, format: int | None, *, in_order: bool = False
    ) -> None:
        self._words, self._types, self._format, self._in_order = words, types, format, in_order
        self._steps = 0
        self.furthest = 0
        self.doubts: list[str] = []

    def _object_to(self, fault: str) -> None:
        """Saved charts of format 1 must keep opening, and keep their meaning."""
        if self._format != 1:
            raise VpaError(fault)
        self.doubts.append(fault)

    def clauses(self, start: int, clause: Clause) -> list[Clause] | None:
        """The rest of the rule, where `clause` is what has been read of the present one."""
        words, links = self._words, []
        while start < len(words) and words[start] in LINKS:
            links.append(words[start])
            start += 1
        if start == len(words):
            return [clause] if clause.held and not {"or", "and"} & set(links) else None
        self.furthest = max(self.furthest, start)
        in_brackets = words[:start].count("(") > words[:start].count(")")
        for end in _phrase_ends(words, start):
            phrase = words[start:end]
            if not _may_be_a_phrase(phrase, words[end:]):
                continue
            self._steps += 1
            if self._steps > _MOST_STEPS:
                return None
            ways = self._with(clause, wording.joined(phrase), links, in_brackets=in_brackets)
            for *done, present in ways:
                if (rest := self.clauses(end, present)) is not None:
                    return [*done, *rest]
        return None

    def _with(
        self, clause: Clause, words: str, links: list[str], *, in_brackets: bool
    ) -> Iterator[list[Clause]]:
        """Each way to add a phrase: to this clause, or as the start of the next."""
        narrowed = clause.held and self._narrowed(clause, words, links, in_brackets=in_brackets)
        if self._format is None and clause.has_several_sorts:
            last = Clause(clause.held[-1:])
            alone = self._narrowed(last, words, links, in_brackets=in_brackets)
            if alone and alone.tests:  # in `flush, trips (2-4)`, it is about the trips
                is_repeated = clause.held[-1].words == clause.held[-2].words  # SF4, SF4 inside
                is_choice = "or" in takewhile(lambda word: word not in "(:", self._words)
                is_apart = in_brackets or any(held.is_made for held in clause.held)
                if not is_repeated and (is_choice or not is_apart):
                    raise VpaError(
                        f"{quoted(words)} may or may not be about each hold; give each a line"
                    )
                yield [Clause(clause.held[:-1]), alone]
                return
            narrowed = None if narrowed and narrowed.tests else narrowed
        if narrowed:
            yield [narrowed]
            return
        may_follow = "or" in links or ("," in links and not in_brackets)
        if clause.held and not may_follow:
            return
        held = held_cards(words, self._types, self._format)
        if held and clause.held and self._in_order and "," in links and not in_brackets:
            yield [clause, Clause((held,))]
        elif held and not clause.has_conditions:
            yield [clause._replace(held=(*clause.held, held))]
        elif held and not in_brackets and ("or" in links or ")" in links):
            if "or" in links and ")" not in links and conditions.readings(words, self._types):
                raise VpaError(
                    f"after 'or', {quoted(words)} could be another condition or another hold; "
                    "write two rules, each in full"
                )
            yield [clause, Clause((held,))]
        elif held and not in_brackets and " to a" in held.words and " to a" in clause.held[0].words:
            yield [clause, Clause((held,))]  # SF3+1, SF3+0

    def _narrowed(
        self, clause: Clause, words: str, links: list[str], *, in_brackets: bool
    ) -> Clause | None:
        if "or" in links:
            return self._widened(clause, words)
        if "and" in links and clause.may_deny(
            words if self._format else re.sub("^an? ", "", words)
        ):
            return None
        if "and" in links and self._format is None and clause.ends_in_exception:
            return self._excepting_too(clause, words)
        denied = re.fullmatch(_DENIED_RANK, words)
        if denied and self._format is None and clause.never_holds(RANK_OF_WORD[denied[1]]):
            words = f"no {denied[1]} penalty"  # `KJ, no 9` is about the other cards
        if terms := parse_penalties(words):
            return clause._replace(penalties=clause.penalties.joined(terms))
        if preferred := conditions.preference(words):
            return self._preferring(clause, preferred, words)
        if (said := conditions.action(words)) and (acting := self._acting(clause, said, words)):
            return acting
        if dealt := conditions.hands_to_break(words, self._types):
            if not (any(held.is_made for held in clause.held) or words.startswith("even")):
                raise VpaError(f"{quoted(words)} can only follow a made hand, such as a pair")
            if clause.dealt:
                self._object_to("say 'from' once in a rule, like 'from two pair or a full house'")
            return clause._replace(dealt=dealt)
        if test := self._test(clause, words, is_set_apart=in_brackets or ":" in links):
            return clause._replace(tests=(*clause.tests, test))
        return None

    def _acting(self, clause: Clause, said: conditions.Action, words: str) -> Clause | None:
        """An action repeats what its rule holds. One that says something else is never dropped."""
        types = self._types
        if said.held:
            held = held_cards(said.held, types, self._format)
            if held is None:
                return None
            agrees = clause.holds_only(held.types) and not held.keeps_top
        elif said.cards == 5 and clause.holds_only(types.made >= Category.STRAIGHT):
            return clause._replace(keeps_five=not clause.holds_only(types.size == 5))
        elif said.cards and clause.holds_only(types.size == types.wilds):
            agrees = clause.fits(Phrase("", types.size == said.cards))  # the deuce, and draw four
        else:
            agrees = said.cards is None or clause.has_size(said.cards, types)
            agrees &= clause.holds_only(conditions.described(words, types))
        if not agrees:
            raise VpaError(
                f"{quoted(words)} is not what the rule before it holds. Name the cards to keep "
                "first, like 'three aces, from a full house'"
            )
        return clause

    def _preferring(self, clause: Clause, said: conditions.Preference, words: str) -> Clause:
        if clause.prefers not in (NO_PREFERENCE, said.prefers):
            self._object_to("a rule can prefer the lowest cards or the highest, but not both")
        if self._asks_for_other_cards(clause, said, words):
            self._object_to(
                f"{quoted(words)} cannot change how many cards a rule holds. Name the cards "
                "to keep, like '2 unsuited high cards, lowest' or 'pair, from two pair, highest'"
            )
        return clause._replace(prefers=said.prefers)

    def _asks_for_other_cards(
        self, clause: Clause, said: conditions.Preference, words: str
    ) -> bool:
        """A preference chooses among whole holds: `3 high cards, the lowest 2` would keep three."""
        names = [held.words for held in clause.held]
        if "two pair" in names and words not in ("lowest", "highest"):
            return True  # two pair, keep the higher
        if said.among_more_than and not clause.has_size(said.among_more_than, self._types):
            return True
        # In `4 to a straight, the highest one`, that is one hold and not one card.
        is_one = said.cards == "one" and "card" not in words
        if not said.cards or (is_one and not any("high card" in name for name in names)):
            return "card" in words.split() and not clause.has_size(1, self._types)
        return not clause.has_size(wording.count_of(said.cards), self._types)

    def _excepting_too(self, clause: Clause, words: str) -> Clause | None:
        """`except 234 and ace low` leaves out each, and `except 1 gap and no ace` only both."""
        before, last = clause._replace(tests=clause.tests[:-1]), clause.tests[-1]
        if not (test := self._test(Clause(clause.held), words, is_set_apart=True)):
            return None
        one, other = ~last.types, test.types
        cross = all(
            before.fits(Phrase("", part)) for part in (one & other, one & ~other, ~one & other)
        )
        said = f"{last.words} {'and' if cross else 'or'} {test.words.strip('()')}"
        return clause._replace(
            tests=(*before.tests, Phrase(said, ~(one & other if cross else one | other)))
        )

    def _widened(self, clause: Clause, words: str) -> Clause | None:
        """`1 gap or 2 gaps`. Between conditions of two sorts, the reach of "or" is unclear."""
        last = clause.tests[-1] if clause.tests else None
        tests = [
            test
            for test in conditions.readings(words, self._types)
            if last and last.sort and last.sort == test.sort
        ]
        if self._format is None and len(clause.tests) == 1 and not clause.ends_in_exception:
            narrowings = self._narrowings(clause, words, is_set_apart=False)  # ace low or 234
            tests += filter(clause._replace(tests=()).fits, narrowings)
        if not (last and tests):
            return None
        both = Phrase(f"{last.words} or {tests[0].words}", last.types | tests[0].types, last.sort)
        return clause._replace(tests=(*clause.tests[:-1], both))

    def _test(self, clause: Clause, words: str, *, is_set_apart: bool) -> Phrase | None:
        if exception := re.fullmatch(r"(?:except|not)(?: when| if)? (.+)", words):
            test = self._test(clause, exception[1], is_set_apart=True)
            return test and Phrase(f"except {test.words.strip('()')}", ~test.types)
        if found := conditions.readings(words, self._types):
            return next(filter(clause.fits, found), found[0])
        narrowings = self._narrowings(clause, words, is_set_apart=is_set_apart)
        return next(filter(clause.fits, narrowings), None)

    def _narrowings(self, clause: Clause, words: str, *, is_set_apart: bool) -> Iterator[Phrase]:
        types = self._types
        if all(held.is_made for held in clause.held):
            like = (
                set_ranks(words) if is_set_apart or re.search(r"s\b|-| thru | to ", words) else None
            )
            if like and like.kickers is None:
                yield Phrase(f"({ranks_text(like.ranks)})", among(types.set_rank, like.ranks))
        else:
            within = conditions.top_ranks(words, types) if self._format is None else None
            if within and (
                clause.holds_only(within.types)
                or (words.endswith("er") and clause.has_size(2, types))
            ):
                yield within
            whole = as_one_hold(words) if is_set_apart else words
            for listed in dict.fromkeys([re.sub(_WILDS_IN_RUN, "", words), whole]):
                if cards := card_list(listed, types, may_be_range=False):
                    yield Phrase(f"({cards.words})", cards.types)
        for items in ([words], re.split(wording.OR, words)) if is_set_apart else ():
            named = list(filter(None, (held_cards(item, types, self._format) for item in items)))
            if len(named) == len(items) and not any(held.keeps_top for held in named):
                fits = np.logical_or.reduce([held.types for held in named])
                yield Phrase(f"({either([held.words for held in named])})", fits)


def _may_be_a_phrase(words: list[str], following: list[str]) -> bool:
    """Marks group words more firmly than spaces do: `KT, 9 penalty` holds no nine."""
    if words[-1] in LINKS or "(" in words or ")" in words:
        return False
    if not following or following[0] in (*LINKS, *_OPENINGS):
        return True
    if ("with" in words or following[0] == "of") and re.fullmatch(wording.COUNT, words[-1]):
        return False  # in `with 2 suited cards` and `three of a kind`, it is no rank
    is_before_penalty = any("penalt" in word for word in takewhile(_is_no_link, following))
    return all(map(_is_no_link, words)) and not (is_before_penalty and "with" in words)


def _phrase_ends(words: list[str], start: int) -> list[int]:
    """The longest first. A list of cards may be longer than any other phrase."""
    usual = min(len(words), start + _LONGEST_PHRASE)
    whole = start + sum(1 for _ in takewhile(_is_of_a_list, words[start:]))
    return [*range(whole, max(usual, whole - _LIST_TRIES), -1), *range(usual, start, -1)]


def _is_of_a_list(word: str) -> bool:
    return bool(re.fullmatch(r",|or|except|(?:un)?suited|[w0-9tjqka/-]+", word))


def _is_no_link(word: str) -> bool:
    return word not in LINKS
