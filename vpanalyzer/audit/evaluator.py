"""A game's own hand evaluator, checked on every hand of the deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.audit.asking import Answer, Evaluator, Questions, ask, questions_about
from vpanalyzer.audit.child_program import command_words
from vpanalyzer.audit.pay_unit import coins_paid_for
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import SubsetIndex, subset_index
from vpanalyzer.engine.solver import solve
from vpanalyzer.machine import Machine, machine_for, mean
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, Number, decimal_text, parse_positive, plain_number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import GameResult, Progress, no_progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.rules.typed_pays import needs_unit

_EXAMPLES = 3


@dataclass(frozen=True)
class MismatchGroup:
    """All the hands of one row to which the evaluator gave the same wrong answer.

    Attributes:
        expected: The row that should pay these hands.
        expected_pay: That row's pay per coin.
        got: The evaluator's answer: a row's name, or a pay as text.
        got_pay: The pay per coin that the answer stands for.
        count: The number of hands, each counted once however many of its orders got this answer.
        examples: Up to three of them, with the cards in the order in which they were sent.
        pay_option: If the evaluator always pays the row this amount, and a changed paytable would
            explain it, the change as the command's `--pay` takes it, such as "flush=5".
            Otherwise None.
        order_matters: Whether one of these hands got another answer in another order. Only the
            rare hands can show that.
    """

    expected: str
    expected_pay: float
    got: str
    got_pay: float
    count: int
    examples: tuple[str, ...]
    pay_option: str | None
    order_matters: bool = False


@dataclass(frozen=True)
class EvaluatorAudit(GameResult):
    """How an evaluator compares with a paytable, as `audit_evaluator` returns it.

    Attributes:
        seed: The seed that repeats the order of the cards in each hand.
        hands: The number of hands asked about, which is every hand of the deck.
        mismatches: The number of hands with a wrong answer in any order that was asked. It is 0
            for a correct evaluator.
        rtp: The paytable's return with optimal play, as a share of the bet.
        rtp_exact: `rtp` as an exact fraction.
        rtp_as_coded: The return of the game as the evaluator pays it, to a player who knows its
            faults and plays optimally for them. Rare hands whose pay depends on their order count
            at their mean pay.
        rtp_as_coded_exact: `rtp_as_coded` as an exact fraction.
        groups: The mismatches, grouped by the right answer and the one given, largest first.
        notes: What was assumed in reading the game and the answers.
        rare_hands: The number of hands of the rarest rows, which were asked in all 120 orders.
        pay_multiple: If the evaluator gives the pay for the whole bet, the coins of that bet. Its
            answers were divided by this.
    """

    _listed = "groups"
    _repeated = (
        *("game", "seed", "hands", "mismatches", "rtp", "rtp_as_coded", "rare_hands"),
        "pay_multiple",
    )
    seed: int
    hands: int
    mismatches: int
    rtp: float
    rtp_exact: Fraction
    rtp_as_coded: float
    rtp_as_coded_exact: Fraction
    groups: tuple[MismatchGroup, ...]
    notes: tuple[str, ...]
    rare_hands: int = 0
    pay_multiple: float | None = None


def _wrong_answers(machine: Machine, answers: Sequence[Answer]) -> Array:
    """(rows, answers) bools. An answer that names no paying row is judged by its amount."""
    is_right = [
        [each.row == row or (each.row in (None, NOTHING) and each.pay == pay) for each in answers]
        for row, pay in zip(machine.rows, machine.pays, strict=True)
    ]
    return ~np.array(is_right)


def _could_pay(game: Paytable, row: int, pays: dict[int, Fraction]) -> bool:
    """With these rows' pays changed, whether no better row would take any of this row's hands."""
    machine = machine_for(game.schedule)
    hands = machine.row_of_kind == row
    return not any(
        pays.get(other, machine.pays[other]) > pays[row]
        and satisfying(rule, game.schedule.kinds)[hands].any()
        for other, rule in enumerate(game.schedule.rules)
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


def _coins_paid_for(
    game: Paytable, answers: Sequence[Answer], counts: Array, notes: list[str]
) -> int:
    """Judged by the answers that are amounts, as a row's name has no unit."""
    rows, given = np.nonzero(counts * [answer.row is None for answer in answers])
    due = np.array(machine_for(game.schedule).pays, float)[rows]
    paid = np.array([answer.pay for answer in answers], float)[given]
    return coins_paid_for(due, paid, counts[rows, given], game.coins, notes)


def _groups(
    game: Paytable, answers: Sequence[Answer], asked: Questions, got: Array, counts: Array
) -> list[MismatchGroup]:
    """`got` has each question's place in `answers`, and `counts` is as for `_steady_pays`."""
    machine = machine_for(game.schedule)
    by_order = asked.by_order(got)
    unsteady = asked.rare[(by_order != by_order[:, :1]).any(axis=1)]
    steady = _steady_pays(game, answers, counts)
    groups = []
    for row, answer in np.argwhere(counts * _wrong_answers(machine, answers)).tolist():
        got_row, got_pay = answers[answer]
        name, pay = machine.rows[row], machine.pays[row]
        places = asked.first_of_each_hand((asked.row == row) & (got == answer))
        examples = places[np.unique(np.linspace(0, len(places) - 1, _EXAMPLES).astype(int))]
        amount = decimal_text(got_pay, grouped=False)
        unit = "/coin" if needs_unit(got_pay, pay, game.coins) else ""
        groups.append(
            MismatchGroup(
                expected=name,
                expected_pay=plain_number(pay),
                got=got_row or amount,
                got_pay=plain_number(got_pay),
                count=len(places),
                examples=tuple(" ".join(game.pack.names(hand)) for hand in asked.cards[examples]),
                pay_option=f"{name}={amount}{unit}" if row in steady else None,
                order_matters=bool(np.isin(asked.hand[places], unsteady).any()),
            )
        )
    return sorted(groups, key=lambda group: -group.count)


