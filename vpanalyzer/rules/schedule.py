"""A pay schedule: all of a paytable that the mathematics depends on, without its names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor
from numbers import Integral
from typing import NamedTuple, cast

from vpanalyzer.cards import FIFTH_ACE, JOKER, RANK_OF_WORD, RANK_PATTERN, Pack, read_cards
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import Count, parse_count, parse_number
from vpanalyzer.rules.kinds import HandKinds, KindsKey, hand_kinds
from vpanalyzer.rules.matching import in_table, satisfying, standing
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Category, Rule

MOST_ROWS = 64
MOST_COINS = 100
MOST_PER_COIN = 10_000_000
USUAL_COINS = 5
_DECIMALS = 10_000
_MOST_JOKERS = 2

Wild = str | Iterable[str] | None


class Row(NamedTuple):
    rule: Rule
    pay: Fraction | tuple[Fraction, ...]  # per coin, or the coins paid for each bet

    def per_coin(self, coins: int) -> Fraction:
        """A bet past the largest is paid in proportion to that one."""
        if not isinstance(self.pay, tuple):
            return self.pay
        bet = min(coins, len(self.pay))
        return self.pay[bet - 1] / bet

    @property
    def is_in_proportion(self) -> bool:
        bets = len(self.pay) if isinstance(self.pay, tuple) else 1
        return len(set(map(self.per_coin, range(1, bets + 1)))) == 1


@dataclass(frozen=True)
class PaySchedule:
    rows: tuple[Row, ...]  # highest hand first
    wild: frozenset[int]
    pack: Pack
    coins: int  # the bet being analysed

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Every call looks up its machine by this, and hashing fractions is slow. The pays alone
        # hash alike in every process, so the value survives pickling.
        return hash(tuple(row.pay for row in self.rows))

    @property
    def pays(self) -> dict[str, Fraction]:
        return {row.rule.name: row.per_coin(self.coins) for row in self.rows}

    @property
    def max_coins(self) -> int:
        return _largest_bet(self.rows)

    @cached_property
    def kinds_key(self) -> KindsKey:
        return _kinds_key(self.rows, self.wild, self.pack)

    @property
    def kinds(self) -> HandKinds:
        return hand_kinds(self.kinds_key)

    def kinds_with(self, rule: Rule) -> HandKinds:
        """Kinds that are fine enough for that rule too."""
        return hand_kinds(_kinds_key([*self.rows, Row(rule, Fraction(0))], self.wild, self.pack))

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """Each row's rule with the meaning that it has in this table."""
        written = [row.rule for row in self.rows]
        return tuple(in_table(rule, written) for rule in written)

    def find(self, rule: Rule) -> Row | None:
        """The row that means the same hands as `rule`, if there is one."""
        meant, kinds = in_table(rule, self.rules), self.kinds_with(rule)
        rows = zip(self.rows, self.rules, strict=True)
        return next((row for row, own in rows if _same_hands(meant, own, kinds)), None)

    def with_pay(self, rule: Rule, pay: Fraction) -> "PaySchedule":
        """The schedule with a row added, or its pay per coin changed at this bet."""
        old = self.find(rule) or Row(rule, Fraction(0))
        if old in self.rows and pay == old.per_coin(self.coins):
            return self
        new = Row(old.rule, pay)
        if isinstance(old.pay, tuple) or _DECIMALS % pay.denominator:
            new = _with_pay_at(old, min(self.coins, self.max_coins), pay, self.max_coins)
        others = [row for row in self.rows if row is not old]
        return replace(self, rows=_ordered([*others, new], self.kinds_with(new.rule)))

    def with_other_bets_following(self, was: Row, bet: int) -> "PaySchedule":
        """After a listed pay has changed at `bet`.

        A row that was in proportion stays so, and no larger bet is left paying less per coin.
        """
        pay, schedule = (self.find(was.rule) or was).per_coin(bet), self
        if isinstance(was.pay, tuple) and not _DECIMALS % pay.denominator:
            for other in range(1, self.max_coins + 1):
                if was.is_in_proportion or (other > bet and was.per_coin(other) < pay):
                    schedule = replace(schedule, coins=other).with_pay(was.rule, pay)
        return replace(schedule, coins=self.coins)


def _with_pay_at(row: Row, changed: int, pay: Fraction, max_coins: int) -> Row:
    """One bet's pay changed. A cut takes the smaller bets with it, or they would pay more."""
    per_coin = {bet: row.per_coin(bet) for bet in range(1, max_coins + 1)}
    for bet in range(1, changed):
        if pay < per_coin[bet] <= per_coin[changed]:
            per_coin[bet] = Fraction(floor(pay * _DECIMALS), _DECIMALS)
    per_coin[changed] = pay
    return Row(row.rule, tuple(bet * each for bet, each in per_coin.items()))


def make_schedule(
    rows: Sequence[Row], wild: object = (), jokers: object = 0, fifth_ace: bool = False
) -> PaySchedule:
    """A schedule at its largest bet, from rows in any order."""
    wild_cards = parse_wild(wild)
    pack = Pack(parse_count(jokers, "jokers", 0, _MOST_JOKERS), fifth_ace)
    if fifth_ace and (wild_cards or pack.jokers):
        raise VpaError("the fifth ace of Five Aces is solved only in a deck with no wild cards")
    ordered = _ordered(rows, hand_kinds(_kinds_key(rows, wild_cards, pack)))
    return PaySchedule(ordered, wild_cards, pack, _largest_bet(ordered))


