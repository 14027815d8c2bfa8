"""A tournament from its terms, which must go together."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.aims.tournament import Contest
from vpanalyzer.model.terms import MOST_CONTEST_HANDS, ContestTerms, parsed, speed_in
from vpanalyzer.quantities import counted, parse_count, parse_positive


def parse_contest(**terms: Any) -> tuple[Contest, Fraction | None]:
    """With the hands an hour, if the event is timed."""
    given = parsed(ContestTerms, terms)
    count, per_hour = _length(terms.get("hands"), given)
    target, field, prizes = given.get("target"), given.get("field"), given.get("prizes")
    score = given.get("score", Fraction(0))
    if (target is None) == (field is None and prizes is None):
        raise VpaError(say("give {target=}, the score to reach, or else {field=} and {prizes=}"))
    if "played" in given and (target is not None or "score" not in given):
        raise VpaError(say("{played=} goes with {score=} and {field=}"))
    if target is not None:
        return Contest(count, score, target), per_hour
    if field is None or prizes is None:
        raise VpaError(say("give both {field=}, the number of players, and their {prizes=}"))
    if score and "played" not in given:
        raise VpaError(
            say("the field has been playing too; give {played=}, the hands behind this {score=}")
        )
    if len(prizes) > field:
        raise VpaError(f"{counted(len(prizes), 'prize')} cannot all be won in a field of {field}")
    return Contest(count, score, None, field, prizes, given.get("played", 0)), per_hour


def _length(hands: Any, given: Mapping[str, Any]) -> tuple[int, Fraction | None]:
    hours = given.get("hours")
    if (hands is None) == (hours is None):
        raise VpaError(say("give the {hands=} that are left to play, or else the {hours=}"))
    if hours is None:
        if "speed" in given:
            raise VpaError(say("{speed=} goes with {hours=}; with {hands=} it changes nothing"))
        return parse_count(hands, "the hands of a tournament", 1, MOST_CONTEST_HANDS), None
    per_hour = speed_in(given)
    minutes = re.fullmatch(r"(?i)(.*?)\s*m(?:in(?:ute)?s?)?", str(hours).strip())
    length = (
        parse_positive(minutes[1], "minutes") / 60 if minutes else parse_positive(hours, "hours")
    )
    if not 1 <= (count := round(length * per_hour)) <= MOST_CONTEST_HANDS:
        raise VpaError(
            f"that time makes {count:,} hands, and a tournament has 1 to {MOST_CONTEST_HANDS:,}"
        )
    return count, per_hour
