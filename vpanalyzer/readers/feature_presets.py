"""The settings that are known for a feature on a game: a data file for each feature.

A preset names the `families` and the single `games` that it is for, or neither if it is for all.
It is never lent to another game, or to other `lines` than its own. `by_hand` names a table of
settings whose entries are kinds of hand, such as any four of a kind, to be spread over the rows.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from vpanalyzer.readers import catalog, data_file
from vpanalyzer.readers.names.feature_names import joined_kind, kind_named
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import PaySchedule

_VARIED = {"full house", "flush"}
_WHERE_IT_HOLDS = ("families", "games", "lines", "source")
_data = cache(data_file)


def preset_for(kind: str, game: Paytable, lines: int | None = None) -> FeatureSpec:
    """It has no settings where none are known."""
    if parts := kind_named(kind).parts:
        return joined_spec(*(preset_for(part, game, lines) for part in parts))
    data = _data(f"features/{kind}")
    lines = lines or data.get("usual_lines")
    on_lines = {"lines": lines} if "usual_lines" in data else {}
    for preset in data["presets"]:
        own = preset.get("lines", lines)
        if lines not in (own if isinstance(own, list) else [own]) or not _is_for(preset, game):
            continue
        settings = {key: value for key, value in preset.items() if key not in _WHERE_IT_HOLDS}
        if (table := data.get("by_hand")) in settings:
            settings[table] = _for_each_row(settings[table], game.schedule)
        if None not in settings.values():
            return FeatureSpec(kind_named(kind), on_lines | settings, is_preset=True)
    return FeatureSpec(kind_named(kind), on_lines, is_preset=True)


def joined_spec(one: FeatureSpec, other: FeatureSpec) -> FeatureSpec:
    """Two features that go together. Where both have a setting, the second one's stands."""
    kind = joined_kind(one.kind, other.kind)
    assert kind
    return FeatureSpec(kind, {**one.settings, **other.settings}, one.is_preset and other.is_preset)


def featuring(game: Paytable, spec: FeatureSpec) -> Paytable:
    """A base game with a feature added, which its id and name then say."""
    # No file can hold a designer's feature, so a saved game's name must not claim it.
    name = game.name if spec.designed else f"{game.name}, {spec.about.title}"
    return replace(game.with_feature(spec), id=f"{game.id}-{slug(spec.kind)}", name=name)


def _is_for(preset: Mapping[str, Any], game: Paytable) -> bool:
    if "families" in preset and _family_of(game) in preset["families"]:
        return True
    if "games" not in preset:
        return "families" not in preset
    # The pays that a sixth coin buys for other rows stand when a casino raises the royal.
    free = {"royal flush"} if "pays" in preset else set()
    same = (table.id for _, table, changed in _like_tables(game) if changed <= free)
    return any(table in preset["games"] for table in same)


def _family_of(game: Paytable) -> str | None:
    """Families can share their rows, so a table from a file belongs to one only by its pays.

    Those may differ from a catalog table's in the two rows that casinos vary.
    """
    if known := game.origin.family:
        return known if catalog.family(known).has_deck_of(game.schedule) else None
    near = set()
    for family, _, changed in _like_tables(game):
        if not changed:
            return family.id
        if changed <= _VARIED and not family.feature:
            near.add(family.id)
    return near.pop() if len(near) == 1 else None


def _like_tables(game: Paytable) -> Iterator[tuple[catalog.Family, catalog.Table, set[str]]]:
    """Each catalog table with the game's deck and rows, and the rows that it pays otherwise."""
    pays, known = game.at_reset().with_coins(game.max_coins).pays, game.origin.family
    for family in [catalog.family(known)] if known else catalog.families():
        if set(family.rows) == set(pays) and family.has_deck_of(game.schedule):
            for table in family.tables:
                theirs = family.pays_of(table)
                yield family, table, {row for row in pays if pays[row] != theirs[row]}


def _for_each_row(by_hand: Mapping[str, Any], schedule: PaySchedule) -> dict[str, Any] | None:
    """Each row gets the entry of the narrowest hand that it is a case of; None if one has none."""
    entries = {parse_row(name): value for name, value in by_hand.items()}

    def hands(rule: Rule) -> Any:
        return satisfying(rule, schedule.kinds)

    found = {}
    for row, rule in zip(schedule.rows, schedule.rules, strict=True):
        alike = [entry for entry in entries if entry.category is rule.category]
        covering = [entry for entry in alike if hands(entry)[hands(rule)].all()]
        if not covering:
            return None
        narrowest = min(covering, key=lambda entry: schedule.kinds.hands[hands(entry)].sum())
        found[row.rule.name] = entries[narrowest]
    return found
