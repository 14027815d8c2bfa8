"""A game's own hand evaluator, checked on every hand of the deck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.audit.asking import Answer, Evaluator, ask
from vpanalyzer.cards import card_names
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import SubsetIndex
from vpanalyzer.engine.solver import solve
from vpanalyzer.model.machine import machine_for, mean
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import (
    Count,
    Number,
    decimal_text,
    parse_positive,
    plain_number,
)
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable, refuse_feature, schedule_of
from vpanalyzer.rules.rule import NOTHING

_EXAMPLES = 3


@dataclass(frozen=True)
class MismatchGroup:
    """All the hands of one row to which the evaluator gave the same wrong answer.

    Attributes:
        expected: The row that should pay these hands.
        expected_pay: That row's pay per coin.
        got: The evaluator's answer: a row's name, or a pay as text.
        got_pay: The pay per coin that the answer stands for.
        count: The number of hands.
        examples: Up to three of them, with the cards in the order in which they were sent.
        pay_option: If the evaluator always pays the row this amount, and a changed paytable would
            explain it, the change as the command's `--pay` takes it, such as "flush=5".
            Otherwise None.
    """

    expected: str
    expected_pay: float
    got: str
    got_pay: float
    count: int
    examples: tuple[str, ...]
    pay_option: str | None


@dataclass(frozen=True)
class EvaluatorAudit(Result):
    """How an evaluator compares with a paytable, as `audit_evaluator` returns it.

    Attributes:
        game: The game's id.
        name: The game's title.
        coins: The bet analysed.
        seed: The seed that repeats the order of the cards in each hand.
        hands: The number of hands asked about, which is every hand of the deck.
        mismatches: The number of hands with a wrong answer. It is 0 for a correct evaluator.
        rtp: The paytable's return with optimal play, as a share of the bet.
        rtp_exact: `rtp` as an exact fraction.
        rtp_as_coded: The return of the game as the evaluator pays it, to a player who knows its
            faults and plays optimally for them.
        rtp_as_coded_exact: `rtp_as_coded` as an exact fraction.
        groups: The mismatches, grouped by the right answer and the one given, largest first.
        notes: What was assumed in reading the game, and any warnings about it or the answers.
    """

    _listed = "groups"
    _repeated = ("hands", "mismatches", "rtp", "rtp_as_coded", "seed")
    _last_columns = ("game",)
    game: str
    name: str
    coins: int
    seed: int
    hands: int
    mismatches: int
    rtp: float
    rtp_exact: Fraction
    rtp_as_coded: float
    rtp_as_coded_exact: Fraction
    groups: tuple[MismatchGroup, ...]
    notes: tuple[str, ...]


def _could_pay(game: Paytable, row: int, pays: dict[int, Fraction]) -> bool:
    """With these rows' pays changed, whether no better row would take any of this row's hands."""
    machine = machine_for(schedule_of(game))
    hands = machine.row_of_kind == row
    return not any(
        pays.get(other, machine.pays[other]) > pays[row]
        and satisfying(rule, schedule_of(game).kinds)[hands].any()
        for other, rule in enumerate(schedule_of(game).rules)
    )


def _steady_pays(game: Paytable, answers: Sequence[Answer], counts: Array) -> dict[int, Fraction]:
    """The rows that are always paid one other amount, where --pay can say so, and that amount.

    `counts` is (rows, answers) ints: the hands of each row that got each answer.
    """
    pays = {}
    for row, usual in enumerate(game.pays.values()):
        given = [answers[number] for number in np.flatnonzero(counts[row]).tolist()]
        amounts = {answer.pay for answer in given}
        # Naming another paying row is a fault under any paytable.
        names_paying_row = any(answer.row and answer.pay for answer in given)
        if len(amounts) == 1 and usual not in amounts and not names_paying_row:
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
    game: Paytable, answers: Sequence[Answer], hands: Array, expected: Array, got: Array
) -> list[MismatchGroup]:
    """`expected` has each hand's row, and `got` its place in `answers`. Both are (hands,) ints."""
    machine = machine_for(schedule_of(game))
    width = len(answers)
    pairs = expected * np.int32(width) + got
    counts = np.bincount(pairs, minlength=len(machine.rows) * width).reshape(-1, width)
    steady = _steady_pays(game, answers, counts)
    groups = []
    for row, answer in np.argwhere(counts).tolist():
        got_row, got_pay = answers[answer]
        name, pay = machine.rows[row], machine.pays[row]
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


def _in_random_order(hands: Array, seed: int) -> Array:
    """(hands, 5) cards with each hand shuffled, to catch code that relies on their order."""
    orders = np.array(list(permutations(range(5))), np.uint8)
    picks = np.random.default_rng(seed).integers(len(orders), size=len(hands), dtype=np.uint8)
    return np.take_along_axis(hands, orders[picks], axis=1)


def _optimal_return(deck: Deck, answer_of_class: Array, answers: Sequence[Answer]) -> Fraction:
    """The return of the game in which each class of hand is paid as the evaluator answered."""
    pays = [answer.pay for answer in answers]
    table = DrawTable(SubsetIndex(deck), answer_of_class, len(pays))
    return mean(table.counts(solve(table, pays).holds), pays)


@checked
def audit_evaluator(
    game: Game,
    run: Evaluator,
    *,
    coins: Count | None = None,
    seed: Count | None = None,
    timeout: Number = 30,
    progress: Progress = no_progress,
) -> EvaluatorAudit:
    """Ask a game's own evaluator what every hand of the deck pays, and compare with the paytable.

    Args:
        game: The paytable that the evaluator should follow: a game's name, a file, a dict of pays
            or a `Paytable`.
        run: The evaluator. A function is called with a list of five cards, such as
            ["As", "Td", "7c", "7h", "2s"]. A command, given as text, a path or a list of words, is
            started without a shell; it reads a hand on each line and prints an answer on each
            line. An answer is a pay per coin or a row's name, and 0 or "nothing" for a loss.
        coins: The bet. None keeps the game's own, which is normally its largest.
        seed: A whole number that fixes the order of the cards within each hand. None picks one at
            random.
        timeout: The seconds for which a command may neither read nor print before it is stopped.
            One that reads every hand before it answers any gets four times as long to begin.
        progress: A function that is called with the share of the hands answered, from 0 to 1.

    Returns:
        The wrong answers, in groups with examples, and the game's return as it is coded.
    """
    paytable = load(game, coins=coins)
    refuse_feature(paytable, "an evaluator is audited only on the base game")
    machine, seed = machine_for(schedule_of(paytable)), chosen_seed(seed)
    patience = float(parse_positive(timeout, "the timeout"))
    # The code may treat any two suits differently, so none are taken as alike.
    deck = Deck(paytable.jokers, suit_groups=(0, 1, 2, 3))
    classes = SuitClasses(deck, 5)
    row_of_class = machine.row_of_kind[schedule_of(paytable).kinds.of(classes.cards)]
    # A class is then one hand, unless two jokers can stand for each other in it.
    class_of_hand = np.arange(classes.count, dtype=np.int32).repeat(classes.weights)
    hands = _in_random_order(classes.cards.T[class_of_hand], seed)

    answers, got = ask(run, paytable, hands, patience, progress)
    groups = _groups(paytable, answers, hands, row_of_class[class_of_hand], got)
    as_coded = exact = machine.optimal_rtp
    if any(group.got_pay != group.expected_pay for group in groups):
        answer_of_class = np.empty_like(row_of_class)
        answer_of_class[class_of_hand] = got
        as_coded = _optimal_return(deck, answer_of_class, answers)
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
