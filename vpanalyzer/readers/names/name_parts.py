"""What a name or a title says beside its game: a feature, the lines, a return, the cabinet."""

import re
from typing import NamedTuple

from vpanalyzer.quantities import counted
from vpanalyzer.readers.feature_presets import preset_for
from vpanalyzer.readers.names.family_names import in_digits
from vpanalyzer.readers.names.feature_names import feature_title, features_in
from vpanalyzer.rules.feature_spec import FeatureSpec
from vpanalyzer.rules.paytable import Paytable

_LINES_OF_WORD = {"single": 1, "triple": 3}
_LINES = r"(?i)(?<![\w/.-])(?P<count>single|triple|100|[1-9]\d?)[ _-]?(?:play|hands?|lines?)\b"
# Makers, cabinets and other words that tell no game from another.
_IDLE_WORDS = (
    *("game[ _-]?king", "igt", "bally", "all[ _-]?star", "classic", "machine", "game"),
    *("pay[ _-]?(?:table|schedule)s?", "pays", "payouts?", "return", "payback", "rtp"),
)
# Surveys call the deuces tables whose quads and full house both pay 4 "DW44".
DEUCES_44 = r"(?i)\b(dw|deuces(?: wild)?) ?44\b"
PERCENTAGE = r"(?<![\d.,])\d{1,3}(?:[.,]\d{1,9})? ?%"
_BARE_RETURN = r"(?<![\w.,/$-])(?:9\d|10[0-4])\.\d+(?![\w./-]| ?%)"


class NameParts(NamedTuple):
    game: str  # the rest of the text
    feature: str | None  # its kind
    lines: int | None
    returns: list[str]  # as stated, like "99.54%"

    def feature_for(self, game: Paytable) -> FeatureSpec:
        assert self.feature
        return preset_for(self.feature, game, self.lines)

    def with_game(self, game: str) -> str:
        """A name for the same feature and lines, on another base game."""
        feature = f"{feature_title(self.feature)} " if self.feature else ""
        return feature + game + (f", {counted(self.lines, 'line')}" if self.lines else "")

    def on_its_lines(self, game: Paytable) -> Paytable:
        if self.lines is None:
            return game
        game = game.with_origin(lines=self.lines)
        return game.noting(f"its name says that it is played on {counted(self.lines, 'line')}.")


def lines_named(text: str) -> int:
    """0 if it names none."""
    said = re.search(_LINES, in_digits(text))
    return _LINES_OF_WORD.get(said["count"].lower()) or int(said["count"]) if said else 0


def name_parts(text: str) -> NameParts:
    """Refuses a feature that vpa does not model, and two that do not go together."""
    feature, text = features_in(text)
    kind, text = feature.name if feature else None, re.sub("[™®]", " ", in_digits(text))
    text = re.sub(_BARE_RETURN, r"\g<0>%", text)
    returns, text = re.findall(PERCENTAGE, text), re.sub(PERCENTAGE, " ", text)
    lines, text = lines_named(text) or None, re.sub(_LINES, " ", text, count=1)
    return NameParts(
        re.sub(rf"(?i)\b(?:{'|'.join(_IDLE_WORDS)})\b", " ", text), kind, lines, returns
    )
