"""A tournament's terms, as people give them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.model.aims.tournament import Contest
from vpanalyzer.model.terms import USUAL_SPEED
from vpanalyzer.quantities import Count, Number, counted, parse_count, parse_money, parse_positive

Prizes = str | Number | Iterable[Number]

CONTEST_TERMS = ("hours", "speed", "target", "field", "prizes", "score", "played")  # and hands
MOST_HANDS = 5000
MOST_PLAYERS = 1_000_000
_MOST_PRIZES = 1000


def parse_contest(
    hands: Count | None = None,
    hours: Number | None = None,
    speed: Number | None = None,
    target: Number | None = None,
    field: Count | None = None,
    prizes: Prizes | None = None,
    score: Number | None = None,
    played: Count | None = None,
) -> tuple[Contest, Fraction | None]:
    """With the hands an hour, if the event is timed."""
    count, per_hour = _length(hands, hours, speed)
    if (target is None) == (field is None and prizes is None):
        raise VpaError(say("give {target=}, the score to reach, or else {field=} and {prizes=}"))
    so_far = Fraction(0) if score is None else parse_coins(score, "the score", may_be_zero=True)
    if played is not None and (target is not None or score is None):
        raise VpaError(say("{played=} goes with {score=} and {field=}"))
    if target is not None:
        return Contest(count, so_far, parse_coins(target, "the target")), per_hour
    if field is None or prizes is None:
        raise VpaError(say("give both {field=}, the number of players, and their {prizes=}"))
    if so_far and played is None:
        raise VpaError(
            say("the field has been playing too; give {played=}, the hands behind this {score=}")
        )
    players, amounts = parse_count(field, "the field", 2, MOST_PLAYERS), parse_prizes(prizes)
    if len(amounts) > players:
        raise VpaError(
            f"{counted(len(amounts), 'prize')} cannot all be won in a field of {players}"
        )
    before = parse_count(played or 0, "the hands played", 0, MOST_HANDS)
    return Contest(count, so_far, None, players, amounts, before), per_hour


def _length(
    hands: Count | None, hours: Number | None, speed: Number | None
) -> tuple[int, Fraction | None]:
    if (hands is None) == (hours is None):
        raise VpaError(say("give the {hands=} that are left to play, or else the {hours=}"))
    if hours is None:
        if speed is not None:
            raise VpaError(say("{speed=} goes with {hours=}; with {hands=} it changes nothing"))
        return parse_count(hands, "the hands of a tournament", 1, MOST_HANDS), None
    per_hour = parse_positive(USUAL_SPEED if speed is None else speed, "the speed")
    minutes = re.fullmatch(r"(?i)(.*?)\s*m(?:in(?:ute)?s?)?", str(hours).strip())
    length = (
        parse_positive(minutes[1], "minutes") / 60 if minutes else parse_positive(hours, "hours")
    )
    if not 1 <= (count := round(length * per_hour)) <= MOST_HANDS:
        raise VpaError(f"that time makes {count:,} hands, and a tournament has 1 to {MOST_HANDS:,}")
    return count, per_hour


def parse_coins(typed: Number, what: str, *, may_be_zero: bool = False) -> Fraction:
    if re.search(r"(?i)[$€£¥¢]|\dc$|cents?$", str(typed)):
        raise VpaError(f"{what} is in coins, and not in money: {quoted(typed)}")
    number = (
        re.sub(r"(?i)\s*(?:coins?|credits?|points?)$", "", typed)
        if isinstance(typed, str)
        else typed
    )
    return parse_money(number, what, may_be_zero=may_be_zero)


def parse_prizes(typed: Prizes) -> tuple[Fraction, ...]:
    """Like "1000,500,50x7". A comma before three digits that start with 0 groups thousands."""
    if isinstance(typed, str):
        text = re.sub(r"\s*([x×*])\s*", r"\1", typed.strip(), flags=re.IGNORECASE)
        has_spaces = re.search(r"[\s;/]", text)
        typed = re.split(r",?[\s;/]+" if has_spaces else r",(?!0\d\d\b)", text)
    prizes: list[Fraction] = []
    for each in typed if isinstance(typed, Iterable) and not isinstance(typed, bytes) else [typed]:
        amount, *times = (
            re.split(r"(?i)[x×*]", each, maxsplit=1) if isinstance(each, str) else [each]
        )
        count = parse_count(times[0], "the number of a prize", 1, _MOST_PRIZES) if times else 1
        prizes += [parse_money(amount, "a prize")] * count
        if len(prizes) > _MOST_PRIZES:
            raise VpaError(f"a tournament has at most {_MOST_PRIZES:,} prizes")
    if not prizes or prizes != sorted(prizes, reverse=True):
        raise VpaError(
            "list the prizes from the first down, each before any count, and with no comma inside "
            "one: 2500,1000,50x7"
        )
    return tuple(prizes)
