"""A file for each feature, named as its data file in paytables/features is, and choosing one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from vpanalyzer.errors import Caveat, VpaError, located, quoted, say, suggestion, term
from vpanalyzer.model.feature import BUILT_IN, PLAIN, Feature
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.quantities import Count, counted, parse_count
from vpanalyzer.readers.names.feature_names import (
    built_in_kinds,
    feature_kind,
    joined_kind,
    kind_named,
)
from vpanalyzer.readers.typed_options import terms_of_features
from vpanalyzer.rules.feature_spec import MOST_LINES, FeatureKind, FeatureSpec
from vpanalyzer.rules.paytable import Paytable

_SETTINGS_OF_ALL = ("lines", "unconfirmed")


class ChosenFeature(NamedTuple):
    game: Paytable  # at the base game's bet, which a feature's extra coins are added to
    feature: Feature
    lines: int | None  # as given, or else as its settings say
    spec: FeatureSpec | None = None  # None too where the bet does not buy the feature
    notes: tuple[str, ...] = ()


def feature_names() -> list[str]:
    return sorted(built_in_kinds())


def choose_feature(
    game: Paytable,
    typed: str | Feature | None,
    typed_lines: Count | None,
    options: Mapping[str, Any],
) -> ChosenFeature:
    """The feature that is named, or else the game's own. An option that is None was not given."""
    lines = _lines_played(game, typed_lines)
    given = {keyword: value for keyword, value in options.items() if value is not None}
    spec = game.feature_spec or game.unbought_feature
    if typed is PLAIN or (typed is None and spec is None):
        _refuse_strays(given, None)
        return ChosenFeature(game, PLAIN, lines)

    from vpanalyzer.readers.feature_presets import preset_for

    kind = spec.about if spec and typed is None else _kind(typed)
    if spec and spec.kind != kind.name:
        game, spec = _joined(game, spec, kind, lines)
        kind = spec.about
    designed = typed if isinstance(typed, Feature) else spec and spec.designed
    classes = [Feature] if designed else list(map(_class_of, kind.parts or [kind.name]))
    _refuse_strays(given, kind.name)
    kind.check_lines(lines or 1)
    coins = None if game.feature else game.bet_given
    plays_it = not game.unbought_feature and (not coins or kind.is_bought(coins, game.max_coins))
    game = _at_base_bet(game, kind)
    if designed:
        spec = spec or FeatureSpec(kind, designed=designed)
    elif spec is None or spec.is_preset:
        wanted = lines or (_own_lines(spec, classes) if spec else None)
        spec, lines = preset_for(kind.name, game, wanted), wanted
    own_lines = _own_lines(spec, classes)
    if designed and designed.grid:
        lines = lines or designed.grid.lines
        if not plays_it:
            raise VpaError(say("{} is played only on its own bet; drop {coins=}", kind.title))
    terms = FeatureTerms(spec, given, game, lines or own_lines or 1)
    if not plays_it:
        price = kind.bet_text(game.max_coins)
        note = f"{kind.title} takes {price} a line, so a bet of {game.coins} is the base game."
        if kind.parts:  # the lines are still drawn in its way
            own = {key: value for key, value in spec.settings.items() if key in _keys(classes[:1])}
            own.pop("unconfirmed", None)
            spec = replace(spec, about=kind_named(kind.parts[0]), settings=own)
            return choose_feature(game.with_feature(spec), None, lines, {})._replace(notes=(note,))
        return ChosenFeature(game, classes[0].unbought(terms), lines or own_lines, notes=(note,))
    feature = designed or classes[0].make(terms)
    if kind.parts:
        feature = classes[1].make(terms).on_grid(feature.grid, kind)
    if not (kind.bet_on or feature.grid) and game.coins < game.max_coins:
        raise VpaError(say("{} is played only on the largest bet; drop {coins=}", kind.title))
    if designed:
        from vpanalyzer.features.design_checks import check_rule

        check_rule(designed, game.schedule)
    return ChosenFeature(game, feature, lines or own_lines, spec, _doubts(spec, lines, own_lines))


def _joined(
    game: Paytable, spec: FeatureSpec, added: FeatureKind, lines: int | None
) -> tuple[Paytable, FeatureSpec]:
    """The game as it was before its feature, and that feature together with the one added."""
    from vpanalyzer.readers.feature_presets import joined_spec, preset_for

    if not joined_kind(spec.kind, added.name):
        raise VpaError(say("{} has the feature {} already; drop {feature=}", game.id, spec.kind))
    both = joined_spec(preset_for(added.name, game, lines), spec)
    if game.feature:
        id = game.id.replace(f"-{spec.kind}", "")
        name = game.name.replace(f", {spec.about.title}", "")
        game = replace(game.with_feature(None), id=id, name=name)
    return game, both