def _pays_as_coded(
    answers: Sequence[Answer], asked: Questions, got: Array
) -> tuple[list[Fraction], Array]:
    """The amounts that the evaluator pays, and the (hands,) place of each hand's among them.

    Within a row, the rare hands whose pay depends on their order share their mean pay.
    """
    pays = [answer.pay for answer in answers]
    by_order = asked.by_order(got)
    outcomes = got[: len(got) - by_order.size].astype(np.int32)
    amounts = np.array(pays, float)[by_order]
    varies = (amounts != amounts[:, :1]).any(axis=1)
    for row in np.unique(asked.row[asked.rare[varies]]):
        pooled = varies & (asked.row[asked.rare] == row)
        outcomes[asked.rare[pooled]] = len(pays)
        pays.append(mean(np.bincount(by_order[pooled].ravel(), minlength=len(pays)).tolist(), pays))
    return pays, outcomes


def _optimal_return(
    deck: Deck, cards: Array, outcome_of_class: Array, pays: Sequence[Fraction]
) -> Fraction:
    """The return of the game in which each class of hand is paid as the evaluator answered.

    Most faults treat all suits alike, and such a game has a twentieth of the classes to solve.
    """
    alike = subset_index(Deck(deck.extras))
    numbers, _ = alike.deals.locate_sorted(cards)
    outcomes = np.empty(alike.deals.count, outcome_of_class.dtype)
    outcomes[numbers] = outcome_of_class
    if np.array_equal(outcomes[numbers], outcome_of_class):
        table = DrawTable(alike, outcomes, len(pays))
    else:
        table = DrawTable(SubsetIndex(deck), outcome_of_class, len(pays))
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

    Each hand is asked with its cards in a random order, and the rare hands in all 120 orders too.

    Args:
        run: The evaluator. A function is called with a list of five cards, such as
            ["As", "Td", "7c", "7h", "2s"]. A command, given as text, a path or a list of words, is
            started without a shell; it reads a hand on each line and prints an answer on each
            line. An answer is a pay, per coin or for the whole bet, or a row's name. A loss is 0
            or "nothing".
        seed: A whole number that fixes the order of the cards within each hand. None picks one at
            random.
        timeout: The seconds for which a command may neither read nor print before it is stopped.
            One that reads every hand before it answers any gets four times as long to begin.

    Returns:
        The wrong answers, in groups with examples, and the game's return as it is coded.
    """
    paytable = load(game, coins=coins)
    paytable.refuse_feature("an evaluator is audited only on the base game")
    machine, seed = machine_for(paytable.schedule), chosen_seed(seed)
    patience = float(parse_positive(timeout, "the timeout"))
    run = run if callable(run) else command_words(run)  # refused before the hands are listed
    # The code may treat any two suits differently, so none are taken as alike.
    deck = Deck(machine.deck.extras, suit_groups=(0, 1, 2, 3))
    classes = SuitClasses(deck, 5)
    row_of_class = machine.row_of_kind[paytable.schedule.kinds.of(classes.cards)]
    # A class is then one hand, unless two jokers can stand for each other in it.
    class_of_hand = np.arange(classes.count, dtype=np.int32).repeat(classes.weights)
    asked = questions_about(classes.cards.T[class_of_hand], row_of_class[class_of_hand], seed)

    answers, got = ask(run, paytable, asked.cards, patience, progress)
    pairs = asked.row * np.int32(len(answers)) + got
    counts = np.bincount(pairs, minlength=len(machine.rows) * len(answers))
    counts = counts.reshape(-1, len(answers))
    notes = [*paytable.notes, *machine.notes]
    multiple = _coins_paid_for(paytable, answers, counts, notes)
    answers = [each if each.row else each._replace(pay=each.pay / multiple) for each in answers]
    groups = _groups(paytable, answers, asked, got, counts)
    # A rare hand may be in several groups, with a wrong answer of its own for each order.
    times_wrong = np.bincount(asked.hand[_wrong_answers(machine, answers)[asked.row, got]])
    as_coded = exact = machine.optimal_rtp
    if any(group.got_pay != group.expected_pay for group in groups):
        pays, outcomes = _pays_as_coded(answers, asked, got)
        outcome_of_class = np.empty(classes.count, np.min_scalar_type(len(pays)))
        outcome_of_class[class_of_hand] = outcomes
        as_coded = _optimal_return(deck, classes.cards, outcome_of_class, pays)
    return EvaluatorAudit(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        seed=seed,
        hands=len(class_of_hand),
        mismatches=int(np.count_nonzero(times_wrong)),
        rtp=float(exact),
        rtp_exact=exact,
        rtp_as_coded=float(as_coded),
        rtp_as_coded_exact=as_coded,
        groups=tuple(groups),
        notes=tuple(notes),
        rare_hands=len(asked.rare),
        pay_multiple=multiple if multiple > 1 else None,
    )
