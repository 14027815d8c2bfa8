"""All that a feature is made from, and help in reading it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from vpanalyzer.errors import VpaError, command, hint, located, quoted
from vpanalyzer.quantities import counted, parse_number, parse_rate
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.paytable import Paytable

Value = TypeVar("Value")


class FeatureTerms(NamedTuple):
    spec: FeatureSpec
    options: Mapping[str, Any]  # the keywords of this call that belong to the feature
    game: Paytable
    lines: int

    def needed(self, key: str, example: str) -> Any:
        """A setting without which the game cannot be solved. `example` is its TOML."""
        if key in self.spec.settings:
            return self.spec.settings[key]
        if not self.spec.is_preset:
            raise VpaError(f"[feature] lacks {key}. Write it like: {example}")
        on_lines = f" on {counted(self.lines, 'line')}" * ("lines" in self.spec.settings)
        raise VpaError(
            f"the {key} of {self.spec.kind} must be given for {self.game.id}{on_lines}, since "
            "vpa knows none and they differ by game. "
            + hint(
                "Save the base game with "
                + command("show")
                + f', and add: [feature], kind = "{self.spec.kind}", {example}',
                page="Choose another game or number of lines, or paste a paytable file with them",
            )
        )

    def chance(self, key: str, example: str) -> Fraction:
        return parse_chance(self.needed(key, f'{key} = "{example}"'), key)

    def by_row(self, key: str, example: str, read: Callable[[Any], Value]) -> dict[str, Value]:
        """A table of settings under the names that its rows have in this game."""
        typed = self.needed(key, f"[feature.{key}], {example}")
        if not isinstance(typed, Mapping):
            raise VpaError(f"{key} is a section of rows, like: [feature.{key}], {example}")
        found: dict[str, Value] = {}
        for name, value in typed.items():
            with located(key):
                row = self.game.row_named(name).rule.name
                if row in found:
                    raise VpaError(f"{quoted(name)} is listed twice")
                with located(row):
                    found[row] = read(value)
        return found


def parse_chance(typed: object, what: str) -> Fraction:
    """Like "1/15", "50.5%" or 0.505."""
    times, slash, out_of = str(typed).partition("/")
    if not slash or isinstance(typed, Fraction):
        return parse_rate(typed, what)
    whole = parse_number(out_of, what)
    if whole <= 0:
        raise VpaError(f"{what} must be from 0% to 100%, not {quoted(typed)}")
    return parse_rate(parse_number(times, what) / whole, what)
