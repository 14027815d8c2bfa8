"""`Paytable`: a game's pays, with its name, its bet and any feature or meters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from vpanalyzer.cards import RANKS, Pack, card_names
from vpanalyzer.errors import VpaError, located, quoted, say
from vpanalyzer.quantities import (
    Count,
    Number,
    counted,
    decimal_text,
    parse_count,
    parse_money,
)
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.row_names import parse_row_among
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_COINS, PaySchedule, Row, make_schedule, parse_pay
from vpanalyzer.rules.spelling import without_accents

if TYPE_CHECKING:
    from vpanalyzer.rules.meter_readings import Reading
    from vpanalyzer.rules.pay_changes import MoneyPays, PayChange


class Origin(NamedTuple):
    """What is known of where a paytable came from."""

    file: str | None = None
    short_coin_known: bool = True
    family: str | None = None  # the id of its family in the catalog
    short_pays_given: frozenset[Rule] = frozenset()  # the rows given so far, if it is not known
    lines: int | None = None  # where its name gives them, as Triple Play does
    # A game with a feature as it was read, and the returns that its table or name states.
    unchecked_return: "tuple[Paytable, tuple[str, ...]] | None" = None


class Meters(NamedTuple):
    """The progressive meters whose readings are in a paytable's pays."""

    readings: tuple["Reading", ...]
    denom: Fraction  # at which the meters were read
    lines: int | None = None  # where a row has a meter for each


