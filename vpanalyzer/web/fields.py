"""Every field of the forms and the API: its label, and how its text becomes an argument.

Each is checked alone first, so that a message can stand beside the field that caused it. The
library reads some strings as the names of files; no field may pass it such a string.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.model.strategies.sources import LEVEL_NAMES
from vpanalyzer.model.terms import EveryTerm, terms_in
from vpanalyzer.quantities import parse_count, parse_money, parse_profit, parse_rate
from vpanalyzer.readers.text_files import tidied
from vpanalyzer.readers.typed_options import Term, typed_percent
from vpanalyzer.rules.schedule import parse_wild
from vpanalyzer.web import limits

Reader = Callable[[str], object]
_STRATEGIES = ("optimal", *LEVEL_NAMES, "safest", "goal")


class Field(NamedTuple):
    label: str
    read: Reader = str
    example: str = ""  # shown while it is empty
    repeats: bool = False  # if an address may give it several times


def _checked(parse: Callable[..., object], *terms: object, **options: object) -> Reader:
    """The library is handed the text itself, as it is from the command line."""

    def read(text: str) -> str:
        parse(text, *terms, **options)
        return text

    return read


def _rate(what: str, text: str) -> str:
    parse_rate(typed_percent(text), what)
    return typed_percent(text)


def _term_field(term: Term) -> Field:
    def read(text: str) -> object:
        value = term.from_texts([text])
        term.parse(value)
        return value

    return Field(term.label, read, term.example, term.repeats)


def _one_of(choices: tuple[str, ...], what: str, text: str) -> str:
    if text.lower() not in choices:
        raise VpaError(f"{what} here is one of {', '.join(choices)}, not {quoted(text)}")
    return text.lower()


def _switch(text: str) -> bool:
    return _one_of(("true", "false", "1", "0"), "a switch", text) in ("true", "1")


def _chart(text: str) -> str:
    return tidied(text) + "\n"  # with a line end, it cannot be taken for a file's name


FIELDS = {name: _term_field(term) for name, term in terms_in(EveryTerm).items()}
# A page takes only a strategy's name, and has a field of its own for the meter's row.
FIELDS["strategy"] = FIELDS["strategy"]._replace(read=partial(_one_of, _STRATEGIES, "the strategy"))
FIELDS["meter"] = FIELDS["meter"]._replace(read=str)
FIELDS |= {
    "game": Field("Machine", example="A name, or pays like 8/5 bonus"),
    "table": Field(
        "Paytable", example="Royal Flush  250  500  750  1000  4000\nStraight Flush ..."
    ),
    "wild": Field("Wild cards", _checked(parse_wild), "2, Jh Js or none"),
    "jokers": Field("Jokers", _checked(parse_count, "jokers", 0, 2), "0, 1 or 2"),
    "casino": Field("Casino", example="and where in it"),
    "hand": Field("Hand", example="Tap the cards, or type Ah Qh Th 6c 4h"),
    "hold": Field("Hold"),
    "level": Field("Chart", partial(_one_of, LEVEL_NAMES, "the level")),
    "chart": Field("Your chart", _chart, "4 to a royal\ntwo pair\nhigh pair\n3 to a royal\n..."),
    "versus": Field("The game that you know", example="A name, like 9/6 Jacks"),
    "hours": Field("Hours", example="forever"),
    "hands": Field("Hands", _checked(parse_count, "hands"), "or set this"),
    "coin_in": Field("Coin-in", _checked(parse_money, "the coin-in"), "or set this"),
    "bankroll": Field("Bankroll", _checked(parse_money, "the bankroll"), "no limit"),
    "ruin": Field("Risk of ruin, %", partial(_rate, "the risk of ruin"), "or set this"),
    "goal": Field("Stop when ahead by", _checked(parse_money, "the goal"), "never"),
    "result": Field("Chance of this or worse", _checked(parse_profit, "the result"), "e.g. -200"),
    "deal": Field("Rank the holds of one hand", example="Ah Ad Qh Th 3c"),
    "row": Field("Row", example="top award"),
    "rise": Field("Meter rise, %", partial(_rate, "the rise"), "0"),
    "dealt": Field("Dealt", _switch),
    "samples": Field("Samples", _checked(parse_count, "samples", 1, limits.MOST_SAMPLES)),
    "seed": Field("Seed", _checked(parse_count, "the seed", 0), "any"),
    "advice": Field("Advice", partial(_one_of, ("warn", "after", "none"), "the advice")),
}


def field_named(name: str) -> Field:
    """A number at the end of a name says which machine of a list it belongs to."""
    return FIELDS[name.rstrip("0123456789")]
