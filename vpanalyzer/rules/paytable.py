"""A paytable: what each final hand pays, at the bet being analysed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from vpanalyzer.cards import RANK_OF_WORD, RANK_PATTERN, RANKS, card_names, read_cards
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import (
    Number,
    counted,
    decimal_text,
    money_text,
    parse_count,
    parse_money,
    parse_number,
)
from vpanalyzer.rules.kinds import HandKinds, hand_kinds
from vpanalyzer.rules.matching import in_table, satisfying, standing
from vpanalyzer.rules.row_names import parse_row, without_accents
from vpanalyzer.rules.rule import Rule

MOST_ROWS = 64
MOST_COINS = 100
MOST_PER_COIN = 10_000_000
USUAL_COINS = 5
_DECIMALS = 10_000


class Row(NamedTuple):
    rule: Rule
    pay: Fraction | tuple[Fraction, ...]  # per coin, or the coins paid for each bet

    def per_coin(self, coins: int) -> Fraction:
        return self.pay[coins - 1] / coins if isinstance(self.pay, tuple) else self.pay


@dataclass(frozen=True, repr=False)
class Paytable:
    """A game, as `vpanalyzer.load` returns it. Methods return changed copies."""

    id: str = field(compare=False)
    name: str = field(compare=False)
    _rows: tuple[Row, ...]
    _wild: frozenset[int]
    jokers: int
    coins: int
    notes: tuple[str, ...] = field(default=(), compare=False)
    _short_coin_known: bool = field(default=True, compare=False)
    _source: str | None = field(default=None, compare=False)  # the file it was read from
    _meters: tuple[Rule, ...] = field(default=(), compare=False)
    _unmetered: "Paytable | None" = field(default=None, compare=False)
    _denom: Fraction | None = field(default=None, compare=False)  # at which the meters were read

    def __repr__(self) -> str:
        return f"<Paytable {self.id}: {self.name}>"

    @property
    def pays(self) -> dict[str, Fraction]:
        """Each row's pay per coin at the bet analysed, highest hand first."""
        return {row.rule.name: row.per_coin(self.coins) for row in self._rows}

    @property
    def wild(self) -> tuple[str, ...]:
        """The wild ranks and single cards, jokers aside."""
        ranks = self._kinds.wild_ranks
        singles = sorted(card for card in self._wild if card >> 2 not in ranks)
        return (*(RANKS[rank] for rank in ranks), *card_names(singles))

    @property
    def max_coins(self) -> int:
        return _largest_bet(self._rows)

    @property
    def _kinds(self) -> HandKinds:
        return hand_kinds(self._wild, self.jokers)

    @cached_property
    def _rules(self) -> tuple[Rule, ...]:
        """Each row's rule with the meaning that it has in this table."""
        written = [row.rule for row in self._rows]
        return tuple(in_table(rule, written) for rule in written)

    def _find(self, rule: Rule) -> int | None:
        """The row that means the same hands as `rule`, if there is one."""
        meant = in_table(rule, self._rules)
        same = (i for i, own in enumerate(self._rules) if _same_hands(meant, own, self._kinds))
        return next(same, None)

    def _existing(self, name: str) -> Row:
        place = self._find(parse_row(str(name)))
        if place is None:
            raise VpaError(
                f"{self.id} has no row {quoted(name)}; its rows are {', '.join(self.pays)}"
            )
        return self._rows[place]

    def _noting(self, *notes: str) -> "Paytable":
        return replace(self, notes=(*self.notes, *notes))

    def with_coins(self, coins: int | None) -> "Paytable":
        """The game at a bet of that many coins."""
        if coins is None:
            return self
        coins = parse_count(
            coins, f"coins (the largest bet is {self.max_coins})", 1, self.max_coins
        )
        if coins == self.coins:
            return self
        if self._meters:
            raise VpaError("a meter is for one bet; set the coins before the meters")
        base_id = re.sub(r"-\d+-coins?$", "", self.id) if self.coins < self.max_coins else self.id
        base_name = self.name.removesuffix(f", {counted(self.coins, 'coin')}")
        game = replace(self, coins=coins, id=base_id, name=base_name)
        if coins == self.max_coins:
            return game
        bet = counted(coins, "coin")
        game = replace(game, id=f"{base_id}-{slug(bet)}", name=f"{base_name}, {bet}")
        if self._short_coin_known:
            return game
        return game._noting(
            f"Warning: short-coin pays are not known for {base_id}, so this keeps the pays per "
            "coin of a full bet. Most machines pay less for a royal: set it with --pay."
        )

    def with_pays(self, pays: Mapping[str, Number]) -> "Paytable":
        """The game with rows changed or added: pays per coin, or "4000coins" for the whole bet."""
        if not isinstance(pays, Mapping):
            raise VpaError("pays must map rows to pays, like {'royal flush': 976}")
        if self._meters and pays:
            raise VpaError("change the pays before setting the meters")
        game = self
        changed: list[Rule] = []
        for name, typed in pays.items():
            rule = parse_row(str(name))
            if any(game._find(rule) == game._find(earlier) for earlier in changed):
                raise VpaError(f"{quoted(name)} is changed twice; give each row one pay")
            with located(rule.name):
                game = game._with_pay(rule, typed)
            changed.append(rule)
        return game

    def with_meters(self, meters: Mapping[str, Number], *, denom: Number) -> "Paytable":
        """The game with progressive meters, in money as the machine shows them."""
        coin = parse_money(denom, "the denomination")
        if not isinstance(meters, Mapping) or self._meters:
            raise VpaError("set all meters at once, like {'royal flush': 1250.75}")
        game, bet = self, coin * self.coins
        for name, typed in meters.items():
            row = self._existing(name)
            money, base = (
                parse_money(typed, f"the meter for {row.rule.name}"),
                row.per_coin(self.coins),
            )
            if row.rule in game._meters:
                raise VpaError(f"{row.rule.name} has two meters; give each row one")
            if money < base * bet:
                raise VpaError(
                    f"the meter for {row.rule.name}, {money_text(money)}, is under its base pay "
                    f"of {money_text(base * bet)}. Either --denom is not {money_text(coin)}, "
                    "or the shell ate a $ and the digit after it: type the amount bare"
                )
            if money > MOST_PER_COIN * bet:
                raise VpaError(f"a meter cannot be over {MOST_PER_COIN:,} per coin")
            changed = game._with_exact_pay(row.rule, money / bet)
            game = replace(
                changed,
                id=slug(f"{game.id} {row.rule.name} meter {decimal_text(money, grouped=False)}"),
                name=f"{game.name}, {row.rule.name} meter {money_text(money)}",
                _meters=(*game._meters, row.rule),
            )
        return replace(game, _unmetered=self, _denom=coin) if meters else self

    def _with_pay(self, rule: Rule, typed: Number) -> "Paytable":
        whole_bet = re.fullmatch(r"(?i)(.*?)\s*(?:coins?|credits?)\s*", str(typed))
        pay = parse_pay(whole_bet[1], self.coins) / self.coins if whole_bet else parse_pay(typed)
        game = self._with_exact_pay(rule, pay)
        place = self._find(rule)
        old = None if place is None else self._rows[place].per_coin(self.coins)
        if not whole_bet and old and old >= 100 and self.coins > 1 and pay >= old * self.coins:
            return game._noting(
                f"Warning: {decimal_text(pay)} is read as the pay for each coin. If it is the pay "
                f"for all {self.coins}, write {decimal_text(pay, grouped=False)}coins."
            )
        return game

    def _with_exact_pay(self, rule: Rule, pay: Fraction) -> "Paytable":
        place = self._find(rule)
        old = Row(rule, Fraction(0)) if place is None else self._rows[place]
        new = Row(old.rule, pay)
        if isinstance(old.pay, tuple) or _DECIMALS % pay.denominator:
            bets = range(1, self.max_coins + 1)
            by_bet = (bet * (pay if bet == self.coins else old.per_coin(bet)) for bet in bets)
            new = Row(old.rule, tuple(by_bet))
        before = "added at" if place is None else f"{decimal_text(old.per_coin(self.coins))} →"
        echo = (
            f"{new.rule.name} {before} {decimal_text(pay)} a coin, "
            f"{decimal_text(pay * self.coins)} for {self.coins}"
        )
        if place is not None and pay == old.per_coin(self.coins):
            return self._noting(echo)
        rows = [row for i, row in enumerate(self._rows) if i != place]
        return replace(
            self._noting(echo),
            id=f"{self.id}-{slug(f'{new.rule.name} {decimal_text(pay, grouped=False)}')}",
            name=f"{self.name}, {new.rule.name} {decimal_text(pay)}",
            _rows=_checked([*rows, new], self._kinds),
        )