@dataclass(frozen=True, repr=False)
class Paytable:
    """A game, as `load` returns it. Two are equal if they pay alike. Methods return changed copies.

    Attributes:
        id: A short name, safe as a folder's name.
        name: The game's title.
        notes: What was assumed or changed in reading it.
    """

    # Its other members are the package's own, and may change.
    _public = (
        *("id", "name", "notes", "pays", "wild", "jokers", "fifth_ace", "coins", "max_coins"),
        *("feature", "with_coins", "with_pays", "with_meters"),
    )

    id: str = field(compare=False)
    name: str = field(compare=False)
    _schedule: PaySchedule
    notes: tuple[str, ...] = field(default=(), compare=False)
    origin: Origin = field(default=Origin(), compare=False)
    meters: Meters | None = field(default=None, compare=False)
    feature_spec: FeatureSpec | None = None
    # The machine's feature, where the bet is too small to buy it.
    unbought_feature: FeatureSpec | None = field(default=None, compare=False)
    money_pays: "MoneyPays | None" = field(default=None, compare=False)
    # The rows that paid some hand before a bonus was added to it.
    bonus_rows: tuple[Rule, ...] = field(default=(), compare=False)
    # Five coins that were asked for do not buy a feature that is named later.
    _is_bet_given: bool = field(default=False, compare=False)

    def __repr__(self) -> str:
        return f"<Paytable {self.id}: {self.name}>"

    @property
    def pays(self) -> dict[str, Fraction]:
        """Each row's pay per coin at the bet analysed, highest hand first."""
        return self.schedule.pays

    @property
    def wild(self) -> tuple[str, ...]:
        """The wild ranks and single cards, jokers aside."""
        ranks = self._schedule.kinds.wild_ranks
        singles = sorted(card for card in self._schedule.wild if (card >> 2) not in ranks)
        return (*(RANKS[rank] for rank in ranks), *card_names(singles))

    @property
    def jokers(self) -> int:
        """The jokers in the deck."""
        return self.pack.jokers

    @property
    def fifth_ace(self) -> bool:
        """Whether the deck has a 53rd card, Ax: an ace in a suit of its own, which is not wild."""
        return self.pack.fifth_ace

    @property
    def pack(self) -> Pack:
        return self._schedule.pack

    @property
    def coins(self) -> int:
        """The bet analysed."""
        return self._schedule.coins

    @property
    def max_coins(self) -> int:
        """The largest bet."""
        return self._schedule.max_coins

    @property
    def feature(self) -> str | None:
        """The name of the feature that is part of this game, such as "ultimate-x"."""
        return self.feature_spec.kind if self.feature_spec else None

    def with_coins(self, coins: Count | None) -> "Paytable":
        """The game at another bet.

        Args:
            coins: From 1 to 100. A bet over `max_coins` has that bet's pays per coin. None keeps
                the bet. Where a feature takes extra coins, its own bet plays it, and a bet up to
                `max_coins` is the base game. Where a short bet's jackpots are not known, the game
                is refused wherever it is used, until `with_pays` has given them.
        """
        if coins is None:
            return self
        coins = parse_count(coins, "coins", 1, MOST_COINS)
        spec = self.feature_spec or self.unbought_feature
        if spec and spec.about.takes_extra_coins:
            return _at_bet_with_feature(self, spec, coins)
        return replace(self._at_bet(coins), _is_bet_given=True)

    def _at_bet(self, coins: int) -> "Paytable":
        if coins == self.coins:
            return self
        if self.meters:
            raise VpaError("a meter is for one bet; set the coins before the meters")
        if self.money_pays:
            raise VpaError("a pay in money is for one bet; set the coins before the pays")
        base_id = re.sub(r"-\d+-coins?$", "", self.id) if self.coins != self.max_coins else self.id
        base_name = self.name.removesuffix(f", {counted(self.coins, 'coin')}")
        schedule = replace(self._schedule, coins=coins)
        if coins == self.max_coins:
            return replace(self, id=base_id, name=base_name, _schedule=schedule)
        bet = counted(coins, "coin")
        game = replace(
            self, id=f"{base_id}-{slug(bet)}", name=f"{base_name}, {bet}", _schedule=schedule
        )
        return game.noting(_large_bet_note(game)) if coins > self.max_coins else game

    def with_pays(self, pays: Mapping[str, Number], *, denom: Number | None = None) -> "Paytable":
        """The game with rows changed or added.

        Args:
            pays: Each row's name and its pay: per coin, or like "4000coins" for the whole bet.
                As text, a jackpot so large that it could be either needs a unit: "4000/coin".
                "+100" adds to, and "2x" multiplies, what that hand is paid now, kicker rows
                included. "$500" and "+$25" are money, for the whole bet of one line.
            denom: The value of a coin, for a pay in money. The game is then played at that value.
        """
        coin = None if denom is None else parse_money(denom, "the denomination")
        if not isinstance(pays, Mapping):
            raise VpaError("pays must map rows to pays, like {'royal flush': 976}")
        if self.meters and pays:
            raise VpaError("change the pays before setting the meters")
        game = self
        changed: list[Rule] = []
        for name, typed in pays.items():
            rule = parse_row_among(str(name), game._schedule.rules)
            row = game._schedule.find(rule)
            if rule in changed or (row and row in map(game._schedule.find, changed)):
                raise VpaError(f"{quoted(name)} is changed twice; give each row one pay")
            game = game._with_typed_pay(str(name), rule, typed, coin)
            changed.append(rule)
        return game

    def _with_typed_pay(
        self, name: str, rule: Rule, typed: Number, denom: Fraction | None
    ) -> "Paytable":
        from vpanalyzer.rules.pay_changes import typed_change  # most runs change no pay
        from vpanalyzer.rules.typed_pays import refuse_other_reach, split_pay

        if split_pay(typed)[1].bonus:  # which rests on the pays as they are
            self.check_pays_are_known()
            refuse_other_reach(name, has_wilds=self._schedule.kinds.has_wilds)
        unknown = self.unknown_short_rows if self.coins < self.max_coins else []
        with located(rule.name):
            change = typed_change(self._schedule, self.feature_spec, rule, typed, denom, unknown)
        game = self._after(change)
        if not unknown:
            return game
        row = self._schedule.find(rule)
        given = self.origin.short_pays_given | {row.rule if row else rule}
        game = game.with_origin(short_pays_given=given)
        return game.with_origin(short_coin_known=not game.unknown_short_rows)

    def _after(self, change: "PayChange") -> "Paytable":
        """The game after a change of pay, which its id, name and notes then say."""
        label, in_money = change.label, change.money_pays
        return replace(
            self.noting(*change.notes),
            id=f"{self.id}-{slug((change.id_label or label).replace(',', ''))}"
            if label
            else self.id,
            name=f"{self.name}, {label}" if label else self.name,
            _schedule=change.schedule,
            feature_spec=change.feature,
            bonus_rows=self.bonus_rows + change.bonus_rows,
            money_pays=in_money.after(self.money_pays) if in_money else self.money_pays,
        )

    def with_meters(
        self, meters: Mapping[str, Number | Sequence[Number]], *, denom: Number
    ) -> "Paytable":
        """The game with progressive meters, which are paid only on the largest bet.

        Args:
            meters: Each row's name and its meter, in money as the machine shows it. For a bank
                with a meter for each line, give a list; `pays` then has their mean.
            denom: The value of a coin, such as 0.25 or "25c".
        """
        from vpanalyzer.rules.meter_readings import bank_size, parse_reading
        from vpanalyzer.rules.pay_changes import meter_change

        coin = parse_money(denom, "the denomination")
        if not isinstance(meters, Mapping) or self.meters:
            raise VpaError("set all meters at once, like {'royal flush': 1250.75}")
        readings: list[Reading] = []
        for name, typed in meters.items():
            row = self.row_named(name)
            if any(reading.rule == row.rule for reading in readings):
                raise VpaError(f"{row.rule.name} has two meters; give each row one")
            base = row.per_coin(self.coins)
            readings.append(parse_reading(typed, row.rule, base, self.coins, coin))
        if meters and self.coins < self.max_coins:
            return replace(self, meters=Meters((), coin)).noting(_short_bet_note(self))
        game = self
        for reading in readings:
            game.check_takes_meter(reading.rule)
            game = game._after(meter_change(game._schedule, game.feature_spec, reading, coin))
        found = Meters(tuple(readings), coin, bank_size(readings))
        return replace(game, meters=found) if meters else self

    @property
    def readings(self) -> tuple["Reading", ...]:
        return self.meters.readings if self.meters else ()

    @property
    def schedule(self) -> PaySchedule:
        """All pricing starts here."""
        self.check_pays_are_known()
        return self._schedule

    def check_pays_are_known(self) -> None:
        if self.coins < self.max_coins and (unknown := self.unknown_short_rows):
            from vpanalyzer.rules.pay_changes import unknown_pays_error

            raise unknown_pays_error(self.id, self.coins, unknown)

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows with their pays at every bet, those of `unknown_short_rows` in proportion."""
        return self._schedule.rows

    @property
    def unknown_short_rows(self) -> list[Row]:
        """The rows whose pay below the largest bet is not known."""
        if self.origin.short_coin_known:
            return []

        from vpanalyzer.rules.pay_changes import jackpot_rows

        return jackpot_rows(self._schedule, self.origin.short_pays_given)

    @property
    def bet_given(self) -> int | None:
        return self.coins if self._is_bet_given else None

    def with_no_bet_given(self) -> "Paytable":
        """The game as it was before a bet past its largest, which has proved to be a feature's."""
        if self.meters or not self.name.endswith(f", {counted(self.coins, 'coin')}"):
            raise VpaError(
                f"the pays were changed for a bet of {self.coins}, but a feature's pays are those "
                f"of {counted(self.max_coins, 'coin')}; "
                + say("drop {coins=}, and its own bet is made")
            )
        notes = tuple(note for note in self.notes if note != _large_bet_note(self))
        return replace(self._at_bet(self.max_coins), notes=notes, _is_bet_given=False)

    def refuse_feature(self, because: str) -> None:
        """Also refuses a row that the five cards alone do not decide."""
        if self.feature_spec:
            raise VpaError(f"{self.id} has the feature {self.feature_spec.kind}, and {because}")
        for row in self._schedule.rows:
            if row.rule.depends_on_play:
                raise VpaError(f"{self.id} has the row '{row.rule.name}', and {because}")

    def check_takes_meter(self, rule: Rule) -> None:
        """A meter replaces its row's pay, and so would swallow a bonus."""
        if rule in self.bonus_rows:
            raise VpaError(
                f"a bonus on top of a meter is not solved, and {rule.name} would have both. If "
                "every such hand gets the bonus, give the row's whole new pay, and add the bonus "
                "to the meter",
                blame="pay",
            )

    def refuse_fifth_ace(self) -> None:
        if self.fifth_ace:
            raise VpaError(f"{self.id} has a fifth ace, which is dealt only in video poker")

    def named_for_lines(self, lines: int) -> "Paytable":
        words = counted(lines, "line")
        return replace(self, id=f"{self.id}-{slug(words)}", name=f"{self.name}, {words}")

    def with_feature(self, feature: FeatureSpec | None) -> "Paytable":
        return replace(self, feature_spec=feature, unbought_feature=None)

    def with_schedule(self, schedule: PaySchedule) -> "Paytable":
        return replace(self, _schedule=schedule)

    def with_origin(self, **changes: Any) -> "Paytable":
        return replace(self, origin=self.origin._replace(**changes))

    def with_pay_for_bet(self, row: str, bet: int, paid: Number) -> "Paytable":
        """With one cell of the machine's grid changed: the coins that a row pays for a bet."""
        with located(row):
            coins_paid = decimal_text(parse_pay(paid, bet), grouped=False)
        at_bet = self.with_schedule(replace(self._schedule, coins=bet))
        changed = at_bet.with_pays({row: f"{coins_paid} coins"})
        schedule = changed._schedule.with_other_bets_following(self.row_named(row), bet)
        changed = changed.with_schedule(replace(schedule, coins=self.coins))
        if changed._schedule.pays == self._schedule.pays and changed.name != self.name:
            words = f"at {counted(bet, 'coin')}"  # or the name would promise a change in the return
            return replace(
                changed, id=f"{changed.id}-{slug(words)}", name=f"{changed.name} {words}"
            )
        return changed

    @property
    def top_award(self) -> str:
        return max(self.pays, key=self.pays.__getitem__)

    def noting(self, *notes: str) -> "Paytable":
        return replace(self, notes=(*self.notes, *notes))

    def at_reset(self) -> "Paytable":
        """The game with every meter back at its base pay."""
        schedule = self._schedule
        for reading in self.readings:
            schedule = schedule.with_pay(reading.rule, reading.base)
        return replace(self, _schedule=schedule, meters=None)

    def row_named(self, name: str) -> Row:
        row = self._schedule.find(parse_row_among(str(name), self._schedule.rules))
        if row is None:
            rows = ", ".join(self._schedule.pays)
            raise VpaError(f"{self.id} has no row {quoted(name)}; its rows are {rows}")
        return row


