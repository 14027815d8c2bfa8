"""A result that also has whatever figures its feature gives."""

from typing import Any

from vpanalyzer.readers.names.feature_names import built_in_kinds
from vpanalyzer.results import FeatureFigures, Result


class FeatureResult(Result):
    """Each such figure is an attribute, a key and a column. Another feature's attribute is None."""

    feature_figures: FeatureFigures

    def __getattr__(self, name: str) -> Any:
        if not any(name in kind.figures for kind in built_in_kinds().values()):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self.feature_figures.fields.get(name)

    def _repeats(self, column: str) -> bool:
        return super()._repeats(column) or column in self.feature_figures.fields
