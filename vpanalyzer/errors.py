"""Errors and notes as data, which each front end words when it shows them.

A message that mentions nothing is any string. One that mentions a term, a command or a hint is a
`Message`: a string in Python's wording that remembers its parts. `say` makes one, as `str.format`
would, and `{keyword=}` mentions a term:

    raise VpaError(say("{} is solved for one line; drop {lines=}", feature.title))
    notes.append(say("add {}, or see {}.", term("feature", "multi-strike"), command("show")))
    say("{denom=} is not {:.2f}{}", denom, hint(shell=", or the shell ate a $"))
    say("or change one of these with {}{}", PAY, choices(ids, listing))

The template is a literal, so that a user's braces stay text. `say`, `joined` and `+` keep the parts
of the messages and errors that they are given. An f-string, `str` and the methods of strings lose
them, so a function that is handed a message, such as the name of what it parses, uses `say`.

An error says where it arose through `line=`, `located` or `Faults.at`; a number there is a line:

    raise VpaError("this row is listed twice", line=7)
    with located(file_name), Faults() as faults:
        with faults.at(7): ...

A front end shows `worded(message_or_error, in_shell)`, and reads an error's attributes.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from string import Formatter
from typing import NamedTuple

_MOST_FAULTS_SHOWN = 70


class TermMention(NamedTuple):
    keyword: str
    value: object
    python: str


class CommandMention(NamedTuple):
    name: str


class Hint(NamedTuple):
    shell: str
    python: str
    page: str


class Choices(NamedTuple):
    names: tuple[str, ...]
    listing: str


Mention = TermMention | CommandMention | Hint | Choices
Wording = Callable[[Mention], str]


class Message(str):
    """Text in Python's wording, with the parts from which another front end can word it."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *pieces: "str | Mention | VpaError") -> "Message":
        parts = tuple(part for piece in pieces for part in _parts_of(piece))
        message = super().__new__(cls, _text(parts, in_python))
        message.parts = parts
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


class Caveat(Message):
    """A note that goes wherever its figure does, even where there is no room for the others."""


def _parts_of(piece: "str | Mention | VpaError") -> tuple[str | Mention, ...]:
    if isinstance(piece, VpaError):
        return piece.message.parts
    return piece.parts if isinstance(piece, Message) else (piece,)


def _text(parts: Iterable[str | Mention], wording: Wording) -> str:
    return "".join(
        part if isinstance(part, str) else worded(wording(part), wording) for part in parts
    )


def worded(message: "str | VpaError", wording: Wording) -> str:
    """The text of a note or an error for one front end."""
    return _text(_parts_of(message), wording)


def in_python(mention: Mention) -> str:
    match mention:
        case TermMention(keyword, value, python):
            return python or f"{keyword}={'' if value is None else repr(value)}"
        case CommandMention(name):
            return f"{name.replace(' ', '_')}()"
        case Hint():
            return mention.python
        case Choices():
            return mention.listing


def in_shell(mention: Mention) -> str:
    match mention:
        case TermMention(keyword, value):
            flag = f"--{keyword.replace('_', '-')}"
            if value is None or value is True:
                return flag
            return f'{flag} "{value}"' if {" ", "="} & set(str(value)) else f"{flag} {value}"
        case CommandMention(name):
            return f"`vpa {name}`"
        case Hint():
            return mention.shell
        case Choices():
            return mention.listing


def say(template: str, *values: object, **named: object) -> Message:
    """`template.format(...)`, but `{keyword=}` mentions a term, and messages keep their parts."""
    pieces: list[str | VpaError] = []
    unnamed = iter(values)
    for text, field, spec, _ in Formatter().parse(template):
        pieces.append(text)
        if field is None:
            continue
        if field.endswith("="):
            pieces.append(term(field.removesuffix("=")))
            continue
        value = named[field] if field else next(unnamed)
        pieces.append(value if isinstance(value, Message | VpaError) else format(value, spec or ""))
    return Message(*pieces)


def joined(between: str, messages: "Iterable[str | VpaError]") -> Message:
    """`between.join(messages)`, with their parts."""
    return Message(*[piece for message in messages for piece in (between, message)][1:])


def term(keyword: str, value: object = None, *, python: str = "") -> Message:
    """`--free-ride 0,0,0`, `free_ride='0,0,0'` or a field's label.

    `python` is for a term that a program gives in another way than the command does.
    """
    return Message(TermMention(keyword, value, python))


def command(name: str) -> Message:
    """`vpa squares score`, `squares_score()` or the page that does the same."""
    return Message(CommandMention(name))