def make_paytable(
    rows: Sequence[Row],
    *,
    id: str,
    name: str,
    wild: object = (),
    jokers: object = 0,
    fifth_ace: bool = False,
) -> Paytable:
    printable = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    return Paytable(id, printable or id, make_schedule(rows, wild, jokers, fifth_ace))


def _at_bet_with_feature(game: Paytable, spec: FeatureSpec, coins: int) -> Paytable:
    """The base game's largest bet is not this machine's, so the id and the name must say it too."""
    most = counted(game.max_coins, "coin")
    id, name = game.id.removesuffix(f"-{slug(most)}"), game.name.removesuffix(f", {most}")
    game = replace(game, id=id, name=name, feature_spec=spec, unbought_feature=None)
    if spec.about.is_bought(coins, game.max_coins):
        return game._at_bet(game.max_coins)
    game = replace(game._at_bet(coins), feature_spec=None, unbought_feature=spec)
    if coins < game.max_coins:
        return game
    return replace(game, id=f"{game.id}-{slug(most)}", name=f"{game.name}, {most}")


def _large_bet_note(game: Paytable) -> str:
    return (
        f"the table's largest bet is {counted(game.max_coins, 'coin')}; a bet of {game.coins} "
        "is taken to pay the same per coin."
    )


def _short_bet_note(game: Paytable) -> str:
    return (
        f"a meter is paid only on the largest bet, {counted(game.max_coins, 'coin')}. "
        f"A bet of {game.coins} gets the table's own pay."
    )


def slug(text: str) -> str:
    """Text as an id, safe as one folder's name."""
    plain = re.sub(r"(?<=\d)\.(?=\d)", "p", without_accents(text))
    return "-".join(re.findall(r"[a-z0-9]+", plain)) or "game"