def slug(text: str) -> str:
    """Text as an id, safe as one folder's name."""
    plain = re.sub(r"(?<=\d)\.(?=\d)", "p", without_accents(text))
    return "-".join(re.findall(r"[a-z0-9]+", plain)) or "game"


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
    if max(cards, default=0) >= 52:
        raise VpaError("jokers are always wild; give their number as jokers, not under wild")
    return frozenset(cards)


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
    hands = satisfying(one, kinds)
    if hands.tobytes() != satisfying(other, kinds).tobytes():
        return False
    return one == other or bool(hands.any())


def check_row_count(count: int) -> None:
    if count == 0:
        raise VpaError("the paytable has no rows")
    if count > MOST_ROWS:
        raise VpaError(f"a paytable has at most {MOST_ROWS} rows, not {count}")


def _checked(rows: Sequence[Row], kinds: HandKinds) -> tuple[Row, ...]:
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
                -standing(in_table(row.rule, written), kinds),
                -row.per_coin(coins),
                -len(row.rule.name),
                row.rule.name,
            ),
        )
    )


def make_paytable(
    rows: Sequence[Row], *, id: str, name: str, wild: object = (), jokers: object = 0
) -> Paytable:
    wild_cards = parse_wild(wild)
    joker_count = parse_count(jokers, "jokers", 0, 2)
    checked = _checked(rows, hand_kinds(wild_cards, joker_count))
    printable = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    return Paytable(id, printable or id, checked, wild_cards, joker_count, _largest_bet(checked))