def _kinds_key(rows: Sequence[Row], wild: frozenset[int], pack: Pack) -> KindsKey:
    has_kicker_cards = any(
        row.rule.names_kicker_suits or (wild and row.rule.is_natural_with_kicker) for row in rows
    )
    return KindsKey(wild, pack, has_kicker_cards)


def parse_pay(typed: object, coins: int = 1) -> Fraction:
    """The pay for a bet of `coins`, within the limits."""
    pay = parse_number(typed, "a pay")
    if pay < 0:
        raise VpaError(f"a pay cannot be negative: {quoted(typed)}")
    if pay > MOST_PER_COIN * coins:
        raise VpaError(f"a pay cannot be over {MOST_PER_COIN:,} per coin")
    if _DECIMALS % pay.denominator:
        raise VpaError(f"a pay cannot have over four decimals: {quoted(typed)}")
    return pay


def parse_wild(typed: object) -> frozenset[int]:
    """Wild cards from ranks ("2", "deuces") and single cards ("Jh"), as a list or in one string."""
    words = typed if isinstance(typed, list | tuple | set | frozenset) else [typed]
    cards: set[int] = set()
    for word in re.findall(r"[^\s,]+", " ".join(map(str, words))):
        # A lone letter after a rank is a suit: 2s is one card.
        if rank := re.fullmatch(rf"({RANK_PATTERN})(?:(?<=\w\w\w)e?s)?", word.lower()):
            cards.update(4 * RANK_OF_WORD[rank[1]] + suit for suit in range(4))
        elif word.lower() != "none":
            with located("wild"):
                cards.update(read_cards(word))
    if FIFTH_ACE in cards:
        raise VpaError("the fifth ace cannot be wild")
    if JOKER in cards:
        raise VpaError("jokers are always wild; give their number as jokers, not under wild")
    return frozenset(cards)


def checked_wild(wild: object) -> Wild:
    """The argument as a list of words, checked now so that no file is blamed for it."""
    if wild is None:
        return None
    is_several = isinstance(wild, Iterable) and not isinstance(wild, str | bytes | Mapping)
    words = list(cast(Iterable[object], wild)) if is_several else [wild]
    for word in words:
        if not isinstance(word, str | Integral):
            raise VpaError(f"wild must be ranks or cards, like '2' or 'Jh,Js', not {quoted(word)}")
    parse_wild(words)
    return [str(word) for word in words]


def checked_jokers(jokers: Count | None) -> int | None:
    return None if jokers is None else parse_count(jokers, "jokers", 0, _MOST_JOKERS)


def parse_table_row(name: str, typed: object) -> Row:
    rule = parse_row(name)
    with located(rule.name):
        if not isinstance(typed, list | tuple):
            return Row(rule, parse_pay(typed))
        if not 1 <= len(typed) <= MOST_COINS:
            raise VpaError(f"a list has a pay for each bet, from 1 to at most {MOST_COINS} coins")
        return Row(rule, tuple(parse_pay(pay, bet) for bet, pay in enumerate(typed, 1)))


def _largest_bet(rows: Iterable[Row]) -> int:
    lengths = {len(row.pay): row.rule.name for row in rows if isinstance(row.pay, tuple)}
    if len(lengths) > 1:
        found = " and ".join(f"{name} has {length}" for length, name in lengths.items())
        raise VpaError(f"lists of pays must be equally long, but {found}")
    return next(iter(lengths), USUAL_COINS)


def _same_hands(one: Rule, other: Rule, kinds: HandKinds) -> bool:
    if (one.dealt, one.directions) != (other.dealt, other.directions):
        return False
    hands = satisfying(one, kinds)
    if hands.tobytes() != satisfying(other, kinds).tobytes():
        return False
    return one == other or bool(hands.any())


def check_row_count(count: int) -> None:
    if count == 0:
        raise VpaError("the paytable has no rows")
    if count > MOST_ROWS:
        raise VpaError(f"a paytable has at most {MOST_ROWS} rows, not {count}")


def _ordered(rows: Sequence[Row], kinds: HandKinds) -> tuple[Row, ...]:
    """The rows, highest hand first, so that nothing depends on the order they came in."""
    check_row_count(len(rows))
    written = [row.rule for row in rows]
    rules = [in_table(rule, written) for rule in written]
    for later, rule in enumerate(rules):
        for earlier in range(later):
            if _same_hands(rules[earlier], rule, kinds):
                names = written[earlier].name, written[later].name
                problem = "is listed twice" if len(set(names)) == 1 else f"repeats '{names[0]}'"
                raise VpaError(f"'{names[1]}' {problem}; keep one row for those hands")
    coins = _largest_bet(rows)
    return tuple(
        sorted(
            rows,
            key=lambda row: (
                not (kinds.pack.fifth_ace and row.rule.category is Category.FIVE_OF_A_KIND),
                -standing(in_table(row.rule, written), kinds),
                -row.per_coin(coins),
                -len(row.rule.name),
                row.rule.name,
            ),
        )
    )