def hint(usual: str = "", **own: str) -> Message:
    """Words that `shell=`, `python=` or `page=` has for itself. The others have the usual ones."""
    return Message(Hint(usual, usual, usual)._replace(**own))


def choices(names: Iterable[str], listing: str) -> Message:
    """What the user may have meant. `listing` shows them in text; a page offers buttons."""
    return Message(Choices(tuple(names), listing))


class VpaError(ValueError):
    """Bad input. The message names the cause, the place and the fix.

    Attributes:
        terms: The keywords that are at fault, or that would mend it. The likeliest is first.
        places: Where it arose, from the outside in, such as a file and then a row.
        line: The number of the line at fault, or None.
        faults: An error for each fault, where several were found at once.
    """

    _public = ("message", "choices")

    def __init__(self, message: str, *, blame: str = "", line: int | None = None) -> None:
        """Without `blame`, the terms at fault are those that it mentions, the last first."""
        super().__init__(Message(message))
        mentioned = [part.keyword for part in self.message.parts if isinstance(part, TermMention)]
        self.terms = (blame,) if blame else tuple(dict.fromkeys(reversed(mentioned)))
        self.places: tuple[str, ...] = ()
        self.line: int | None = None
        self.faults: tuple[VpaError, ...] = ()
        if line:
            self.at(line)

    @property
    def message(self) -> Message:
        """The text, which each front end can word in its own way."""
        return Message(*self.args)

    @property
    def choices(self) -> tuple[str, ...]:
        """What may have been meant, such as the ids of a family's games."""
        offers = [part for part in self.message.parts if isinstance(part, Choices)]
        return tuple(name for offer in offers for name in offer.names)

    def at(self, *places: str | int) -> "VpaError":
        """This error, now with the places in front. A number is a line; 0 and "" are nowhere."""
        names = []
        for place in filter(None, reversed(places)):
            if isinstance(place, int):
                self.line = place
                names.append(f"line {place}")
            else:
                self.places = (place, *self.places)
                names.append(place)
        if names:
            self.args = (say("{}: {}", joined(", ", reversed(names)), self),)
        return self

    def adding(self, more: str) -> "VpaError":
        """This error, now with more words at its end."""
        self.args = (self.message + more,)
        self.terms = tuple(dict.fromkeys(VpaError(more).terms + self.terms))
        return self


PAY = term("pay", python="with_pays()")


@contextmanager
def located(*places: str | int) -> Iterator[None]:
    """Put the places, such as a file and a line's number, in front of any VpaError inside."""
    try:
        yield
    except VpaError as error:
        raise error.at(*places) from None


class Faults:
    """Gathers what is wrong with many lines, and raises it as one error when its block ends."""

    def __init__(self) -> None:
        self._errors: list[VpaError] = []
        self.places: set[str | int] = set()

    def __bool__(self) -> bool:
        return bool(self._errors)

    @contextmanager
    def at(self, place: str | int) -> Iterator[None]:
        """Record any VpaError raised inside, and go on."""
        try:
            yield
        except VpaError as error:
            self.places.add(place)
            self._errors += [fault.at(place) for fault in error.faults or [error]]

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, VpaError):
            self._errors += error.faults or [error]
        elif error is not None:
            return
        raise_any(self._errors)


def raise_any(errors: Iterable[VpaError]) -> None:
    """As one error, in the order of their lines."""
    distinct = {str(fault): fault for fault in errors}.values()
    faults = sorted(distinct, key=lambda fault: fault.line or math.inf)
    if len(faults) == 1:
        raise faults[0] from None
    if faults:
        shown, unshown = faults[:_MOST_FAULTS_SHOWN], len(faults) - _MOST_FAULTS_SHOWN
        more = [f"and {unshown} more"] if unshown > 0 else []
        several = VpaError(joined("\n  ", ["several faults:", *shown, *more]))
        several.faults = tuple(faults)
        raise several from None


def printable(text: str) -> str:
    """A user's text on one line, and free of terminal controls."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def quoted(text: object, limit: int = 60) -> str:
    """A user's text, short, for a message."""
    shown = printable(str(text)[: limit + 1])
    return f"'{shown[:limit]}...'" if len(shown) > limit else f"'{shown}'"


def suggestion(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the known word nearest to `typed`, or nothing if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(typed.lower()[:80], list(known), n=1, cutoff=cutoff)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional package into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise VpaError(
            purpose + f" needs the '{extra}' extra ({error.name} is missing). "
            f'In the vpanalyzer checkout, run: pip install ".[{extra}]"'
        ) from None
