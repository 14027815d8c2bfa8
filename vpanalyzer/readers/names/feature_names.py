"""The features that vpa knows of, modelled or not, and finding one in a name or a title."""

import re
import tomllib
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.readers import FOLDER, data_file
from vpanalyzer.rules.feature_spec import FeatureKind


class KnownFeature(NamedTuple):
    title: str
    kind: str | None  # None if vpa does not model it
    other_names: Sequence[str] = ()
    about: str = "Its return is not the base game's"  # of one that is not modelled


_LONG_NAME = 9  # letters
_MOST_WORDS = 12
_ALIKE = 0.885  # which keeps Triple Double from Triple Trouble
_LINK = r"(?i)^(?:with|and|\+)(?!\S)|(?<!\S)(?:with|and|\+)$"  # once between two features
_PLAIN = FeatureKind("", "")
_designed: dict[str, FeatureKind] = {}


@cache
def file_heads() -> dict[str, dict[str, Any]]:
    """What each feature's data file says above its presets, which most commands never need."""
    return {
        file.stem: tomllib.loads(file.read_text(encoding="utf-8").partition("[[presets]]")[0])
        for file in sorted((FOLDER / "features").glob("*.toml"))
    }


@cache
def built_in_kinds() -> dict[str, FeatureKind]:
    kinds = {}
    for name, head in file_heads().items():
        given = {key: head[key] for key in FeatureKind._fields if key in head}
        given["bets"] = Fraction(head.get("bets", 1))
        kinds[name] = FeatureKind(name, **given)
    for outer in list(kinds.values()):
        for inner in map(kinds.__getitem__, outer.goes_with):
            name, title = f"{outer.name}-{inner.name}", f"{outer.title} with {inner.title}"
            parts = outer.name, inner.name
            kinds[name] = FeatureKind(
                name, title, bets=inner.bets, most_lines=outer.most_lines, parts=parts
            )
    return kinds


def joined_kind(*names: str) -> FeatureKind | None:
    """The one feature that is all of these at once, if there is one."""
    parts = {part for name in names for part in kind_named(name).parts or (name,)}
    kinds = built_in_kinds().values()
    return next((kind for kind in kinds if set(kind.parts or (kind.name,)) == parts), None)


def register(kind: FeatureKind) -> None:
    """A designer's own feature, so that a page can be made from a result that names it."""
    if kind.name in built_in_kinds():
        raise VpaError(f"{kind.name} is one of vpa's own features; give yours another name")
    _designed[kind.name] = kind


def kind_named(name: str | None) -> FeatureKind:
    """None is the plain game."""
    if not name:
        return _PLAIN
    return built_in_kinds().get(name) or _designed.get(name) or FeatureKind(name, name)


def _letters(text: str) -> str:
    return re.sub(r"[^a-z\d$]", "", text.lower())


@cache
def _spellings() -> list[tuple[str, KnownFeature]]:
    """The longest first, so that Super Hot Roll is not taken for Hot Roll.

    Of two that are alike, the feature that is modelled comes first.
    """
    kinds = (kind for kind in built_in_kinds().values() if not kind.parts)
    models = [KnownFeature(kind.title, kind.name, kind.other_names) for kind in kinds]
    unmodelled = data_file("names/unmodelled-features").items()
    refused = [KnownFeature(title, None, **entry) for title, entry in unmodelled]
    spellings = [
        (_letters(name).removesuffix("s"), known)
        for known in (*models, *refused)
        for name in (known.title, *known.other_names)
    ]
    return sorted(spellings, key=lambda spelling: -len(spelling[0]))


def find_feature(text: str) -> tuple[KnownFeature, str] | None:
    """The feature that the text names, as whole words in any spacing, and the rest of the text."""
    letters = _letters(text)
    for spelling, known in _spellings():
        if spelling in letters:  # spares compiling a pattern for every feature
            spaced = r"[\s_'’&.™®‐-―-]{0,3}".join(map(re.escape, spelling))
            if found := re.search(rf"(?i)(?<![a-z]){spaced}s?(?![a-z])", text):
                return known, f"{text[: found.start()]} {text[found.end() :]}".strip(" -_,:()")
    return None


def misspelt_feature(text: str) -> KnownFeature | None:
    """One whose title some of the words come within a letter or so of."""
    from difflib import get_close_matches

    titles = {spelling: known for spelling, known in _spellings() if len(spelling) >= _LONG_NAME}
    words = text.split()[:_MOST_WORDS]
    for start, length in product(range(len(words)), (2, 3, 4)):
        typed = _letters("".join(words[start : start + length]))
        if near := get_close_matches(typed, titles, n=1, cutoff=_ALIKE):
            return titles[near[0]]
    return None


def modelled(known: KnownFeature) -> str:
    if known.kind is None:
        raise VpaError(f"vpa does not model {known.title}. {known.about}")
    return known.kind


def features_in(text: str) -> tuple[FeatureKind | None, str]:
    """The feature that the text names, and the rest. Refuses two that do not go together."""
    kind = None
    while found := find_feature(text):
        known, text = found
        both = joined_kind(modelled(known), *[kind.name] if kind else [])
        if kind and not both:
            raise VpaError(f"{kind.title} and {known.title} are not solved together")
        kind = both
    return kind, re.sub(_LINK, " ", text).strip() if kind and kind.parts else text


def feature_kind(typed: str) -> FeatureKind | None:
    kind, rest = features_in(typed)
    return kind if rest.lower() in ("", "poker") else None


def feature_title(kind: str) -> str:
    return kind_named(kind).title
