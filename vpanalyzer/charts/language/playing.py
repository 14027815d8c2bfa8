"""Following a chart on every deal, with what it leaves unsaid because every player knows it.

The first rule that fits decides. Except in format 1, a made hand also fits inside a better one that
the chart lists further down: `three aces` above `full house` breaks the full house. But a hand is
not listed for nothing, so a line that would break every full house breaks none.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.chart_rule import UNCOVERED, ChartRule, PlacedRule
from vpanalyzer.charts.language.context import kicker_rows
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.made_hands import among, best_hand, made, standings
from vpanalyzer.charts.language.naming import either, made_name, wild_word, with_article
from vpanalyzer.charts.language.plausibility import refuse_missing_pairs, refuse_shadowed_draws
from vpanalyzer.charts.language.rank_sets import ACE_TWO_THREE
from vpanalyzer.charts.language.reading import ChartLine, parse_chart
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import quoted
from vpanalyzer.quantities import percent_text
from vpanalyzer.rules.rule import NATURAL_ROYAL_STANDING, Category, Rule


class Chart(NamedTuple):
    text: str
    lines: list[ChartLine]
    allowed: Array  # (deals,) uint32: bit h is set if the chart leaves hold h open
    line_of_deal: Array  # (deals,) int16: the place in `lines` of the deciding line, or UNCOVERED
    notes: tuple[str, ...]


def placed_rules(lines: list[ChartLine], types: HoldTypes) -> Iterator[PlacedRule]:
    sections = {
        wilds: (types.deal_wilds >= wilds.start) & (types.deal_wilds < wilds.stop)
        for wilds in {line.wilds for line in lines}
    }
    for place, line in enumerate(lines):
        yield from (PlacedRule(place, rule, sections[line.wilds]) for rule in line.rules)


def last_listings(rules: list[PlacedRule], types: HoldTypes) -> Array:
    """For each deal, the number of the last rule that keeps the made hand dealt, or else -1."""
    last = np.full(len(types.weights), -1, np.int16)
    can_be_broken = types.is_best & (types.made > Category.PAIR)
    for number, (_, rule, deals) in enumerate(rules):
        plays = rule._replace(types=rule.types & can_be_broken).plays(types, deals)
        last[types.play_deals[plays]] = number
    return last


def _hands_of(deals: Array, types: HoldTypes) -> str:
    hands = np.unique(types.deal_made[deals]).tolist()
    return either(with_article(made_name(made, types)) for made in hands)


def broken_hands(plays: Array, types: HoldTypes) -> str:
    return _hands_of(types.play_deals[plays], types)


def _worth_breaking(types: HoldTypes) -> Array:
    """Flags for the types of hold that anyone takes from a better hand: no pair from trips."""
    from_full_house = (types.dealt == Category.FULL_HOUSE) & (types.size == 3)
    others = among(types.dealt, [Category.TWO_PAIR, Category.STRAIGHT, Category.FLUSH])
    return np.asarray(from_full_house | others)


class _Reading:
    """One pass down a chart's rules.

    Attributes:
        allowed, line_of_deal: As in `Chart`.
        kept_by: (deals,) ints. The number of the rule that keeps the made hand dealt, or -1.
        unnamed: (deals,) bools. No rule keeps the made hand dealt, or says to break it.
    """

    def __init__(
        self, rules: list[PlacedRule], lines: list[ChartLine], types: HoldTypes, format: int | None
    ) -> None:
        self._lines, self._types, self._format = lines, types, format
        self._listing = last_listings(rules, types)
        self._may_break = _worth_breaking(types) | (format is not None)
        self._is_draw = (types.made == 0) & (types.most == 1) & (types.size > 2)
        self.allowed = np.zeros(len(types.weights), np.uint32)
        self.line_of_deal = np.full(len(self.allowed), UNCOVERED, np.int16)
        self.kept_by = np.full(len(self.allowed), -1, np.int16)
        self.unnamed = self._listing < 0
        self.notes: list[str] = []
        for number, placed in enumerate(rules):
            self.apply(placed, number)

    def apply(self, placed: PlacedRule, number: int) -> None:
        types = self._types
        plays = self._plays(placed, number)
        deals, held = types.play_deals[plays], types.types_of(plays)
        # No play comes twice, so a sum sets the bits, and numpy is far quicker at it.
        np.add.at(self.allowed, deals, np.uint32(1) << types.play_holds[plays])
        self.line_of_deal[deals] = placed.place
        self.kept_by[deals[types.is_best[held]]] = number
        self.unnamed[deals[(types.made[held] > 0) & (types.most[held] > 1)]] = False
        if len(plays) == 0 and placed.rule.overrides and placed.place in self.line_of_deal:
            return  # it has applied higher up
        if len(plays) == 0:
            possible = len(placed.rule.plays(types, placed.deals))
            cause = "the rules above it take all its deals" if possible else "no deal fits it"
            self._note(placed, f"can never apply: {cause}.")
        elif (types.deal_made[deals[types.size[held] == 4]] == NATURAL_ROYAL_STANDING).any():
            self._note(placed, "breaks a dealt royal. To keep that, put 'royal flush' above it.")
        elif self._counts_ace_low(placed, held):
            advice = "To leave it out, add 'except ace low'."
            self._note(placed, f"takes in A-2-3, which has no gap and an ace. {advice}")

    def _plays(self, placed: PlacedRule, number: int) -> Array:
        types, rule = self._types, placed.rule
        is_open = self.allowed == 0
        is_listed = is_open & (self._listing > number)
        open_deals = is_open & placed.deals
        plays = rule.plays(types, open_deals)
        if self._format != 1:
            draws = plays[self._is_draw[types.types_of(plays)]]
            spared = self._sparing(placed, draws, is_listed, by_hand=False)
            plays = plays[~spared[types.play_deals[plays]]]
        open_deals[types.play_deals[plays]] = False
        breaks = rule._replace(types=rule.breaks & self._may_break)
        breaking = breaks.plays(types, open_deals & is_listed)
        spared = self._sparing(placed, breaking, is_listed, by_hand=self._format != 2)
        breaking = breaking[~spared[types.play_deals[breaking]]]
        if len(breaking) and self._format != 2:
            broken = broken_hands(breaking, types)
            if self._format == 1:
                advice = "If it should, start the chart with 'format 2'."
                self._note(
                    placed, f"stands above {broken}, but in format 1 does not break it. {advice}"
                )
                return plays
            self._note(placed, f"breaks {broken}, which the chart lists further down.")
        return np.concatenate([plays, breaking])

    def _sparing(
        self, placed: PlacedRule, plays: Array, is_listed: Array, *, by_hand: bool
    ) -> Array:
        """Flags for the deals that these plays must leave, or a rule below would have none.

        With `by_hand`, each of the hands in a rule such as `straight or better` must have some.
        """
        types, spared = self._types, np.zeros_like(is_listed)
        if not len(plays):
            return spared
        taken = spared.copy()
        taken[types.play_deals[plays]] = True
        taken &= is_listed
        if not taken.any():
            return spared
        listed_as = self._listing.astype(np.int32) * (NATURAL_ROYAL_STANDING + 1)
        listed_as += types.deal_made * by_hand
        spared[taken] = ~np.isin(listed_as[taken], listed_as[is_listed & ~taken])
        if spared.any() and self._format != 1:
            hands = _hands_of(spared, types)
            self._note(placed, f"does not break {hands}, or none would ever be kept.")
        return spared

    def _counts_ace_low(self, placed: PlacedRule, held: Array) -> bool:
        """Players differ on where A-2-3 belongs."""
        typed = "" if placed.place == UNCOVERED else self._lines[placed.place].text
        is_class = re.search(r"(?i)\btype\b|\d\W?\w or (?:higher|better)", typed)
        is_open_to_doubt = bool(is_class) and "type 2" not in placed.rule.holds
        return is_open_to_doubt and ACE_TWO_THREE in self._types.ranks[held]

    def _note(self, placed: PlacedRule, words: str) -> None:
        if placed.place != UNCOVERED:
            line = self._lines[placed.place]
            name = placed.rule.text if line.rules[1:] else line.text
            self.notes.append(f"line {line.number}: {quoted(name)} {words}")


def _uncovered_note(uncovered: Array, types: HoldTypes) -> str:
    deals = np.flatnonzero(uncovered)
    share = types.weights[deals].sum(dtype=np.int64) / types.deck.deals
    example = " ".join(types.kinds.pack.names(types.cards[::-1, deals[len(deals) // 2]].tolist()))
    but_wilds = f" but {wild_word(types)}s" if types.deal_wilds[deals].any() else ""
    return (
        f"no line covers {percent_text(share, 4)} of deals, such as {example}. "
        f"They are played by discarding everything{but_wilds}."
    )


def follow(text: str, types: HoldTypes, paid: Sequence[Rule]) -> Chart:
    """`paid` are the rows of the game that give back at least the bet."""
    lines, format, notes, types = parse_chart(text, types, paid)
    rules = list(placed_rules(lines, types))
    if widened := _with_pair_from_two(rules, types, paid):
        rules = widened
        notes.append("no line names two pair, which pays nothing here, so one pair is kept.")
    reading = _Reading(rules, lines, types, format)

    # vpa's own charts state their format, and leave out hands with wild cards on purpose.
    unnamed = reading.unnamed & ((types.deal_wilds == 0) | (format is None))
    missing = list(_missing_rules(types, paid, unnamed, reading.kept_by))
    missing += _overriding_rules(rules, types, reading) if format is None else ()
    for above, implied in sorted(missing, key=lambda each: -each[0]):
        rules[above:above] = implied
    if missing:
        reading = _Reading(rules, lines, types, format)
    if not reading.allowed.all():
        for closing in _closing_rules(types, paid):
            reading.apply(closing, len(rules))

    if format is None:
        refuse_shadowed_draws(lines, types)
        refuse_missing_pairs(reading.kept_by, types)
    notes += reading.notes
    uncovered = reading.line_of_deal == UNCOVERED
    if (kept := uncovered & (reading.kept_by >= 0)).any():
        notes.append(f"when dealt {_hands_of(kept, types)} that no line names, it is kept.")
    if (uncovered & ~kept).any():
        notes.append(_uncovered_note(uncovered & ~kept, types))
    return Chart(text, lines, reading.allowed, reading.line_of_deal, tuple(notes))


def _holding(held: Array, deals: Array) -> PlacedRule:
    return PlacedRule(UNCOVERED, ChartRule("", held, np.zeros_like(held)), deals)


def _paying_deals(types: HoldTypes, paid: Sequence[Rule]) -> Array:
    """(deals,) bools: those dealt a paying hand that is better than a pair."""
    paying = [standing for row in paid for standing in standings(row, types)]
    return np.asarray(among(types.deal_made, paying) & (types.deal_made > Category.PAIR))


def _keeping(types: HoldTypes, paid: Sequence[Rule], deals: Array) -> list[PlacedRule]:
    """Rules that keep the hand dealt, with its kicker if that pays."""
    kickers = [made(row, types).types for row in kicker_rows(paid)]
    return [_holding(held, deals) for held in (*kickers, best_hand(types))]


def _with_pair_from_two(
    rules: list[PlacedRule], types: HoldTypes, paid: Sequence[Rule]
) -> list[PlacedRule] | None:
    """Where two pair neither pays nor is mentioned, `pair` means one of two pairs as well."""
    from_two = types.dealt == Category.TWO_PAIR
    is_paid = any(row.category is Category.TWO_PAIR for row in paid)
    is_mentioned = any(rule.types[from_two].any() for _, rule, _ in rules)
    if is_paid or is_mentioned or not any(rule.breaks[from_two].any() for _, rule, _ in rules):
        return None
    return [
        PlacedRule(place, rule._replace(types=rule.types | (rule.breaks & from_two)), deals)
        for place, rule, deals in rules
    ]


def _missing_rules(
    types: HoldTypes, paid: Sequence[Rule], unnamed: Array, kept_by: Array
) -> Iterator[tuple[int, list[PlacedRule]]]:
    """Whoever keeps a full house keeps four of a kind, though no line says so.

    `unnamed` flags the deals whose made hand no rule names. `kept_by` has, for each deal, the
    number of the rule that keeps its made hand, or -1. Each result is some rules, and the number of
    the rule above which they belong.
    """
    dealt, missing = types.deal_made, unnamed & _paying_deals(types, paid)
    for wilds in np.unique(types.deal_wilds[missing]).tolist():
        section = types.deal_wilds == wilds
        kept = section & (kept_by >= 0)
        if wilds:  # three deuces and an ace may be kept where a straight flush is not
            kept &= ~among(dealt, np.unique(dealt[section & unnamed]).tolist())
        for standing in np.unique(dealt[section & missing]).tolist():
            lesser = kept_by[kept & (dealt < standing)]
            if len(lesser):
                above = 0 if standing >= Category.FOUR_OF_A_KIND else int(lesser.min())
                yield above, _keeping(types, paid, section & missing & (dealt == standing))


def _overriding_rules(
    rules: list[PlacedRule], types: HoldTypes, reading: _Reading
) -> Iterator[tuple[int, list[PlacedRule]]]:
    """`three aces, even from a full house` breaks one, though a line above keeps them all."""
    for number, placed in enumerate(rules):
        for standing in placed.rule.overrides:
            dealt = placed.deals & (types.deal_made == standing)
            kept_by = reading.kept_by[types.play_deals[placed.rule.plays(types, dealt)]]
            if len(kept_by) and (kept_by >= 0).all() and (kept_by < number).all():
                yield int(kept_by.min()), [placed._replace(deals=dealt)]


def _closing_rules(types: HoldTypes, paid: Sequence[Rule]) -> list[PlacedRule]:
    """For deals that no line fits. Wild cards alone are often worth more than a small win."""
    is_sure = (types.deal_wilds == 0) | (types.deal_made >= Category.WILD_ROYAL_FLUSH)
    only_wilds = (types.size == types.wilds) & ~types.drops_wilds
    keeping = _keeping(types, paid, is_sure & _paying_deals(types, paid))
    return [*keeping, _holding(only_wilds, np.ones_like(is_sure))]
