"""A feature as a paytable records it: its kind and its settings, not yet checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Rule


@dataclass(frozen=True)
class FeatureSpec:
    kind: str
    # Numbers, text, lists and tables of those, as in the [feature] section of a file.
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # A preset is looked up again whenever the game or its lines change.
    is_preset: bool = field(default=False, compare=False)

    def by_row(self, key: str) -> dict[Rule | None, Any]:
        """A table of settings, by rule. The feature itself refuses one that is wrong."""
        table = self.settings.get(key)
        rows = table.items() if isinstance(table, Mapping) else ()
        return {known_row(str(name)): value for name, value in rows}
