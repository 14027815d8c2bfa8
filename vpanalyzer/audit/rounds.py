"""A game's own log of rounds, checked against its paytable and a fair draw."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import comb, sqrt

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.audit.count_tests import LEVEL, CountTest, Trials
from vpanalyzer.audit.pay_unit import coins_paid_for
from vpanalyzer.cards import JOKER, Pack
from vpanalyzer.combinatorics import Array, held_flags
from vpanalyzer.engine.classes import moved_holds
from vpanalyzer.errors import VpaError
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.quantities import Count, decimal_text
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.records.round_logs import RoundBlock, RoundLog, read_rounds
from vpanalyzer.results import GameResult

_EXAMPLES = 3
_PAY_TOLERANCE = 1e-7  # a program's float cannot hold 47.8 or 4000/3
_WRONG_PAY = "wrong pay"


@dataclass(frozen=True)
class RoundFault:
    """One kind of fault in a log of rounds.

    Attributes:
        kind: "wrong pay", "held card changed", "discard came back", "card shown twice",
            "draws fall short", "draws too good" or "lines not independent".
        count: The final hands that have it, where a wrong total counts once. For the last three
            kinds, which no single hand shows, how many too few or too many the first example has.
        examples: Up to three of the hands, each with its place in the log. For the last three
            kinds, up to three counts that a fair deck would not give, the least likely first.
    """

    kind: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class RoundsAudit(GameResult):
    """The verdict on a log of rounds, as `audit_rounds` returns it.

    Attributes:
        rounds: The number of rounds in the log.
        final_hands: Their final hands: one for each line that a round played.
        paid_rtp: The mean of the logged pays, as a share of the bet.
        deserved_rtp: The mean of the exact expected values of the holds that the player made.
        std_error: The standard error of `paid_rtp` about `deserved_rtp` in a fair game: the luck
            of the draws, given these deals and holds.
        tests: The number of tests made of the draws.
        p_value: The smallest p-value of those, corrected for their number. Under 0.001 it is a
            fault, so fair draws are blamed at most once in 1,000 logs.
        faults: Each kind of fault that was found. It is empty for a game that passes.
        notes: What was assumed in reading the game and the log.
    """

    _listed = "faults"
    _repeated = ("game", "rounds", "paid_rtp", "deserved_rtp", "std_error", "p_value")
    rounds: int
    final_hands: int
    paid_rtp: float
    deserved_rtp: float
    std_error: float
    tests: int
    p_value: float
    faults: tuple[RoundFault, ...]
    notes: tuple[str, ...]


def _card_faults(block: RoundBlock, pack: Pack) -> dict[str, Array]:
    """For each thing that no fair draw can do, the (hands,) bools where it happened."""
    held, is_joker = held_flags(block.holds).T, (block.deals >= JOKER) & bool(pack.jokers)
    shown = (block.deals[:, :, None] == block.finals[:, None]).any(axis=2)
    # Jokers look alike, so they are counted and not matched.
    jokers_drawn = (block.finals >= JOKER).sum(axis=1) * bool(pack.jokers) - (is_joker & held).sum(
        axis=1
    )
    jokers_left = pack.jokers - is_joker.sum(axis=1)
    return {
        "held card changed": (held & ~shown & ~is_joker).any(axis=1) | (jokers_drawn < 0),
        "discard came back": (~held & shown & ~is_joker).any(axis=1) | (jokers_drawn > jokers_left),
        "card shown twice": (np.diff(np.sort(block.finals)) == 0).any(axis=1),
    }


def _ways_to_rows(machine: Machine, block: RoundBlock) -> tuple[Array, Array]:
    """The (hands, rows) counts of the draws that end in each row, and their (hands,) totals."""
    classes, places = machine.table.index.deals.locate(block.deals.T)
    holds = moved_holds(block.holds, places)
    ways = machine.table.hold_outcomes(classes)[holds, np.arange(len(holds))]
    return ways, ways.sum(axis=1)


def _round_text(block: RoundBlock, at: int, pack: Pack) -> str:
    deal = block.deals[at]
    dealt, held, final = (
        " ".join(pack.names(cards)) or "none"
        for cards in (deal, deal[held_flags(block.holds)[:, at]], block.finals[at])
    )
    return f"{block.places[at]}: dealt {dealt}; held {held}; final {final}"


class _Draws:
    """How often the draws made each row, and each pay or more, and met another line's cards."""

    def __init__(self, machine: Machine) -> None:
        levels = sorted({pay for pay in machine.pays if pay > 0})
        # Each event is a set of rows.
        by_pay = {
            f"pays of {decimal_text(level)} or more": np.array([p >= level for p in machine.pays])
            for level in levels
        }
        by_row = dict(zip(machine.rows[:-1], np.eye(len(machine.rows), dtype=bool), strict=False))
        self._pay_trials, self._row_trials, self._pair_trials = Trials(), Trials(), Trials()
        self._events = ((self._pay_trials, by_pay), (self._row_trials, by_row))

    def add(self, rows: Array, drawn: Array, ways: Array) -> None:
        groups = {f"on drawing {count}": drawn == count for count in range(1, 6)}
        for when, chosen in {**groups, "on any draw": drawn > 0}.items():
            made, counts = rows[chosen], ways[chosen]
            total = counts.sum(axis=1)
            for trials, events in self._events:
                for event, in_event in events.items():
                    trials.count(f"{event} {when}", in_event[made], counts @ in_event / total)

    def add_pairs(self, block: RoundBlock, is_possible: Array, pack: Pack) -> None:
        """Each line draws from its own copy of the pack, whatever an earlier line drew from its.

        So each hand is a fair trial against an earlier one: the last, and its round's first.
        """
        drawn, left = _drawn_cards(block), pack.size - 5
        at = np.arange(len(drawn))
        for which, back, least in (("the line before", 1, 1), ("the first line", block.earlier, 2)):
            other = at - back
            # Two jokers look alike, so a line that shows one cannot be matched card for card.
            is_clear = (block.finals[other] < JOKER).all(axis=1) | (pack.jokers < 2)
            is_pair = (block.earlier >= least) & is_possible & is_possible[other] & is_clear
            shared = np.bitwise_count(drawn & drawn[other])
            for count in range(1, 6):
                seen = shared[is_pair & (np.bitwise_count(block.holds) == 5 - count)]
                ways = comb(left, count)
                events = {"a card of": (seen > 0, 1 - comb(left - count, count) / ways)}
                events |= {"all the cards of": (seen == count, 1 / ways)} if count > 1 else {}
                for what, (happened, chance) in events.items():
                    name = f"draws of {count} with {what} {which}"
                    self._pair_trials.count(name, happened, np.full(len(seen), chance))

    def verdict(self) -> tuple[int, float, list[RoundFault]]:
        """The number of tests, their corrected p-value, and the fault if there is one."""
        of_pays, of_pairs = self._pay_trials.tests(), self._pair_trials.tests()
        tests = of_pays + self._row_trials.tests() + of_pairs
        tests.sort(key=lambda test: test.raw_p_value)
        p_value = min(1.0, tests[0].raw_p_value * len(tests)) if tests else 1.0
        if p_value >= LEVEL:
            return len(tests), p_value, []
        failed = [test for test in tests if test.raw_p_value * len(tests) < LEVEL]
        # The other tests take the lines to be independent, and prove nothing if they are not.
        if shown := [test for test in failed if test in of_pairs]:
            kind = "lines not independent"
        else:
            # A row may be short because its hands became better ones; a pay "or more" cannot.
            is_short = _excess(min(of_pays or tests, key=lambda test: test.raw_p_value)) < 0
            shown = [test for test in failed if (_excess(test) < 0) == is_short] or failed
            kind = "draws fall short" if is_short else "draws too good"
        examples = tuple(
            f"{test.what}: {test.observed:,} made and {test.expected:,.1f} expected"
            for test in shown[:_EXAMPLES]
        )
        return len(tests), p_value, [RoundFault(kind, round(abs(_excess(shown[0]))), examples)]


