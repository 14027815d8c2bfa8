"""The features that vpa knows of, modelled or not, and finding one in a name or a title."""

import re
from functools import cache
from typing import NamedTuple

from vpanalyzer.errors import VpaError, as_typed

_NOT_THE_BASE_GAME = "Its return is not the base game's"


class KnownFeature(NamedTuple):
    title: str
    kind: str | None  # None if vpa does not model it
    short: str = ""
    about: str = _NOT_THE_BASE_GAME  # what can be said of one that is not modelled


# A title that holds another comes before it.
_KNOWN = (
    KnownFeature("Ultimate X Bonus Streak", None, about="It is not plain Ultimate X"),
    KnownFeature("Bonus Streak", None, about="It is not plain Ultimate X"),
    KnownFeature("Ultimate X Gold", None, about="It is not plain Ultimate X"),
    KnownFeature("Ultimate X", "ultimate-x", "UX"),
    KnownFeature("Double Super Times Pay", "double-super-times-pay", "DSTP"),
    KnownFeature("Super Times Pay", "super-times-pay", "STP"),
    KnownFeature("Hot Roll", "hot-roll"),
    KnownFeature("Dream Card", "dream-card"),
    KnownFeature("Multi-Strike", "multi-strike"),
    KnownFeature("Quick Quads", "quick-quads"),
    KnownFeature("Shockwave", "shockwave"),
    KnownFeature("Pick'em", "pick-em"),
    KnownFeature(
        "Spin Poker",
        None,
        about="Its return and holds are the base game's, with more variance than multi-play",
    ),
    *(
        KnownFeature(title, None)
        for title in (
            *("Wheel Poker", "Double Pay", "Deal Draw", "Double Down Stud", "ACE$ Bonus"),
            *("Good Times Pay", "Powerhouse", "Big Split"),
        )
    ),
)


@cache
def _pattern(title: str) -> re.Pattern[str]:
    """The title as whole words, in any case, with or without anything between its letters."""
    letters = r"[\s_'’.‐-―-]{0,2}".join(map(re.escape, re.findall(r"[\w$]", _singular(title))))
    return re.compile(rf"(?i)(?<![a-z]){letters}s?(?![a-z])")


def _singular(title: str) -> str:
    return title.removesuffix("s")


def find_feature(text: str, *, short: bool = True) -> tuple[KnownFeature, str] | None:
    """The first feature that the text names, and the rest of the text."""
    squashed = re.sub(r"[^a-z$]", "", text.lower())
    for known in _KNOWN:
        for spelling in filter(None, (known.title, known.short if short else "")):
            if re.sub(r"[^a-z$]", "", _singular(spelling).lower()) not in squashed:
                continue  # spares compiling a pattern for every feature on every start
            if found := _pattern(spelling).search(text):
                return known, f"{text[: found.start()]} {text[found.end() :]}".strip(" -_,:()")
    return None


def modelled(known: KnownFeature) -> str:
    if known.kind is None:
        raise VpaError(f"vpa does not model {known.title}. {known.about}")
    return known.kind


def feature_kind(typed: str) -> str | None:
    found = find_feature(typed)
    return modelled(found[0]) if found and found[1].lower() in ("", "poker") else None


def feature_title(kind: str) -> str:
    return next((known.title for known in _KNOWN if known.kind == kind), kind)


def base_game_warning(known: KnownFeature) -> str:
    """For a table that names a feature, and records only the base game's pays."""
    start = f"Warning: this table names {known.title}, but is solved as the base game"
    if known.kind is None:
        flag = as_typed("--feature", "feature=")
        return f"{start}: {flag} does not model it. {known.about}."
    chosen = as_typed(f"--feature {known.kind}", f"feature={known.kind!r}")
    return f"{start}. For the real one, add {chosen}."
