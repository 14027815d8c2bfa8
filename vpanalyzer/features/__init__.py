"""A file for each feature, named after it, which gives its class the name FEATURE."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

from vpanalyzer.errors import VpaError, as_typed, located, option, quoted, suggestion
from vpanalyzer.model.feature import MOST_LINES, PLAIN, Feature
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.quantities import Count, counted, parse_count
from vpanalyzer.readers.names.feature_names import feature_kind, feature_title
from vpanalyzer.rules.feature_spec import FeatureSpec, is_bought
from vpanalyzer.rules.paytable import Paytable, slug

FeatureName = (
    Literal["double-super-times-pay", "dream-card", "hot-roll", "multi-strike", "pick-em"]
    | Literal["quick-quads", "shockwave", "super-times-pay", "ultimate-x"]
    | Feature
)
_SETTINGS_OF_ALL = ("lines", "unconfirmed")


class ChosenFeature(NamedTuple):
    game: Paytable  # at the base game's bet, which a feature's extra coins are added to
    feature: Feature
    lines: int | None  # as given, or else as its settings say
    spec: FeatureSpec | None = None  # None too where the bet does not buy the feature
    notes: tuple[str, ...] = ()


def feature_names() -> list[str]:
    files = Path(__file__).parent.glob("[a-z]*.py")
    return sorted(file.stem.replace("_", "-") for file in files)


def choose_feature(
    game: Paytable,
    typed: str | Feature | None,
    multi_strike: bool,
    typed_lines: Count | None,
    options: Mapping[str, Any],
) -> ChosenFeature:
    """The feature that is named, or else the game's own. An option that is None was not given."""
    if multi_strike and typed not in (None, "multi-strike"):
        raise VpaError(f"give {option('multi_strike')} or {option('feature')}, not both")
    typed = "multi-strike" if multi_strike else typed
    lines = _lines_played(game, typed_lines)
    given = {keyword: value for keyword, value in options.items() if value is not None}
    spec = game.feature_spec or game.unbought_feature
    if isinstance(typed, Feature) or (typed is None and spec is None):
        _refuse_strays(given, ())
        return ChosenFeature(game, typed or PLAIN, lines)

    from vpanalyzer.readers.feature_presets import preset_for

    kind = _kind(spec.kind if spec and typed is None else typed)
    if spec and _kind(spec.kind) != kind:
        raise VpaError(f"{game.id} has the feature {spec.kind} already; drop {option('feature')}")
    cls = _class_of(kind)
    _refuse_strays(given, cls.options)
    if lines and lines > cls.most_lines:
        most = "one line" if cls.most_lines == 1 else f"at most {cls.most_lines} lines"
        raise VpaError(f"{feature_title(kind)} is solved for {most}; change {option('lines')}")
    coins = None if game.feature else game.bet_given
    plays_it = not game.unbought_feature and (not coins or is_bought(kind, coins, game.max_coins))
    game = at_base_bet(game, kind)
    if spec is None or spec.is_preset:
        wanted = lines or (_own_lines(spec, cls) if spec else None)
        spec, lines = preset_for(kind, game, wanted), wanted
    own_lines = _own_lines(spec, cls)
    terms = FeatureTerms(spec, given, game, lines or own_lines or 1)
    if not plays_it:
        title, price = feature_title(kind), counted(game.max_coins * cls.bets, "coin")
        note = f"{title} takes {price} a line, so a bet of {game.coins} is the base game."
        return ChosenFeature(game, cls.unbought(terms), lines or own_lines, notes=(note,))
    feature = cls.make(terms)
    if cls.needs_largest_bet and game.coins < game.max_coins:
        raise VpaError(f"{feature.title} is played only on the largest bet; drop {option('coins')}")
    notes = []
    if unconfirmed := spec.settings.get("unconfirmed"):
        which = quoted(unconfirmed, 200)[1:-1]
        notes.append(f"this rests on unconfirmed settings of {feature.title}: {which}.")
    if lines and own_lines and lines != own_lines:
        notes.append(
            f"the game's own settings, written for {counted(own_lines, 'line')}, are used here on "
            f"{lines}. A real machine may have others for that many."
        )
    return ChosenFeature(game, feature, lines or own_lines, spec, tuple(notes))