def _drawn_cards(block: RoundBlock) -> Array:
    """(hands,) uint64: as bits, the cards of each final hand that were not dealt."""
    dealt, final = (
        np.bitwise_or.reduce(np.uint64(1) << cards, axis=1) for cards in (block.deals, block.finals)
    )
    return np.asarray(final & ~dealt)


def _excess(test: CountTest) -> float:
    return (test.observed or 0) - (test.expected or 0)


class _Ledger:
    """Running totals of a log, and the rounds that are wrong in themselves."""

    def __init__(self, machine: Machine, coins: int, notes: list[str]) -> None:
        self._machine = machine
        self._pays = np.array(machine.pays, float)
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = defaultdict(list)
        self._coins, self._notes = coins, notes
        self._coins_paid_for: int | None = None  # as the first block shows
        self.draws = _Draws(machine)
        self.rounds = self.hands = 0
        self.paid = self.deserved = self.variance = 0.0

    def add(self, block: RoundBlock) -> None:
        machine = self._machine
        ways, totals = _ways_to_rows(machine, block)
        evs = ways @ self._pays / totals
        self.rounds += int((block.earlier == 0).sum())
        self.hands += len(evs)
        self.deserved += float(evs.sum())
        self.variance += float(((self._pays - evs[:, None]) ** 2 * ways / totals[:, None]).sum())

        faults = _card_faults(block, machine.pack)
        is_possible = ~np.any(list(faults.values()), axis=0)
        is_hand = ~faults["card shown twice"]
        finals = np.where(is_hand[:, None], block.finals, block.deals)
        rows = machine.row_of_kind[machine.schedule.kinds.of(np.sort(finals.T, axis=0))]
        drawn = 5 - np.bitwise_count(block.holds)
        self.draws.add(rows[is_possible], drawn[is_possible], ways[is_possible])
        self.draws.add_pairs(block, is_possible, machine.pack)

        # A pay may be the total of several hands. It stands at the first of them.
        firsts = np.flatnonzero(~np.isnan(block.pays))
        paid, due = block.pays[firsts], np.add.reduceat(self._pays[rows], firsts)
        is_known = np.logical_and.reduceat(is_hand, firsts)
        self._coins_paid_for = self._coins_paid_for or coins_paid_for(
            due * is_known, paid, np.ones(len(due)), self._coins, self._notes
        )
        self.paid += float(paid.sum()) / self._coins_paid_for
        due = due * self._coins_paid_for
        ends = [*firsts[1:], len(rows)]
        for at in self._tally(_WRONG_PAY, is_known & (abs(paid - due) > _PAY_TOLERANCE * due)):
            hands = slice(firsts[at], ends[at])
            self._examples[_WRONG_PAY].append(self._pay_text(block, hands, rows, due[at]))
        for kind, found in faults.items():
            for at in self._tally(kind, found):
                self._examples[kind].append(_round_text(block, at, machine.pack))

    def _tally(self, kind: str, found: Array) -> list[int]:
        """Count the faults flagged, and give the places of those that are wanted as examples."""
        self._counts[kind] += int(found.sum())
        return list(np.flatnonzero(found)[: _EXAMPLES - len(self._examples[kind])].tolist())

    def _pay_text(self, block: RoundBlock, hands: slice, rows: Array, due: float) -> str:
        place, paid, count = block.places[hands][0], block.pays[hands][0], len(rows[hands])
        if count > 1:
            return f"{place}: the {count} hands from here paid {paid:.10g} in all, not {due:.10g}"
        final = " ".join(self._machine.pack.names(block.finals[hands][0]))
        row = self._machine.rows[rows[hands][0]]
        return f"{place}: {final} paid {paid:.10g}; {row} pays {due:.10g}"

    def faults(self) -> list[RoundFault]:
        return [
            RoundFault(kind, count, tuple(self._examples[kind]))
            for kind, count in self._counts.items()
            if count
        ]


