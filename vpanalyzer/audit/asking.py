"""Asking an evaluator, a program or a function, what hands pay in which orders of their cards."""

import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.audit import child_program
from vpanalyzer.cards import Pack
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import ORDERS
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.quantities import parse_number
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.rules.schedule import MOST_PER_COIN

_MOST_RARE_HANDS = 4000  # in every order, these add under a fifth to the questions

Evaluator = child_program.Command | Callable[[list[str]], Any]
_BLOCK = 1 << 15
_MOST_ANSWERS = 200  # so that an answer's number fits in a byte


class Questions(NamedTuple):
    """Every hand once, and then each rare hand in every order."""

    cards: Array  # (questions, 5), in the order sent
    hand: Array  # (questions,): the number of the hand, which is the place of its first question
    row: Array  # (questions,): the row that should pay
    rare: Array  # (rare hands,): their numbers

    def by_order(self, got: Array) -> Array:
        """The (rare hands, 120) answers to the rare hands, from those to all the questions."""
        return got[len(got) - ORDERS * len(self.rare) :].reshape(-1, ORDERS)

    def first_of_each_hand(self, chosen: Array) -> Array:
        """The places of the chosen questions, less those that ask an earlier one's hand again."""
        places = np.flatnonzero(chosen)
        return np.asarray(places[np.unique(self.hand[places], return_index=True)[1]])


def questions_about(hands: Array, rows: Array, seed: int) -> Questions:
    """Each of the (hands, 5) cards is shuffled, to catch code that relies on their order.

    That tries every order of a common row many times over, but only four of a royal flush.
    """
    orders = np.array(list(permutations(range(5))), np.uint8)
    picks = np.random.default_rng(seed).integers(ORDERS, size=len(hands), dtype=np.uint8)
    shuffled = np.take_along_axis(hands, orders[picks], axis=1)
    sizes = np.bincount(rows)
    # Rows of one size are all in or all out.
    is_rare = (sizes <= sizes[:, None]) @ sizes <= _MOST_RARE_HANDS
    rare = np.flatnonzero(is_rare[rows]).astype(np.int32)
    numbers = np.concatenate([np.arange(len(hands), dtype=np.int32), rare.repeat(ORDERS)])
    cards = np.concatenate([shuffled, hands[rare][:, orders].reshape(-1, 5)])
    return Questions(cards, numbers, rows[numbers], rare)


class Answer(NamedTuple):
    row: str | None  # None if the evaluator gave only a pay
    pay: Fraction


class _AnswerNumbers(dict[Any, int]):
    """From an answer's text to its place in `meanings`. Each different text is read only once."""

    def __init__(self, game: Paytable) -> None:
        self._game = game
        self.meanings: list[Answer] = []

    def _meaning(self, text: str) -> Answer:
        if text.lower() == NOTHING:
            return Answer(NOTHING, Fraction(0))
        if re.fullmatch(r"[-+]?[\d.][\d.,]*(?:[eE][-+]?\d+)?", text):
            pay = parse_number(text, "a pay")
            if not 0 <= pay <= MOST_PER_COIN:
                raise VpaError(f"a pay is from 0 to {MOST_PER_COIN:,}")
            # A program's float cannot hold 47.8 or 4000/3; the nearest pay of the table is meant.
            near = (each for each in self._game.pays.values() if abs(each - pay) <= pay / 10**7)
            return Answer(None, next(near, pay))
        row = self._game.row_named(text).rule.name
        return Answer(row, self._game.pays[row])

    def __missing__(self, answer: Any) -> int:
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        meaning = self._meaning(text.strip().removeprefix("\ufeff"))
        if meaning not in self.meanings:
            if len(self.meanings) == _MOST_ANSWERS:
                raise VpaError(f"no paytable has over {_MOST_ANSWERS} different pays")
            self.meanings.append(meaning)
        self[answer] = self.meanings.index(meaning)
        return self[answer]


def _lines(hands: Array, pack: Pack) -> Iterator[bytes]:
    """Blocks of text, a hand to a line. Each card is three bytes, and the last ends the line."""
    words = np.array([f"{name} " for name in pack.every_name], "S3")
    for start in range(0, len(hands), _BLOCK):
        text = words[hands[start : start + _BLOCK]].view(np.uint8)
        text[:, -1] = ord("\n")
        yield text.tobytes()


def _calls(function: Callable[[list[str]], Any], hands: Array, pack: Pack) -> Generator[list[Any]]:
    names = np.array(pack.every_name, object)
    for start in range(0, len(hands), _BLOCK):
        answers = []
        try:
            for hand in names[hands[start : start + _BLOCK]].tolist():
                answers.append(str(function(hand)))
        except Exception as error:
            failed = " ".join(pack.names(hands[start + len(answers)]))
            raise VpaError(f"the evaluator raised {error!r} on {failed}") from error
        yield answers


def ask(
    run: Evaluator, game: Paytable, hands: Array, timeout: float, progress: Progress
) -> tuple[list[Answer], Array]:
    """The different answers, and each hand's place among them: (hands,) uint8.

    `hands` is (hands, 5) uint8, with the cards in the order in which to send them.
    """
    known = _AnswerNumbers(game)
    got = bytearray()
    batches = (
        _calls(run, hands, game.pack)
        if callable(run)
        else child_program.answers(run, _lines(hands, game.pack), len(hands), timeout)
    )
    with closing(batches):
        for batch in batches:
            try:
                got += bytes(map(known.__getitem__, batch))
            except VpaError as error:
                place, answer = next(
                    (at, each) for at, each in enumerate(batch, len(got)) if each not in known
                )
                text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
                raise VpaError(
                    f"answer {place + 1:,}, for {' '.join(game.pack.names(hands[place]))}, is "
                    f"{quoted(text)}, which is neither a pay nor a row of this game "
                    + say("({}). For a losing hand, answer 0 or nothing", error)
                ) from None
            progress(len(got) / len(hands))
    return known.meanings, np.frombuffer(got, np.uint8)