def _doubts(spec: FeatureSpec, lines: int | None, own_lines: int | None) -> tuple[str, ...]:
    notes: list[str] = []
    if unconfirmed := spec.settings.get("unconfirmed"):
        which = quoted(unconfirmed, 200)[1:-1]
        notes.append(Caveat(f"this rests on unconfirmed settings of {spec.about.title}: {which}."))
    if lines and own_lines and lines != own_lines:
        notes.append(
            f"the game's own settings, written for {counted(own_lines, 'line')}, are used here on "
            f"{lines}. A real machine may have others for that many."
        )
    return tuple(notes)


def with_chosen_feature(
    game: Paytable,
    typed: str | Feature | None,
    lines: Count | None,
    settings: Mapping[str, Any],
) -> Paytable:
    """The game with that feature made part of it, as a file or a report needs it."""
    from vpanalyzer.readers.feature_presets import featuring

    chosen = choose_feature(game, typed, lines, settings)
    game = chosen.game
    if chosen.spec is None:
        if lines is not None or chosen.feature is not PLAIN:
            raise VpaError(say("only a game played with a named {feature=} records its {lines=}"))
        return game if game.unbought_feature else game.noting(*chosen.notes)
    given = {key: value for key, value in settings.items() if value is not None}
    if lines is not None or (game.origin.lines and "lines" not in chosen.spec.settings):
        given["lines"] = chosen.lines
    spec = replace(chosen.spec, settings={**chosen.spec.settings, **given})
    spec = replace(spec, is_preset=False) if given else spec
    game = game.with_feature(spec) if game.feature else featuring(game, spec)
    return game if lines is None else game.named_for_lines(chosen.lines or 1)


def at_base_bet(game: Paytable, typed: str | Feature | None) -> Paytable:
    """A feature's own bet, given to a game that knew nothing of it, is no larger bet on its pays.

    This must come before a pay or a meter is set for the whole bet.
    """
    if typed:
        return _at_base_bet(game, _kind(typed))
    return _at_base_bet(game, game.feature_spec.about) if game.feature_spec else game


def _at_base_bet(game: Paytable, kind: FeatureKind) -> Paytable:
    is_features_bet = game.max_coins < game.coins == game.max_coins * kind.bets
    return game.with_no_bet_given() if is_features_bet else game


def options_of(game: Paytable, typed: str | None) -> tuple[str, ...]:
    """The keywords that the feature of that name, or else the machine's own, adds to a call."""
    spec = game.feature_spec or game.unbought_feature
    typed = typed or (spec.kind if spec else None)
    name = _kind(typed).name if typed else None
    return tuple(keyword for keyword, own in terms_of_features().items() if own.feature == name)


def _lines_played(game: Paytable, typed: Count | None) -> int | None:
    named = game.origin.lines
    lines = named if typed is None else parse_count(typed, "lines", 1, MOST_LINES)
    if named and lines != named:
        raise VpaError(say("the game's name says {}; drop {lines=}", counted(named, "line")))
    return lines


def _kind(typed: object) -> FeatureKind:
    if isinstance(typed, Feature):
        from vpanalyzer.features.design_checks import designed_kind

        return designed_kind(typed)
    if isinstance(typed, type) and issubclass(typed, Feature):
        raise VpaError(say("{feature=} takes an instance, not a class: {}()", typed.__name__))
    kind = feature_kind(typed) if isinstance(typed, str) else None
    if kind is None:
        names = feature_names()
        hint = suggestion(str(typed), names) or f" The features are: {', '.join(names)}."
        raise VpaError(f"there is no feature {quoted(typed)}.{hint}")
    return kind


def _class_of(kind: str) -> type[Feature]:
    import_module(f"{__name__}.{kind.replace('-', '_')}")
    return BUILT_IN[kind]


def _keys(classes: Sequence[type[Feature]]) -> tuple[str, ...]:
    return (*(key for cls in classes for key in cls.settings), *_SETTINGS_OF_ALL)


def _own_lines(spec: FeatureSpec, classes: Sequence[type[Feature]]) -> int | None:
    """Also refuses a setting that the feature does not have."""
    known = _keys(classes)
    for key in spec.settings:
        if key not in known:
            hint = suggestion(key, known) or f" Its settings are {', '.join(known)}."
            raise VpaError(f"{spec.kind} has no setting {quoted(key)}.{hint}")
    if "lines" not in spec.settings:
        return None
    with located(spec.kind):
        lines = parse_count(spec.settings["lines"], "lines", 1, MOST_LINES)
        spec.about.check_lines(lines)
    return lines


def _refuse_strays(given: Mapping[str, Any], name: str | None) -> None:
    for keyword in given:
        if (owner := terms_of_features()[keyword].feature) != name:
            belongs = say("{} belongs to {}", term(keyword), term("feature", owner))
            raise VpaError(belongs, blame=keyword)
