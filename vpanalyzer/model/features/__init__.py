"""A file for each feature, named after it, which gives its class the name FEATURE."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from vpanalyzer.errors import VpaError, as_typed, option, quoted, suggestion
from vpanalyzer.model.feature import PLAIN, Feature

FeatureName = Literal["multi-strike"] | Feature


def feature_names() -> list[str]:
    files = Path(__file__).parent.glob("[a-z]*.py")
    return sorted(file.stem.replace("_", "-") for file in files)


def _named(typed: object) -> type[Feature]:
    name = "-".join(str(typed).lower().replace("_", " ").split())
    if not isinstance(typed, str) or name not in feature_names():
        hint = (
            suggestion(name, feature_names()) or f" The features are: {', '.join(feature_names())}."
        )
        raise VpaError(f"there is no feature {quoted(typed)}.{hint}")
    feature: type[Feature] = import_module(f"{__name__}.{name.replace('-', '_')}").FEATURE
    return feature


def parse_feature(typed: str | Feature | None, options: Mapping[str, Any]) -> Feature:
    """The feature of that name with its options. An option that is None was not given."""
    given = {keyword: value for keyword, value in options.items() if value is not None}
    if typed is None or isinstance(typed, Feature):
        _refuse_strays(given, ())
        return typed or PLAIN
    chosen = _named(typed)
    _refuse_strays(given, chosen.options)
    return chosen.from_options(given)


def _refuse_strays(given: Mapping[str, Any], taken: tuple[str, ...]) -> None:
    for keyword in given:
        if keyword not in taken:
            owner = next(name for name in feature_names() if keyword in _named(name).options)
            chosen = as_typed(f"--feature {owner}", f"feature={owner!r}")
            raise VpaError(f"{option(keyword)} belongs to {chosen}; add that")
