"""What the results for one game share."""

from dataclasses import dataclass
from typing import Any

from vpanalyzer.model.scenario import Scenario
from vpanalyzer.readers.names.feature_names import built_in_kinds
from vpanalyzer.results import FeatureFigures, GameResult
from vpanalyzer.rules.paytable import Paytable


def game_fields(game: Paytable) -> dict[str, Any]:
    return {"game": game.id, "name": game.name, "coins": game.coins}


@dataclass(frozen=True, kw_only=True)
class PlayedResult(GameResult):
    """A result for a game that is played for money.

    Attributes:
        lines: The lines that share each deal.
        strategy: How it was played.
        stake: The bet and its terms, in words.
    """

    lines: int
    strategy: str
    stake: str


def played_fields(scenario: Scenario) -> dict[str, Any]:
    """With `feature`, which each such result has in a place of its own."""
    return game_fields(scenario.paytable) | {
        "lines": scenario.stake.lines,
        "strategy": scenario.solve().strategy_name,
        "stake": str(scenario.stake),
        "feature": scenario.feature.name,
    }


class FeatureResult(GameResult):
    """Each figure of its feature is an attribute, a key and a column. Another feature's is None."""

    feature_figures: FeatureFigures

    def __getattr__(self, name: str) -> Any:
        if not any(name in kind.figures for kind in built_in_kinds().values()):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self.feature_figures.fields.get(name)

    def _repeats(self, column: str) -> bool:
        return super()._repeats(column) or column in self.feature_figures.fields
