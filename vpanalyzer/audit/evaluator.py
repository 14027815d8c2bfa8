"""A game's own hand evaluator, checked on every hand of the deck."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any

import numpy as np

from vpanalyzer.audit import child_program
from vpanalyzer.cards import CARD_NAMES, card_names
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import SubsetIndex
from vpanalyzer.engine.solver import solve
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.model.machine import machine_for, mean
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Number, decimal_text, parse_number, parse_positive, plain_number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable, row_named, schedule_of
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.rules.schedule import MOST_PER_COIN

Evaluator = child_program.Command | Callable[[list[str]], Any]
_BLOCK = 1 << 15
_MOST_ANSWERS = 200
_EXAMPLES = 3


@dataclass(frozen=True)
class MismatchGroup:
    expected: str
    expected_pay: float
    got: str  # a row, or a pay as text
    got_pay: float
    count: int
    examples: tuple[str, ...]  # as they were sent
    pay_option: str | None  # if the row is always paid this, the --pay that says so


@dataclass(frozen=True)
class EvaluatorAudit(Result):
    _listed = "groups"
    _repeated = ("hands", "mismatches", "rtp", "rtp_as_coded", "seed")
    game: str
    name: str
    coins: int
    seed: int
    hands: int
    mismatches: int
    rtp: float
    rtp_exact: Fraction
    rtp_as_coded: float  # for a player who knows the faults
    rtp_as_coded_exact: Fraction
    groups: tuple[MismatchGroup, ...]
    notes: tuple[str, ...]


class _Answers(dict[Any, int]):
    """Each different answer, read once: its number among `meanings`, a (row or None, pay)."""

    def __init__(self, game: Paytable) -> None:
        self._game = game
        self.meanings: list[tuple[str | None, Fraction]] = []

    def _meaning(self, text: str) -> tuple[str | None, Fraction]:
        if text.lower() == NOTHING:
            return NOTHING, Fraction(0)
        if re.fullmatch(r"[-+]?[\d.][\d.,]*(?:[eE][-+]?\d+)?", text):
            pay = parse_number(text, "a pay")
            if not 0 <= pay <= MOST_PER_COIN:
                raise VpaError(f"a pay is from 0 to {MOST_PER_COIN:,}")
            # A program's float cannot hold 47.8 or 4000/3; the nearest pay of the table is meant.
            return None, next(
                (p for p in self._game.pays.values() if abs(p - pay) <= pay / 10**7), pay
            )
        row = row_named(self._game, text).rule.name
        return row, self._game.pays[row]

    def __missing__(self, answer: Any) -> int:
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        meaning = self._meaning(text.strip().removeprefix("\ufeff"))
        if meaning not in self.meanings:
            if len(self.meanings) == _MOST_ANSWERS:
                raise VpaError(f"no paytable has over {_MOST_ANSWERS} different pays")
            self.meanings.append(meaning)
        self[answer] = self.meanings.index(meaning)
        return self[answer]


def _lines(hands: Array) -> Iterator[bytes]:
    words = np.array([f"{name} " for name in CARD_NAMES], "S3")
    for start in range(0, len(hands), _BLOCK):
        text = words[hands[start : start + _BLOCK]].view(np.uint8)
        text[:, -1] = ord("\n")
        yield text.tobytes()


def _calls(function: Callable[[list[str]], Any], hands: Array) -> Generator[list[Any]]:
    names = np.array(CARD_NAMES, object)
    for start in range(0, len(hands), _BLOCK):
        answers = []
        try:
            for hand in names[hands[start : start + _BLOCK]].tolist():
                answers.append(str(function(hand)))
        except Exception as error:
            failed = " ".join(card_names(hands[start + len(answers)]))
            raise VpaError(f"the evaluator raised {error!r} on {failed}") from error
        yield answers


def _ask(
    run: Evaluator, hands: Array, known: _Answers, timeout: float, progress: Progress
) -> Array:
    got = bytearray()
    batches = (
        _calls(run, hands)
        if callable(run)
        else child_program.answers(run, _lines(hands), len(hands), timeout)
    )
    with closing(batches):
        for batch in batches:
            try:
                got += bytes(map(known.__getitem__, batch))
            except VpaError as error:
                place, answer = next(
                    pair for pair in enumerate(batch, len(got)) if pair[1] not in known
                )
                text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
                raise VpaError(
                    f"answer {place + 1:,}, for {' '.join(card_names(hands[place]))}, is "
                    f"{quoted(text)}, which is neither a pay nor a row of this game ({error}). "
                    "For a losing hand, answer 0 or nothing"
                ) from None
            progress(len(got) / len(hands))
    return np.frombuffer(got, np.uint8)


def _could_pay(game: Paytable, row: int, pays: dict[int, Fraction]) -> bool:
    """With these rows' pays changed, whether no better row would take any of this row's hands."""
    machine = machine_for(schedule_of(game))
    hands = machine.row_of_kind == row
    return not any(
        pays.get(other, machine.pays[other]) > pays[row]
        and satisfying(rule, schedule_of(game).kinds)[hands].any()
        for other, rule in enumerate(schedule_of(game).rules)
    )


def _steady_pays(game: Paytable, known: _Answers, counts: Array) -> dict[int, Fraction]:
    """The rows that are always paid one other amount, where --pay can say so, and that amount."""
    pays = {}
    for row, usual in enumerate(game.pays.values()):
        given = [known.meanings[answer] for answer in np.flatnonzero(counts[row])]
        amounts = {pay for _, pay in given}
        # Naming another paying row is a fault under any paytable.
        if (
            len(amounts) == 1
            and usual not in amounts
            and not any(name and pay for name, pay in given)
        ):
            pays[row] = amounts.pop()
    return {row: pay for row, pay in pays.items() if _could_pay(game, row, pays)}


def _whole_bet_warnings(game: Paytable, groups: Sequence[MismatchGroup]) -> tuple[str, ...]:
    ratios = Counter(
        round(group.got_pay / group.expected_pay, 6)
        for group in groups
        if group.pay_option and group.expected_pay
    )
    return tuple(
        f"Warning: most rows are paid {coins} times the table. If the program gives the pay "
        f"for {coins} coins, divide it by {coins}: vpa reads pays per coin."
        for coins in range(2, game.max_coins + 1)
        if 2 * ratios[coins] > len(game.pays)
    )


def _groups(
    game: Paytable, known: _Answers, hands: Array, expected: Array, got: Array
) -> list[MismatchGroup]:
    machine = machine_for(schedule_of(game))
    width = len(known.meanings)
    pairs = expected * np.int32(width) + got
    counts = np.bincount(pairs, minlength=len(machine.rows) * width).reshape(-1, width)
    steady = _steady_pays(game, known, counts)
    groups = []
    for row, answer in np.argwhere(counts).tolist():
        (got_row, got_pay), name, pay = known.meanings[answer], machine.rows[row], machine.pays[row]
        if got_row == name or (got_row in (None, NOTHING) and got_pay == pay):
            continue
        places = np.flatnonzero(pairs == row * width + answer)
        examples = places[np.unique(np.linspace(0, len(places) - 1, _EXAMPLES).astype(int))]
        amount = decimal_text(got_pay, grouped=False)
        groups.append(
            MismatchGroup(
                expected=name,
                expected_pay=plain_number(pay),
                got=got_row or amount,
                got_pay=plain_number(got_pay),
                count=len(places),
                examples=tuple(" ".join(card_names(hand)) for hand in hands[examples]),
                pay_option=f"{name}={amount}" if row in steady else None,
            )
        )
    return sorted(groups, key=lambda group: -group.count)


def audit_evaluator(
    game: Game,
    run: Evaluator,
    *,
    coins: int | None = None,
    seed: int | None = None,
    timeout: Number = 30,
    progress: Progress = no_progress,
) -> EvaluatorAudit:
    """Ask `run` what every hand pays, and compare with the paytable.

    `run` is a command, or a function from a list of five cards to a pay per coin or a row's name.
    """
    paytable = load(game, coins=coins)
    machine, seed = machine_for(schedule_of(paytable)), chosen_seed(seed)
    patience = float(parse_positive(timeout, "the timeout"))
    # The code may treat any two suits differently, so none are taken as alike.
    deck = Deck(paytable.jokers, (0, 1, 2, 3))
    classes = SuitClasses(deck, 5)
    rows = machine.row_of_kind[schedule_of(paytable).kinds.of(classes.cards)]
    class_of_hand = np.arange(classes.count, dtype=np.int32).repeat(classes.weights)
    orders = np.array(list(permutations(range(5))), np.uint8)
    picks = np.random.default_rng(seed).integers(len(orders), size=deck.deals, dtype=np.uint8)
    hands = np.take_along_axis(classes.cards.T[class_of_hand], orders[picks], axis=1)

    known = _Answers(paytable)
    got = _ask(run, hands, known, patience, progress)
    groups = _groups(paytable, known, hands, rows[class_of_hand], got)
    as_coded = exact = machine.optimal_rtp
    if any(group.got_pay != group.expected_pay for group in groups):
        values = [pay for _, pay in known.meanings]
        rows[class_of_hand] = got
        table = DrawTable(SubsetIndex(deck), rows, len(values))
        as_coded = mean(table.counts(solve(table, values).holds), values)
    return EvaluatorAudit(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        seed=seed,
        hands=len(hands),
        mismatches=sum(group.count for group in groups),
        rtp=float(exact),
        rtp_exact=exact,
        rtp_as_coded=float(as_coded),
        rtp_as_coded_exact=as_coded,
        groups=tuple(groups),
        notes=paytable.notes + machine.warnings + _whole_bet_warnings(paytable, groups),
    )