def with_chosen_feature(
    game: Paytable,
    typed: str | Feature | None,
    multi_strike: bool,
    lines: Count | None,
    settings: Mapping[str, Any],
) -> Paytable:
    """The game with that feature made part of it, as a file or a report needs it."""
    from vpanalyzer.readers.feature_presets import featuring

    chosen = choose_feature(game, typed, multi_strike, lines, settings)
    game = chosen.game
    if chosen.spec is None:
        if lines is not None or chosen.feature is not PLAIN:
            raise VpaError(
                f"only a game played with a named {option('feature')} records its {option('lines')}"
            )
        return game if game.unbought_feature else game.noting(*chosen.notes)
    given = {key: value for key, value in settings.items() if value is not None}
    if lines is not None:
        given["lines"] = chosen.lines
    spec = FeatureSpec(
        chosen.spec.kind, {**chosen.spec.settings, **given}, chosen.spec.is_preset and not given
    )
    game = game.with_feature(spec) if game.feature else featuring(game, spec)
    if lines is None:
        return game
    on_lines = counted(chosen.lines or 1, "line")
    return replace(game, id=f"{game.id}-{slug(on_lines)}", name=f"{game.name}, {on_lines}")


def at_base_bet(game: Paytable, typed: str | None) -> Paytable:
    """A feature's own bet, given to a game that knew nothing of it, is no larger bet on its pays.

    This must come before a pay or a meter is set for the whole bet.
    """
    typed = typed or game.feature
    if typed and game.max_coins < game.coins == game.max_coins * _class_of(_kind(typed)).bets:
        return game.with_no_bet_given()
    return game


def options_of(game: Paytable, typed: str | None) -> tuple[str, ...]:
    """The keywords that the feature of that name, or else the machine's own, adds to a call."""
    spec = game.feature_spec or game.unbought_feature
    typed = typed or (spec.kind if spec else None)
    return _class_of(_kind(typed)).options if typed else ()


def _lines_played(game: Paytable, typed: Count | None) -> int | None:
    named = game.origin.lines
    lines = named if typed is None else parse_count(typed, "lines", 1, MOST_LINES)
    if named and lines != named:
        raise VpaError(f"the game's name says {counted(named, 'line')}; drop {option('lines')}")
    return lines


def _kind(typed: object) -> str:
    kind = feature_kind(typed) if isinstance(typed, str) else None
    if kind is None or kind not in feature_names():
        names = feature_names()
        hint = suggestion(str(typed), names) or f" The features are: {', '.join(names)}."
        raise VpaError(f"there is no feature {quoted(typed)}.{hint}")
    return kind


def _class_of(kind: str) -> type[Feature]:
    feature: type[Feature] = import_module(f"{__name__}.{kind.replace('-', '_')}").FEATURE
    return feature


def _own_lines(spec: FeatureSpec, cls: type[Feature]) -> int | None:
    """Also refuses a setting that the feature does not have."""
    known = (*cls.settings, *_SETTINGS_OF_ALL)
    for key in spec.settings:
        if key not in known:
            hint = suggestion(key, known) or f" Its settings are {', '.join(known)}."
            raise VpaError(f"{spec.kind} has no setting {quoted(key)}.{hint}")
    if "lines" not in spec.settings:
        return None
    with located(spec.kind):
        return parse_count(spec.settings["lines"], "lines", 1, cls.most_lines)


def _refuse_strays(given: Mapping[str, Any], taken: tuple[str, ...]) -> None:
    for keyword in given:
        if keyword not in taken:
            owner = next(name for name in feature_names() if keyword in _class_of(name).options)
            chosen = as_typed(f"--feature {owner}", f"feature={owner!r}")
            raise VpaError(f"{option(keyword)} belongs to {chosen}")
