"""The [feature] section of a paytable file. Each feature checks its own settings."""

import json
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.readers.names.feature_names import feature_kind
from vpanalyzer.rules.feature_spec import FeatureSpec


def read_feature(section: object) -> FeatureSpec:
    if not isinstance(section, Mapping) or not isinstance(section.get("kind"), str):
        raise VpaError('[feature] is a section that starts like: kind = "ultimate-x"')
    kind = feature_kind(section["kind"])
    if kind is None:
        raise VpaError(f"[feature]: there is no feature {quoted(section['kind'])}")
    settings = {str(key): _setting(value) for key, value in section.items() if key != "kind"}
    # With no settings of its own, a file means those that are known for its game.
    return FeatureSpec(kind, settings, is_preset=set(settings) <= {"lines"})


def _setting(value: object) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _single(entry) for key, entry in value.items()}
    return list(map(_single, value)) if isinstance(value, list | tuple) else _single(value)


def _single(value: object) -> str | int | Decimal:
    """As TOML would give it, so that a game from a dict equals the same game from its file."""
    if isinstance(value, str | Fraction):
        return str(value)
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise VpaError(f"[feature]: a setting is a number or text, not {quoted(value)}")
    return int(value) if isinstance(value, Integral) else Decimal(str(value))


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", " ")


def _toml(value: object) -> str:
    value = _setting(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return toml_string(value) if isinstance(value, str) else str(value)


def feature_lines(spec: FeatureSpec) -> list[str]:
    if spec.designed:
        return [
            say("# The base game. {} is in Python: give it as {feature=}.", toml_string(spec.kind))
        ]
    tables = {key: value for key, value in spec.settings.items() if isinstance(value, Mapping)}
    lines = ["[feature]", f"kind = {toml_string(spec.kind)}"]
    lines += [
        f"{key} = {_toml(value)}" for key, value in spec.settings.items() if key not in tables
    ]
    for key, table in tables.items():
        lines += ["", f"[feature.{key}]"]
        lines += [f"{toml_string(name)} = {_toml(value)}" for name, value in table.items()]
    return lines