@checked
def audit_rounds(game: Game, log: RoundLog, *, coins: Count | None = None) -> RoundsAudit:
    """Check a game's log of rounds for wrong pays, cards that changed, and unfair draws.

    Args:
        log: A CSV file with the columns `deal`, `hold`, `final` and `pay`, or "-" for standard
            input. Or an iterable of rounds, each a dict with those keys or a tuple in that order.
            The hold is the cards kept, and the pay is per coin or for a line's whole bet. In
            multi-play, give a row for each line, or a list of final hands with a list of pays or
            their total; a file may also have the columns `final 1`, `pay 1` and so on.

    >>> log = [("Ah Kh 9h 4h 2c", "Ah Kh 9h 4h", "Ah Kh 9h 4h 7h", 5)]
    >>> audit_rounds("job-9-6", log).faults[0].examples
    ('round 1: Ah Kh 9h 4h 7h paid 5; flush pays 6',)
    """
    paytable = load(game, coins=coins)
    paytable.refuse_feature("rounds are audited only on the base game")
    machine = machine_for(paytable.schedule)
    notes = [*paytable.notes, *machine.notes]
    ledger = _Ledger(machine, paytable.coins, notes)
    for block in read_rounds(log, paytable.pack, notes):
        ledger.add(block)
    if ledger.rounds == 0:
        raise VpaError("the log holds no rounds")
    tests, p_value, draw_faults = ledger.draws.verdict()
    return RoundsAudit(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        rounds=ledger.rounds,
        final_hands=ledger.hands,
        paid_rtp=ledger.paid / ledger.hands,
        deserved_rtp=ledger.deserved / ledger.hands,
        std_error=sqrt(ledger.variance) / ledger.hands,
        tests=tests,
        p_value=p_value,
        faults=(*ledger.faults(), *draw_faults),
        notes=tuple(notes),
    )
